/* How a run's steps were classed, as fields and in words. */
#ifndef TICKTRACE_OUTPUT_MOVEMENT_VIEW_H
#define TICKTRACE_OUTPUT_MOVEMENT_VIEW_H

#include "output/emit.h"
#include "output/run_words.h"

/* Of a step's residual, in units, wherever one is written. */
enum { RESIDUAL_DECIMALS = 5 };

/* `movement` may be NULL. */
void emit_movement(struct emitter *e, const struct movement_report *movement);

/* "983 steps: 98.2% exact, 12 sliding, 5 bounded, 1 unexplained" */
const char *steps_words(const struct movement_report *movement, struct arena *arena);

/* "fitted: gravity 800, friction 4; not determined: stop speed" */
const char *variables_words(const struct movement_report *movement, struct arena *arena);

/* The four groups of classes that a result counts, from best to worst. */
enum step_group { STEPS_EXACT, STEPS_SLIDE, STEPS_BOUNDED, STEPS_UNEXPLAINED, STEP_GROUP_COUNT };
enum step_group step_group_of(enum step_class class);
const char *step_group_word(enum step_group group);
size_t steps_in_group(const struct movement_report *movement, enum step_group group);
size_t step_count(const struct movement_report *movement);

#endif
