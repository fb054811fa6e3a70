/* A player for movement.h. It stands, runs up, and bunny-hops along a route with uneven strafes,
 * late key presses, a ducked jump now and then, and a missed hop when it gets too fast. */
#ifndef TICKTRACE_TESTS_BOT_H
#define TICKTRACE_TESTS_BOT_H

#include "tests/support/movement.h"

struct waypoint {
    float x, y;
};

struct bot_plan {
    struct movement_rules physics;
    uint64_t seed;
    float run_up; /* how far to run before the first jump */
    /* It stands on the first, and stops near the last. Keep them 1000 units or more apart. */
    const struct waypoint *route;
    size_t route_length;
};

struct frame_list {
    struct frame *items;
    size_t count, capacity;
};

/* One frame per tick, the same for the same plan. The caller frees `items`. */
struct frame_list bot_run(const struct bot_plan *plan);

#endif
