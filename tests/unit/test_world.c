/* Reading a map into a world, and sweeping through it. */
#include "base/cursor.h"
#include "formats/bsp/read_world.h"
#include "formats/bsp/world_parts.h"
#include "geometry/sweep.h"
#include "tests/support/random.h"
#include "tests/support/suite.h"
#include "tests/support/write_bsp.h"

#include <stdlib.h>

static struct arena arena;
static struct buffer bytes;
static struct world world;
static struct error err;

static const struct boxf standing = {{-16, -16, 0}, {16, 16, 62}};
static const float margin = 0.03125F;

static void tear_down(void)
{
    arena_free(&arena);
    buffer_free(&bytes);
    world_free(&world);
}

static bool read_bytes(void)
{
    world_free(&world);
    struct stream *stream = stream_over(bytes.bytes, bytes.size);
    const bool read = world_read(stream, &world, &err);
    stream_close(stream);
    return read;
}

static bool read_plan(struct map_plan plan)
{
    bytes.size = 0;
    write_map(&bytes, &plan);
    return read_bytes();
}

static struct sweep swept(struct vec3f from, struct vec3f to)
{
    struct sweeper sweeper = {.solids = &world.solids};
    const struct sweep sweep = sweep_box(&sweeper, &(struct box_move){from, to, standing});
    sweeper_free(&sweeper);
    return sweep;
}

static struct sweep dropped_at(float x, float y)
{
    return swept((struct vec3f){x, y, 500}, (struct vec3f){x, y, -500});
}

/* The features at a point, as a bit for each kind, and the longest delay among them. */
static uint32_t kinds_at(struct vec3f point, float *delay)
{
    struct sweeper sweeper = {.solids = &world.regions};
    struct touched_solid touched;
    uint32_t kinds = 0;
    *delay = 0;
    for (size_t cursor = 0; next_touched(&sweeper, &(struct box_move){.from = point, .to = point},
                                         &cursor, &touched);) {
        kinds |= 1U << world.features.items[touched.brush->owner].kind;
        *delay = greaterf(*delay, world.features.items[touched.brush->owner].delay_seconds);
    }
    sweeper_free(&sweeper);
    return kinds;
}

static const struct planned_brush floor_and_ramp[] = {
    {.box = {{-100, -100, -10}, {100, 100, 0}}},
    {.box = {{200, -100, 0}, {300, 100, 75}}, .cut = {{-3, 0, 4}, -600}}};

START_TEST(a_sweep_stops_short_of_a_surface_by_the_engines_margin)
{
    ck_assert(
        read_plan((struct map_plan){.brushes = floor_and_ramp, .brush_count = 2, .packed = _i}));
    ck_assert_double_eq_tol(dropped_at(0, 0).end.z, margin, 1e-4);
    ck_assert_float_eq(dropped_at(0, 0).normal.z, 1);
    ck_assert_float_lt(dropped_at(115.9F, 0).fraction, 1);
    ck_assert_float_eq(dropped_at(116.1F, 0).fraction, 1);

    /* The box rests on its uphill edge, at x = 266. */
    const struct sweep ramp = dropped_at(250, 0);
    ck_assert_double_eq_tol(ramp.end.z, 66 * 0.75F + margin / 0.8F, 1e-3);
    ck_assert_double_eq_tol(ramp.normal.x, -0.6, 1e-6);

    const struct vec3f above = {0, 0, 1};
    ck_assert_float_eq(swept(above, (struct vec3f){0, 0, 0.01F}).fraction, 1);
    ck_assert_float_lt(swept(above, (struct vec3f){0, 0, -0.01F}).fraction, 1);
}
END_TEST

START_TEST(a_box_inside_a_solid_may_leave_it_but_not_move_within_it)
{
    ck_assert(read_plan((struct map_plan){.brushes = floor_and_ramp, .brush_count = 1}));
    const struct sweep out = swept((struct vec3f){0, 0, -5}, (struct vec3f){0, 0, 5});
    ck_assert(out.starts_inside && !out.stays_inside && out.fraction == 1);
    const struct sweep along = swept((struct vec3f){0, 0, -5}, (struct vec3f){9, 0, -5});
    ck_assert(along.stays_inside && along.fraction == 0 && along.end.x == 0);
}
END_TEST

