#include "tests/support/write_bsp.h"

#include "base/lookup.h"
#include "tests/support/put.h"

#include <lzma.h>
#include <stdio.h>
#include <stdlib.h>

enum { ENTITIES, PLANES, NODES = 5, LEAVES = 10, MODELS = 14, LINKS = 17, BRUSHES, SIDES };
enum { VERTICES = 3, FACES = 7, EDGES = 12, FACE_EDGES, DISPLACEMENTS = 26 };
enum { DISPLACED_VERTICES = 33, GAME = 35 };
enum { LUMP_COUNT = 64, HEADER_BYTES = 8 + 16 * LUMP_COUNT };

static void put_brushes(struct buffer *lumps)
{
    static const float planes[][4] = {
        {1, 0, 0, 30},  {-1, 0, 0, 10},   {0, 1, 0, 20},
        {0, -1, 0, 20}, {0, 0, 1, 50},    {0, 0, -1, 0},
        {0, 0, 1, 150}, {0, 0, -1, -100}, {0.70710678f, 0.70710678f, 0, 7.0710678f}};
    static const int32_t sides[] = {0, 1, 2, 3, 4, 5, 0, 1, 2, 3, 6, 7, 8};
    for (size_t i = 0; i < COUNT_OF(planes); i++) {
        for (size_t k = 0; k < 4; k++)
            put_f32(&lumps[PLANES], planes[i][k]);
        put_integer(&lumps[PLANES], 0, 4);
    }
    for (size_t i = 0; i < COUNT_OF(sides); i++)
        put_integer(&lumps[SIDES], sides[i], 8);
    for (int64_t i = 0; i < 2; i++) {
        put_integer(&lumps[BRUSHES], 6 * i, 4);
        put_integer(&lumps[BRUSHES], 6 + i, 4);
        put_integer(&lumps[BRUSHES], 1, 4);
        put_integer(&lumps[LINKS], i, 2);
    }
}

static void put_tree(struct buffer *lumps, struct bsp_options options)
{
    const int32_t children[][2] = {{-1, -1}, {-2, -2}, {-2, options.cyclic ? 2 : -3}};
    for (int64_t i = 0; i < 3; i++) {
        put_padded(&lumps[MODELS], NULL, 36);
        put_integer(&lumps[MODELS], i, 4);
        put_padded(&lumps[MODELS], NULL, 8);

        put_padded(&lumps[NODES], NULL, 4);
        put_integer(&lumps[NODES], children[i][0], 4);
        put_integer(&lumps[NODES], children[i][1], 4);
        put_padded(&lumps[NODES], NULL, 20);

        put_padded(&lumps[LEAVES], NULL, 24);
        put_integer(&lumps[LEAVES], i / 2, 2);
        put_integer(&lumps[LEAVES], i > 0, 2);
        put_padded(&lumps[LEAVES], NULL, options.old_leaves ? 28 : 4);
    }
}

void pack_lzma(struct buffer *lump)
{
    lzma_options_lzma options;
    lzma_lzma_preset(&options, 0);
    const lzma_filter filters[] = {{LZMA_FILTER_LZMA1, &options}, {LZMA_VLI_UNKNOWN, NULL}};
    uint8_t properties[5];
    struct buffer data = {0};
    if (!buffer_reserve(&data, 2 * lump->size + 64) ||
        lzma_properties_encode(filters, properties) != LZMA_OK ||
        lzma_raw_buffer_encode(filters, NULL, lump->bytes, lump->size, data.bytes, &data.size,
                               data.capacity) != LZMA_OK)
        abort();
    const size_t plain_size = lump->size;
    lump->size = 0;
    buffer_string(lump, "LZMA");
    put_integer(lump, (int64_t)plain_size, 4);
    put_integer(lump, (int64_t)data.size, 4);
    buffer_add(lump, properties, sizeof properties);
    buffer_add(lump, data.bytes, data.size);
    buffer_free(&data);
}

/* The game lump holds offsets in the file, so it comes first, and is never packed as a whole. */
static void put_lumps(struct buffer *out, struct buffer *lumps, bool packed, bool old_leaves)
{
    buffer_string(out, "VBSP");
    put_integer(out, old_leaves ? 19 : 20, 4);
    size_t offset = HEADER_BYTES + lumps[GAME].size;
    for (size_t i = 0; i < LUMP_COUNT; i++) {
        if (packed && lumps[i].size > 0 && i != GAME)
            pack_lzma(&lumps[i]);
        put_integer(out, i == GAME ? HEADER_BYTES : (int64_t)offset, 4);
        put_integer(out, (int64_t)lumps[i].size, 4);
        put_integer(out, i == LEAVES && !old_leaves, 8);
        offset += i == GAME ? 0 : lumps[i].size;
    }
    buffer_add(out, lumps[GAME].bytes, lumps[GAME].size);
    buffer_free(&lumps[GAME]);
    for (size_t i = 0; i < LUMP_COUNT; i++) {
        buffer_add(out, lumps[i].bytes, lumps[i].size);
        buffer_free(&lumps[i]);
    }
}

