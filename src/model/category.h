/* What keeps boards apart besides the map, track, stage and style. GOKZ and Influx have a board for
 * each movement mode, and GOKZ ranks runs without teleports (PRO) apart from the others (NUB). */
#ifndef TICKTRACE_MODEL_CATEGORY_H
#define TICKTRACE_MODEL_CATEGORY_H

#include "base/memory.h"

#include <stdint.h>

enum time_type { TIME_TYPE_NONE, TIME_TYPE_PRO, TIME_TYPE_NUB };

/* All zero is the category of a timer that has neither. */
struct category {
    const char *mode; /* its name, in any letter case, or NULL */
    enum time_type time_type;
};

/* Word lists of a timer's modes, indexed by the number that it stores. */
extern const char *const gokz_modes[];
extern const char *const influx_modes[];

/* The name of a mode, or its number as text if the list is too short. */
const char *mode_name(const char *const *modes, int64_t number, struct arena *arena);
/* The usual name of a mode that may be abbreviated, as in "KZT". Any other text is returned. */
const char *mode_in_full(const char *name);

/* How many units from a real press of a button the timer may start or stop, in this mode. */
double virtual_button_range(struct category category);

/* TIME_TYPE_NONE for a negative count, which is an unknown one. */
enum time_type time_type_of_teleports(int64_t teleports);
/* "PRO", "NUB", or NULL. */
const char *time_type_word(enum time_type type);
/* TIME_TYPE_NONE for NULL, and for a word that is neither. */
enum time_type time_type_named(const char *word);

#endif
