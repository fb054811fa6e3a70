/* Events CSVs and server logs, as a simulated server would leave them. */
#ifndef TICKTRACE_TESTS_WRITE_EVENTS_H
#define TICKTRACE_TESTS_WRITE_EVENTS_H

#include "io/stream.h"
#include "model/events.h"

/* The log must be one that `simulate` made. */
void write_events_csv(struct buffer *out, const struct event_log *log);

/* One line, `seconds` after 21:00 on 14 March 2026: with whole seconds as SourceMod writes them, or
 * with milliseconds as CS:GO does. */
void write_log_line(struct buffer *out, double seconds, bool milliseconds, const char *message);
/* A line "[test.smx] NAME fired" for each firing, `offset_seconds` later. */
void write_log(struct buffer *out, const struct event_log *log, double offset_seconds,
               bool milliseconds);

enum { EVENT_SAMPLES = 4 };
/* A small valid file, for seeding a fuzzer. Its bytes live in `arena`. */
struct input event_sample(size_t index, struct arena *arena);

#endif
