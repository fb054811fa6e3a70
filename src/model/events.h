/* The firings of a server's timers, from whatever recorded or simulated them. */
#ifndef TICKTRACE_MODEL_EVENTS_H
#define TICKTRACE_MODEL_EVENTS_H

#include "base/memory.h"

#include <stdbool.h>
#include <stdint.h>

/* A time is within this many seconds of 0, which leaves room for Unix times. */
#define MAX_EVENT_SECONDS 1e12

struct event_timer {
    const char *name;
    double interval_seconds; /* NAN if it is to be inferred */
};

struct firing {
    double time;    /* seconds */
    uint32_t timer; /* an index into `timers` */
    /* Rises wherever the timers or the clock may have started afresh, as on a new map. Times of
     * different sessions are never compared. */
    uint32_t session;
};

struct event_log {
    LIST(struct event_timer) timers;
    LIST(struct firing) firings; /* in any order */
    double tick_seconds;         /* 0 if unknown */
    double origin;               /* when the first session's timers were created, or NAN */
    double resolution_seconds;   /* how coarsely the times were written; 0 if they are exact */
    /* The times are the local time of day, which can be set, in seconds after `clock_start`. That
     * counts from the beginning of 1970 on the same clock. */
    bool wall_clock;
    int64_t clock_start;
    struct arena names;
};

/* No timers, an unknown origin and exact times. */
struct event_log event_log_empty(void);
void event_log_free(struct event_log *log);

/* Copies the name, and returns the new timer's index. */
uint32_t event_log_add_timer(struct event_log *log, const char *name, double interval_seconds);
void event_log_add_firing(struct event_log *log, struct firing firing);

/* From 0.0001 s to about three years; false for NaN. */
bool timer_interval_is_plausible(double seconds);

#endif