START_TEST(the_index_finds_what_a_search_of_every_brush_finds)
{
    enum { BRUSHES = 700 };
    uint64_t seed = 7;
    struct planned_brush *brushes = arena_new(&arena, BRUSHES, sizeof *brushes);
    for (size_t i = 0; i < BRUSHES; i++) {
        const struct vec3 at = {rint(random_between(&seed, -3000, 3000)),
                                rint(random_between(&seed, -3000, 3000)),
                                rint(random_between(&seed, -300, 300))};
        brushes[i].box =
            box_grow(box_of(at, at), (double)(1 + random_below(&seed, i % 50 ? 90 : 900)));
    }
    ck_assert(read_plan((struct map_plan){.brushes = brushes, .brush_count = BRUSHES}));
    struct sweeper sweeper = {.solids = &world.solids};
    struct vec3f at = {-3000, -3000, 0};
    size_t total = 0;
    for (size_t step = 0; step < 600; step++) {
        at = vec3f_add(at, (struct vec3f){(float)random_between(&seed, 0, 20), 10.01F, 0.01F});
        const struct box player = {vec3_of(vec3f_add(at, standing.min)),
                                   vec3_of(vec3f_add(at, standing.max))};
        size_t expected = 0;
        size_t found = 0;
        struct touched_solid touched;
        for (size_t i = 0; i < BRUSHES; i++)
            expected += boxes_meet(player, brushes[i].box);
        for (size_t cursor = 0;
             next_touched(&sweeper, &(struct box_move){at, at, standing}, &cursor, &touched);)
            found++;
        ck_assert_uint_eq(found, expected);
        total += found;
    }
    ck_assert_uint_gt(total, 200);
    ck_assert_uint_lt(sweeper.work, 600 * BRUSHES / 10);
    sweeper_free(&sweeper);
}
END_TEST

static double slope(double x, double y)
{
    return x / 4 + y / 8;
}

/* Only the point in the second row and column is raised. */
static double spike(double x, double y)
{
    return x == 256 && y == 256 ? 128 : 0;
}

START_TEST(a_displacement_is_a_grid_of_triangles_with_alternating_diagonals)
{
    struct planned_terrain terrain = {.size = 1024, .power = (uint32_t)_i, .height = slope};
    const struct map_plan plan = {.terrain = &terrain, .terrain_count = 1};
    ck_assert(read_plan(plan));
    ck_assert_uint_eq(world.solids.patches.count * PATCH_TRIANGLES, 2U << 2 * _i);
    ck_assert_double_eq_tol(dropped_at(700, 100).end.z, slope(716, 116), 0.04);
    ck_assert_float_eq(dropped_at(1041, 100).fraction, 1);

    /* All four cells around the spike have their diagonals through it, so it is a pyramid. */
    terrain = (struct planned_terrain){.size = 1024, .power = 2, .height = spike};
    ck_assert(read_plan(plan));
    for (int32_t corner = 0; corner < 4; corner++)
        ck_assert_double_eq_tol(dropped_at(corner & 1 ? 400 : 112, corner & 2 ? 400 : 112).end.z,
                                64, 0.04);

    terrain.is_passable = true;
    ck_assert(read_plan(plan));
    ck_assert_float_eq(dropped_at(256, 256).fraction, 1);
}
END_TEST

START_TEST(a_displacement_has_a_front)
{
    ck_assert(read_plan((struct map_plan){
        .terrain = &(struct planned_terrain){.size = 256, .power = 2}, .terrain_count = 1}));
    struct sweeper sweeper = {.solids = &world.solids};
    const struct vec3f from = {40, 40, _i ? -100 : 100};
    struct touched_solid touched;
    size_t cursor = 0;
    ck_assert(next_touched(&sweeper, &(struct box_move){from, {40, 40, -from.z}, standing}, &cursor,
                           &touched));
    ck_assert(!touched.brush && touched.from_behind == (_i == 1));
    sweeper_free(&sweeper);
}
END_TEST

