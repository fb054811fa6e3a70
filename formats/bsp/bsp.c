#include "formats/bsp/bsp.h"

#include "base/cursor.h"
#include "io/lzma_block.h"

#include <stdlib.h>

enum { LUMP_COUNT = 64, LUMP_ENTRY_BYTES = 16, HEADER_BYTES = 8 + LUMP_COUNT * LUMP_ENTRY_BYTES };
enum { OLDEST_VERSION = 17, NEWEST_VERSION = 21, OLD_LEAF_BYTES = 56 };

static const struct {
    const char *name;
    size_t number, record_bytes;
} parts[] = {
    [BSP_ENTITIES] = {"entities", 0, 1},
    [BSP_PLANES] = {"planes", 1, 20},
    [BSP_NODES] = {"nodes", 5, 32},
    [BSP_LEAVES] = {"leaves", 10, 32},
    [BSP_MODELS] = {"models", 14, 48},
    [BSP_LEAF_BRUSHES] = {"leaf brushes", 17, 2},
    [BSP_BRUSHES] = {"brushes", 18, 12},
    [BSP_SIDES] = {"brush sides", 19, 8},
    [BSP_GAME] = {"game", 35, 1},
    [BSP_DISPLACEMENTS] = {"displacements", 26, 176},
    [BSP_DISPLACED_VERTICES] = {"displacement vertices", 33, 20},
    [BSP_FACES] = {"faces", 7, 56},
    [BSP_FACE_EDGES] = {"face edges", 13, 4},
    [BSP_EDGES] = {"edges", 12, 4},
    [BSP_VERTICES] = {"vertices", 3, 12},
};

bool bsp_has_magic(const struct input *in)
{
    return in->size >= 4 && memcmp(in->bytes, "VBSP", 4) == 0;
}

static bool claim_bytes(struct bsp *map, const char *name, size_t size, struct error *err)
{
    if (size > LIMIT_MAP_LUMP_BYTES)
        return error_set(err, ERROR_LIMIT,
                         "the %s lump is larger than the limit of 64 MiB for a lump", name);
    if (size > map->bytes_left)
        return error_set(err, ERROR_LIMIT,
                         "with the %s lump, the geometry is larger than the limit of 128 MiB",
                         name);
    map->bytes_left -= size;
    return true;
}

bool bsp_unpack(struct bsp *map, const char *name, size_t offset, const uint8_t **bytes,
                size_t *size, struct buffer *storage, struct error *err)
{
    if (*size < LZMA_HEADER_BYTES || memcmp(*bytes, "LZMA", 4) != 0)
        return true;
    const size_t plain_size = load_u32(*bytes + 4);
    if (!claim_bytes(map, name, plain_size, err))
        return false;
    if (!lzma_block_unpack(*bytes, *size, plain_size, storage))
        return error_at(err, offset, "the LZMA data of the %s lump is cut or damaged", name);
    *bytes = storage->bytes;
    *size = plain_size;
    return true;
}

/* A lump's line in the map's header. */
struct lump_entry {
    enum bsp_part part;
    size_t at; /* of the line itself */
    uint64_t offset, size;
    uint32_t version;
    size_t stored_at; /* where the lump begins in the map's `stored` */
};

static struct lump_entry entry_of(const uint8_t *header, enum bsp_part part)
{
    const size_t at = 8 + parts[part].number * LUMP_ENTRY_BYTES;
    return (struct lump_entry){
        part, at, load_u32(header + at), load_u32(header + at + 4), load_u32(header + at + 8), 0};
}

static int compare_entries(const void *left, const void *right)
{
    const struct lump_entry *a = left;
    const struct lump_entry *b = right;
    return a->offset != b->offset ? COMPARE(a->offset, b->offset) : COMPARE(a->part, b->part);
}

/* Reads on from `*position` to `end`, or as far as the stream goes. The bytes are appended to `out`
 * as they come, and taken off again unless they are to be kept. */
static bool read_up_to(struct stream *stream, uint64_t *position, uint64_t end, bool keep,
                       struct buffer *out, struct error *err)
{
    enum { STEP_BYTES = 1 << 17 };
    for (size_t got = 1; got > 0 && *position < end; *position += got) {
        const size_t step = end - *position < STEP_BYTES ? (size_t)(end - *position) : STEP_BYTES;
        if (!buffer_reserve(out, step))
            memory_exhausted();
        if (!stream_read(stream, out->bytes + out->size, step, &got, err))
            return false;
        out->size += keep ? got : 0;
    }
    return true;
}

