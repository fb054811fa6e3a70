#include "formats/event/capture_events.h"

#include "base/lookup.h"
#include "base/statistics.h"
#include "formats/event/messages.h"

#include <math.h>
#include <string.h>

void events_of_recording(const struct recording *rec, struct event_log *out)
{
    struct lookup names = {0};
    size_t number = 0;
    for (size_t i = 0; i < rec->timers.count; i++) {
        const struct declared_timer *timer = &rec->timers.items[i];
        const bool usable = timer_interval_is_plausible(timer->interval_seconds);
        if (lookup_add(&names, timer->name, &number))
            event_log_add_timer(out, timer->name, usable ? timer->interval_seconds : NAN);
    }
    for (size_t i = 0; i < rec->events.count; i++) {
        const struct frame_event *event = &rec->events.items[i];
        if (lookup_add(&names, event->name, &number))
            event_log_add_timer(out, event->name, NAN);
        const double time = (double)frame_tick(rec, event->frame) * out->tick_seconds;
        event_log_add_firing(out, (struct firing){time, (uint32_t)number, 0});
    }
    lookup_free(&names);
}

/* How late a demo may stamp a message, which is sent with the next snapshot. Snapshots come
 * unevenly, so this is twice the median time between them. */
static double max_ticks_waited(const struct capture *capture)
{
    enum { SAMPLES = 101, ASSUMED_TICKS = 4 };
    const struct recording *longest = capture->recordings.items;
    for (size_t i = 1; i < capture->recordings.count; i++)
        if (capture->recordings.items[i].count > longest->count)
            longest = &capture->recordings.items[i];
    if (!longest || !longest->server_tick || longest->count < 2)
        return 2 * ASSUMED_TICKS;
    double steps[SAMPLES];
    for (size_t i = 0; i < SAMPLES; i++) {
        const size_t frame = 1 + (longest->count - 2) * i / (SAMPLES - 1);
        steps[i] = fabs((double)longest->server_tick[frame] - longest->server_tick[frame - 1]);
    }
    return 2 * median(steps, SAMPLES);
}

void events_of_messages(const struct capture *capture, const struct event_patterns *patterns,
                        struct event_log *out)
{
    out->resolution_seconds = fmin(max_ticks_waited(capture) * out->tick_seconds, 1);
    struct message_reader reader;
    messages_start(&reader, patterns, false, out);
    for (size_t i = 0; reader.discovery && i < capture->recordings.count; i++) {
        const char *name = capture->recordings.items[i].player.name;
        if (name)
            discovery_add_player(reader.discovery, (struct text){name, strlen(name)});
    }
    uint32_t session = 0;
    for (size_t i = 0; i < capture->messages.count; i++) {
        const struct message *message = &capture->messages.items[i];
        session += i > 0 && message->server_tick < message[-1].server_tick;
        const struct firing when = {message->server_tick * out->tick_seconds, 0, session};
        if (!message->typed)
            messages_add(&reader, message->text, message->text, true, when);
    }
    messages_finish(&reader);
}
