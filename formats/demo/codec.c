#include "formats/demo/codec.h"

#include "base/text.h"
#include "formats/demo/flatten.h"

_Static_assert(FIELD_COUNT <= 32, "a mask of fields is 32 bits");

static const char *const player_classes[] = {"CCSPlayer",   "CTFPlayer",      "CHL2MP_Player",
                                             "CHL2_Player", "CPortal_Player", NULL};

/* The first row that fits decides. Tables are patterns, since each game has its own prefix. */
static const struct field_source {
    const char *name, *table;
    uint8_t field, max_parts;
} field_sources[] = {
    {"m_vecOrigin", "DT_*NonLocalPlayerExclusive", FIELD_SHARED_ORIGIN, 3},
    {"m_vecOrigin[2]", "DT_*NonLocalPlayerExclusive", FIELD_SHARED_ORIGIN + 2, 1},
    {"m_vecOrigin", "DT_*LocalPlayerExclusive", FIELD_LOCAL_ORIGIN, 3},
    {"m_vecOrigin[2]", "DT_*LocalPlayerExclusive", FIELD_LOCAL_ORIGIN + 2, 1},
    {"m_vecOrigin", "DT_BaseEntity", FIELD_SHARED_ORIGIN, 3},
    {"m_vecOrigin[2]", "DT_BaseEntity", FIELD_SHARED_ORIGIN + 2, 1},
    {"m_vecMins", "DT_CollisionProperty", FIELD_HULL_MIN, 3},
    {"m_vecMaxs", "DT_CollisionProperty", FIELD_HULL_MAX, 3},
    {"m_vecVelocity[0]", "DT_LocalPlayerExclusive", FIELD_VELOCITY, 1},
    {"m_vecVelocity[1]", "DT_LocalPlayerExclusive", FIELD_VELOCITY + 1, 1},
    {"m_vecVelocity[2]", "DT_LocalPlayerExclusive", FIELD_VELOCITY + 2, 1},
    {"m_angEyeAngles", "*", FIELD_PITCH, 3},
    {"m_angEyeAngles[0]", "*", FIELD_PITCH, 1},
    {"m_angEyeAngles[1]", "*", FIELD_YAW, 1},
    {"m_cellX", "*", FIELD_CELL, 1},
    {"m_cellY", "*", FIELD_CELL + 1, 1},
    {"m_cellZ", "*", FIELD_CELL + 2, 1},
    {"m_cellbits", "*", FIELD_CELL_BITS, 1},
    {"m_fFlags", "DT_BasePlayer", FIELD_FLAGS, 1},
    {"m_flSimulationTime", "DT_BaseEntity", FIELD_SIMULATION_TIME, 1},
    {"m_nTickBase", "DT_LocalPlayerExclusive", FIELD_TICK_BASE, 1},
    {"movetype", "DT_BaseEntity", FIELD_MOVETYPE, 1},
    {"m_lifeState", "DT_BasePlayer", FIELD_LIFE_STATE, 1},
    {"m_iObserverMode", "DT_BasePlayer", FIELD_OBSERVER_MODE, 1},
    {"moveparent", "DT_BaseEntity", FIELD_PARENT, 1},
    {"m_ubInterpolationFrame", "DT_BaseEntity", FIELD_TELEPORT_COUNTER, 1},
};

/* In the table below: the property's definition gives the number of bits. */
enum { OWN_BIT_COUNT = 255 };

/* The first flag that is set decides: TF2 has properties with both MP_LOW and NOSCALE. */
static const struct float_coding {
    uint32_t flag;
    uint8_t coding, bit_count, fraction_bits;
    bool varies;
} float_codings[] = {
    {PROPERTY_COORD, CODING_COORD, 0, 0, true},
    {PROPERTY_MP, CODING_MP, 0, 5, true},
    {PROPERTY_MP_LOW, CODING_MP, 0, 3, true},
    {PROPERTY_MP_WHOLE, CODING_MP_WHOLE, 0, 0, true},
    {PROPERTY_NOSCALE, CODING_FLOAT, 32, 0, false},
    {PROPERTY_NORMAL, CODING_NORMAL, 12, 0, false},
    {PROPERTY_CELL, CODING_CELL, OWN_BIT_COUNT, 5, false},
    {PROPERTY_CELL_LOW, CODING_CELL, OWN_BIT_COUNT, 3, false},
    {PROPERTY_CELL_WHOLE, CODING_CELL, OWN_BIT_COUNT, 0, false},
    {0, CODING_SCALED, OWN_BIT_COUNT, 0, false},
};