void write_bsp(struct buffer *out, struct bsp_options options)
{
    struct buffer lumps[LUMP_COUNT] = {{0}};
    put_cstr(&lumps[ENTITIES], options.entities);
    put_brushes(lumps);
    put_tree(lumps, options);
    put_lumps(out, lumps, options.packed, options.old_leaves);
}

static void put_point(struct buffer *out, struct vec3 point)
{
    for (size_t axis = 0; axis < 3; axis++)
        put_f32(out, (float)vec3_axis(point, axis));
}

static int64_t records_in(const struct buffer *lump, size_t record_bytes)
{
    return (int64_t)(lump->size / record_bytes);
}

/* A side names its plane in 16 bits, so a large map has to share them, as a real one does. */
static void put_side(struct buffer *lumps, struct lookup *planes, struct plane plane)
{
    char key[128];
    size_t number = 0;
    snprintf(key, sizeof key, "%a %a %a %a", plane.normal.x, plane.normal.y, plane.normal.z,
             plane.distance);
    if (lookup_add(planes, key, &number)) {
        put_point(&lumps[PLANES], plane.normal);
        put_f32(&lumps[PLANES], (float)plane.distance);
        put_integer(&lumps[PLANES], 0, 4);
    }
    put_integer(&lumps[SIDES], (int64_t)number, 8);
}

static void put_planned_brush(struct buffer *lumps, struct lookup *planes,
                              const struct planned_brush *brush)
{
    const struct box box = brush->box;
    const double length = vec3_length(brush->cut.normal);
    const struct plane sides[] = {{{-1, 0, 0}, -box.min.x}, {{1, 0, 0}, box.max.x},
                                  {{0, -1, 0}, -box.min.y}, {{0, 1, 0}, box.max.y},
                                  {{0, 0, -1}, -box.min.z}, {{0, 0, 1}, box.max.z}};
    put_integer(&lumps[LINKS], records_in(&lumps[BRUSHES], 12), 2);
    put_integer(&lumps[BRUSHES], records_in(&lumps[SIDES], 8), 4);
    put_integer(&lumps[BRUSHES], 6 + (length > 0), 4);
    put_integer(&lumps[BRUSHES], brush->contents ? brush->contents : 1, 4);
    for (size_t i = 0; i < COUNT_OF(sides); i++)
        put_side(lumps, planes, sides[i]);
    if (length > 0)
        put_side(lumps, planes,
                 (struct plane){vec3_scale(brush->cut.normal, 1 / length),
                                brush->cut.distance / length});
}

static void put_leaf(struct buffer *lumps, struct box bounds, int64_t first, int64_t count)
{
    put_padded(&lumps[LEAVES], NULL, 8);
    for (size_t i = 0; i < 6; i++)
        put_integer(&lumps[LEAVES], (int64_t)vec3_axis(i < 3 ? bounds.min : bounds.max, i % 3), 2);
    put_padded(&lumps[LEAVES], NULL, 4);
    put_integer(&lumps[LEAVES], first, 2);
    put_integer(&lumps[LEAVES], count, 2);
    put_padded(&lumps[LEAVES], NULL, 4);
}

/* Each model's tree is a single leaf. */
static void put_models(struct buffer *lumps, const struct map_plan *plan)
{
    struct lookup planes = {0};
    size_t last_model = 0;
    for (size_t model = 0; model <= last_model; model++) {
        const int64_t first = records_in(&lumps[LINKS], 2);
        for (size_t i = 0; i < plan->brush_count; i++) {
            if (plan->brushes[i].model == model)
                put_planned_brush(lumps, &planes, &plan->brushes[i]);
            if (plan->brushes[i].model > last_model)
                last_model = plan->brushes[i].model;
        }
        put_padded(&lumps[MODELS], NULL, 36);
        put_integer(&lumps[MODELS], -1 - (int64_t)model, 4);
        put_padded(&lumps[MODELS], NULL, 8);
        put_leaf(lumps, (struct box){0}, first, records_in(&lumps[LINKS], 2) - first);
    }
    lookup_free(&planes);
}

