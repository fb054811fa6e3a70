#include "drift/stretch.h"

#include "base/statistics.h"

/* An error of more than this many bands is drift, whatever its shape. */
enum { MAX_HITCHES = 3 };

/* How far the error accumulates past the band, or 0. Jitter comes back. So an error that has come
 * back by more than the rounding of its times must end well further out than that. */
static double stretch_reach(const struct history *h, size_t first, size_t end)
{
    const double start = h->marks[first].role == ROLE_RESTART ? h->marks[first].error : 0;
    double lowest = start, highest = start, last = start, fall = 0, rise = 0;
    for (size_t i = first; i < end; i++) {
        if (!mark_is_scheduled(&h->marks[i]))
            continue;
        last = h->marks[i].error;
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

static double spread_about(const struct history *h, size_t first, size_t end, double slope)
{
    double least = INFINITY, most = -INFINITY;
    for (size_t i = first; i < end; i++) {
        if (!mark_is_scheduled(&h->marks[i]))
            continue;
        const double rest = h->marks[i].error - slope * h->marks[i].slot;
        least = fmin(least, rest);
        most = fmax(most, rest);
    }
    return most - least;
}

/* The least spread about any rising line. It is convex in the slope. */
static double spread_about_a_line(const struct history *h, size_t first, size_t end, double steps)
{
    enum { NARROWINGS = 40 };
    double low = 0;
    double high = (MAX_HITCHES + 2) * h->band_seconds / steps;
    for (int32_t i = 0; i < NARROWINGS; i++) {
        const double third = (high - low) / 3;
        if (spread_about(h, first, end, low + third) <= spread_about(h, first, end, high - third))
            high -= third;
        else
            low += third;
    }
    return spread_about(h, first, end, low);
}

/* The least spread about two levels, one after the other. */
static double spread_about_a_step(const struct history *h, size_t first, size_t end)
{
    size_t before = 0;
    BISECT(before, end - first,
           spread_about(h, first, first + before, 0) < spread_about(h, first + before, end, 0));
    const size_t step = first + before;
    return fmin(spread_about(h, first, step, 0), spread_about(h, step - 1, end, 0));
}

/* Stalls lift the error from one level to the next. A slope, straight or not, passes through many,
 * or leaves several at once. A level is as wide as the error ever falls back. */
static bool passes_many_levels(const struct history *h, size_t first, size_t end)
{
    enum { MAX_LEVELS = 9, MAX_IN_A_ROW = 3 };
    double highest = -INFINITY, jitter = 0;
    for (size_t i = first; i < end; i++) {
        if (!mark_is_scheduled(&h->marks[i]))
            continue;
        highest = fmax(highest, h->marks[i].error);
        jitter = fmax(jitter, highest - h->marks[i].error);
    }
    size_t levels = 0, in_a_row = 0;
    double top = -INFINITY;
    for (size_t i = first; i < end && in_a_row <= MAX_IN_A_ROW; i++) {
        if (!mark_is_scheduled(&h->marks[i]))
            continue;
        const bool rises = h->marks[i].error > top + TIME_EPSILON;
        in_a_row = rises ? in_a_row + 1 : 0;
        levels += rises;
        top = rises ? h->marks[i].error + jitter : top;
    }
    return levels > MAX_LEVELS || in_a_row > MAX_IN_A_ROW;
}

/* One step, with the jitter about it, reaches two bands at most. */
static bool follows_a_slope(const struct history *h, size_t first, size_t end, double steps,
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

static void judge_stretch(struct history *h, size_t first, size_t end, double steps)
{
    const double reach = stretch_reach(h, first, end);
    if (reach > 0 && reach <= MAX_HITCHES * h->band_seconds &&
        !follows_a_slope(h, first, end, steps, reach))
        h->has_hitches = true;
    else if (fabs(reach) > fabs(h->reach))
        h->reach = reach;
}

void measure_stretches(struct history *h)
{
    double covariance = 0;
    double variance = 0;
    h->reach = 0;
    h->has_hitches = false;
    h->longest_steps = 0;
    h->total_steps = 0;
    for (size_t first = 0, end = 0; first < h->count; first = end) {
        struct line_fit line = {0};
        double steps = 0;
        for (; end < h->count && (end == first || h->marks[end].role != ROLE_RESTART); end++) {
            const struct mark *mark = &h->marks[end];
            if (!mark_is_scheduled(mark))
                continue;
            line_fit_add(&line, mark->slot, mark->error);
            steps = mark->slot;
        }
        covariance += line.covariance;
        variance += line.variance;
        if ((int64_t)steps > h->longest_steps)
            h->longest_steps = (int64_t)steps;
        h->total_steps += steps;
        judge_stretch(h, first, end, steps);
    }
    h->accumulates = h->reach != 0;
    h->slope = variance > 0 ? covariance / variance : NAN;
}
