/* Telling drift from jitter and from brief stalls, within each stretch of a timer's firings. A
 * stretch is given as the firings from `first` up to, but not including, `end`. */
#include "drift/timer_history.h"

#include "base/statistics.h"

/* A few brief stalls can add up to this many bands. More is drift, whatever its shape. */
enum { MAX_STALL_BANDS = 3 };

/* How far the error has moved from where the stretch began, if that is past the band; or else 0.
 *
 * Drift goes one way, while jitter comes back. If the error never comes back by more than the
 * rounding of the times, its furthest point counts. If it does, that is the width of the jitter:
 * then only the last error counts, and it must be more than twice that width. */
static double accumulated_error(const struct timer_history *h, size_t first, size_t end)
{
    const double start = h->firings[first].role == ROLE_RESTART ? h->firings[first].error : 0;
    double lowest = start, highest = start, last = start, fall = 0, rise = 0;
    for (size_t i = first; i < end; i++) {
        if (!firing_is_scheduled(&h->firings[i]))
            continue;
        last = h->firings[i].error;
        lowest = fmin(lowest, last);
        highest = fmax(highest, last);
        fall = fmax(fall, highest - last);
        rise = fmax(rise, last - lowest);
    }
    const bool rises = highest - start > start - lowest;
    const double jitter = (rises ? fall : rise) - h->log->resolution_seconds;
    const double furthest = rises ? highest : lowest;
    const double reach = jitter > TIME_EPSILON ? last : furthest;
    return fabs(reach - start) > fmax(h->band_seconds, 2 * jitter) + TIME_EPSILON ? reach - start
                                                                                  : 0;
}

/* The width of the narrowest strip of that slope that holds all the errors. */
static double spread_about(const struct timer_history *h, size_t first, size_t end, double slope)
{
    double least = INFINITY, most = -INFINITY;
    for (size_t i = first; i < end; i++) {
        if (!firing_is_scheduled(&h->firings[i]))
            continue;
        const double rest = h->firings[i].error - slope * h->firings[i].slot;
        least = fmin(least, rest);
        most = fmax(most, rest);
    }
    return most - least;
}

/* The least spread about any rising line. The spread is convex in the slope, so a ternary search
 * finds it. `steps` is the length of the stretch in intervals. */
static double spread_about_a_line(const struct timer_history *h, size_t first, size_t end,
                                  double steps)
{
    enum { NARROWINGS = 40 };
    double low = 0;
    double high = (MAX_STALL_BANDS + 2) * h->band_seconds / steps;
    for (int32_t i = 0; i < NARROWINGS; i++) {
        const double third = (high - low) / 3;
        if (spread_about(h, first, end, low + third) <= spread_about(h, first, end, high - third))
            high -= third;
        else
            low += third;
    }
    return spread_about(h, first, end, low);
}

/* The least spread about two levels, one after the other, as a single stall would leave them.
 * Moving the step later widens the first level and narrows the second, so the best place is where
 * their spreads cross. */
static double spread_about_a_step(const struct timer_history *h, size_t first, size_t end)
{
    size_t before = 0;
    BISECT(before, end - first,
           spread_about(h, first, first + before, 0) < spread_about(h, first + before, end, 0));
    const size_t step = first + before;
    return fmin(spread_about(h, first, step, 0), spread_about(h, step - 1, end, 0));
}

/* Whether the error climbs too gradually for stalls. Each stall lifts it to a new level, where it
 * stays. A slope, straight or not, passes through more than MAX_LEVELS, or rises on more than
 * MAX_IN_A_ROW firings in a row. A level is as thick as the jitter, which is the furthest that the
 * error ever falls back. */
static bool passes_many_levels(const struct timer_history *h, size_t first, size_t end)
{
    enum { MAX_LEVELS = 9, MAX_IN_A_ROW = 3 };
    double highest = -INFINITY, jitter = 0;
    for (size_t i = first; i < end; i++) {
        if (!firing_is_scheduled(&h->firings[i]))
            continue;
        highest = fmax(highest, h->firings[i].error);
        jitter = fmax(jitter, highest - h->firings[i].error);
    }
    size_t levels = 0, in_a_row = 0;
    double top = -INFINITY;
    for (size_t i = first; i < end && in_a_row <= MAX_IN_A_ROW; i++) {
        if (!firing_is_scheduled(&h->firings[i]))
            continue;
        const bool rises = h->firings[i].error > top + TIME_EPSILON;
        in_a_row = rises ? in_a_row + 1 : 0;
        levels += rises;
        top = rises ? h->firings[i].error + jitter : top;
    }
    return levels > MAX_LEVELS || in_a_row > MAX_IN_A_ROW;
}

/* Whether a small rise is a slope rather than brief stalls. It is if it is gradual, or if a line
 * fits it within the band and better than one step does. One step with its jitter spans two bands
 * at most, so past that the line wins. */
static bool follows_a_slope(const struct timer_history *h, size_t first, size_t end, double steps,
                            double reach)
{
    if (passes_many_levels(h, first, end))
        return true;
    const double spread = spread_about_a_line(h, first, end, steps);
    if (spread > h->band_seconds)
        return false;
    return spread < TIME_EPSILON || reach > 2 * h->band_seconds ||
           spread < spread_about_a_step(h, first, end) - TIME_EPSILON;
}

static void judge_stretch(struct timer_history *h, size_t first, size_t end, double steps)
{
    const double reach = accumulated_error(h, first, end);
    if (reach > 0 && reach <= MAX_STALL_BANDS * h->band_seconds &&
        !follows_a_slope(h, first, end, steps, reach))
        h->has_brief_stalls = true;
    else if (fabs(reach) > fabs(h->accumulated))
        h->accumulated = reach;
}

/* All stretches share one slope, which is fitted by least squares as that of parallel lines. */
void measure_stretches(struct timer_history *h)
{
    double covariance = 0;
    double variance = 0;
    h->accumulated = 0;
    h->has_brief_stalls = false;
    h->longest_steps = 0;
    h->total_steps = 0;
    for (size_t first = 0, end = 0; first < h->count; first = end) {
        struct line_fit line = {0};
        double steps = 0;
        for (; end < h->count && (end == first || h->firings[end].role != ROLE_RESTART); end++) {
            const struct timer_firing *firing = &h->firings[end];
            if (!firing_is_scheduled(firing))
                continue;
            line_fit_add(&line, firing->slot, firing->error);
            steps = firing->slot;
        }
        covariance += line.covariance;
        variance += line.variance;
        if ((int64_t)steps > h->longest_steps)
            h->longest_steps = (int64_t)steps;
        h->total_steps += steps;
        judge_stretch(h, first, end, steps);
    }

    h->slope = variance > 0 ? covariance / variance : NAN;
}
