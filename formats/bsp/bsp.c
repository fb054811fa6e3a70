#include "formats/bsp/bsp.h"

#include "base/cursor.h"
#include "base/limits.h"

#include <lzma.h>
#include <stdlib.h>

enum { LUMP_COUNT = 64, LUMP_ENTRY_BYTES = 16, HEADER_BYTES = 8 + LUMP_COUNT * LUMP_ENTRY_BYTES };
enum { OLDEST_VERSION = 17, NEWEST_VERSION = 21, OLD_LEAF_BYTES = 56, LZMA_HEADER_BYTES = 17 };

static const struct {
    const char *name;
    size_t number, record_bytes;
} parts[] = {
    [BSP_ENTITIES] = {"entities", 0, 1}, [BSP_PLANES] = {"planes", 1, 20},
    [BSP_NODES] = {"nodes", 5, 32},      [BSP_LEAVES] = {"leaves", 10, 32},
    [BSP_MODELS] = {"models", 14, 48},   [BSP_LEAF_BRUSHES] = {"leaf brushes", 17, 2},
    [BSP_BRUSHES] = {"brushes", 18, 12}, [BSP_SIDES] = {"brush sides", 19, 8},
};

bool bsp_has_magic(const struct input *in)
{
    return in->size >= 4 && memcmp(in->bytes, "VBSP", 4) == 0;
}

/* A packed lump is "LZMA", the plain size, the packed size, five property bytes and a raw stream.
 * The output grows only as bytes are decoded, so a false size in the header allocates nothing. */
static bool decode_lzma(const uint8_t *packed, size_t size, size_t plain_size, struct buffer *out)
{
    lzma_filter filters[] = {{LZMA_FILTER_LZMA1, NULL}, {LZMA_VLI_UNKNOWN, NULL}};
    if (lzma_properties_decode(filters, NULL, packed + 12, 5) != LZMA_OK)
        return false;
    lzma_options_lzma *options = filters[0].options;
    if (options->dict_size > plain_size)
        options->dict_size = (uint32_t)plain_size;
    lzma_stream stream = LZMA_STREAM_INIT;
    lzma_ret status = lzma_raw_decoder(&stream, filters);
    stream.next_in = packed + LZMA_HEADER_BYTES;
    stream.avail_in = size - LZMA_HEADER_BYTES;
    while (status == LZMA_OK && out->size < plain_size) {
        const size_t step = plain_size - out->size < MIB ? plain_size - out->size : MIB;
        if (!buffer_reserve(out, step))
            memory_exhausted();
        stream.next_out = out->bytes + out->size;
        stream.avail_out = step;
        status = lzma_code(&stream, LZMA_RUN);
        out->size += step - stream.avail_out;
    }
    if (status == LZMA_MEM_ERROR)
        memory_exhausted();
    lzma_end(&stream);
    free(options);
    return out->size == plain_size;
}

static bool unpack_lump(struct bsp_lump *lump, const char *name, size_t offset, size_t *size,
                        struct error *err)
{
    const size_t plain_size = load_u32(lump->bytes + 4);
    if (plain_size > LIMIT_ZONE_FILE_BYTES)
        return error_set(err, ERROR_LIMIT,
                         "the packed %s lump is larger than the limit of 64 MiB for a lump", name);
    if (!decode_lzma(lump->bytes, *size, plain_size, &lump->unpacked))
        return error_at(err, offset, "the LZMA data of the %s lump is cut or damaged", name);
    lump->bytes = lump->unpacked.bytes;
    *size = plain_size;
    return true;
}

static bool open_lump(struct bsp *map, enum bsp_part part, const struct input *in,
                      struct error *err)
{
    struct bsp_lump *lump = &map->lumps[part];
    const size_t entry = 8 + parts[part].number * LUMP_ENTRY_BYTES;
    const size_t offset = load_u32(in->bytes + entry);
    size_t size = load_u32(in->bytes + entry + 4);
    const bool is_old = part == BSP_LEAVES && load_u32(in->bytes + entry + 8) == 0;
    if (offset > in->size || size > in->size - offset)
        return error_at(err, entry, "the %s lump, %zu bytes at %zu, runs past the end of the file",
                        parts[part].name, size, offset);
    lump->bytes = in->bytes + offset;
    if (size >= LZMA_HEADER_BYTES && memcmp(lump->bytes, "LZMA", 4) == 0 &&
        !unpack_lump(lump, parts[part].name, offset, &size, err))
        return false;
    lump->record_bytes = is_old ? OLD_LEAF_BYTES : parts[part].record_bytes;
    lump->count = size / lump->record_bytes;
    if (size % lump->record_bytes != 0)
        return error_at(err, entry, "the %s lump has %zu bytes, which is no multiple of %zu",
                        parts[part].name, size, lump->record_bytes);
    if (part == BSP_NODES || part == BSP_BRUSHES)
        lump->visited = memory_new(lump->count, sizeof *lump->visited);
    return true;
}