/* The face lists its corners clockwise from the one after the start, and every other edge is stored
 * backwards, so that a reader has to mind both. */
static void put_face(struct buffer *lumps, const struct planned_terrain *terrain)
{
    const struct vec3 low = terrain->corner;
    const double size = terrain->size;
    const struct vec3 corners[] = {{low.x, low.y + size, low.z},
                                   {low.x + size, low.y + size, low.z},
                                   {low.x + size, low.y, low.z},
                                   low};
    const int64_t first = records_in(&lumps[VERTICES], 12);
    put_padded(&lumps[FACES], NULL, 4);
    put_integer(&lumps[FACES], records_in(&lumps[FACE_EDGES], 4), 4);
    put_integer(&lumps[FACES], 4, 2);
    put_padded(&lumps[FACES], NULL, 46);
    for (int64_t i = 0; i < 4; i++) {
        put_point(&lumps[VERTICES], corners[i]);
        put_integer(&lumps[FACE_EDGES], i % 2 ? -(first + i) : first + i, 4);
        put_integer(&lumps[EDGES], first + (i + i % 2) % 4, 2);
        put_integer(&lumps[EDGES], first + (i + 1 - i % 2) % 4, 2);
    }
}

static void put_terrain(struct buffer *lumps, const struct planned_terrain *terrain)
{
    struct buffer *info = &lumps[DISPLACEMENTS];
    put_point(info, terrain->corner);
    put_integer(info, records_in(&lumps[DISPLACED_VERTICES], 20), 8);
    put_integer(info, terrain->power, 4);
    put_integer(info, terrain->is_passable ? 0x80000004 : 0x80000000, 8);
    put_integer(info, 1, 4);
    put_integer(info, records_in(&lumps[FACES], 56), 2);
    put_padded(info, NULL, 138);
    put_face(lumps, terrain);
    const size_t cells = (size_t)1 << terrain->power;
    for (size_t row = 0; row <= cells; row++) {
        for (size_t column = 0; column <= cells; column++) {
            const double x = terrain->corner.x + terrain->size * (double)column / (double)cells;
            const double y = terrain->corner.y + terrain->size * (double)row / (double)cells;
            put_point(&lumps[DISPLACED_VERTICES], (struct vec3){0, 0, 1});
            put_f32(&lumps[DISPLACED_VERTICES], terrain->height ? (float)terrain->height(x, y) : 0);
            put_f32(&lumps[DISPLACED_VERTICES], 0);
        }
    }
}

/* Each prop gets a leaf of its own. */
static void put_props(struct buffer *lumps, const struct map_plan *plan)
{
    struct buffer list = {0};
    put_integer(&list, 1, 4);
    put_padded(&list, "models/crate.mdl", 128);
    put_integer(&list, (int64_t)plan->prop_count, 4);
    for (size_t i = 0; i < plan->prop_count; i++) {
        put_integer(&list, records_in(&lumps[LEAVES], 32), 2);
        put_leaf(lumps, plan->props[i], 0, 0);
    }
    put_integer(&list, (int64_t)plan->prop_count, 4);
    for (size_t i = 0; i < plan->prop_count; i++) {
        put_padded(&list, NULL, 26);
        put_integer(&list, (int64_t)i, 2);
        put_integer(&list, 1, 2);
        put_integer(&list, 6, 1);
        put_padded(&list, NULL, 33);
    }
    put_integer(&lumps[GAME], 1, 4);
    buffer_string(&lumps[GAME], "prps");
    put_integer(&lumps[GAME], plan->packed, 2);
    put_integer(&lumps[GAME], 6, 2);
    put_integer(&lumps[GAME], HEADER_BYTES + 20, 4);
    put_integer(&lumps[GAME], (int64_t)list.size, 4);
    if (plan->packed)
        pack_lzma(&list);
    buffer_add(&lumps[GAME], list.bytes, list.size);
    buffer_free(&list);
}

void write_map(struct buffer *out, const struct map_plan *plan)
{
    struct buffer lumps[LUMP_COUNT] = {{0}};
    buffer_string(&lumps[ENTITIES], "{ classname worldspawn }\n");
    put_cstr(&lumps[ENTITIES], plan->entities);
    put_models(lumps, plan);
    for (size_t i = 0; i < plan->terrain_count; i++)
        put_terrain(lumps, &plan->terrain[i]);
    if (plan->prop_count > 0)
        put_props(lumps, plan);
    put_lumps(out, lumps, plan->packed, false);
}
