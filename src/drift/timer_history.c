/* Learning which steps are usual for a timer. What happens on most firings is no incident, but a
 * slope, wide jitter, a second copy of the timer, or a timer that does not always print. */
#include "drift/timer_history.h"

#include "base/statistics.h"

#include <stdlib.h>

/* A kind of step is frequent once there are MIN_FREQUENT of it, and they are FREQUENT_PERCENT of
 * all. A step is a slope once it comes on SLOPE_PERCENT of the firings. */
enum { MIN_FREQUENT = 3, FREQUENT_PERCENT = 10, SLOPE_PERCENT = 75, NEARLY_ALL_PERCENT = 90 };
/* Fewer than MIN_SKIPS stalls may all end on the old schedule by chance. Where jitter is wider than
 * the band, a step may be out by JITTER_DEVIATIONS times the median deviation. */
enum { MIN_SKIPS = 8, JITTER_DEVIATIONS = 5 };

static bool is_frequent(size_t some, size_t all)
{
    return some >= MIN_FREQUENT && 100 * some >= FREQUENT_PERCENT * all;
}

/* Writes the steps, of which there are at most as many as firings, and returns their number. The
 * burst that follows a stall says nothing of the usual pace, and is left out. */
static size_t collect_steps(const struct timer_history *h, double *steps)
{
    size_t count = 0;
    if (history_has_origin(h))
        steps[count++] = h->firings[0].time - h->log->origin - h->interval_seconds;
    for (size_t i = 1; i < h->count; i++)
        if (history_continues(h, i) && !shares_a_pass(h, i) &&
            (h->firings[i - 1].role != ROLE_CATCH_UP || history_gap(h, i) > h->band_seconds))
            steps[count++] = history_gap(h, i) - h->interval_seconds;
    return count;
}

/* How many values are above `bound`; or with a `sign` of -1, below its negative. */
static size_t count_beyond(const double *values, size_t count, double sign, double bound)
{
    size_t beyond = 0;
    for (size_t i = 0; i < count; i++)
        beyond += sign * values[i] > bound + TIME_EPSILON;
    return beyond;
}

/* Whether the step is long enough to hold a firing that left no trace. */
static bool step_skips(const struct timer_history *h, double step)
{
    return step > h->band_seconds + TIME_EPSILON && step + h->band_seconds >= h->interval_seconds;
}

/* Whether the timer prints on only some of its firings. Then many gaps span a whole number of
 * intervals, give or take a wait for a pass on each. The number must vary: gaps that are all alike
 * are those of a slower timer, which is a slope. Sorts the steps. */
static bool often_skips(const struct timer_history *h, double *steps, size_t count)
{
    size_t long_gaps = 0, on_grid = 0, alike = 0;
    const double usual = count > 0 ? median(steps, count) : 0;
    for (size_t i = 0; i < count; i++) {
        alike += fabs(steps[i] - usual) <= h->band_seconds + TIME_EPSILON;
        if (!step_skips(h, steps[i]))
            continue;
        const double skipped = floor((steps[i] + h->band_seconds) / h->interval_seconds);
        long_gaps++;
        on_grid += steps[i] - skipped * h->interval_seconds <=
                   h->band_seconds + skipped * h->wait_seconds + TIME_EPSILON;
    }
    return is_frequent(long_gaps, count) && 100 * on_grid >= NEARLY_ALL_PERCENT * long_gaps &&
           100 * alike < NEARLY_ALL_PERCENT * count;
}

static size_t drop_skips(const struct timer_history *h, double *steps, size_t count)
{
    size_t kept = 0;
    for (size_t i = 0; i < count; i++)
        if (!step_skips(h, steps[i]))
            steps[kept++] = steps[i];
    return kept;
}

/* Expects the median step of a timer that shows a slope, and widens the leeway of one whose steps
 * often stray from that by more than the band. */
static struct step_model learn_step_model(const struct timer_history *h, struct step_model model)
{
    double *steps = memory_new(h->count, sizeof *steps);
    size_t count = collect_steps(h, steps);
    if (often_skips(h, steps, count)) {
        const size_t all = count;
        count = drop_skips(h, steps, count);
        model.skips = all - count >= MIN_SKIPS;
    }
    if (count >= 2) {
        const double usual = median(steps, count);
        const size_t alike = count_beyond(steps, count, usual < 0 ? -1 : 1, h->wait_seconds);
        if (h->accumulated != 0 || model.skips || 100 * alike >= SLOPE_PERCENT * count)
            model.step = usual;
        const size_t wide = count_beyond(steps, count, 1, usual + h->band_seconds);
        for (size_t i = 0; i < count; i++)
            steps[i] = fabs(steps[i] - usual);
        if (is_frequent(wide, count))
            model.leeway = fmax(model.leeway, JITTER_DEVIATIONS * median(steps, count));
    }
    free(steps);
    return model;
}

/* Whether the timer was created several times over. Copies shorten most gaps, as a fast timer
 * would, but not evenly: either many gaps are unlike the usual one, or there is one such gap in
 * nearly every interval, between the last copy and the first. */
static bool has_copies(const struct timer_history *h)
{
    size_t doubled = 0;
    for (size_t i = 0; i < h->incidents.count; i++)
        doubled += h->incidents.items[i].kind == INCIDENT_DOUBLED;
    if (doubled < MIN_FREQUENT || 2 * doubled <= h->incidents.count)
        return false;
    double *steps = memory_new(h->count, sizeof *steps);
    const size_t count = collect_steps(h, steps);
    const double usual = count > 0 ? median(steps, count) : 0;
    const size_t uneven = count_beyond(steps, count, 1, usual + h->band_seconds) +
                          count_beyond(steps, count, -1, h->band_seconds - usual);
    double intervals = 0;
    for (size_t i = 0; i < count; i++)
        intervals += fmin(1 + steps[i] / h->interval_seconds, 1);
    free(steps);
    return 100 * uneven > (100 - SLOPE_PERCENT) * count ||
           100 * (double)uneven >= NEARLY_ALL_PERCENT * floor(intervals);
}

static void assign_and_measure(struct timer_history *h, struct step_model model)
{
    assign_roles(h, model);
    measure_stretches(h);
}

void history_study(struct timer_history *h)
{
    const double plain_leeway = h->band_seconds + TIME_EPSILON;
    struct step_model model = {.leeway = plain_leeway};
    assign_and_measure(h, model);
    /* Incidents may only show that the expectation was wrong. A lone one, with no drift, is real.
     */
    if (h->incidents.count >= (h->accumulated != 0 ? 1U : 2U)) {
        model.has_copies = has_copies(h);
        if (!model.has_copies)
            model = learn_step_model(h, model);
        assign_and_measure(h, model);
        model.keeps_error = h->accumulated != 0;
        if (model.keeps_error)
            assign_roles(h, model);
    }
    /* If all that took the error past the band was a few small steps, report those as stalls. */
    model.has_brief_stalls =
        h->has_brief_stalls && h->accumulated == 0 && model.leeway == plain_leeway;
    if (model.has_brief_stalls)
        assign_and_measure(h, model);
}
