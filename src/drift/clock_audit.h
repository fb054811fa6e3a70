/* The audit of the clocks that time a run. It makes three comparisons: the claimed time with the
 * ticks that the timer counted (clock_run.c); the timer's own start, splits and finish with the
 * crossings rebuilt from the frames (clock_events.c); and in a demo, the player's clock with the
 * server's (clock_player.c). */
#ifndef TICKTRACE_DRIFT_CLOCK_AUDIT_H
#define TICKTRACE_DRIFT_CLOCK_AUDIT_H

#include "drift/audit.h"
#include "timing/rules.h"
#include "timing/runs.h"

struct clocked_run {
    const struct recording *rec;
    double tick_seconds;
    const struct rule_set *rules;
    const struct claim *claim;
    double precision; /* seconds within which the claim equals a time, with no slack */
    /* Rebuilt from the frames; both NULL if that was not possible. */
    const struct run *run;
    const struct splits *splits;
};

/* Fills a new audit: the claim against the ticks that the timer counted. */
void audit_run_clock(const struct clocked_run *c, struct audit *audit, struct arena *arena);

enum event_trend { EVENTS_AGREE, EVENTS_OFFSET, EVENTS_GROWING, EVENTS_DIFFER, EVENTS_NONE };

/* Lists the timer's own events beside the rebuilt crossings, with a finding if they differ. */
enum event_trend compare_events(const struct clocked_run *c, struct audit *audit,
                                struct arena *arena);

/* Fewer snapshots cannot tell drift from the network's jitter. */
enum { MIN_CLOCK_SAMPLES = 30 };

/* Fills a new audit: the player's clock against the server's, over the run or else over the whole
 * recording, which has both clocks. */
void audit_player_clock(const struct clocked_run *c, struct audit *audit, struct arena *arena);

#endif
