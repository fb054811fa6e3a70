#include "tests/support/write_bsp.h"

#include "tests/support/put.h"

#include <lzma.h>
#include <stdlib.h>

enum { ENTITIES, PLANES, NODES = 5, LEAVES = 10, MODELS = 14, LINKS = 17, BRUSHES, SIDES };
enum { LUMP_COUNT = 64 };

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

static void pack(struct buffer *lump)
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

void write_bsp(struct buffer *out, struct bsp_options options)
{
    struct buffer lumps[LUMP_COUNT] = {{0}};
    put_cstr(&lumps[ENTITIES], options.entities);
    put_brushes(lumps);
    put_tree(lumps, options);
    buffer_string(out, "VBSP");
    put_integer(out, options.old_leaves ? 19 : 20, 4);
    size_t offset = 8 + 16 * LUMP_COUNT;
    for (size_t i = 0; i < LUMP_COUNT; i++) {
        if (options.packed && lumps[i].size > 0)
            pack(&lumps[i]);
        put_integer(out, (int64_t)offset, 4);
        put_integer(out, (int64_t)lumps[i].size, 4);
        put_integer(out, i == LEAVES && !options.old_leaves, 8);
        offset += lumps[i].size;
    }
    for (size_t i = 0; i < LUMP_COUNT; i++) {
        buffer_add(out, lumps[i].bytes, lumps[i].size);
        buffer_free(&lumps[i]);
    }
}
