/* Views of simulated firings. */
#ifndef TICKTRACE_OUTPUT_EVENTS_H
#define TICKTRACE_OUTPUT_EVENTS_H

#include "model/events.h"
#include "output/emit.h"
#include "output/screen.h"

/* A firing beside its ideal time, for a log with a known tick interval and origin. */
struct firing_row {
    const struct event_timer *timer;
    int64_t number; /* from 1, among its timer's */
    int64_t tick;
    double time, ideal_time;
};

struct firing_row firing_row(const struct event_log *log, const struct firing *firing,
                             int64_t number);

/* The events CSV. */
void events_csv_header(struct buffer *out, const struct event_log *log);
void events_csv_row(struct buffer *out, const struct firing_row *row);

void emit_firing(struct emitter *e, const struct firing_row *row);

void timeline_header(struct screen *screen);
/* `band_seconds` is the lateness that one wait for a pass can explain. */
void timeline_row(struct screen *screen, const struct firing_row *row, double band_seconds);
/* What became of a timer, from its last row; `number` is 0 if it never fired. */
void timeline_total(struct screen *screen, const struct firing_row *last);

#endif
