/* The firings that a scheduler would produce. */
#ifndef TICKTRACE_DRIFT_SIMULATE_H
#define TICKTRACE_DRIFT_SIMULATE_H

#include "base/error.h"
#include "drift/scheduler.h"
#include "model/events.h"

#define LIMIT_SIMULATED_SECONDS 1e8 /* for the uptime, and for the duration */
#define LIMIT_SIMULATED_FIRINGS 10000000
#define LIMIT_SIMULATED_CHECKS 100000000 /* of a timer or the gate, in passes that were made */

struct simulated_timer {
    const char *name;
    double interval_seconds; /* plausible */
    bool once;
};

/* No pass is made from `at_seconds` after the timers were created, for `length_seconds`. */
struct stall {
    double at_seconds, length_seconds;
};

/* No time in it is negative. */
struct simulation {
    enum scheduler_model model;
    bool float32;
    double tick_seconds;
    double uptime_seconds;   /* the timers are created on the nearest tick */
    double duration_seconds; /* a pass at its very end is still made */
    const struct simulated_timer *timers;
    size_t timer_count;
    const struct stall *stalls; /* in any order; they may overlap */
    size_t stall_count;
};

/* Fills an empty log, in firing order. The times are the ticks' true ones, whatever a float clock
 * showed. Fails at the limits above. */
bool simulate(const struct simulation *plan, struct event_log *out, struct error *err);

#endif
