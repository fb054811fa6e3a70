#include "output/events.h"

#include "base/number.h"
#include "base/text.h"
#include "output/escape.h"

#include <math.h>

enum { TIME_COLUMN = 12, TICK_COLUMN = 24, NUMBER_COLUMN = 33, DUE_COLUMN = 46, LATE_COLUMN = 57 };

struct firing_row firing_row(const struct event_log *log, const struct firing *firing,
                             int64_t number)
{
    const struct event_timer *timer = &log->timers.items[firing->timer];
    return (struct firing_row){timer, number, llround(firing->time / log->tick_seconds),
                               firing->time,
                               log->origin + (double)number * timer->interval_seconds};
}

void events_csv_header(struct buffer *out, const struct event_log *log)
{
    buffer_format(out,
                  "# ticktrace events 1\n# tick_interval: %s\n# origin: %s\n"
                  "timer,interval,tick,time\n",
                  shortest(log->tick_seconds).text, trimmed(log->origin, 7).text);
}

void events_csv_row(struct buffer *out, const struct firing_row *row)
{
    escape_csv(out, row->timer->name);
    buffer_format(out, ",%s,%s,%s\n", trimmed(row->timer->interval_seconds, 9).text,
                  whole(row->tick).text, trimmed(row->time, 7).text);
}

void emit_firing(struct emitter *e, const struct firing_row *row)
{
    emit_record(e, "firing", 1);
    emit_string(e, "timer", row->timer->name);
    emit_seconds(e, "interval", row->timer->interval_seconds);
    emit_integer(e, "firing", row->number);
    emit_integer(e, "tick", row->tick);
    emit_seconds(e, "time", row->time);
    emit_seconds(e, "ideal_time", row->ideal_time);
    emit_seconds(e, "lateness", row->time - row->ideal_time);
    emit_end(e);
}

void timeline_header(struct screen *screen)
{
    screen_right(screen, TONE_FAINT, TIME_COLUMN, "time");
    screen_right(screen, TONE_FAINT, TICK_COLUMN, "tick");
    screen_right(screen, TONE_FAINT, NUMBER_COLUMN, "firing");
    screen_right(screen, TONE_FAINT, DUE_COLUMN, "ideal");
    screen_right(screen, TONE_FAINT, LATE_COLUMN, "late by");
    screen_text(screen, TONE_FAINT, "  timer");
    screen_line(screen);
}

void timeline_row(struct screen *screen, const struct firing_row *row, double band_seconds)
{
    const double late = row->time - row->ideal_time;
    screen_right(screen, TONE_PLAIN, TIME_COLUMN, fixed(row->time, 3).text);
    screen_right(screen, TONE_PLAIN, TICK_COLUMN, whole(row->tick).text);
    screen_right(screen, TONE_PLAIN, NUMBER_COLUMN, whole(row->number).text);
    screen_right(screen, TONE_PLAIN, DUE_COLUMN, fixed(row->ideal_time, 3).text);
    screen_right(screen, fabs(late) > band_seconds ? TONE_WARNING : TONE_PLAIN, LATE_COLUMN,
                 fixed(late, 3).text);
    screen_format(screen, TONE_PLAIN, "  %s", row->timer->name);
    screen_line(screen);
}

void timeline_total(struct screen *screen, const struct firing_row *last)
{
    const double late = last->time - last->ideal_time;
    screen_text(screen, TONE_STRONG, last->timer->name);
    if (last->number == 0)
        screen_text(screen, TONE_PLAIN, " never fires.");
    else
        screen_format(screen, TONE_PLAIN, " fires %s time%s, last at %s s, which is %s s %s.",
                      whole(last->number).text, plural((uint64_t)last->number),
                      trimmed(last->time, 3).text, trimmed(fabs(late), 3).text,
                      late < -5e-4 ? "early" : "late");
    screen_line(screen);
}
