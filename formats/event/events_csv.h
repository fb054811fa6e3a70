/* The events CSV: one row for each firing of a timer. */
#ifndef TICKTRACE_FORMATS_EVENTS_CSV_H
#define TICKTRACE_FORMATS_EVENTS_CSV_H

#include "io/stream.h"
#include "model/events.h"

/* Whether a file that begins with `head` looks like one. */
bool events_csv_detect(const struct input *head);
/* Fills an empty log, whose `tick_seconds` may be set to supply what the file does not say. */
bool events_csv_read(const struct input *in, struct event_log *out, struct error *err);

#endif
