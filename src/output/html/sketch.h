/* A run's frames, thinned to what a chart can show. */
#ifndef TICKTRACE_OUTPUT_HTML_SKETCH_H
#define TICKTRACE_OUTPUT_HTML_SKETCH_H

#include "verify/run_context.h"

/* Each slice of a run keeps its first frame, its extremes of speed and of position, and both ends
 * of its first and its last teleport. */
enum { SKETCH_SLICES = 800 };

struct sample {
    size_t frame;
    double time; /* seconds into the run, as findings count them */
    struct vec3 position;
    double speed; /* horizontal, per second; NAN on arriving by a teleport */
    bool begins;  /* it is the first, or a teleport lies between it and the one before */
};

struct sketch {
    LIST(struct sample) samples; /* none if there are no frames to show */
    const struct course *course; /* or NULL */
    int32_t track;
};

/* Of the run's span, or with none of its whole recording. Each finding's frame is kept. */
struct sketch sketch_of(const struct run_context *context, struct arena *arena);
/* The sample of that very frame, or NULL. */
const struct sample *sketch_find(const struct sketch *sketch, int64_t frame);

#endif
