/* How SourceMod and AMX Mod X fire their timers. They look at them only in a pass, which happens on
 * the first tick at or after the deadline of a 0.1 s gate. */
#ifndef TICKTRACE_DRIFT_SCHEDULER_H
#define TICKTRACE_DRIFT_SCHEDULER_H

#include <stdbool.h>
#include <stdint.h>

/* Both SourceMod and AMX Mod X have this as the finest interval of a timer. */
#define GATE_SECONDS 0.1
/* The clock cannot count beyond twice this. */
#define SCHEDULER_MAX_SECONDS 2e8

/* What the next deadline is counted from. Where several explain the same firings, the first is
 * named.
 *
 *   corrected  the old deadline, for both gate and timer
 *   sourcemod  the same, unless the new deadline would be over 0.1 s past already; then from now
 *   naive      now, for both: SourceMod before November 2007
 *   amxx       now for the gate, and the old deadline for the timer */
enum scheduler_model { MODEL_CORRECTED, MODEL_SOURCEMOD, MODEL_NAIVE, MODEL_AMXX, MODEL_COUNT };
/* Their names, in that order and ended by NULL. */
extern const char *const scheduler_model_names[];

/* Times are whole numbers of a unit that divides both the tick interval and a microsecond, so that
 * sums are exact. With `float32` the clock's readings and the intervals are the engine's floats. So
 * are the deadlines, except in SourceMod, which rounds only a timer's first one. */
struct scheduler {
    enum scheduler_model model;
    bool float32;
    double tick_seconds;
    int64_t per_second, per_tick, per_gate;
    int64_t tick; /* of the latest pass */
    int64_t now;  /* the clock's reading on that tick */
    int64_t gate; /* its deadline */
};

/* At `tick`, with the gate due 0.1 s later. The tick interval must be plausible. */
struct scheduler scheduler_at(enum scheduler_model model, double tick_seconds, bool float32,
                              int64_t tick);

/* A timer's interval as this model keeps it. */
int64_t scheduler_interval(const struct scheduler *s, double seconds);
/* The deadline of a timer that is created now, and of one that has just fired. */
int64_t scheduler_first_deadline(const struct scheduler *s, int64_t interval);
int64_t scheduler_next_deadline(const struct scheduler *s, int64_t deadline, int64_t interval);

/* The tick on which the next pass is due. Where arithmetic allows, this first leaps over passes
 * that come before the time `idle_until`. */
int64_t scheduler_next_tick(struct scheduler *s, int64_t idle_until);
/* Makes a pass on that tick or a later one. A timer is due if its deadline is at most `now`. */
void scheduler_pass(struct scheduler *s, int64_t tick);
/* The time between passes where the gate counts from now, in exact arithmetic. */
int64_t scheduler_naive_stride(const struct scheduler *s);

#endif