#define K(kind) (1U << FEATURE_##kind)
#define BRUSH(class) "{ model *1 origin \"1000 0 0\" classname " class
#define OUTPUT(text) BRUSH("trigger_multiple") " OnEndTouch \"" text "\" }"

/* Model 1 is a cube of 64 about the origin. The features are those at `point`, relative to it. */
static const struct {
    const char *entities;
    bool is_solid;
    struct vec3f point;
    uint32_t kinds;
    float delay;
} entity_cases[] = {
    {BRUSH("func_wall }"), true, {0, 0, 0}, 0, 0},
    {BRUSH("func_wall angles \"0 45 0\" }"), true, {44, 0, 0}, K(PROP), 0},
    {BRUSH("func_illusionary }"), false, {0, 0, 0}, 0, 0},
    {BRUSH("func_brush solidity 0 }"), true, {0, 0, 0}, K(PROP), 0},
    {BRUSH("func_brush solidity 1 targetname a }"), false, {0, 0, 0}, 0, 0},
    {BRUSH("func_brush solidity 0 StartDisabled 1 targetname a }"),
     false,
     {0, 0, 0},
     K(SWITCHED),
     0},
    {BRUSH("func_brush solidity 2 StartDisabled 1 targetname a }"),
     true,
     {0, 0, 0},
     K(SWITCHED),
     0},
    {BRUSH("func_breakable }"), true, {0, 0, 0}, K(SWITCHED), 0},
    {BRUSH("func_wall_toggle }"), false, {0, 0, 0}, K(SWITCHED), 0},
    {BRUSH("func_door movedir \"90 0 0\" lip 4 }"), true, {0, 0, -91}, K(DOOR), 0},
    {BRUSH("func_door movedir \"90 0 0\" lip 4 }"), true, {0, 0, -93}, 0, 0},
    {BRUSH("func_door spawnflags 8 }"), false, {0, 0, 0}, 0, 0},
    {BRUSH("func_movelinear movedir \"0 90 0\" movedistance 500 }"),
     true,
     {0, 530, 0},
     K(PLATFORM),
     0},
    {BRUSH("func_rotating }"), false, {0, 50, 0}, K(PLATFORM), 0},
    {BRUSH("func_tracktrain target a }") "{ targetname a target b origin \"1000 0 0\" }"
                                         "{ targetname b target a origin \"1000 900 0\" }",
     false,
     {0, 800, 0},
     K(PLATFORM),
     0},
    {BRUSH("func_wall parentname d }") "{ model *1 classname func_door targetname d movedir \"0 90 "
                                       "0\" }",
     true,
     {0, 90, 0},
     K(PLATFORM),
     0},
    {"{ classname prop_dynamic origin \"1000 0 0\" solid 6 }", false, {900, 0, 0}, K(PROP), 0},
    {"{ classname prop_dynamic origin \"1000 0 0\" solid 0 }", false, {0, 0, 0}, 0, 0},
    {BRUSH("trigger_push }"), false, {31, 0, 0}, K(PUSH), 0},
    {BRUSH("trigger_push }"), false, {33, 0, 0}, 0, 0},
    {BRUSH("trigger_gravity gravity 0.5 }"), false, {0, 0, 0}, K(GRAVITY), 0},
    {BRUSH("trigger_teleport target a }"), false, {0, 0, 0}, K(TELEPORT), 0},
    {BRUSH("trigger_catapult }"), false, {0, 0, 0}, K(OUTPUT), 0},
    {OUTPUT("!activator,AddOutput,targetname a,0.09,-1"), false, {0, 0, 0}, 0, 0},
    {OUTPUT("server,Command,say hello,0,-1"), false, {0, 0, 0}, 0, 0},
    {OUTPUT("server,Command,sv_gravity 100,0,-1"), false, {0, 0, 0}, K(OUTPUT), INFINITY},
    {OUTPUT("!activator,AddOutput,basevelocity 0 0 500,0.5,-1"), false, {0, 0, 0}, K(OUTPUT), 1.5F},
    {OUTPUT("relay\x1BTrigger\x1B"
            "a,b\x1B"
            "2\x1B-1"),
     false,
     {0, 0, 0},
     K(OUTPUT),
     3},
    {BRUSH("func_button OnPressed \"relay,Trigger,,0,-1\" }"), true, {0, 150, 0}, K(OUTPUT), 1},
};

