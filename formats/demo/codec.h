/* How each property of a class is coded, and which of a player's values it carries. */
#ifndef TICKTRACE_DEMO_CODEC_H
#define TICKTRACE_DEMO_CODEC_H

#include "formats/demo/data_tables.h"

/* The values that are kept for a player. A vector fills three in a row. */
enum player_field {
    FIELD_NONE,
    /* Most games send the origin twice: exactly to the player, and more coarsely to the others. */
    FIELD_LOCAL_ORIGIN,
    FIELD_SHARED_ORIGIN = FIELD_LOCAL_ORIGIN + 3,
    FIELD_HULL_MIN = FIELD_SHARED_ORIGIN + 3,
    FIELD_HULL_MAX = FIELD_HULL_MIN + 3,
    FIELD_VELOCITY = FIELD_HULL_MAX + 3,
    FIELD_PITCH = FIELD_VELOCITY + 3,
    FIELD_YAW,
    FIELD_ROLL,
    /* From here on they are integers. */
    FIELD_CELL,
    FIELD_CELL_BITS = FIELD_CELL + 3,
    FIELD_FLAGS,
    FIELD_SIMULATION_TIME,
    FIELD_TICK_BASE,
    FIELD_MOVETYPE,
    FIELD_LIFE_STATE,
    FIELD_OBSERVER_MODE,
    FIELD_PARENT,
    FIELD_TELEPORT_COUNTER,
    FIELD_COUNT,
};

/* Whether a mask of fields holds this one. */
static inline bool has_field(uint32_t fields, uint32_t field)
{
    return fields >> field & 1;
}

enum coding {
    CODING_INVALID,
    CODING_STRING,
    CODING_INT64,
    CODING_VARINT64,
    CODING_UNSIGNED,
    CODING_SIGNED,
    CODING_VARINT,
    CODING_ZIGZAG,
    /* From here on they are floats. */
    CODING_COORD,    /* SPROP_COORD: a world coordinate */
    CODING_MP,       /* SPROP_COORD_MP: the same, but shorter near the map's origin */
    CODING_MP_WHOLE, /* the same without a fraction */
    CODING_FLOAT,    /* SPROP_NOSCALE: all 32 bits */
    CODING_NORMAL,   /* a sign and 11 bits, from -1 to 1 */
    CODING_CELL,     /* an offset within a cell of the world's grid */
    CODING_SCALED,   /* equal steps from `low` to `high` */
};

struct property_codec {
    uint8_t coding; /* of each part */
    uint8_t bit_count, fraction_bits;
    uint8_t parts;
    uint8_t trailing_bits; /* the sign that stands for a unit vector's z */
    uint8_t length_bits;   /* of an array's count; 0 for a single value */
    uint8_t field;         /* FIELD_NONE unless the class is a player's */
    uint8_t width;         /* of a whole value or element, in bits; 0 if it varies */
    float low, high;
};

struct class_codec {
    const struct property_codec *properties;
    uint32_t count;
    uint32_t fields;      /* a mask of those that it carries */
    bool is_player;       /* of a player's class, with an origin */
    bool origin_in_cells; /* the shared origin is counted from the corner of a grid cell */
};

/* Makes the codec of the class if it has none yet. Returns NULL if its tables are faulty. */
const struct class_codec *class_codec(struct data_tables *tables, uint32_t class_id,
                                      enum demo_engine engine);

#endif
