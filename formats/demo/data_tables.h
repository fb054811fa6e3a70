/* The server's description of its entities: tables of properties, and the classes built on them. */
#ifndef TICKTRACE_DEMO_DATA_TABLES_H
#define TICKTRACE_DEMO_DATA_TABLES_H

#include "base/error.h"
#include "base/lookup.h"
#include "formats/demo/bits.h"
#include "formats/demo/dialect.h"

enum property_type {
    PROPERTY_INT,
    PROPERTY_FLOAT,
    PROPERTY_VECTOR,
    PROPERTY_VECTOR_XY,
    PROPERTY_STRING,
    PROPERTY_ARRAY,
    PROPERTY_TABLE,
    PROPERTY_INT64,
};

/* As demo protocol 4 numbers them. Those of protocol 3 are converted. */
enum property_flag {
    PROPERTY_UNSIGNED = 1 << 0,
    PROPERTY_COORD = 1 << 1,
    PROPERTY_NOSCALE = 1 << 2,
    PROPERTY_NORMAL = 1 << 5,
    PROPERTY_EXCLUDE = 1 << 6,
    PROPERTY_IN_ARRAY = 1 << 8,
    PROPERTY_COLLAPSE = 1 << 11,
    PROPERTY_MP = 1 << 12,
    PROPERTY_MP_LOW = 1 << 13,
    PROPERTY_MP_WHOLE = 1 << 14,
    PROPERTY_CELL = 1 << 15,
    PROPERTY_CELL_LOW = 1 << 16,
    PROPERTY_CELL_WHOLE = 1 << 17,
    PROPERTY_OFTEN = 1 << 18,
    PROPERTY_VARINT = 1 << 19,
};

/* An array's element is the definition before it in its table. */
struct property_definition {
    const char *name, *table; /* `table` declares it */
    const char *target;       /* the table that it includes, or excludes a property of */
    uint32_t type, flags, bit_count, max_elements;
    uint8_t priority;
    float low, high;
    uint32_t excluded_in; /* the number of the last flattening that left it out */
};

struct data_table {
    LIST(struct property_definition) properties;
};

struct entity_class {
    const char *name, *table;
    /* Set when the first entity of the class is met. */
    const struct class_codec *codec;
};

/* All zero is a level whose tables have not come yet. */
struct data_tables {
    struct lookup names; /* numbers `tables` */
    LIST(struct data_table) tables;
    LIST(struct entity_class) classes;
    uint32_t flattenings;
    /* Tables can include each other many times over, so flattening has an allowance of steps in
     * proportion to their size. */
    int64_t steps_left;
    struct arena arena;
};

/* Replaces `out` with the content of a data tables frame. After a failure it is empty. */
bool data_tables_read(struct data_tables *out, const struct dialect *dialect, struct bits in,
                      struct error *err);
/* Leaves it all zero. */
void data_tables_free(struct data_tables *tables);

#endif
