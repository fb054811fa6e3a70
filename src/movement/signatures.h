/* Telling the marks of an edit from the odd steps that maps and servers cause. */
#ifndef TICKTRACE_MOVEMENT_SIGNATURES_H
#define TICKTRACE_MOVEMENT_SIGNATURES_H

#include "movement/steps.h"

/* A step that was neither exact nor a slide, with what came before and after it. */
struct odd_step {
    size_t frame;
    struct judged_step step;
    /* The classes of the eight steps before it, the latest in the lowest 4 bits. */
    uint32_t history;
    const struct judged_step *next; /* NULL if the recording ends here */
};

/* Adds the step's signature to `out`, or its teleport, if it has either. */
void examine_odd_step(const struct frame_index *frames, const struct odd_step *odd,
                      struct movement_steps *out, struct arena *arena);

/* CS:GO can store the previous frame's yaw on the tick of a shot, up to 3 ticks after the key. */
bool has_stale_view(const struct recording *rec, size_t frame);

/* Whether x and y both survive being written with six significant digits. A map stores its entities
 * so, and a position that came out of the simulation does that by chance only 1 time in 400. */
bool is_map_coordinate(const struct recording *rec, size_t frame);

#endif
