/* Finding the messages that repeat regularly, in one pass. Beyond a table of fixed size, memory is
 * spent only on the times of messages that have been regular so far. */
#ifndef TICKTRACE_FORMATS_EVENT_DISCOVER_H
#define TICKTRACE_FORMATS_EVENT_DISCOVER_H

#include "base/text.h"
#include "model/events.h"

struct discovery;

/* With `may_hold_chat`, messages are also judged by speaker_of. */
struct discovery *discovery_new(bool may_hold_chat);
/* A timer whose message holds this name will not be named after its message. */
void discovery_add_player(struct discovery *d, struct text name);
/* Equal messages are different timers if they differ in `callback`, the hash of a stack trace or 0.
 * `jitter_seconds` is by how much one of a timer's gaps may differ from the usual one. */
void discovery_add(struct discovery *d, const char *message, uint64_t callback, struct firing when,
                   double jitter_seconds);
/* Adds the regular messages as timers, in order of first appearance, and releases `d`. */
void discovery_finish(struct discovery *d, struct event_log *out);

#endif
