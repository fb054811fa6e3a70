#include "drift/history.h"

#include "base/statistics.h"

#include <stdlib.h>

/* What counts as an ordinary step, from one firing's error to the next one's. */
struct habit {
    double step, leeway;
    bool keeps_error; /* across a stall, so that a drifting timer's total is not lost */
};

struct walk {
    struct history *h;
    struct habit habit;
    double band;
    double base, slot; /* the next firing is due at base + slot x interval */
    double error;      /* of the latest regular firing */
};

static double error_at_slot(const struct walk *w, size_t index, double slots_ahead)
{
    return w->h->marks[index].time - w->base - (w->slot + slots_ahead) * w->h->interval_seconds;
}

static bool keeps_habit(const struct walk *w, size_t index, double slots_ahead)
{
    const double error = error_at_slot(w, index, slots_ahead);
    return fabs(error - w->error - (slots_ahead + 1) * w->habit.step) <= w->habit.leeway;
}

static bool fits_slot(const struct walk *w, size_t index, double slots_ahead)
{
    return fabs(error_at_slot(w, index, slots_ahead)) <= w->band ||
           keeps_habit(w, index, slots_ahead);
}

/* Once a timer has drifted, a second copy of it can fall on the ideal time by chance. */
static bool next_fits_better(const struct walk *w, size_t index)
{
    return w->error > w->band && !keeps_habit(w, index, 0) && history_continues(w->h, index + 1) &&
           keeps_habit(w, index + 1, 0) && w->h->interval_seconds > 2 * w->habit.leeway;
}

static void take_slot(struct walk *w, size_t index, enum firing_role role)
{
    struct mark *mark = &w->h->marks[index];
    mark->role = role;
    mark->error = w->error = error_at_slot(w, index, 0);
    mark->slot = w->slot++;
}

static void restart(struct walk *w, size_t index, double error)
{
    w->base = w->h->marks[index].time - error;
    w->slot = 0;
    take_slot(w, index, ROLE_RESTART);
}

static void resume(struct walk *w, size_t index)
{
    restart(w, index, w->habit.keeps_error ? w->error + w->habit.step : 0);
}

static void report(struct walk *w, struct incident incident)
{
    *LIST_ADD(NULL, &w->h->incidents) = incident;
}

static void mark_catch_up(struct walk *w, size_t first, size_t end)
{
    for (size_t i = first; i < end; i++)
        w->h->marks[i].role = ROLE_CATCH_UP;
    w->slot += (double)(end - first);
}

/* A timer that keeps its deadlines fires on every pass after a stall, until it is back on time.
 * Returns the last firing that was dealt with. */
static size_t take_stall(struct walk *w, size_t first, double late)
{
    const struct history *h = w->h;
    const double on_time = fmax(w->band, w->error);
    const double first_error = error_at_slot(w, first, 0);
    double least_error = first_error;
    size_t best = first;
    for (size_t i = first + 1; history_continues(h, i); i++) {
        const double error = error_at_slot(w, i, (double)(i - first));
        if (error <= on_time && error >= fmin(0, w->error) - w->band) {
            report(w, (struct incident){INCIDENT_STALL, first, late, 0, true});
            mark_catch_up(w, first, i);
            take_slot(w, i, ROLE_REGULAR);
            return i;
        }
        if (history_gap(h, i) > w->band || error <= on_time)
            break;
        if (error < least_error) {
            least_error = error;
            best = i;
        }
    }
    const double repaid = first_error - least_error > w->band ? first_error - least_error : 0;
    const double slack = fmin(h->gate_seconds, h->interval_seconds / 2);
    const double missed = floor(fmax(0, late - repaid + slack) / h->interval_seconds);
    report(w, (struct incident){INCIDENT_STALL, first, late, (int64_t)missed, repaid > 0});
    best = repaid > 0 ? best : first;
    mark_catch_up(w, first, best);
    resume(w, best);
    return best;
}