START_TEST(an_entity_is_solid_or_a_feature_as_its_class_and_keys_say)
{
    const struct planned_brush cube = {.box = {{-32, -32, -32}, {32, 32, 32}}, .model = 1};
    ck_assert_msg(read_plan((struct map_plan){entity_cases[_i].entities, &cube, .brush_count = 1}),
                  "%s", err.message);
    float delay = 0;
    ck_assert(world.has_entities);
    ck_assert_int_eq(dropped_at(1000, 0).fraction < 1, entity_cases[_i].is_solid);
    ck_assert_uint_eq(
        kinds_at(vec3f_add(entity_cases[_i].point, (struct vec3f){1000, 0, 0}), &delay),
        entity_cases[_i].kinds);
    ck_assert(delay == entity_cases[_i].delay);
}
END_TEST

START_TEST(contents_decide_what_stops_a_player)
{
    static const struct {
        uint32_t contents;
        bool is_solid;
        uint32_t kinds;
    } cases[] = {{0x10000, true, 0},  /* a player clip */
                 {0x20000, false, 0}, /* a clip for monsters */
                 {0x20, false, K(WATER)},
                 {CONTENTS_LADDER | 8, true, K(LADDER)}};
    const struct planned_brush brush = {floor_and_ramp[0].box, .contents = cases[_i].contents};
    float delay = 0;
    ck_assert(read_plan((struct map_plan){.brushes = &brush, .brush_count = 1}));
    ck_assert(!world.has_entities);
    ck_assert_int_eq(dropped_at(0, 0).fraction < 1, cases[_i].is_solid);
    ck_assert_uint_eq(kinds_at((struct vec3f){0, 0, -5}, &delay), cases[_i].kinds);
}
END_TEST

START_TEST(a_static_prop_is_somewhere_in_its_leaves)
{
    float delay = 0;
    ck_assert(read_plan((struct map_plan){
        .props = &(struct box){{-50, 0, 0}, {-10, 9, 9}}, .prop_count = 1, .packed = _i}));
    ck_assert_uint_eq(kinds_at((struct vec3f){-49, 1, 1}, &delay), K(PROP));
    ck_assert_uint_eq(kinds_at((struct vec3f){-51, 1, 1}, &delay), 0);
}
END_TEST

START_TEST(the_factors_that_a_map_names_are_listed_once)
{
    ck_assert(read_plan((struct map_plan){
        .entities = "{ classname trigger_gravity gravity 0.5 } { classname logic_relay"
                    " OnTrigger \"!activator,AddOutput,gravity -10,0,-1\""
                    " OnTrigger \"!activator,AddOutput,gravity .5,0,-1\""
                    " OnTrigger \"!activator,AddOutput,gravity 1,0,-1\""
                    " OnTrigger \"speed,ModifySpeed,2,0,-1\" }"}));
    ck_assert_uint_eq(world.gravities.count, 2);
    ck_assert(world.gravities.values[0] == -10 && world.gravities.values[1] == 0.5F);
    ck_assert(world.timescales.count == 1 && world.timescales.values[0] == 2);
}
END_TEST

static void set_u32(size_t at, uint32_t value)
{
    for (size_t i = 0; i < 4; i++)
        bytes.bytes[at + i] = (uint8_t)(value >> 8 * i);
}

