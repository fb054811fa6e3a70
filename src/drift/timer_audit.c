/* The steps are described in timer_history.h. */
#include "drift/timer_audit.h"

#include "base/number.h"
#include "drift/timer_history.h"

#include <stdlib.h>

/* The longest tick in common use, so that not knowing the tick raises no false alarm. */
#define ASSUMED_TICK_SECONDS 0.03

/* Passes that fitting may make for a file, so that its time stays in proportion to the input. */
enum { BASE_BUDGET = 20000000, BUDGET_PER_FIRING = 100 };

/* The fewest intervals in a row that show a trend. */
enum { MIN_STEPS = 3 };

static int compare_firings(const void *left, const void *right)
{
    const struct timer_firing *b = right;
    return firing_order(left, b->session, b->time);
}

/* Deals the firings out to one history for each timer. */
static struct timer_history *gather_histories(const struct event_log *log,
                                              struct timer_firing *firings)
{
    struct timer_history *histories = memory_new(log->timers.count, sizeof *histories);
    for (size_t i = 0; i < log->firings.count; i++)
        histories[log->firings.items[i].timer].count++;
    const double wait =
        GATE_SECONDS + (log->tick_seconds > 0 ? log->tick_seconds : ASSUMED_TICK_SECONDS);
    for (size_t timer = 0; timer < log->timers.count; timer++) {
        struct timer_firing *first = firings;
        firings += histories[timer].count;
        histories[timer] =
            (struct timer_history){.firings = first,
                                   .log = log,
                                   .wait_seconds = wait,
                                   .band_seconds = wait + log->resolution_seconds,
                                   .interval_seconds = log->timers.items[timer].interval_seconds,
                                   .slope = NAN};
    }
    for (size_t i = 0; i < log->firings.count; i++) {
        const struct firing *firing = &log->firings.items[i];
        struct timer_history *h = &histories[firing->timer];
        h->firings[h->count++] = (struct timer_firing){.time = firing->time,
                                                       .due = NAN,
                                                       .session = firing->session,
                                                       .role = ROLE_OFF_SCHEDULE};
    }
    return histories;
}

/* Whether the game's clock started again at that firing, as it does with each map. The times rise
 * up to it, fall well back, and go on rising over times that were passed already; a misplaced row
 * does not do that. `first` is where the session began. */
static bool clock_restarts_at(const struct timer_history *h, size_t first, size_t index)
{
    if (index < first + MIN_STEPS || index + MIN_STEPS > h->count)
        return false;
    const struct timer_firing *at = &h->firings[index];
    for (size_t i = 1; i < MIN_STEPS; i++)
        if (at[i].time < at[i - 1].time || (at - i)->time < (at - i - 1)->time)
            return false;
    return at[MIN_STEPS - 1].time < at[-MIN_STEPS].time;
}

/* For events that were logged without their sessions. */
static void split_at_restarts(struct timer_history *h, struct audit *audit, struct arena *arena)
{
    for (size_t i = 0; i < h->count; i++)
        if (h->firings[i].session > 0 || h->log->wall_clock)
            return;
    uint32_t session = 0;
    for (size_t i = 0, first = 0; i < h->count; i++) {
        if (clock_restarts_at(h, first, i)) {
            first = i;
            if (session++ == 0)
                audit_add_finding(audit, arena, "clock-change", h->firings[i].time,
                                  "the times go back from %s s to %s s and rise again, which is "
                                  "taken as a new session",
                                  trimmed(h->firings[i - 1].time, 6).text,
                                  trimmed(h->firings[i].time, 6).text);
        }
        h->firings[i].session = session;
    }
}

static void sort_firings(struct timer_history *h, struct audit *audit, struct arena *arena)
{
    for (size_t i = 1; i < h->count; i++) {
        if (compare_firings(&h->firings[i - 1], &h->firings[i]) <= 0)
            continue;
        if (!h->log->wall_clock)
            audit_add_finding(
                audit, arena, "order", h->firings[i].time,
                "the firing at %s s is listed after the one at %s s; the firings were "
                "sorted by time",
                trimmed(h->firings[i].time, 6).text, trimmed(h->firings[i - 1].time, 6).text);
        sort_items(h->firings, h->count, sizeof *h->firings, compare_firings);
        return;
    }
}

