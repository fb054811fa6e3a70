#include "drift/history.h"

#include "base/statistics.h"
#include "drift/stretch.h"
#include "drift/walk.h"

#include <stdlib.h>

/* The steps, but for the burst that follows a stall. */
static size_t collect_steps(const struct history *h, double *steps)
{
    size_t count = 0;
    if (history_has_origin(h))
        steps[count++] = h->marks[0].time - h->log->origin - h->interval_seconds;
    for (size_t i = 1; i < h->count; i++)
        if (history_continues(h, i) && !shares_a_pass(h, i) &&
            (h->marks[i - 1].role != ROLE_CATCH_UP || history_gap(h, i) > h->band_seconds))
            steps[count++] = history_gap(h, i) - h->interval_seconds;
    return count;
}

static size_t count_beyond(const double *values, size_t count, double sign, double bound)
{
    size_t beyond = 0;
    for (size_t i = 0; i < count; i++)
        beyond += sign * values[i] > bound + TIME_EPSILON;
    return beyond;
}

/* A few stalls may all end on the old schedule by chance. */
enum { MIN_SKIPS = 8 };

static bool step_skips(const struct history *h, double step)
{
    return step > h->band_seconds + TIME_EPSILON && step + h->band_seconds >= h->interval_seconds;
}

/* Whether many gaps span several intervals, and not always as many, which would be a slope. A
 * scheduler may lose a wait for a pass on each interval. */
static bool often_skips(const struct history *h, double *steps, size_t count)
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
                   h->band_seconds + skipped * h->gate_seconds + TIME_EPSILON;
    }
    return long_gaps >= 3 && 10 * long_gaps >= count && 10 * on_grid >= 9 * long_gaps &&
           10 * alike < 9 * count;
}

static size_t drop_skips(const struct history *h, double *steps, size_t count)
{
    size_t kept = 0;
    for (size_t i = 0; i < count; i++)
        if (!step_skips(h, steps[i]))
            steps[kept++] = steps[i];
    return kept;
}

/* What happens on most firings is no incident: it is a slope, or wide jitter. */
static struct habit observed_habit(const struct history *h, struct habit habit)
{
    double *steps = memory_new(h->count, sizeof *steps);
    size_t count = collect_steps(h, steps);
    if (often_skips(h, steps, count)) {
        const size_t all = count;
        count = drop_skips(h, steps, count);
        habit.skips = all - count >= MIN_SKIPS;
    }
    if (count >= 2) {
        const double usual = median(steps, count);
        const size_t alike = count_beyond(steps, count, usual < 0 ? -1 : 1, h->gate_seconds);
        if (h->accumulates || habit.skips || 4 * alike >= 3 * count)
            habit.step = usual;
        const size_t wide = count_beyond(steps, count, 1, usual + h->band_seconds);
        for (size_t i = 0; i < count; i++)
            steps[i] = fabs(steps[i] - usual);
        if (wide >= 3 && 10 * wide >= count)
            habit.leeway = fmax(habit.leeway, 5 * median(steps, count));
    }
    free(steps);
    return habit;
}

/* Copies of a timer shorten most gaps, as a slope would, but not evenly: however many there
 * are, each interval holds a gap that is unlike the rest. */
static bool has_copies(const struct history *h)
{
    size_t doubled = 0;
    for (size_t i = 0; i < h->incidents.count; i++)
        doubled += h->incidents.items[i].kind == INCIDENT_DOUBLED;
    if (doubled < 3 || 2 * doubled <= h->incidents.count)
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
    return 4 * uneven > count || 10 * (double)uneven >= 9 * floor(intervals);
}

static void walk_and_measure(struct history *h, struct habit habit)
{
    walk_marks(h, habit);
    measure_stretches(h);
}

void history_study(struct history *h)
{
    const double plain_leeway = h->band_seconds + TIME_EPSILON;
    struct habit habit = {.leeway = plain_leeway};
    walk_and_measure(h, habit);
    if (h->incidents.count >= (h->accumulates ? 1U : 2U)) {
        habit.has_copies = has_copies(h);
        if (!habit.has_copies)
            habit = observed_habit(h, habit);
        walk_and_measure(h, habit);
        habit.keeps_error = h->accumulates;
        if (habit.keeps_error)
            walk_marks(h, habit);
    }
    habit.has_hitches = h->has_hitches && !h->accumulates && habit.leeway == plain_leeway;
    if (habit.has_hitches)
        walk_and_measure(h, habit);
}