/* A lump, the place in it or with -1 its size in the header, a value, and a part of the message. */
static const struct {
    size_t lump;
    int32_t at;
    uint32_t value;
    const char *message;
} damages[] = {
    {18, -1, 1000000, "byte 296: the brushes lump, 1000000 bytes at "},
    {18, -1, 13, "byte 296: the brushes lump has 13 bytes, which is no multiple of 12"},
    {18, 0, 99, "model 0, the world: it refers to number 99 of the map's 13 brush sides"},
    {18, 4, 5, "model 0, the world: the planes do not enclose a volume"},
    {1, 0, 0x7FC00000, "model 0, the world: a brush's plane has a normal whose length is not 1"},
    {1, 12, 0x7F800000, "model 0, the world: a brush's plane lies far outside any map"},
    {0, 0, 0x7D7D7D7D, "in the text of the entities lump, at 1:1: this } closes nothing"},
    {26, 20, 5, "displacement 1: its power is 5, and must be 1 to 4"},
    {26, 12, 1, "displacement 1: it refers to number 25 of the map's 25 displacement vertices"},
    {33, 12, 0x7FC00000, "displacement 1: one of its points lies far outside any map"},
    {13, 0, 0x80000000, "displacement 1: it refers to number 2147483648 of the map's 4 edges"},
    {35, 0, 1000, "byte 1032: the game lump's directory is cut short"},
    {35, 12, 8, "byte 1036: the list of static props lies outside the game lump"},
    {35, 20, 0xFFFFFFFF, "byte 1052: the list of static props is cut short"},
    {35, 188, 0x00060009, "static prop 1: its leaves run past the end of their list"},
};

START_TEST(damage_is_refused_with_its_place_and_cause)
{
    ck_assert(read_plan((struct map_plan){NULL, floor_and_ramp,
                                          &(struct planned_terrain){.size = 64, .power = 2},
                                          &floor_and_ramp[0].box, 2, 1, 1, false}));
    const size_t entry = 8 + 16 * damages[_i].lump;
    const size_t offset = load_u32(bytes.bytes + entry);
    set_u32(damages[_i].at < 0 ? entry + 4 : offset + (size_t)damages[_i].at, damages[_i].value);
    ck_assert(!read_bytes());
    ck_assert_msg(strstr(err.message, damages[_i].message) == err.message, "%s", err.message);
}
END_TEST

START_TEST(a_damaged_entity_is_named)
{
    ck_assert(!read_plan((struct map_plan){.entities = "{ classname func_door model *4 }"}));
    ck_assert_str_eq(err.message,
                     "entity 2, a func_door: it refers to number 4 of the map's 1 models");
}
END_TEST

static const char *repeated(const char *text, size_t times)
{
    struct buffer all = {0};
    buffer_repeat(&all, text, times);
    const char *copy = arena_string(&arena, buffer_text(&all));
    buffer_free(&all);
    return copy;
}

/* Reads `bytes`, which are at a limit if `excess` is 0, and otherwise just over it. */
static void assert_limit(int excess, const char *words)
{
    const bool read = read_bytes();
    ck_assert_msg(read == (excess == 0), "%s", read ? "it was read" : err.message);
    ck_assert_msg(read || (err.code == ERROR_LIMIT && strstr(err.message, words)), "%s",
                  err.message);
}

/* Replaces a lump with `size` bytes at the end of the file: its own, and then zeros. */
static uint8_t *grow_lump(size_t lump, size_t size)
{
    const size_t entry = 8 + 16 * lump;
    ck_assert(buffer_reserve(&bytes, size));
    uint8_t *grown = memset(bytes.bytes + bytes.size, 0, size);
    memcpy(grown, bytes.bytes + load_u32(bytes.bytes + entry), load_u32(bytes.bytes + entry + 4));
    set_u32(entry, (uint32_t)bytes.size);
    set_u32(entry + 4, (uint32_t)size);
    bytes.size += size;
    return grown;
}

