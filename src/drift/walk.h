/* The walk along a timer's firings, which gives each its role and lists the incidents. */
#ifndef TICKTRACE_DRIFT_WALK_H
#define TICKTRACE_DRIFT_WALK_H

#include "drift/history.h"

/* What counts as an ordinary step, from one firing's error to the next one's. */
struct habit {
    double step, leeway;
    bool keeps_error; /* across a stall, so that a drifting timer's total is not lost */
    bool has_copies;  /* whose bursts must not pass for a long catching up */
    bool skips;       /* many firings leave no trace, but the rest keep their schedule */
    bool has_hitches; /* a step that takes the error past the band is a stall, however small */
};

void walk_marks(struct history *h, struct habit habit);

/* No scheduler fires a timer twice in one pass. */
static inline bool shares_a_pass(const struct history *h, size_t index)
{
    return history_continues(h, index) && history_gap(h, index) < TIME_EPSILON &&
           h->log->resolution_seconds < 1e-3 + TIME_EPSILON && !h->log->wall_clock;
}

#endif
