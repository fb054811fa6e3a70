/* A run's frames, thinned to what a chart can show. */
#ifndef TICKTRACE_OUTPUT_HTML_SKETCH_H
#define TICKTRACE_OUTPUT_HTML_SKETCH_H

#include "verify/run_context.h"

/* A run is cut into at most this many slices, about one for each pixel of a chart. Each keeps its
 * first frame, its extremes of speed and position, and both ends of its first and last teleport. */
enum { SKETCH_SLICES = 800 };

struct sample {
    size_t frame;
    double time; /* seconds into the run, as findings count them */
    struct vec3 position;
    double speed;               /* horizontal, per second; NAN on arriving by a teleport */
    enum step_class worst_step; /* since the sample before; STEP_EXACT if steps were not classed */
    bool begins; /* it is the first, or a teleport lies between it and the one before */
};

struct sketch {
    LIST(struct sample) samples; /* none if there are no frames to show */
    const struct course *course; /* or NULL */
    int32_t track;
};

/* Sketches the run, or the whole recording if there is no run. Each finding's frame is kept. */
struct sketch sketch_of(const struct run_context *context, struct arena *arena);
/* The sample of that very frame, or NULL. */
const struct sample *sketch_find(const struct sketch *sketch, int64_t frame);

#endif