/* A compressed stream cannot go back, so the lumps are read in the file's order. One that overlaps
 * an earlier one shares its bytes. */
static bool store_lumps(struct bsp *map, struct stream *stream, struct lump_entry *entries,
                        size_t count, struct error *err)
{
    uint64_t position = map->stored.size;
    sort_items(entries, count, sizeof *entries, compare_entries);
    for (struct lump_entry *entry = entries; entry < entries + count; entry++) {
        const char *name = parts[entry->part].name;
        const uint64_t end = entry->offset + entry->size;
        const bool may_fit =
            end <= (stream->depth == 0 && stream->known_size ? stream->known_size : INT32_MAX);
        if (entry->size == 0)
            continue;
        if (may_fit && !(claim_bytes(map, name, (size_t)entry->size, err) &&
                         read_up_to(stream, &position, entry->offset, false, &map->stored, err) &&
                         read_up_to(stream, &position, end, true, &map->stored, err)))
            return false;
        if (position < end)
            return error_at(err, entry->at,
                            "the %s lump, %zu bytes at %zu, runs past the end of the file", name,
                            (size_t)entry->size, (size_t)entry->offset);
        entry->stored_at = map->stored.size - (size_t)(position - entry->offset);
    }
    return true;
}

static bool open_lump(struct bsp *map, const struct lump_entry *entry, struct error *err)
{
    const enum bsp_part part = entry->part;
    struct bsp_lump *lump = &map->lumps[part];
    size_t size = (size_t)entry->size;
    lump->offset = (size_t)entry->offset;
    lump->bytes = map->stored.bytes + entry->stored_at;
    if (!bsp_unpack(map, parts[part].name, lump->offset, &lump->bytes, &size, &lump->unpacked, err))
        return false;
    const bool is_old = part == BSP_LEAVES && entry->version == 0;
    lump->record_bytes = is_old ? OLD_LEAF_BYTES : parts[part].record_bytes;
    lump->count = size / lump->record_bytes;
    if (size % lump->record_bytes != 0)
        return error_at(err, entry->at, "the %s lump has %zu bytes, which is no multiple of %zu",
                        parts[part].name, size, lump->record_bytes);
    if (part == BSP_NODES || part == BSP_BRUSHES)
        lump->visited = memory_new(lump->count, sizeof *lump->visited);
    /* A real map has each record read once or a few times. */
    map->work_left += lump->record_bytes > 1 ? 8 * lump->count : 0;
    if (map->work_left > LIMIT_MAP_WORK)
        map->work_left = LIMIT_MAP_WORK;
    return true;
}

static bool read_header(struct bsp *map, struct stream *stream, struct error *err)
{
    uint64_t position = 0;
    if (!read_up_to(stream, &position, HEADER_BYTES, true, &map->stored, err))
        return false;
    if (!bsp_has_magic(&(struct input){"", map->stored.bytes, map->stored.size}))
        return error_at(err, 0, "a map begins with VBSP, and this file does not");
    if (position < HEADER_BYTES)
        return error_at(err, (size_t)position, "the map's header is cut short");
    const uint32_t version = load_u32(map->stored.bytes + 4);
    if (version < OLDEST_VERSION || version > NEWEST_VERSION)
        return error_set(err, ERROR_UNSUPPORTED, "maps of version %lu are not read, only %d to %d",
                         (unsigned long)version, OLDEST_VERSION, NEWEST_VERSION);
    return true;
}

bool bsp_open(struct bsp *map, struct stream *stream, enum bsp_reading reading, struct error *err)
{
    *map = (struct bsp){.bytes_left = LIMIT_MAP_BYTES, .work_left = LIMIT_SMALL_MAP_WORK};
    if (!read_header(map, stream, err))
        return false;
    struct lump_entry entries[BSP_PART_COUNT];
    for (enum bsp_part part = 0; part < BSP_PART_COUNT; part++)
        entries[part] = entry_of(map->stored.bytes, part);
    size_t count = BSP_GAME;
    if (reading == BSP_WHOLE_WORLD)
        count = entries[BSP_DISPLACEMENTS].size > 0 ? BSP_PART_COUNT : BSP_DISPLACEMENTS;
    if (!store_lumps(map, stream, entries, count, err))
        return false;
    for (size_t i = 0; i < count; i++)
        if (!open_lump(map, &entries[i], err))
            return false;
    return true;
}

