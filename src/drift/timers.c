#include "drift/timers.h"

#include "base/number.h"
#include "drift/timer_report.h"

#include <stdlib.h>

/* The longest tick in common use, so that not knowing the tick raises no false alarm. */
#define ASSUMED_TICK_SECONDS 0.03

/* Passes that fitting may make for a file, so that its time stays in proportion to the input. */
enum { BASE_BUDGET = 20000000, BUDGET_PER_FIRING = 100 };

enum { MIN_STEPS = 3 };

static int compare_marks(const void *left, const void *right)
{
    const struct mark *b = right;
    return mark_order(left, b->session, b->time);
}

/* Deals the firings out to one history for each timer. */
static struct history *gather_histories(const struct event_log *log, struct mark *marks)
{
    struct history *histories = memory_new(log->timers.count, sizeof *histories);
    for (size_t i = 0; i < log->firings.count; i++)
        histories[log->firings.items[i].timer].count++;
    const double gate =
        GATE_SECONDS + (log->tick_seconds > 0 ? log->tick_seconds : ASSUMED_TICK_SECONDS);
    for (size_t timer = 0; timer < log->timers.count; timer++) {
        struct mark *first = marks;
        marks += histories[timer].count;
        histories[timer] =
            (struct history){.marks = first,
                             .log = log,
                             .gate_seconds = gate,
                             .band_seconds = gate + log->resolution_seconds,
                             .interval_seconds = log->timers.items[timer].interval_seconds,
                             .slope = NAN};
    }
    for (size_t i = 0; i < log->firings.count; i++) {
        const struct firing *firing = &log->firings.items[i];
        struct history *h = &histories[firing->timer];
        h->marks[h->count++] = (struct mark){
            .time = firing->time, .due = NAN, .session = firing->session, .role = ROLE_STRAY};
    }
    return histories;
}

/* The game's clock starts again with each map. Rows that are only out of order do not go on rising
 * over times that have been passed already. `first` is where the session began. */
static bool clock_restarts_at(const struct history *h, size_t first, size_t index)
{
    if (index < first + MIN_STEPS || index + MIN_STEPS > h->count)
        return false;
    const struct mark *at = &h->marks[index];
    for (size_t i = 1; i < MIN_STEPS; i++)
        if (at[i].time < at[i - 1].time || (at - i)->time < (at - i - 1)->time)
            return false;
    return at[MIN_STEPS - 1].time < at[-MIN_STEPS].time;
}

/* For events that were logged without their sessions. */
static void split_at_restarts(struct history *h, struct audit *audit, struct arena *arena)
{
    for (size_t i = 0; i < h->count; i++)
        if (h->marks[i].session > 0 || h->log->wall_clock)
            return;
    uint32_t session = 0;
    for (size_t i = 0, first = 0; i < h->count; i++) {
        if (clock_restarts_at(h, first, i)) {
            first = i;
            if (session++ == 0)
                audit_add_finding(audit, arena, "clock-change", h->marks[i].time,
                                  "the times go back from %s s to %s s and rise again, which is "
                                  "taken as a new session",
                                  trimmed(h->marks[i - 1].time, 6).text,
                                  trimmed(h->marks[i].time, 6).text);
        }
        h->marks[i].session = session;
    }
}

static void sort_marks(struct history *h, struct audit *audit, struct arena *arena)
{
    for (size_t i = 1; i < h->count; i++) {
        if (compare_marks(&h->marks[i - 1], &h->marks[i]) <= 0)
            continue;
        if (!h->log->wall_clock)
            audit_add_finding(
                audit, arena, "order", h->marks[i].time,
                "the firing at %s s is listed after the one at %s s; the firings were "
                "sorted by time",
                trimmed(h->marks[i].time, 6).text, trimmed(h->marks[i - 1].time, 6).text);
        sort_items(h->marks, h->count, sizeof *h->marks, compare_marks);
        return;
    }
}

/* The drift is that of the session that ends furthest out. */
static void measure(const struct history *h, struct audit *audit, struct arena *arena)
{
    struct error_point *points = memory_new(h->count, sizeof *points);
    size_t count = 0;
    double shift = 0; /* lays a session whose clock went back after the one before it */
    double latest = NAN;
    audit->sessions = 0;
    for (size_t i = 0; i < h->count; i++) {
        const struct mark *mark = &h->marks[i];
        if (mark_is_scheduled(mark)) {
            if (count > 0)
                shift = fmax(shift, points[count - 1].time - mark->time);
            points[count++] = (struct error_point){mark->time + shift, mark->error};
            latest = mark->error;
        }
        if (history_continues(h, i + 1))
            continue;
        audit->sessions++;
        if (isnan(audit->drift) || fabs(latest) >= fabs(audit->drift))
            audit->drift = latest;
    }
    audit_set_series(audit, arena, points, count);
    audit->drift_per_firing = h->slope;
    free(points);
}