START_TEST(entities_are_limited)
{
    write_map(&bytes,
              &(struct map_plan){.entities = repeated("{}", LIMIT_MAP_ENTITIES - 1 + (size_t)_i)});
    assert_limit(_i, "65,536");
}
END_TEST

/* The two entities and the world's class name count too. */
START_TEST(keys_are_limited)
{
    const char *keys = repeated("a b ", 5000000 - 3 + (size_t)_i);
    write_map(&bytes, &(struct map_plan){.entities = arena_format(&arena, "{%s}", keys)});
    assert_limit(_i, "the limit of 5 million");
}
END_TEST

/* Each of the two entities is a place too. */
START_TEST(destinations_are_limited)
{
    const char *outputs =
        repeated("On \",AddOutput,origin 1 2 3,,\"", LIMIT_MAP_DESTINATIONS - 2 + (size_t)_i);
    write_map(&bytes, &(struct map_plan){.entities = arena_format(&arena, "{%s}", outputs)});
    assert_limit(_i, "more places than the limit of 262,144");
}
END_TEST

/* Entities that share one model could otherwise make a huge world of a small file. */
START_TEST(brushes_are_limited)
{
    enum { EACH = 1024 };
    struct planned_brush *brushes = arena_new(&arena, EACH + 1, sizeof *brushes);
    for (size_t i = 0; i <= EACH; i++)
        brushes[i] = (struct planned_brush){floor_and_ramp[0].box, .model = i < EACH};
    const char *walls = repeated("{ classname func_wall model *1 }", LIMIT_MAP_BRUSHES / EACH);
    write_map(&bytes, &(struct map_plan){walls, brushes, .brush_count = EACH + (size_t)_i});
    assert_limit(_i, "262,144");
}
END_TEST

/* Gives the first `count` brushes the same sides: the first brush's seven, and then its slanted one
 * over and over. */
static void share_sides(size_t count, uint32_t side_count)
{
    uint8_t *sides = grow_lump(19, 8 * (7 * (count + 1) + side_count));
    for (size_t i = 7; i < side_count; i++)
        memcpy(sides + 8 * i, sides + 48, 8);
    for (size_t i = 0; i < count; i++) {
        set_u32(load_u32(bytes.bytes + 296) + 12 * i, 0);
        set_u32(load_u32(bytes.bytes + 296) + 12 * i + 4, side_count);
    }
}

START_TEST(the_sides_of_a_brush_are_limited)
{
    write_map(&bytes, &(struct map_plan){.brushes = &floor_and_ramp[1], .brush_count = 1});
    share_sides(1, LIMIT_SHAPE_PARTS + (uint32_t)_i);
    ck_assert_int_eq(read_bytes(), _i == 0);
    ck_assert(_i == 0 || strstr(err.message, "a brush has more than the limit of 1,024 planes"));
}
END_TEST

START_TEST(the_sides_of_a_model_are_limited)
{
    enum { COUNT = LIMIT_MAP_SIDES / LIMIT_SHAPE_PARTS };
    struct planned_brush *brushes = arena_new(&arena, COUNT + 1, sizeof *brushes);
    for (size_t i = 0; i <= COUNT; i++)
        brushes[i] = floor_and_ramp[1];
    write_map(&bytes, &(struct map_plan){.brushes = brushes, .brush_count = COUNT + (size_t)_i});
    share_sides(COUNT, LIMIT_SHAPE_PARTS);
    assert_limit(_i, "more sides than the limit of 1,048,576");
}
END_TEST

/* As model 0, the brush is also the world's own, which takes the map over the limit. */
START_TEST(the_slanted_sides_of_all_models_are_limited)
{
    enum { EACH = 512 };
    struct planned_brush brush = floor_and_ramp[1];
    brush.model = _i ? 0 : 1;
    const char *wall = _i ? "{ classname func_wall model *0 }" : "{ classname func_wall model *1 }";
    write_map(&bytes,
              &(struct map_plan){repeated(wall, LIMIT_MAP_SIDES / EACH), &brush, .brush_count = 1});
    share_sides(1, 6 + EACH);
    assert_limit(_i, "more slanted brush sides than the limit of 1,048,576");
}
END_TEST

