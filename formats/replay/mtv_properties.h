/* The properties of the entities in a .mtv file: how wide each is, and which are kept.
 *
 * The file lists each class's properties by name, but not their types or widths, and a record has
 * no length by which to step over a value. So every property that is ever sent must be known here.
 */
#ifndef TICKTRACE_FORMATS_REPLAY_MTV_PROPERTIES_H
#define TICKTRACE_FORMATS_REPLAY_MTV_PROPERTIES_H

#include "base/error.h"
#include "formats/demo/bits.h"

/* The header's version does not say which of these a body has. */
enum mtv_layout {
    MTV_LAYOUT_2025,    /* as in March 2025; confirmed on a real file */
    MTV_LAYOUT_CURRENT, /* of the 0.10 builds; known only from other programs that read it */
};

/* The lengths of a zone region's arrays have at most 3 and 7 bits. Element 0 holds the length. */
enum { MTV_TRACK_ELEMENTS = 8, MTV_POINT_ELEMENTS = 128 };

/* Where a kept value lies in `struct mtv_values`. A vector or an array fills the words that follow.
 */
enum mtv_field {
    MTV_NOT_KEPT,
    /* The player's. */
    MTV_ORIGIN,
    MTV_VELOCITY = MTV_ORIGIN + 3,
    MTV_HULL_MIN = MTV_VELOCITY + 3,
    MTV_HULL_MAX = MTV_HULL_MIN + 3,
    MTV_PITCH = MTV_HULL_MAX + 3,
    MTV_YAW,
    MTV_BUTTONS,
    MTV_FLAGS,
    MTV_EFFECTS,
    MTV_TELEPORT_PARITY,
    /* A zone region's. All before its modes stay the same for as long as it exists. */
    MTV_BOTTOM,
    MTV_HEIGHT,
    MTV_POINTS,
    MTV_TRACKS = MTV_POINTS + 2 * MTV_POINT_ELEMENTS,
    MTV_MODES = MTV_TRACKS + MTV_TRACK_ELEMENTS,
    MTV_FIELD_COUNT = MTV_MODES + MTV_TRACK_ELEMENTS,
};

/* Each word is an integer or the bits of a float. A value that was never sent is 0. */
struct mtv_values {
    uint32_t words[MTV_FIELD_COUNT];
};

static inline float mtv_float(const struct mtv_values *values, uint32_t field)
{
    return float_from_bits(values->words[field]);
}

enum mtv_role { MTV_OTHER, MTV_PLAYER, MTV_REGION };

struct mtv_property {
    const char *name;
    const struct mtv_coding *coding; /* NULL if its width is not known */
};

struct mtv_class {
    const char *name;
    enum mtv_role role;
    enum mtv_layout layout;
    uint32_t index_bits; /* of a property's number in a record; from 1 to 32 */
    LIST(struct mtv_property) properties;
};

enum mtv_role mtv_role_of(const char *class_name);
/* Appends a property to a class whose name and layout are set. `name` must outlive the class. */
void mtv_add_property(struct mtv_class *class, const char *name, struct arena *arena);
/* Whether one of the class's properties begins at that field. */
bool mtv_class_has(const struct mtv_class *class, enum mtv_field field);

/* Reads one record of the class, and stores what is kept in `values`, unless that is NULL. Fails,
 * with only the cause in `err`, if it is cut short or holds a property whose width is not known. */
bool mtv_read_record(struct bits *in, const struct mtv_class *class, struct mtv_values *values,
                     struct error *err);

#endif
