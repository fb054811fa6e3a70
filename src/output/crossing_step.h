/* The step on which a run crosses a zone, as the report and the viewer draw it. */
#ifndef TICKTRACE_OUTPUT_CROSSING_STEP_H
#define TICKTRACE_OUTPUT_CROSSING_STEP_H

#include "timing/crossing.h"
#include "timing/track_zones.h"

/* In the direction in which it is traced: from the frame outside the zone to the one inside. */
struct crossing_step {
    size_t outer_frame, inner_frame;
    struct vec3 outer, inner; /* the player's positions */
    struct hull hull;
    /* The shortest of the rays from the hull's corners, as far as the zone; if it has one. */
    bool has_ray;
    struct vec3 ray_start, ray_end;
};

/* Both frames must be in the recording. */
struct crossing_step crossing_step_of(const struct track_zones *zones,
                                      const struct crossing *crossing, bool is_start);

#endif
