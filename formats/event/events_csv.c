#include "formats/event/events_csv.h"

#include "base/encoding.h"
#include "base/lookup.h"
#include "base/number.h"
#include "io/csv.h"
#include "model/tickrate.h"

#include <float.h>
#include <math.h>
#include <string.h>

#define SIGNATURE "ticktrace events"

struct events_reader {
    struct csv csv;
    struct event_log *log;
    struct lookup names;
    int32_t timer, interval, tick, time, session; /* columns */
    size_t keys_read;
    double stated_resolution; /* or NAN */
    double last_digit;        /* the finest in any time that no tick confirms */
    bool whole_times;         /* every such time is a whole number */
    bool float_times;         /* every such time is a 32-bit float */
    double float_step;        /* the coarsest last place that any of those floats makes use of */
};

static bool is_header(const struct csv *csv)
{
    return csv_column(csv, "timer") >= 0 &&
           (csv_column(csv, "time") >= 0 || csv_column(csv, "tick") >= 0);
}

bool events_csv_detect(const struct input *head)
{
    char preview[STREAM_HEAD_BYTES];
    if (!text_preview(head->bytes, head->size, preview, sizeof preview))
        return false;
    char *rest = NULL;
    for (char *line = strtok_r(preview, "\r\n", &rest); line;
         line = strtok_r(NULL, "\r\n", &rest)) {
        const char *content = line + strspn(line, ",;\t|\" ");
        if (*content == '#') {
            if (starts_with_nocase(content + strspn(content, "# "), SIGNATURE))
                return true;
        } else if (csv_line_has_cell(line, "x") && csv_line_has_cell(line, "z")) {
            return false;
        } else if (csv_line_has_cell(line, "timer") &&
                   (csv_line_has_cell(line, "time") || csv_line_has_cell(line, "tick")) &&
                   !strpbrk(line, ":.=(")) {
            return true;
        }
    }
    return false;
}

static bool bad_key(const struct csv_key *key, const char *problem, struct error *err)
{
    return error_line(err, key->line, key->column, "%.40s: '%.60s' %s", key->name, key->value,
                      problem);
}

/* A duration's parser takes either decimal mark. */
static bool read_seconds(const struct csv_key *key, double *seconds, struct error *err)
{
    double last_digit = 0;
    if ((parse_real(key->value, seconds) || parse_duration(key->value, seconds, &last_digit)) &&
        fabs(*seconds) <= MAX_EVENT_SECONDS)
        return true;
    return bad_key(key, "is not a number of seconds", err);
}

static bool read_tick_key(struct events_reader *r, const struct csv_key *key, bool is_rate,
                          struct error *err)
{
    double seconds = 0;
    if (!(is_rate ? parse_tickrate(key->value, &seconds)
                  : parse_tick_interval(key->value, &seconds)))
        return bad_key(key, "does not give from 1 to 10,000 ticks per second", err);
    const double given = r->log->tick_seconds;
    if (given > 0 && fabs(given - seconds) > 1e-4 * seconds)
        return error_line(err, key->line, key->column,
                          "%.40s: '%.60s' contradicts the tick interval of %s s that was given",
                          key->name, key->value, shortest(given).text);
    r->log->tick_seconds = seconds;
    return true;
}

static bool read_key(struct events_reader *r, const struct csv_key *key, struct error *err)
{
    if (starts_with_nocase(key->name, SIGNATURE " ") && !equal_nocase(key->name, SIGNATURE " 1")) {
        error_line(err, key->line, 1, "'%.40s' is not version 1, which is the one that can be read",
                   key->name);
        err->code = ERROR_UNSUPPORTED;
        return false;
    }
    if (!*key->value)
        return true;
    if (csv_same_name(key->name, "tick_interval") || csv_same_name(key->name, "tickrate"))
        return read_tick_key(r, key, csv_same_name(key->name, "tickrate"), err);
    if (csv_same_name(key->name, "resolution"))
        return read_seconds(key, &r->stated_resolution, err) &&
               ((r->stated_resolution >= 0 && r->stated_resolution <= 3600) ||
                bad_key(key, "is not from 0 to 3600 seconds", err));
    if (!csv_same_name(key->name, "origin"))
        return true;
    const double before = r->log->origin;
    return read_seconds(key, &r->log->origin, err) &&
           (isnan(before) || before == r->log->origin ||
            bad_key(key, "contradicts the origin above", err));
}

static bool read_new_keys(struct events_reader *r, struct error *err)
{
    for (; r->keys_read < r->csv.keys.count; r->keys_read++)
        if (!read_key(r, &r->csv.keys.items[r->keys_read], err))
            return false;
    return true;
}

static bool read_timer(struct events_reader *r, uint32_t *index, struct error *err)
{
    const char *name = csv_text(&r->csv, r->timer);
    if (!*name)
        return csv_fail(&r->csv, r->timer, "", err);
    /* The apostrophe that keeps a spreadsheet from running a name is no part of it. */
    if (name[0] == '\'' && name[1] && strchr("=+-@", name[1]))
        name++;
    size_t number = 0;
    if (lookup_add(&r->names, name, &number))
        event_log_add_timer(r->log, name, NAN);
    *index = (uint32_t)number;
    if (!*csv_text(&r->csv, r->interval))
        return true;
    double interval = 0;
    if (!csv_number(&r->csv, r->interval, &interval, err))
        return false;
    if (!timer_interval_is_plausible(interval))
        return csv_fail(&r->csv, r->interval, "is not from 0.0001 to 100000000 seconds", err);
    double *known = &r->log->timers.items[number].interval_seconds;
    if (!isnan(*known) && *known != interval)
        return csv_fail(&r->csv, r->interval, "is not the interval that this timer has above", err);
    *known = interval;
    return true;
}

