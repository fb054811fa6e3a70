/* Lists of property values, as snapshots and baselines hold them. */
#ifndef TICKTRACE_DEMO_VALUES_H
#define TICKTRACE_DEMO_VALUES_H

#include "formats/demo/codec.h"

struct field_values {
    union {
        float real;
        uint32_t whole;
    } of[FIELD_COUNT];
    uint32_t received; /* a mask of the fields that the last list held */
};

/* Reads one list. With `values` the player's fields are stored there, and everything else is passed
 * over. Returns false if the list is cut short or names a property that the class lacks. */
bool values_read(struct bits *in, const struct class_codec *class, enum demo_engine engine,
                 struct field_values *values);

#endif
