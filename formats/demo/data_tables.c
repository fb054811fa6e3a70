#include "formats/demo/data_tables.h"

#include "formats/demo/protobuf.h"

/* The last two make the allowance of steps for flattening; see `steps_left`. */
enum { NAME_BYTES = 256, STEPS_PER_BIT = 16, MIN_STEPS = 1 << 16 };

struct table_reader {
    struct data_tables *out;
    struct bits in;
    enum demo_engine engine;
    bool has_vector_xy;
    uint32_t bit_count_bits;
};

static const char *read_name(struct bits *in, struct arena *arena)
{
    char name[NAME_BYTES];
    bits_string(in, name, sizeof name);
    return arena_string(arena, name);
}

/* A table whose name was used before is read, but cannot be referred to. */
static void add_table(struct data_tables *out, const char *name, struct data_table table)
{
    size_t number = 0;
    if (lookup_add(&out->names, name, &number))
        *LIST_ADD(&out->arena, &out->tables) = table;
}

static bool add_property(struct arena *arena, struct data_table *table,
                         const struct property_definition *property)
{
    *LIST_ADD(arena, &table->properties) = *property;
    return property->type <= PROPERTY_INT64 &&
           (property->type != PROPERTY_ARRAY || table->properties.count > 1);
}

/* Protocol 3 has SPROP_CHANGES_OFTEN at bit 10, which puts the later flags one bit higher, and uses
 * SPROP_NORMAL on an integer to mean a varint. */
static uint32_t convert_flags(uint32_t old)
{
    const uint32_t same = PROPERTY_UNSIGNED | PROPERTY_COORD | PROPERTY_NOSCALE | PROPERTY_NORMAL |
                          PROPERTY_EXCLUDE | PROPERTY_IN_ARRAY;
    const uint32_t one_higher =
        PROPERTY_COLLAPSE | PROPERTY_MP | PROPERTY_MP_LOW | PROPERTY_MP_WHOLE;
    return (old & same) | (old >> 1 & one_higher) | (old & 1 << 10 ? PROPERTY_OFTEN : 0U) |
           (old & PROPERTY_NORMAL ? PROPERTY_VARINT : 0U);
}

static struct property_definition read_property(struct table_reader *reader, const char *table)
{
    struct bits *in = &reader->in;
    struct property_definition property = {.table = table, .type = bits_read(in, 5)};
    if (!reader->has_vector_xy && property.type >= PROPERTY_VECTOR_XY)
        property.type++;
    property.name = read_name(in, &reader->out->arena);
    if (reader->engine == ENGINE_ORANGE_BOX) {
        property.flags = convert_flags(bits_read(in, 16));
    } else {
        property.flags = bits_read(in, 19);
        property.priority = (uint8_t)bits_read(in, 8);
    }
    if (property.type == PROPERTY_TABLE || (property.flags & PROPERTY_EXCLUDE)) {
        property.target = read_name(in, &reader->out->arena);
    } else if (property.type == PROPERTY_ARRAY) {
        property.max_elements = bits_read(in, 10);
    } else {
        property.low = bits_float(in);
        property.high = bits_float(in);
        property.bit_count = bits_read(in, reader->bit_count_bits);
    }
    return property;
}

static bool read_packed_tables(struct table_reader *reader)
{
    struct bits *in = &reader->in;
    while (bits_flag(in) && !bits_overrun(in)) {
        bits_skip(in, 1);
        const char *name = read_name(in, &reader->out->arena);
        struct data_table table = {0};
        for (uint32_t left = bits_read(in, 10); left > 0; left--) {
            const struct property_definition property = read_property(reader, name);
            if (bits_overrun(in) || !add_property(&reader->out->arena, &table, &property))
                return false;
        }
        add_table(reader->out, name, table);
    }
    return true;
}

/* The field numbers are those of CSVCMsg_SendTable. */
static bool read_proto_table(struct data_tables *out, struct bits name_field, struct bits message)
{
    const char *name = read_name(&name_field, &out->arena);
    struct data_table table = {0};
    struct bits content;
    while (proto_next(&message, 4, &content)) {
        struct proto_message fields;
        if (!proto_parse(content, &fields))
            return false;
        const struct property_definition property = {
            .table = name,
            .type = fields.field[1].value,
            .name = read_name(&fields.field[2].content, &out->arena),
            .flags = fields.field[3].value,
            .priority = (uint8_t)fields.field[4].value,
            .target = read_name(&fields.field[5].content, &out->arena),
            .max_elements = fields.field[6].value,
            .low = float_from_bits(fields.field[7].value),
            .high = float_from_bits(fields.field[8].value),
            .bit_count = fields.field[9].value,
        };
        if (!add_property(&out->arena, &table, &property))
            return false;
    }
    add_table(out, name, table);
    return true;
}

static bool read_proto_tables(struct table_reader *reader)
{
    for (;;) {
        uint32_t id = 0;
        struct bits message;
        struct proto_message fields;
        if (!proto_delimited(&reader->in, &id, &message) || !proto_parse(message, &fields))
            return false;
        if (fields.field[1].value)
            return true;
        if (!read_proto_table(reader->out, fields.field[2].content, message))
            return false;
    }
}

static bool read_classes(struct data_tables *out, struct bits *in)
{
    const uint32_t count = bits_read(in, 16);
    if (count == 0 || count > bits_left(in) / 32)
        return false;
    out->classes.items = arena_new(&out->arena, count, sizeof *out->classes.items);
    out->classes.count = count;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t id = bits_read(in, 16);
        if (id >= count || out->classes.items[id].name)
            return false;
        out->classes.items[id].name = read_name(in, &out->arena);
        out->classes.items[id].table = read_name(in, &out->arena);
    }
    return !bits_overrun(in);
}

static bool read_tables(struct table_reader reader)
{
    data_tables_free(reader.out);
    reader.out->steps_left = MIN_STEPS + STEPS_PER_BIT * (int64_t)bits_left(&reader.in);
    return (reader.engine == ENGINE_CSGO ? read_proto_tables(&reader)
                                         : read_packed_tables(&reader)) &&
           read_classes(reader.out, &reader.in);
}

bool data_tables_read(struct data_tables *out, const struct dialect *dialect, struct bits in,
                      struct error *err)
{
    const bool early = dialect->network_protocol <= 14;
    if (read_tables((struct table_reader){out, in, dialect->engine, !early, early ? 6 : 7}))
        return true;
    /* The layout changed twice while the network protocol stayed at 15: a type for two-part vectors
     * came in, and the field for a bit count grew. So the older layouts are tried too. */
    for (uint32_t width = 6; width <= 7 && dialect->network_protocol == 15; width++)
        if (read_tables((struct table_reader){out, in, dialect->engine, false, width}))
            return true;
    data_tables_free(out);
    return error_set(err, ERROR_DAMAGED, "the data tables are malformed");
}

void data_tables_free(struct data_tables *tables)
{
    lookup_free(&tables->names);
    arena_free(&tables->arena);
    *tables = (struct data_tables){0};
}
