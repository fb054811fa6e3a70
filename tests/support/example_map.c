#include "tests/support/example_map.h"

enum { FLOOR_FROM = -4096, FLOOR_UNITS = 16000 };

static const char spawn[] = "{ classname info_player_terrorist origin \"-200 -40 1\" }";
static const char everything[] =
    "{ classname info_teleport_destination targetname a origin \"0 0 1\" }"
    "{ classname trigger_teleport model *1 target a landmark b }"
    "{ classname trigger_teleport model *1 target a }"
    "{ classname trigger_push model *1 origin \"-150 0 0\" }"
    "{ classname trigger_gravity model *1 gravity 0.5 targetname b target a }"
    "{ classname trigger_multiple model *1 parentname d"
    "  OnEndTouch \"!activator,AddOutput,origin 1 2 3,0.1,-1\" OnTrigger \"s,ModifySpeed,2,0,-1\" }"
    "{ classname func_door model *1 targetname d movedir \"90 0 0\" origin \"-180 -40 -60\" }"
    "{ classname func_brush model *1 angles \"10 20 30\" origin \"-100 -40 0\" }"
    "{ classname func_tracktrain model *1 target b }"
    "{ classname prop_dynamic origin \"0 0 0\" modelscale 2 }";

static double hill_height(double x, double y)
{
    return 20 * sin(x / 50) * cos(y / 70);
}

void write_example_map(struct buffer *out, struct example_map map)
{
    struct arena arena = {0};
    LIST(struct planned_brush) brushes = {0};
    LIST(struct planned_terrain) hills = {0};
    const double side = ceil(FLOOR_UNITS / (double)map.tiles);
    for (size_t row = 0; row < map.tiles; row++) {
        for (size_t column = 0; column < map.tiles; column++) {
            const struct vec3 low = {FLOOR_FROM + side * (double)column,
                                     FLOOR_FROM + side * (double)row, -16};
            LIST_ADD(&arena, &brushes)->box = (struct box){low, {low.x + side, low.y + side, 0}};
        }
    }
    for (size_t i = 0; i < map.hills; i++)
        *LIST_ADD(&arena, &hills) = (struct planned_terrain){
            {256 * fmod((double)i, 48) - 2048, 256 * floor((double)i / 48) - 2048, -40},
            256,
            4,
            hill_height,
            false};
    if (map.has_wall)
        LIST_ADD(&arena, &brushes)->box = (struct box){{1000, -1000, 0}, {1016, 1000, 500}};
    const struct box cube = {{-32, -32, 0}, {32, 32, 64}};
    if (map.has_everything) {
        *LIST_ADD(&arena, &brushes) = (struct planned_brush){cube, {{1, 0, 1}, 60}, .model = 1};
        *LIST_ADD(&arena, &brushes) = (struct planned_brush){cube, .contents = 0x20000020};
        *LIST_ADD(&arena, &hills) =
            (struct planned_terrain){{-256, -128, -10}, 256, 2, hill_height, false};
    }
    write_map(out, &(struct map_plan){map.has_everything ? everything : spawn, brushes.items,
                                      hills.items, &cube, brushes.count, hills.count,
                                      map.has_everything, map.packed});
    arena_free(&arena);
}
