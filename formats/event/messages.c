#include "formats/event/messages.h"

#include <stdlib.h>

/* By how much a sound timer's gaps vary: its 0.1 s gate, and then a long tick or the few short ones
 * between a demo's snapshots. */
#define SCHEDULER_JITTER_SECONDS 0.17

void messages_start(struct message_reader *r, const struct event_patterns *patterns,
                    struct event_log *log)
{
    const size_t count = patterns->all.count;
    *r = (struct message_reader){log, memory_new(count, sizeof *r->matchers), count,
                                 count == 0 ? discovery_new() : NULL};
    for (size_t i = 0; i < count; i++) {
        const struct event_pattern *pattern = &patterns->all.items[i];
        matcher_open(&r->matchers[i], pattern);
        event_log_add_timer(log, pattern->name, pattern->interval_seconds);
    }
}

void messages_add(struct message_reader *r, const char *line, const char *message,
                  bool discoverable, struct firing when)
{
    if (r->discovery && discoverable)
        discovery_add(r->discovery, message, when,
                      SCHEDULER_JITTER_SECONDS + r->log->resolution_seconds);
    for (when.timer = 0; when.timer < r->matcher_count; when.timer++)
        if (matcher_matches(&r->matchers[when.timer], line, message))
            event_log_add_firing(r->log, when);
}

void messages_finish(struct message_reader *r)
{
    if (r->discovery)
        discovery_finish(r->discovery, r->log);
    for (size_t i = 0; i < r->matcher_count; i++)
        matcher_close(&r->matchers[i]);
    free(r->matchers);
}