START_TEST(props_count_as_brushes)
{
    enum { PROP_BYTES = 64 };
    write_map(&bytes, &(struct map_plan){.props = &floor_and_ramp[0].box, .prop_count = 1});
    const size_t count = LIMIT_MAP_BRUSHES + (size_t)_i;
    const size_t first = load_u32(bytes.bytes + 572) - PROP_BYTES;
    uint8_t *game = grow_lump(35, first + count * PROP_BYTES);
    const size_t offset = (size_t)(game - bytes.bytes);
    for (size_t i = 1; i < count; i++)
        memcpy(game + first + i * PROP_BYTES, game + first, PROP_BYTES);
    set_u32(offset + 12, (uint32_t)offset + 20);
    set_u32(offset + 16, (uint32_t)(first + count * PROP_BYTES - 20));
    set_u32(offset + first - 4, (uint32_t)count);
    assert_limit(_i, "static prop 262145: the map has more brushes, triggers and props");
}
END_TEST

/* Two lumps of 64 MiB share their bytes, but for the few that the other lumps take. */
START_TEST(all_lumps_together_are_limited)
{
    write_map(&bytes, &(struct map_plan){.entities = NULL});
    const size_t others = load_u32(bytes.bytes + 172) + load_u32(bytes.bytes + 236);
    grow_lump(0, LIMIT_MAP_LUMP_BYTES);
    set_u32(280, load_u32(bytes.bytes + 8));
    set_u32(284, (uint32_t)(LIMIT_MAP_BYTES - LIMIT_MAP_LUMP_BYTES - others) + 2 * (uint32_t)_i);
    assert_limit(_i, "limit of 128 MiB");
}
END_TEST

/* The map has one model and one leaf, and is padded with records that nothing uses. */
START_TEST(the_work_of_reading_grows_with_the_map_up_to_a_limit)
{
    static const struct {
        size_t padding;
        uint64_t work;
    } cases[] = {{100, LIMIT_SMALL_MAP_WORK + 816}, {2 * MIB, LIMIT_MAP_WORK}};
    write_map(&bytes, &(struct map_plan){.entities = NULL});
    grow_lump(17, 2 * cases[_i].padding);
    struct stream *stream = stream_over(bytes.bytes, bytes.size);
    struct bsp map;
    ck_assert(bsp_open(&map, stream, BSP_WHOLE_WORLD, &err));
    ck_assert(bsp_spend(&map, cases[_i].work - 1, &err));
    ck_assert_ptr_nonnull(bsp_record(&map, BSP_MODELS, 0, &err));
    ck_assert_ptr_null(bsp_record(&map, BSP_MODELS, 0, &err));
    ck_assert_int_eq(err.code, ERROR_LIMIT);
    bsp_close(&map);
    stream_close(stream);
}
END_TEST

START_TEST(a_path_that_runs_into_a_loop_is_followed_once)
{
    const struct planned_brush car = {floor_and_ramp[0].box, .model = 1};
    ck_assert(read_plan((struct map_plan){
        "{ classname func_tracktrain model *1 target a } { targetname a target b }"
        "{ targetname b target c } { targetname c target b }",
        &car, .brush_count = 1}));
    ck_assert_uint_eq(world.regions.brushes.count, 4);
}
END_TEST

static void count_face(void *context, const struct vec3 *corners, size_t count)
{
    (void)corners;
    *(size_t *)context += count > 0;
}

START_TEST(a_side_that_is_listed_again_makes_no_second_face)
{
    const struct plane slant = {{-0.6, 0, 0.8}, -120};
    const struct volume ramp = {floor_and_ramp[1].box, (struct plane[]){slant, slant, slant},
                                .plane_count = 3};
    size_t faces = 0;
    volume_faces(&ramp, count_face, &faces);
    ck_assert_uint_eq(faces, 5);
}
END_TEST