/* How many intervals in a row it takes for drift to show, however the times were rounded. A
 * scheduler loses at most one wait for a pass on each. */
static double steps_needed(const struct history *h, const struct model_fit fits[MODEL_COUNT])
{
    const bool may_slip = fits[MODEL_NAIVE].reproduces && !fits[MODEL_CORRECTED].reproduces &&
                          !fits[MODEL_SOURCEMOD].reproduces;
    const double loss = may_slip && h->slope > TIME_EPSILON ? h->slope : h->gate_seconds;
    const double to_show = h->band_seconds + h->log->resolution_seconds + TIME_EPSILON;
    return fmax(MIN_STEPS, floor(to_show / loss) + 1);
}

/* Rounding falls differently in each stretch, so short ones are evidence together, if they show no
 * slope that would matter in a long one. */
static int64_t steps_lacking(const struct history *h, const struct model_fit fits[MODEL_COUNT])
{
    const double needed = steps_needed(h, fits);
    if (h->total_steps >= 2 * needed && fabs(h->slope) * needed <= h->band_seconds / 2)
        return 0;
    return (int64_t)needed - h->longest_steps;
}

/* Where rounding turns a slope into stairs, two of them could as well be two brief stalls. */
static bool may_be_two_hitches(const struct history *h, const struct model_fit fits[MODEL_COUNT])
{
    const double resolution = h->log->resolution_seconds;
    return h->reach > 0 && h->reach <= 2 * resolution + TIME_EPSILON &&
           fabs(remainder(h->interval_seconds, resolution)) < TIME_EPSILON && !any_model_fits(fits);
}

static void judge(const struct history *h, const struct model_fit fits[MODEL_COUNT],
                  struct audit *audit, struct arena *arena)
{
    /* Beside other timers that went on firing, a lone firing is a one-shot timer's. */
    const bool one_shot = h->count == 1 && h->longest_steps == 1 && h->log->firings.count > 1;
    const int64_t lacking = steps_lacking(h, fits);
    if (may_be_two_hitches(h, fits)) {
        audit->firings_needed = h->longest_steps / 2 + 1;
    } else if (h->accumulates) {
        audit->verdict = DRIFT_DRIFTING;
    } else if (lacking > 0 && !one_shot) {
        audit->firings_needed = lacking + (h->count == 0 && isnan(h->log->origin));
    } else {
        audit->verdict = DRIFT_STEADY;
        if (audit->max_error > h->band_seconds + TIME_EPSILON)
            audit_add_finding(
                audit, arena, "jitter", NAN,
                "the error reaches %s s, which is more than a scheduler explains, but "
                "it comes back",
                trimmed(audit->max_error, 3).text);
    }
}

static void audit_timer(struct history *h, int64_t *budget, struct audit *audit,
                        struct arena *arena)
{
    audit->firings = (int64_t)h->count;
    audit->band_seconds = h->band_seconds;
    audit->tick_seconds = h->log->tick_seconds > 0 ? h->log->tick_seconds : NAN;
    split_at_restarts(h, audit, arena);
    sort_marks(h, audit, arena);
    if (isnan(h->interval_seconds)) {
        h->interval_seconds = history_infer_interval(h);
        if (isnan(h->interval_seconds)) {
            audit->explanation = "Its interval is not given, and cannot be inferred without two "
                                 "firings at different times of one session.";
            return;
        }
        audit->interval_inferred = true;
        audit_add_finding(audit, arena, "inferred-interval", NAN,
                          "no interval is given; %s s was inferred from the firings",
                          trimmed(h->interval_seconds, 6).text);
    }
    audit->interval_seconds = h->interval_seconds;
    struct model_fit fits[MODEL_COUNT];
    history_study(h);
    fit_models(h, budget, fits);
    measure(h, audit, arena);
    report_incidents(h, audit, arena);
    judge(h, fits, audit, arena);
    report_cause(h, fits, audit, arena);
    if (h->count == 0)
        audit->explanation = "It never fires in this file.";
}

void audit_timers(const struct event_log *log, struct audits *out)
{
    const size_t count = log->timers.count;
    const size_t first = out->all.count;
    struct mark *marks = memory_new(log->firings.count, sizeof *marks);
    struct history *histories = gather_histories(log, marks);
    int64_t budget = BASE_BUDGET + BUDGET_PER_FIRING * (int64_t)log->firings.count;
    for (size_t i = 0; i < count; i++)
        audit_timer(&histories[i], &budget, audits_add(out, AUDIT_TIMER, log->timers.items[i].name),
                    out->arena);

    struct overtaking *overtakings = memory_new(count, sizeof *overtakings);
    find_overtaking(histories, count, overtakings);
    for (size_t i = 0; i < count; i++) {
        if (overtakings[i].count > 0)
            report_overtaking(&histories[i], &overtakings[i], &out->all.items[first + i],
                              out->arena);
        free(histories[i].incidents.items);
    }
    free(overtakings);
    free(histories);
    free(marks);
}