static bool is_a_float(double time, double last_digit)
{
    return fabs((float)time - time) <= last_digit / 2 + 1e-9;
}

/* How far a written time may be from its tick's, by rounding alone: to its digits, and in the
 * game's clock, which rounds the tick's number, the interval and their product to floats. */
static double rounding_of(const struct events_reader *r, double time, double last_digit)
{
    const double by_digits = fmax(fmin(last_digit, r->log->tick_seconds / 2), 1e-6);
    return by_digits + (is_a_float(time, last_digit) ? 1.5 * FLT_EPSILON * fabs(time) : 0);
}

/* Gathers the evidence from which `resolution` tells how coarsely the times were rounded. */
static void note_digits(struct events_reader *r, double time, double last_digit)
{
    r->last_digit = fmin(r->last_digit, fmin(last_digit, 1));
    r->whole_times &= time == floor(time);
    r->float_times &= is_a_float(time, last_digit);
    const float reading = fabsf((float)time);
    const double step = nextafterf(reading, INFINITY) - reading;
    if (fmod(reading, 2 * step) != 0)
        r->float_step = fmax(r->float_step, step);
}

/* A tick is exact, so it is preferred to a time that is only its rounding. */
static bool read_time(struct events_reader *r, double *time, struct error *err)
{
    struct csv *csv = &r->csv;
    const bool has_time = *csv_text(csv, r->time) != '\0';
    double by_tick = NAN;
    if (*csv_text(csv, r->tick) || r->time < 0) {
        int64_t tick = 0;
        if (!csv_integer(csv, r->tick, 0, (int64_t)MAX_EVENT_SECONDS, &tick, err))
            return false;
        if (r->log->tick_seconds > 0)
            by_tick = (double)tick * r->log->tick_seconds;
        else if (!has_time)
            return csv_fail(csv, r->tick,
                            "needs a tick interval: add a line such as '# tick_interval: 0.015' "
                            "above the header, or give --tickrate",
                            err);
    }
    *time = by_tick;
    if (!has_time && !isnan(by_tick))
        return true;
    if (!csv_number(csv, r->time, time, err))
        return false;
    if (fabs(*time) > MAX_EVENT_SECONDS)
        return csv_fail(csv, r->time, "is too far from 0 to be a time in seconds", err);
    const double last_digit = csv_last_digit(csv, r->time);
    if (fabs(by_tick - *time) < rounding_of(r, *time, last_digit))
        *time = by_tick;
    else
        note_digits(r, *time, last_digit);
    return true;
}

static bool read_row(struct events_reader *r, struct error *err)
{
    struct firing firing = {0};
    int64_t session = 1;
    if (!read_new_keys(r, err) || !read_timer(r, &firing.timer, err) ||
        !read_time(r, &firing.time, err) ||
        (r->session >= 0 && !csv_integer(&r->csv, r->session, 1, INT32_MAX, &session, err)))
        return false;
    firing.session = (uint32_t)(session - 1);
    event_log_add_firing(r->log, firing);
    return true;
}

static double resolution(const struct events_reader *r)
{
    if (!isnan(r->stated_resolution))
        return r->stated_resolution;
    if (isinf(r->last_digit))
        return 0;
    /* A timer of half a second cannot truly fire on whole seconds only, whatever zeros follow. */
    for (size_t i = 0; i < r->log->timers.count && r->whole_times; i++)
        if (fmod(r->log->timers.items[i].interval_seconds, 1) > 0)
            return 1;
    /* A float that is printed with more digits than it has was rounded more than once. */
    if (r->float_times && r->float_step > 2 * r->last_digit)
        return r->last_digit + 1.5 * r->float_step;
    return r->last_digit;
}

/* A spreadsheet's row of sums comes last, has a name of its own, and holds the sum of the times. */
static void drop_total(struct event_log *log)
{
    if (log->timers.count < 2 || !csv_is_total_label(log->timers.items[log->timers.count - 1].name))
        return;
    const struct firing *last = &log->firings.items[log->firings.count - 1];
    double sum = 0;
    for (const struct firing *firing = log->firings.items; firing < last; firing++)
        sum += firing->timer == log->timers.count - 1 ? NAN : firing->time;
    if (fabs(sum - last->time) <= 1e-3 * fabs(sum)) {
        log->timers.count--;
        log->firings.count--;
    }
}

static bool read_table(struct events_reader *r, const struct input *in, struct error *err)
{
    struct csv *csv = &r->csv;
    if (!csv_open(csv, in, is_header, "the columns timer, and tick or time", err) ||
        !csv_unique_column(csv, "timer", &r->timer, err) ||
        !csv_unique_column(csv, "interval", &r->interval, err) ||
        !csv_unique_column(csv, "tick", &r->tick, err) ||
        !csv_unique_column(csv, "time", &r->time, err) ||
        !csv_unique_column(csv, "session", &r->session, err))
        return false;
    while (csv_next(csv, err))
        if (!read_row(r, err))
            return false;
    if (err->code != ERROR_NONE || !read_new_keys(r, err))
        return false;
    drop_total(r->log);
    r->log->resolution_seconds = resolution(r);
    return true;
}

bool events_csv_read(const struct input *in, struct event_log *out, struct error *err)
{
    struct events_reader r = {.log = out,
                              .names.any_case = true,
                              .stated_resolution = NAN,
                              .last_digit = INFINITY,
                              .whole_times = true,
                              .float_times = true};
    const bool done = read_table(&r, in, err);
    csv_close(&r.csv);
    lookup_free(&r.names);
    return done;
}
