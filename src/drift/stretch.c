#include "drift/stretch.h"

#include "base/statistics.h"

/* Jitter comes back. So an error that has come back by more than the rounding of its times must end
 * well further out than that. */
static bool stretch_accumulates(const struct history *h, size_t first, size_t end)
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
    return fabs(reach - start) > fmax(h->band_seconds, 2 * jitter) + TIME_EPSILON;
}

void measure_stretches(struct history *h)
{
    double covariance = 0;
    double variance = 0;
    h->accumulates = false;
    h->longest_steps = 0;
    for (size_t first = 0, end = 0; first < h->count; first = end) {
        struct line_fit line = {0};
        for (; end < h->count && (end == first || h->marks[end].role != ROLE_RESTART); end++) {
            const struct mark *mark = &h->marks[end];
            if (!mark_is_scheduled(mark))
                continue;
            line_fit_add(&line, mark->slot, mark->error);
            if ((int64_t)mark->slot > h->longest_steps)
                h->longest_steps = (int64_t)mark->slot;
        }
        covariance += line.covariance;
        variance += line.variance;
        h->accumulates |= stretch_accumulates(h, first, end);
    }
    h->slope = variance > 0 ? covariance / variance : NAN;
}