bool bsp_open(struct bsp *map, const struct input *in, struct error *err)
{
    *map = (struct bsp){.work_left = 4 * MIB + in->size};
    if (!bsp_has_magic(in))
        return error_at(err, 0, "a map begins with VBSP, and this file does not");
    if (in->size < HEADER_BYTES)
        return error_at(err, in->size, "the map's header is cut short");
    const uint32_t version = load_u32(in->bytes + 4);
    if (version < OLDEST_VERSION || version > NEWEST_VERSION)
        return error_set(err, ERROR_UNSUPPORTED, "maps of version %lu are not read, only %d to %d",
                         (unsigned long)version, OLDEST_VERSION, NEWEST_VERSION);
    for (enum bsp_part part = 0; part < BSP_PART_COUNT; part++)
        if (!open_lump(map, part, in, err))
            return false;
    return true;
}

void bsp_close(struct bsp *map)
{
    for (size_t i = 0; i < BSP_PART_COUNT; i++) {
        buffer_free(&map->lumps[i].unpacked);
        free(map->lumps[i].visited);
    }
}

static bool spend(struct bsp *map, uint64_t work, struct error *err)
{
    if (work > map->work_left)
        return error_set(err, ERROR_LIMIT,
                         "the map's triggers have more geometry than the limit for its size");
    map->work_left -= work;
    return true;
}

/* The bytes of one record of a lump. NULL if the lump has no such record, or the work is spent. */
static const uint8_t *record(struct bsp *map, enum bsp_part part, uint64_t index, struct error *err)
{
    const struct bsp_lump *lump = &map->lumps[part];
    if (index < lump->count)
        return spend(map, 1, err) ? lump->bytes + index * lump->record_bytes : NULL;
    error_set(err, ERROR_DAMAGED, "it refers to number %llu of the map's %zu %s",
              (unsigned long long)index, lump->count, parts[part].name);
    return NULL;
}

/* Marks a node or brush as reached by the current search, and says whether it is new to it. */
static bool first_visit(struct bsp *map, enum bsp_part part, size_t index)
{
    uint32_t *visited = &map->lumps[part].visited[index];
    const bool first = *visited != map->searches;
    *visited = map->searches;
    return first;
}

static bool add_brush(struct bsp *map, const uint8_t *brush, struct arena *arena,
                      struct bsp_brushes *out, struct error *err)
{
    const uint64_t first = load_u32(brush);
    const size_t count = load_u32(brush + 4);
    if (count > LIMIT_SHAPE_PARTS)
        return error_set(err, ERROR_DAMAGED, "a brush has more than the limit of 1,024 planes");
    /* The caller finds the brush's corners by clipping each plane with every other, so a brush is
     * charged the square of its planes. */
    if (!spend(map, count * count, err))
        return false;
    struct plane *planes = arena_new(arena, count, sizeof *planes);
    for (size_t i = 0; i < count; i++) {
        const uint8_t *side = record(map, BSP_SIDES, first + i, err);
        const uint8_t *plane = side ? record(map, BSP_PLANES, load_u16(side), err) : NULL;
        if (!plane)
            return false;
        planes[i] = (struct plane){{load_f32(plane), load_f32(plane + 4), load_f32(plane + 8)},
                                   load_f32(plane + 12)};
    }
    *LIST_ADD(arena, &out->brushes) = (struct bsp_brush){planes, count};
    return true;
}

static bool add_leaf(struct bsp *map, uint32_t index, struct arena *arena, struct bsp_brushes *out,
                     struct error *err)
{
    const uint8_t *leaf = record(map, BSP_LEAVES, index, err);
    for (size_t i = 0; leaf && i < load_u16(leaf + 26); i++) {
        const uint8_t *link = record(map, BSP_LEAF_BRUSHES, load_u16(leaf + 24) + i, err);
        const uint8_t *brush = link ? record(map, BSP_BRUSHES, load_u16(link), err) : NULL;
        if (!brush || (first_visit(map, BSP_BRUSHES, load_u16(link)) &&
                       !add_brush(map, brush, arena, out, err)))
            return false;
    }
    return leaf != NULL;
}

bool bsp_model_brushes(struct bsp *map, size_t model, struct arena *arena, struct bsp_brushes *out,
                       struct error *err)
{
    const uint8_t *header = record(map, BSP_MODELS, model, err);
    if (!header)
        return false;
    map->searches++;
    LIST(uint32_t) pending = {0};
    *LIST_ADD(arena, &pending) = load_u32(header + 36);
    while (pending.count > 0) {
        const uint32_t child = pending.items[--pending.count];
        if (child > INT32_MAX) { /* a negative child c stands for leaf -1 - c */
            if (!add_leaf(map, ~child, arena, out, err))
                return false;
            continue;
        }
        const uint8_t *node = record(map, BSP_NODES, child, err);
        if (!node)
            return false;
        if (!first_visit(map, BSP_NODES, child))
            return error_set(err, ERROR_DAMAGED, "its tree reaches node %zu twice", (size_t)child);
        *LIST_ADD(arena, &pending) = load_u32(node + 8);
        *LIST_ADD(arena, &pending) = load_u32(node + 4);
    }
    return true;
}