/* Sets the series, the sessions and the drift, which is that of the session that ends furthest
 * out. */
static void measure_drift(const struct timer_history *h, struct audit *audit, struct arena *arena)
{
    struct error_point *points = memory_new(h->count, sizeof *points);
    size_t count = 0;
    double shift = 0; /* lays a session whose clock went back after the one before it */
    double latest = NAN;
    audit->sessions = 0;
    for (size_t i = 0; i < h->count; i++) {
        const struct timer_firing *firing = &h->firings[i];
        if (firing_is_scheduled(firing)) {
            if (count > 0)
                shift = fmax(shift, points[count - 1].time - firing->time);
            points[count++] = (struct error_point){firing->time + shift, firing->error};
            latest = firing->error;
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

/* How many intervals in a row it takes for drift to show past the band, however the times were
 * rounded. A drifting scheduler is taken to lose a whole wait on each; but if only the naive one
 * fits, it loses what the slope shows, which may be far less. */
static double steps_needed(const struct timer_history *h, const struct model_fit fits[MODEL_COUNT])
{
    const bool only_naive_fits = fits[MODEL_NAIVE].reproduces &&
                                 !fits[MODEL_CORRECTED].reproduces &&
                                 !fits[MODEL_SOURCEMOD].reproduces;
    const double loss = only_naive_fits && h->slope > TIME_EPSILON ? h->slope : h->wait_seconds;
    const double to_show = h->band_seconds + h->log->resolution_seconds + TIME_EPSILON;
    return fmax(MIN_STEPS, floor(to_show / loss) + 1);
}

/* How many more intervals it takes to call the timer steady; 0 or less if none. Rounding falls
 * differently in each stretch, so short ones count together if they add up to twice the need, and
 * their slope would not fill half the band in a long one. */
static int64_t steps_lacking(const struct timer_history *h,
                             const struct model_fit fits[MODEL_COUNT])
{
    const double needed = steps_needed(h, fits);
    if (h->total_steps >= 2 * needed && fabs(h->slope) * needed <= h->band_seconds / 2)
        return 0;
    return (int64_t)needed - h->longest_steps;
}

/* A log's whole seconds turn a slow slope into stairs. With only two stairs, two brief stalls would
 * look the same. */
static bool may_be_two_brief_stalls(const struct timer_history *h)
{
    const double resolution = h->log->resolution_seconds;
    return h->accumulated > 0 && h->accumulated <= 2 * resolution + TIME_EPSILON &&
           fabs(remainder(h->interval_seconds, resolution)) < TIME_EPSILON;
}

static void judge(const struct timer_history *h, const struct model_fit fits[MODEL_COUNT],
                  bool any_fits, struct audit *audit, struct arena *arena)
{
    /* Beside other timers that went on firing, a lone firing is a one-shot timer's. */
    const bool one_shot = h->count == 1 && h->longest_steps == 1 && h->log->firings.count > 1;
    const int64_t lacking = steps_lacking(h, fits);
    if (!any_fits && may_be_two_brief_stalls(h)) {
        audit->firings_needed = h->longest_steps / 2 + 1;
    } else if (h->accumulated != 0) {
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

static void audit_timer(struct timer_history *h, int64_t *budget, struct audit *audit,
                        struct arena *arena)
{
    audit->firings = (int64_t)h->count;
    audit->band_seconds = h->band_seconds;
    audit->tick_seconds = h->log->tick_seconds > 0 ? h->log->tick_seconds : NAN;
    split_at_restarts(h, audit, arena);
    sort_firings(h, audit, arena);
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
    const bool any_fits = fit_models(h, budget, fits);
    measure_drift(h, audit, arena);
    report_incidents(h, audit, arena);
    judge(h, fits, any_fits, audit, arena);
    report_cause(h, fits, audit, arena);
    if (h->count == 0)
        audit->explanation = "It never fires in this file.";
}

void audit_timers(const struct event_log *log, struct audits *out)
{
    const size_t count = log->timers.count;
    const size_t first = out->all.count;
    struct timer_firing *firings = memory_new(log->firings.count, sizeof *firings);
    struct timer_history *histories = gather_histories(log, firings);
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
    free(firings);
}
