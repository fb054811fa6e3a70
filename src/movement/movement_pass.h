/* One pass over a run's frames, 64 at a time. The physics, the fast pass over flight and the
 * statistics all read it. */
#ifndef TICKTRACE_MOVEMENT_MOVEMENT_PASS_H
#define TICKTRACE_MOVEMENT_MOVEMENT_PASS_H

#include "movement/flight.h"
#include "movement/motion.h"
#include "timing/runs.h"

/* How a style moves. */
struct style_physics {
    double gravity;
    double interval_seconds; /* of movement: the tick interval times the timescale */
    double air_acceleration; /* 0 if not given */
};

/* `rounding` is the step to which positions were rounded, or 0. */
struct air_rules air_rules_of(const struct flight *flight, struct style_physics physics,
                              double rounding);

/* The frames that one block has in one section. The masks are over the block's frames. */
struct pass_block {
    size_t section, block;
    uint64_t inside;
    uint64_t measured; /* those inside whose step is no teleport */
    uint64_t gaining;  /* those of them in the air, unless just after a teleport */
    struct motion motion;
};

struct movement_pass {
    const struct flight *flight;
    struct pass_block *blocks; /* in order */
    size_t count;
    uint8_t input_delay; /* of the rules that it was made under */
};

/* No section may be empty or hold frame 0. */
struct movement_pass pass_over(const struct flight *flight, const struct run_sections *sections,
                               const struct air_rules *rules, struct arena *arena);

#endif
