/* Turning timed messages into firings: by the user's patterns, or with none, by discovery. */
#ifndef TICKTRACE_FORMATS_EVENT_MESSAGES_H
#define TICKTRACE_FORMATS_EVENT_MESSAGES_H

#include "formats/event/discover.h"
#include "formats/event/pattern.h"

struct message_reader {
    struct event_log *log;
    struct matcher *matchers;
    size_t matcher_count;
    struct discovery *discovery;
};

/* The log has no timers yet. Keep its tick interval and resolution up to date while adding. */
void messages_start(struct message_reader *r, const struct event_patterns *patterns,
                    struct event_log *log);
/* `line` ends in `message`, after any time stamp; a pattern may match either. Only a message that
 * is `discoverable` can become a timer's name. `when` gives the time and the session. */
void messages_add(struct message_reader *r, const char *line, const char *message,
                  bool discoverable, struct firing when);
void messages_finish(struct message_reader *r);

#endif
