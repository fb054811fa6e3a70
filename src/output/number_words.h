/* Numbers, for any view that a person reads. One that is not known, NAN or UNKNOWN, is "-". */
#ifndef TICKTRACE_OUTPUT_NUMBER_WORDS_H
#define TICKTRACE_OUTPUT_NUMBER_WORDS_H

#include "base/memory.h"
#include "base/number.h"
#include "geometry/vec3.h"

/* m:ss.ffffff */
struct digits time_words(double seconds);
struct digits count_words(int64_t count);
struct digits figure_words(double value, int32_t decimals);
/* With a plus sign too. */
struct digits signed_words(double value, int32_t decimals);
/* "87.5%" for 0.875. */
struct digits percent_words(double share);
/* "726 0 0" */
const char *point_words(struct vec3 point, struct arena *arena);

/* Whether a difference or an uncertainty is anything but 0 at the six decimals that times have. */
bool shows_in_microseconds(double seconds);

#endif
