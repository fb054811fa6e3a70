/* Finding the messages that repeat regularly, in one pass. Beyond a table of fixed size, memory is
 * spent only on the times of messages that have been regular so far. */
#ifndef TICKTRACE_FORMATS_EVENT_DISCOVER_H
#define TICKTRACE_FORMATS_EVENT_DISCOVER_H

#include "model/events.h"

struct discovery;

struct discovery *discovery_new(void);
/* `jitter_seconds` is by how much one of a timer's gaps may differ from the usual one. */
void discovery_add(struct discovery *d, const char *message, struct firing when,
                   double jitter_seconds);
/* Adds the regular messages as timers, in order of first appearance, and releases `d`. */
void discovery_finish(struct discovery *d, struct event_log *out);

#endif
