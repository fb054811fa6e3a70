#include "tests/support/write_events.h"

#include "base/calendar.h"
#include "drift/simulate.h"
#include "output/events.h"
#include "tests/support/put.h"

#include <math.h>

void write_events_csv(struct buffer *out, const struct event_log *log)
{
    events_csv_header(out, log);
    for (size_t i = 0; i < log->firings.count; i++) {
        const struct firing_row row = firing_row(log, &log->firings.items[i], 0);
        events_csv_row(out, &row);
    }
}

void write_log_line(struct buffer *out, double seconds, bool milliseconds, const char *message)
{
    const int64_t thousandths = (int64_t)floor(seconds * 1000 + 1e-4);
    const struct digits stamp = calendar_text(1773522000 + thousandths / 1000);
    buffer_format(out, "%s%.2s/%.2s/%.4s - %s", milliseconds ? "" : "L ", stamp.text + 5,
                  stamp.text + 8, stamp.text, stamp.text + 11);
    if (milliseconds)
        buffer_format(out, ".%03d - %s\n", (int32_t)(thousandths % 1000), message);
    else
        buffer_format(out, ": %s\n", message);
}

void write_log(struct buffer *out, const struct event_log *log, double offset_seconds,
               bool milliseconds)
{
    struct buffer message = {0};
    for (size_t i = 0; i < log->firings.count; i++) {
        const struct firing *firing = &log->firings.items[i];
        message.size = 0;
        buffer_format(&message, "[test.smx] %s fired", log->timers.items[firing->timer].name);
        write_log_line(out, firing->time + offset_seconds, milliseconds, buffer_text(&message));
    }
    buffer_free(&message);
}

static void write_sample(struct buffer *out, size_t index, const struct event_log *log)
{
    if (index == 0) {
        write_events_csv(out, log);
    } else if (index == 1) {
        buffer_string(out, "# resolution: 0,1\r\nTimer;Interval;Time;Session\r\n"
                           "hud;;1,5;1\r\nhud;;3,0;1\r\nhud;;4,5;1\r\n\"a;b\";2;4,5;1\r\n"
                           "hud;;9,0;1\r\nhud;;0,5;2\r\nhud;;2,0;2\r\n");
    } else {
        write_log_line(out, 0, index == 3, "-------- Mapchange to bhop_example --------");
        write_log_line(out, 0, index == 3, "\"Ann<2><STEAM_1:0:500><CT>\" say \"hello\"");
        write_log(out, log, 0.5, index == 3);
    }
}

struct input event_sample(size_t index, struct arena *arena)
{
    static const char *const names[EVENT_SAMPLES] = {"events.csv", "spreadsheet.csv",
                                                     "sourcemod.log", "csgo.log"};
    static const struct simulated_timer timers[] = {{"round", 30, true}, {"hud", 5, false}};
    static const struct stall stall = {40, 12};
    const struct simulation plan = {.model = index == 0 ? MODEL_NAIVE : MODEL_SOURCEMOD,
                                    .tick_seconds = 0.03,
                                    .duration_seconds = 120,
                                    .timers = timers,
                                    .timer_count = COUNT_OF(timers),
                                    .stalls = &stall,
                                    .stall_count = 1};
    struct event_log log = event_log_empty();
    struct buffer bytes = {0};
    struct error err;
    if (simulate(&plan, &log, &err))
        write_sample(&bytes, index, &log);
    event_log_free(&log);
    return input_of(names[index], &bytes, arena);
}
