#include "formats/event/messages.h"

#include <stdlib.h>

/* By how much a sound timer's gaps vary: its 0.1 s gate, and then a long tick or the few short ones
 * between a demo's snapshots. */
#define SCHEDULER_JITTER_SECONDS 0.17

void messages_start(struct message_reader *r, const struct event_patterns *patterns,
                    bool may_hold_chat, struct event_log *log)
{
    const size_t count = patterns->all.count;
    *r = (struct message_reader){.log = log,
                                 .matchers = memory_new(count, sizeof *r->matchers),
                                 .has_fired = memory_new(count, sizeof *r->has_fired),
                                 .matcher_count = count,
                                 .discovery = count == 0 ? discovery_new(may_hold_chat) : NULL};
    for (size_t i = 0; i < count; i++) {
        const struct event_pattern *pattern = &patterns->all.items[i];
        matcher_open(&r->matchers[i], pattern);
        event_log_add_timer(log, pattern->name, pattern->interval_seconds);
    }
}

static void discover(struct message_reader *r, const char *message, uint64_t callback,
                     struct firing when)
{
    discovery_add(r->discovery, message, callback, when,
                  SCHEDULER_JITTER_SECONDS + r->log->resolution_seconds);
}

static void release_error(struct message_reader *r, uint64_t callback)
{
    if (r->error_line.size > 0)
        discover(r, buffer_text(&r->error_line), callback, r->error_time);
    r->error_line.size = 0;
}

void messages_add(struct message_reader *r, const char *line, const char *message,
                  bool discoverable, struct firing when)
{
    const uint64_t callback = r->trace.callback;
    const enum trace_part part = stack_trace_follow(&r->trace, message, when.time);
    if (part != TRACE_REST)
        release_error(r, callback);
    if (r->discovery && discoverable && part == TRACE_NONE)
        discover(r, message, 0, when);
    if (r->discovery && discoverable && part == TRACE_FIRST) {
        buffer_string(&r->error_line, message);
        r->error_time = when;
    }
    for (when.timer = 0; when.timer < r->matcher_count; when.timer++) {
        if (part == TRACE_REST && r->has_fired[when.timer])
            continue;
        r->has_fired[when.timer] = matcher_matches(&r->matchers[when.timer], line, message);
        if (r->has_fired[when.timer])
            event_log_add_firing(r->log, when);
    }
}

void messages_finish(struct message_reader *r)
{
    release_error(r, r->trace.callback);
    if (r->discovery)
        discovery_finish(r->discovery, r->log);
    for (size_t i = 0; i < r->matcher_count; i++)
        matcher_close(&r->matchers[i]);
    buffer_free(&r->error_line);
    free(r->has_fired);
    free(r->matchers);
}
