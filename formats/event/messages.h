/* Turning timed messages into firings: by the user's patterns, or with none, by discovery. */
#ifndef TICKTRACE_FORMATS_EVENT_MESSAGES_H
#define TICKTRACE_FORMATS_EVENT_MESSAGES_H

#include "base/buffer.h"
#include "formats/event/discover.h"
#include "formats/event/pattern.h"
#include "formats/event/stack_trace.h"

struct message_reader {
    struct event_log *log;
    struct matcher *matchers;
    bool *has_fired; /* for each matcher: on this message, or on an earlier line of its trace */
    size_t matcher_count;
    struct discovery *discovery; /* NULL if there are patterns */

    struct stack_trace trace;
    /* The first line of an error, held back from discovery until its trace names the callback. */
    struct buffer error_line;
    struct firing error_time;
};

/* The log has no timers yet. Keep its tick interval and resolution up to date while adding.
 * `may_hold_chat` says that what players typed cannot all be kept from messages_add. */
void messages_start(struct message_reader *r, const struct event_patterns *patterns,
                    bool may_hold_chat, struct event_log *log);
/* `line` ends in `message`, after any time stamp; a pattern may match either. Only a message that
 * is `discoverable` can become a timer's name. `when` gives the time and the session. All the lines
 * of a stack trace are one firing. */
void messages_add(struct message_reader *r, const char *line, const char *message,
                  bool discoverable, struct firing when);
void messages_finish(struct message_reader *r);

#endif
