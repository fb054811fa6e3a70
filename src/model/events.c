#include "model/events.h"

#include <math.h>
#include <stdlib.h>

struct event_log event_log_empty(void)
{
    return (struct event_log){.origin = NAN};
}

void event_log_free(struct event_log *log)
{
    free(log->timers.items);
    free(log->firings.items);
    arena_free(&log->names);
    *log = event_log_empty();
}

uint32_t event_log_add_timer(struct event_log *log, const char *name, double interval_seconds)
{
    *LIST_ADD(NULL, &log->timers) =
        (struct event_timer){arena_string(&log->names, name), interval_seconds};
    return (uint32_t)(log->timers.count - 1);
}

void event_log_add_firing(struct event_log *log, struct firing firing)
{
    *LIST_ADD(NULL, &log->firings) = firing;
}

bool timer_interval_is_plausible(double seconds)
{
    return seconds >= 1e-4 && seconds <= 1e8;
}
