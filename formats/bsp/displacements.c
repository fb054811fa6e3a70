/* A displacement is a four-sided face, cut into a grid whose points are each moved. Maps make their
 * terrain of them. */
#include "base/cursor.h"
#include "formats/bsp/world_parts.h"

enum { CORNERS = 4, MAX_POWER = 4, MAX_SIDE = (1 << MAX_POWER) + 1 };

struct displaced_grid {
    size_t side; /* in points: 2^power + 1 */
    struct vec3f points[MAX_SIDE][MAX_SIDE];
};

static bool read_corner(struct bsp *map, uint64_t face_edge, struct vec3 *corner, struct error *err)
{
    const uint8_t *link = bsp_record(map, BSP_FACE_EDGES, face_edge, err);
    if (!link)
        return false;
    /* A negative number is that edge run backwards, so the corner is its second vertex. */
    const bool reversed = load_u32(link) > INT32_MAX;
    const uint8_t *edge =
        bsp_record(map, BSP_EDGES, reversed ? ~load_u32(link) + 1 : load_u32(link), err);
    const uint8_t *vertex =
        edge ? bsp_record(map, BSP_VERTICES, load_u16(edge + (reversed ? 2 : 0)), err) : NULL;
    if (vertex)
        *corner = bsp_point(vertex);
    return vertex != NULL;
}

/* The face's corners in their order, beginning with the one nearest the displacement's start. */
static bool read_corners(struct bsp *map, const uint8_t *info, struct vec3 *corners,
                         struct error *err)
{
    const uint8_t *face = bsp_record(map, BSP_FACES, load_u16(info + 36), err);
    if (!face)
        return false;
    struct vec3 listed[CORNERS];
    size_t first = 0;
    for (size_t i = 0; i < CORNERS; i++) {
        if (!read_corner(map, (uint64_t)load_u32(face + 4) + i, &listed[i], err))
            return false;
        if (vec3_length(vec3_sub(listed[i], bsp_point(info))) <
            vec3_length(vec3_sub(listed[first], bsp_point(info))))
            first = i;
    }
    for (size_t i = 0; i < CORNERS; i++)
        corners[i] = listed[(first + i) % CORNERS];
    return true;
}

/* Rows advance from the first corner towards the second, and columns towards the fourth. */
static bool read_grid(struct bsp *map, const uint8_t *info, struct displaced_grid *grid,
                      struct error *err)
{
    const uint32_t power = load_u32(info + 20);
    struct vec3 corners[CORNERS];
    if (power < 1 || power > MAX_POWER)
        return error_set(err, ERROR_DAMAGED, "its power is %lu, and must be 1 to %d",
                         (unsigned long)power, MAX_POWER);
    if (!read_corners(map, info, corners, err))
        return false;
    const size_t cells = (size_t)1 << power;
    uint64_t next = load_u32(info + 12);
    grid->side = cells + 1;
    for (size_t row = 0; row <= cells; row++) {
        const struct vec3 from = vec3_between(corners[0], corners[1], (double)row / (double)cells);
        const struct vec3 to = vec3_between(corners[3], corners[2], (double)row / (double)cells);
        for (size_t column = 0; column <= cells; column++) {
            const uint8_t *shift = bsp_record(map, BSP_DISPLACED_VERTICES, next++, err);
            if (!shift)
                return false;
            const struct vec3 point =
                vec3_add(vec3_between(from, to, (double)column / (double)cells),
                         vec3_scale(bsp_point(shift), load_f32(shift + 12)));
            if (!is_on_a_map(point))
                return error_set(err, ERROR_DAMAGED, "one of its points lies far outside any map");
            grid->points[row][column] = vec3f_of(point);
        }
    }
    return true;
}

static bool add_patches(struct solids *solids, const struct displaced_grid *grid, struct error *err)
{
    /* A map lists a face's corners clockwise, so this order of row and column is anticlockwise. */
    static const uint8_t rim[PATCH_TRIANGLES][2] = {{0, 0}, {0, 1}, {0, 2}, {1, 2},
                                                    {2, 2}, {2, 1}, {2, 0}, {1, 0}};
    for (size_t row = 0; row + 2 < grid->side; row += 2) {
        for (size_t column = 0; column + 2 < grid->side; column += 2) {
            if (solids->patches.count >= LIMIT_MAP_TRIANGLES / PATCH_TRIANGLES)
                return error_set(err, ERROR_LIMIT,
                                 "the map has more triangles than the limit of 2,097,152");
            struct patch *patch = LIST_ADD(NULL, &solids->patches);
            patch->middle = grid->points[row + 1][column + 1];
            for (size_t i = 0; i < PATCH_TRIANGLES; i++)
                patch->rim[i] = grid->points[row + rim[i][0]][column + rim[i][1]];
        }
    }
    return true;
}

/* The editor's "No Hull Collision" is kept in the field once used for the least tessellation, whose
 * top bit then says that it holds flags. The compiler makes a displacement with no contents solid.
 */
static bool stops_players(const uint8_t *info)
{
    const uint32_t no_hull_collision = UINT32_C(0x80000004);
    const uint32_t contents = load_u32(info + 32);
    return (load_u32(info + 24) & no_hull_collision) != no_hull_collision &&
           (contents == 0 || (contents & MASK_PLAYERSOLID));
}

bool add_displacements(const struct world_builder *builder)
{
    struct error *err = builder->err;
    const struct bsp_lump *lump = &builder->map->lumps[BSP_DISPLACEMENTS];
    struct displaced_grid grid = {0};
    for (size_t i = 0; i < lump->count; i++) {
        const uint8_t *info = lump->bytes + i * lump->record_bytes;
        if (stops_players(info) && !(read_grid(builder->map, info, &grid, err) &&
                                     add_patches(&builder->world->solids, &grid, err)))
            return error_set(err, err->code, "displacement %zu: %s", i + 1, err->message);
    }
    return true;
}
