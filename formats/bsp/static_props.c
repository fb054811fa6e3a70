/* Where the solid static props are. Their shapes are in model files, which are not read, and a prop
 * can be anything from a crate to a whole surf ramp. But the compiler lists the leaves of the map
 * that each one reaches into, so the prop lies within the bounds of those leaves. */
#include "base/cursor.h"
#include "formats/bsp/world_parts.h"

/* The game lump is a count and a directory of lumps of its own, with offsets in the file. */
enum { DIRECTORY_ENTRY_BYTES = 16, STATIC_PROPS_ID = 0x73707270 /* "sprp" */ };
enum { MODEL_NAME_BYTES = 128 };
/* A prop's record grows with the version, but these stay in place. */
enum { PROP_FIRST_LEAF = 26, PROP_LEAF_COUNT = 28, PROP_SOLID = 30, MIN_PROP_BYTES = 32 };

static struct vec3 leaf_corner(const uint8_t *at)
{
    return (struct vec3){(int16_t)load_u16(at), (int16_t)load_u16(at + 2),
                         (int16_t)load_u16(at + 4)};
}

static bool add_prop(const struct world_builder *builder, const uint8_t *prop,
                     const uint8_t *leaves, size_t leaf_count, uint32_t feature)
{
    const size_t first = load_u16(prop + PROP_FIRST_LEAF);
    const size_t count = load_u16(prop + PROP_LEAF_COUNT);
    if (prop[PROP_SOLID] == 0 || count == 0)
        return true;
    if (first + count > leaf_count)
        return error_set(builder->err, ERROR_DAMAGED, "its leaves run past the end of their list");
    struct box bounds = {0};
    for (size_t i = 0; i < count; i++) {
        const uint8_t *leaf =
            bsp_record(builder->map, BSP_LEAVES, load_u16(leaves + 2 * (first + i)), builder->err);
        if (!leaf)
            return false;
        const struct box box = box_of(leaf_corner(leaf + 8), leaf_corner(leaf + 14));
        bounds = i == 0 ? box : box_union(bounds, box);
    }
    return add_region(builder, bounds, feature);
}

/* A count and that many records. */
static const uint8_t *take_list(struct cursor *in, size_t record_bytes, size_t *count)
{
    *count = cursor_u32(in);
    return cursor_take(in, *count <= in->size / record_bytes ? *count * record_bytes : SIZE_MAX);
}

/* The lump lists the names of the models, then the leaves, and then the props. */
static bool add_props(const struct world_builder *builder, struct cursor in, size_t offset)
{
    struct error *err = builder->err;
    size_t name_count = 0;
    size_t leaf_count = 0;
    take_list(&in, MODEL_NAME_BYTES, &name_count);
    const uint8_t *leaves = take_list(&in, 2, &leaf_count);
    const size_t count = cursor_u32(&in);
    if (in.overrun || count > cursor_left(&in) / MIN_PROP_BYTES)
        return error_at(err, offset, "the list of static props is cut short");
    if (count == 0)
        return true;
    const size_t prop_bytes = cursor_left(&in) / count;
    const uint32_t feature =
        add_feature(builder->world, (struct map_feature){.kind = FEATURE_PROP});
    for (size_t i = 0; i < count; i++)
        if (!add_prop(builder, cursor_take(&in, prop_bytes), leaves, leaf_count, feature))
            return error_set(err, err->code, "static prop %zu: %s", i + 1, err->message);
    return true;
}

static bool read_props_lump(const struct world_builder *builder, const uint8_t *entry)
{
    const struct bsp_lump *game = &builder->map->lumps[BSP_GAME];
    const size_t offset = load_u32(entry + 8);
    const size_t stated = load_u32(entry + 12); /* if it is packed, its plain size */
    if (stated == 0)
        return true;
    if (offset < game->offset || offset - game->offset > game->count)
        return error_at(builder->err, game->offset + (size_t)(entry - game->bytes),
                        "the list of static props lies outside the game lump");
    const uint8_t *bytes = game->bytes + (offset - game->offset);
    size_t size = game->count - (offset - game->offset);
    struct buffer storage = {0};
    const bool read =
        bsp_unpack(builder->map, "static props", offset, &bytes, &size, &storage, builder->err) &&
        add_props(builder, cursor_over(bytes, size < stated ? size : stated), offset);
    buffer_free(&storage);
    return read;
}

bool add_static_props(const struct world_builder *builder)
{
    const struct bsp_lump *game = &builder->map->lumps[BSP_GAME];
    if (game->count == 0)
        return true;
    struct cursor in = cursor_over(game->bytes, game->count);
    size_t count = 0;
    const uint8_t *entries = take_list(&in, DIRECTORY_ENTRY_BYTES, &count);
    if (in.overrun)
        return error_at(builder->err, game->offset, "the game lump's directory is cut short");
    for (size_t i = 0; i < count; i++)
        if (load_u32(entries + i * DIRECTORY_ENTRY_BYTES) == STATIC_PROPS_ID)
            return read_props_lump(builder, entries + i * DIRECTORY_ENTRY_BYTES);
    return true;
}