static void take_doubled(struct walk *w, size_t index)
{
    report(w, (struct incident){.kind = INCIDENT_DOUBLED, .mark = index});
    w->h->marks[index].role = ROLE_STRAY;
}

/* Whether one of the next few firings is the one that is due. */
static bool slot_is_filled_later(const struct walk *w, size_t index)
{
    enum { MOST_COPIES = 4 };
    for (size_t i = index + 1; i < index + MOST_COPIES && history_continues(w->h, i); i++)
        if (fits_slot(w, i, 0))
            return true;
    return false;
}

static void take_early(struct walk *w, size_t index, double late)
{
    const bool has_next = history_continues(w->h, index + 1);
    const bool next_is_on_time = has_next && fits_slot(w, index + 1, 1);
    const bool on_its_heels = history_continues(w->h, index) && history_gap(w->h, index) <= w->band;
    const bool is_spare = has_next ? slot_is_filled_later(w, index)
                                   : index >= 2 && w->h->marks[index - 2].role == ROLE_STRAY;
    if (!next_is_on_time && (on_its_heels || is_spare)) {
        take_doubled(w, index);
        return;
    }
    report(w, (struct incident){.kind = INCIDENT_EARLY, .mark = index, .seconds = late});
    if (next_is_on_time) {
        w->h->marks[index].role = ROLE_STRAY;
        w->slot++;
    } else {
        resume(w, index);
    }
}

/* No scheduler fires a timer twice in one pass. */
static bool shares_a_pass(const struct history *h, size_t index)
{
    return history_continues(h, index) && history_gap(h, index) < TIME_EPSILON &&
           h->log->resolution_seconds < 1e-3 + TIME_EPSILON && !h->log->wall_clock;
}

static void walk_marks(struct history *h, struct habit habit)
{
    struct walk w = {h, habit, h->band_seconds + TIME_EPSILON, h->log->origin, 1, 0};
    h->incidents.count = 0;
    for (size_t i = 0; i < h->count; i++) {
        if (!history_continues(h, i) && (i > 0 || !history_has_origin(h))) {
            restart(&w, i, 0);
            continue;
        }
        const double late = error_at_slot(&w, i, 0) - w.error - habit.step;
        if (shares_a_pass(h, i) || next_fits_better(&w, i)) {
            take_doubled(&w, i);
        } else if (fits_slot(&w, i, 0)) {
            take_slot(&w, i, ROLE_REGULAR);
        } else if (h->log->wall_clock && fabs(fabs(late) - 3600) <= w.band) {
            report(&w,
                   (struct incident){.kind = INCIDENT_CLOCK_CHANGE, .mark = i, .seconds = late});
            resume(&w, i);
        } else if (late > 0) {
            i = take_stall(&w, i, late);
        } else {
            take_early(&w, i, late);
        }
    }
}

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

static void measure_stretches(struct history *h)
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

/* What happens on most firings is no incident: it is a slope, or wide jitter. */
static struct habit observed_habit(const struct history *h, struct habit habit)
{
    double *steps = memory_new(h->count, sizeof *steps);
    const size_t count = collect_steps(h, steps);
    if (count >= 2) {
        const double usual = median(steps, count);
        const size_t alike = count_beyond(steps, count, usual < 0 ? -1 : 1, h->gate_seconds);
        if (h->accumulates || 4 * alike >= 3 * count)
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

/* Copies of a timer shorten most gaps, as a slope would, but not evenly. */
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
    free(steps);
    return 4 * uneven > count;
}

void history_study(struct history *h)
{
    const struct habit plain = {.leeway = h->band_seconds + TIME_EPSILON};
    walk_marks(h, plain);
    measure_stretches(h);
    if (h->incidents.count < (h->accumulates ? 1U : 2U))
        return;
    struct habit habit = has_copies(h) ? plain : observed_habit(h, plain);
    walk_marks(h, habit);
    measure_stretches(h);
    habit.keeps_error = true;
    if (h->accumulates)
        walk_marks(h, habit);
}
