/* Watching for long stretches of flight that fall otherwise than the rest of the run. */
#ifndef TICKTRACE_MOVEMENT_STRETCHES_H
#define TICKTRACE_MOVEMENT_STRETCHES_H

#include "movement/steps.h"

/* Set `out` and `arena`, and leave the rest zero. */
struct stretch_watch {
    struct movement_steps *out;
    struct arena *arena;
    struct altered_stretch altered;
    /* Its steps that fit only a time scale, less those that fit only a gravity. */
    int64_t scale_votes;
    struct altered_stretch hastened;
    size_t pushes; /* during `hastened` */
};

/* For each step that is not exact, in order. Stretches are added to `out` as they end. */
void watch_stretches(struct stretch_watch *watch, const struct judged_step *step,
                     const struct recording *rec, size_t frame);
void close_stretches(struct stretch_watch *watch);

#endif
