/* The start rules: on which frames in the start zone the clock goes back to zero. */
#ifndef TICKTRACE_TIMING_RESTART_H
#define TICKTRACE_TIMING_RESTART_H

#include "timing/track_zones.h"

struct restarts {
    const struct track_zones *zones;
    /* For each start rule in use, the frames that touch a start zone which has that rule. */
    uint64_t *touches[LAST_START_RULE + 1];
    uint64_t *touches_any;
    /* For each rule, the beginning of a ground contact that is known not to satisfy it. */
    struct span restless[LAST_START_RULE + 1];
};

struct restarts restarts_of(const struct track_zones *zones, struct arena *arena);
/* The first and the last frame of `span` on which the clock may restart, or the span's end. */
size_t first_restart(struct restarts *restarts, struct span span);
size_t last_restart(struct restarts *restarts, struct span span);

/* What a player must be in the zone for the rule to restart the clock, as in "never ... there". */
const char *start_rule_demand(enum start_rule rule);

#endif