/* Displacements can share their points. */
START_TEST(triangles_are_limited)
{
    ck_assert(read_plan((struct map_plan){
        .terrain = &(struct planned_terrain){.size = 64, .power = 4}, .terrain_count = 1}));
    const size_t entry = 8 + 16 * 26;
    const uint8_t *info = arena_copy(&arena, bytes.bytes + load_u32(bytes.bytes + entry), 176, 1);
    const size_t count = LIMIT_MAP_TRIANGLES / 512 + (size_t)_i;
    set_u32(entry, (uint32_t)bytes.size);
    set_u32(entry + 4, (uint32_t)(176 * count));
    for (size_t i = 0; i < count; i++)
        buffer_add(&bytes, info, 176);
    assert_limit(_i, "2,097,152");
}
END_TEST

START_TEST(a_packed_lump_cannot_claim_more_than_the_limit)
{
    ck_assert(
        read_plan((struct map_plan){.brushes = floor_and_ramp, .brush_count = 2, .packed = true}));
    set_u32(load_u32(bytes.bytes + 8) + 4, (uint32_t)LIMIT_MAP_LUMP_BYTES + (uint32_t)_i);
    ck_assert(!read_bytes());
    ck_assert_ptr_nonnull(strstr(err.message, _i ? "limit of 64 MiB" : "is cut or damaged"));
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, NULL, tear_down);
    tcase_add_loop_test(tests, a_sweep_stops_short_of_a_surface_by_the_engines_margin, 0, 2);
    tcase_add_test(tests, a_box_inside_a_solid_may_leave_it_but_not_move_within_it);
    tcase_add_test(tests, the_index_finds_what_a_search_of_every_brush_finds);
    tcase_add_loop_test(tests, a_displacement_is_a_grid_of_triangles_with_alternating_diagonals, 2,
                        5);
    tcase_add_loop_test(tests, a_displacement_has_a_front, 0, 2);
    tcase_add_loop_test(tests, an_entity_is_solid_or_a_feature_as_its_class_and_keys_say, 0,
                        COUNT_OF(entity_cases));
    tcase_add_loop_test(tests, contents_decide_what_stops_a_player, 0, 4);
    tcase_add_loop_test(tests, a_static_prop_is_somewhere_in_its_leaves, 0, 2);
    tcase_add_test(tests, the_factors_that_a_map_names_are_listed_once);
    tcase_add_loop_test(tests, damage_is_refused_with_its_place_and_cause, 0, COUNT_OF(damages));
    tcase_add_test(tests, a_damaged_entity_is_named);
    tcase_add_loop_test(tests, entities_are_limited, 0, 2);
    tcase_add_loop_test(tests, keys_are_limited, 0, 2);
    tcase_add_loop_test(tests, brushes_are_limited, 0, 2);
    tcase_add_loop_test(tests, destinations_are_limited, 0, 2);
    tcase_add_loop_test(tests, the_sides_of_a_brush_are_limited, 0, 2);
    tcase_add_loop_test(tests, the_sides_of_a_model_are_limited, 0, 2);
    tcase_add_loop_test(tests, the_slanted_sides_of_all_models_are_limited, 0, 2);
    tcase_add_loop_test(tests, props_count_as_brushes, 0, 2);
    tcase_add_loop_test(tests, all_lumps_together_are_limited, 0, 2);
    tcase_add_loop_test(tests, the_work_of_reading_grows_with_the_map_up_to_a_limit, 0, 2);
    tcase_add_test(tests, a_path_that_runs_into_a_loop_is_followed_once);
    tcase_add_test(tests, a_side_that_is_listed_again_makes_no_second_face);
    tcase_add_loop_test(tests, triangles_are_limited, 0, 2);
    tcase_add_loop_test(tests, a_packed_lump_cannot_claim_more_than_the_limit, 0, 2);
}