static struct property_codec float_codec(const struct property_definition *definition,
                                         uint8_t parts)
{
    const struct float_coding *row = float_codings;
    while (row->flag != 0 && !(definition->flags & row->flag))
        row++;
    const uint32_t bit_count =
        row->bit_count == OWN_BIT_COUNT ? definition->bit_count : row->bit_count;
    if (bit_count > 32)
        return (struct property_codec){.coding = CODING_INVALID};
    const bool unit_vector = parts == 3 && (definition->flags & PROPERTY_NORMAL);
    struct property_codec codec = {.coding = row->coding,
                                   .bit_count = (uint8_t)bit_count,
                                   .fraction_bits = row->fraction_bits,
                                   .parts = unit_vector ? 2 : parts,
                                   .trailing_bits = unit_vector,
                                   .low = definition->low,
                                   .high = definition->high};
    if (!row->varies)
        codec.width = (uint8_t)(codec.parts * (bit_count + row->fraction_bits) + unit_vector);
    return codec;
}

static struct property_codec integer_codec(const struct property_definition *definition)
{
    const bool is_long = definition->type == PROPERTY_INT64;
    const bool is_unsigned = definition->flags & PROPERTY_UNSIGNED;
    struct property_codec codec = {.parts = 1};
    if (definition->flags & PROPERTY_VARINT) {
        const uint8_t coding = is_unsigned ? CODING_VARINT : CODING_ZIGZAG;
        codec.coding = is_long ? CODING_VARINT64 : coding;
    } else if (definition->bit_count <= (is_long ? 64U : 32U)) {
        const uint8_t coding = is_unsigned ? CODING_UNSIGNED : CODING_SIGNED;
        codec.coding = is_long ? CODING_INT64 : coding;
        codec.width = codec.bit_count = (uint8_t)definition->bit_count;
    }
    return codec;
}

static struct property_codec value_codec(const struct property_definition *definition)
{
    switch (definition->type) {
    case PROPERTY_INT:
    case PROPERTY_INT64:
        return integer_codec(definition);
    case PROPERTY_FLOAT:
        return float_codec(definition, 1);
    case PROPERTY_VECTOR_XY:
        return float_codec(definition, 2);
    case PROPERTY_VECTOR:
        return float_codec(definition, 3);
    case PROPERTY_STRING:
        return (struct property_codec){.coding = CODING_STRING, .parts = 1};
    default:
        return (struct property_codec){.coding = CODING_INVALID};
    }
}

static struct property_codec property_codec(const struct property_definition *definition)
{
    if (definition->type != PROPERTY_ARRAY)
        return value_codec(definition);
    struct property_codec codec = value_codec(definition - 1);
    codec.length_bits = (uint8_t)(floor_log2(definition->max_elements) + 1);
    return codec;
}

static uint8_t field_of(const struct property_definition *definition,
                        const struct property_codec *codec)
{
    if (codec->length_bits > 0 || codec->trailing_bits > 0 || codec->coding < CODING_UNSIGNED)
        return FIELD_NONE;
    for (size_t i = 0; i < COUNT_OF(field_sources); i++) {
        const struct field_source *source = &field_sources[i];
        if (strcmp(source->name, definition->name) != 0 ||
            !glob_matches(source->table, definition->table))
            continue;
        const bool same_type = (source->field < FIELD_CELL) == (codec->coding >= CODING_COORD);
        return same_type && codec->parts <= source->max_parts ? source->field : FIELD_NONE;
    }
    return FIELD_NONE;
}

static void assign_fields(struct class_codec *class, struct property_codec *properties,
                          const struct flat_list *flat)
{
    for (size_t i = 0; i < flat->count; i++) {
        struct property_codec *codec = &properties[i];
        codec->field = field_of(flat->items[i], codec);
        if (codec->field != FIELD_NONE)
            class->fields |= ((1U << codec->parts) - 1) << codec->field;
        if (codec->field == FIELD_SHARED_ORIGIN)
            class->origin_in_cells = codec->coding == CODING_CELL;
    }
    class->is_player = has_field(class->fields, FIELD_LOCAL_ORIGIN + 2) ||
                       has_field(class->fields, FIELD_SHARED_ORIGIN + 2);
}

const struct class_codec *class_codec(struct data_tables *tables, uint32_t class_id,
                                      enum demo_engine engine)
{
    struct entity_class *class = &tables->classes.items[class_id];
    if (class->codec)
        return class->codec;
    struct flat_list flat;
    if (!flatten_class(tables, class, engine, &flat))
        return NULL;
    struct property_codec *properties = arena_new(&tables->arena, flat.count, sizeof *properties);
    for (size_t i = 0; i < flat.count; i++)
        properties[i] = property_codec(flat.items[i]);
    struct class_codec *codec = arena_new(&tables->arena, 1, sizeof *codec);
    *codec = (struct class_codec){.properties = properties, .count = (uint32_t)flat.count};
    if (word_index(player_classes, class->name) >= 0)
        assign_fields(codec, properties, &flat);
    class->codec = codec;
    return codec;
}