void bsp_close(struct bsp *map)
{
    for (size_t i = 0; i < BSP_PART_COUNT; i++) {
        buffer_free(&map->lumps[i].unpacked);
        free(map->lumps[i].visited);
    }
    buffer_free(&map->stored);
}

bool bsp_spend(struct bsp *map, uint64_t work, struct error *err)
{
    if (work > map->work_left)
        return error_set(err, ERROR_LIMIT,
                         "the map uses its geometry over and over, past the limit for its size");
    map->work_left -= work;
    return true;
}

const uint8_t *bsp_record(struct bsp *map, enum bsp_part part, uint64_t index, struct error *err)
{
    const struct bsp_lump *lump = &map->lumps[part];
    if (index < lump->count)
        return bsp_spend(map, 1, err) ? lump->bytes + index * lump->record_bytes : NULL;
    error_set(err, ERROR_DAMAGED, "it refers to number %llu of the map's %zu %s",
              (unsigned long long)index, lump->count, parts[part].name);
    return NULL;
}

struct vec3 bsp_point(const uint8_t *at)
{
    return (struct vec3){load_f32(at), load_f32(at + 4), load_f32(at + 8)};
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
    if (count > map->sides_left)
        return error_set(err, ERROR_LIMIT,
                         "its brushes have more sides than the limit of 1,048,576");
    map->sides_left -= count;
    struct plane *planes = arena_new(arena, count, sizeof *planes);
    for (size_t i = 0; i < count; i++) {
        const uint8_t *side = bsp_record(map, BSP_SIDES, first + i, err);
        const uint8_t *plane = side ? bsp_record(map, BSP_PLANES, load_u16(side), err) : NULL;
        if (!plane)
            return false;
        planes[i] = (struct plane){bsp_point(plane), load_f32(plane + 12)};
    }
    *LIST_ADD(arena, &out->brushes) = (struct bsp_brush){planes, count, load_u32(brush + 8)};
    return true;
}

static bool add_leaf(struct bsp *map, uint32_t index, struct arena *arena, struct bsp_brushes *out,
                     struct error *err)
{
    const uint8_t *leaf = bsp_record(map, BSP_LEAVES, index, err);
    for (size_t i = 0; leaf && i < load_u16(leaf + 26); i++) {
        const uint8_t *link = bsp_record(map, BSP_LEAF_BRUSHES, load_u16(leaf + 24) + i, err);
        const uint8_t *brush = link ? bsp_record(map, BSP_BRUSHES, load_u16(link), err) : NULL;
        if (!brush || (first_visit(map, BSP_BRUSHES, load_u16(link)) &&
                       !add_brush(map, brush, arena, out, err)))
            return false;
    }
    return leaf != NULL;
}

bool bsp_model_brushes(struct bsp *map, size_t model, struct arena *arena, struct bsp_brushes *out,
                       struct error *err)
{
    const uint8_t *header = bsp_record(map, BSP_MODELS, model, err);
    if (!header)
        return false;
    map->searches++;
    map->sides_left = LIMIT_MAP_SIDES;
    LIST(uint32_t) pending = {0};
    *LIST_ADD(arena, &pending) = load_u32(header + 36);
    while (pending.count > 0) {
        const uint32_t child = pending.items[--pending.count];
        if (child > INT32_MAX) { /* a negative child c stands for leaf -1 - c */
            if (!add_leaf(map, ~child, arena, out, err))
                return false;
            continue;
        }
        const uint8_t *node = bsp_record(map, BSP_NODES, child, err);
        if (!node)
            return false;
        if (!first_visit(map, BSP_NODES, child))
            return error_set(err, ERROR_DAMAGED, "its tree reaches node %zu twice", (size_t)child);
        *LIST_ADD(arena, &pending) = load_u32(node + 8);
        *LIST_ADD(arena, &pending) = load_u32(node + 4);
    }
    return true;
}
