/* Going through a timer's firings in order, to give each a slot in the ideal schedule or an
 * incident. */
#include "drift/timer_history.h"

/* Summer time moves a log's clock by an hour. To tell which slot a firing fills, the slots must be
 * MIN_SLOT_BANDS bands apart; any time would fit one of closer slots. */
enum { CLOCK_CHANGE_SECONDS = 3600, MIN_SLOT_BANDS = 4 };

struct role_walk {
    struct timer_history *h;
    struct step_model model;
    double band;
    double base, slot; /* the next firing is due at base + slot x interval */
    double error;      /* of the latest regular firing */
    size_t behind;     /* regular firings in a row whose error is past the band */
};

/* The firing's error if it filled the next slot, or the one `slots_ahead` after that. */
static double error_at_slot(const struct role_walk *w, size_t index, double slots_ahead)
{
    return w->h->firings[index].time - w->base - (w->slot + slots_ahead) * w->h->interval_seconds;
}

static bool has_usual_step(const struct role_walk *w, size_t index, double slots_ahead)
{
    const double error = error_at_slot(w, index, slots_ahead);
    return fabs(error - w->error - (slots_ahead + 1) * w->model.step) <= w->model.leeway;
}

/* A firing fits a slot if it is on time for it, or as far out as this timer can be expected to be
 * by now. */
static bool fits_slot(const struct role_walk *w, size_t index, double slots_ahead)
{
    return fabs(error_at_slot(w, index, slots_ahead)) <= w->band ||
           has_usual_step(w, index, slots_ahead);
}

/* Whether this firing is a second copy's, and the next one the timer's own. Once a timer has
 * drifted, a copy can fall on the ideal time by chance, while the timer keeps its usual step. But a
 * timer that has been behind for fewer than MIN_BEHIND firings was only held up by lag, and is
 * really back on time. */
static bool next_fits_better(const struct role_walk *w, size_t index)
{
    enum { MIN_BEHIND = 5 };
    return w->behind >= MIN_BEHIND && !has_usual_step(w, index, 0) &&
           history_continues(w->h, index + 1) && has_usual_step(w, index + 1, 0) &&
           w->h->interval_seconds > 2 * w->model.leeway;
}

static void take_slot(struct role_walk *w, size_t index, enum firing_role role)
{
    struct timer_firing *firing = &w->h->firings[index];
    firing->role = role;
    firing->error = w->error = error_at_slot(w, index, 0);
    firing->slot = w->slot++;
    firing->due = firing->time - firing->error;
    w->behind = w->error > w->band ? w->behind + 1 : 0;
}

/* Begins a new stretch at this firing, which is given that error. */
static void restart(struct role_walk *w, size_t index, double error)
{
    w->base = w->h->firings[index].time - error;
    w->slot = 0;
    take_slot(w, index, ROLE_RESTART);
}

/* Begins a new stretch after an incident. */
static void resume(struct role_walk *w, size_t index)
{
    restart(w, index, w->model.keeps_error ? w->error + w->model.step : 0);
}

static void add_incident(struct role_walk *w, struct incident incident)
{
    *LIST_ADD(NULL, &w->h->incidents) = incident;
}

static void take_catch_up(struct role_walk *w, size_t first, size_t end)
{
    for (size_t i = first; i < end; i++)
        w->h->firings[i].role = ROLE_CATCH_UP;
    w->slot += (double)(end - first);
}

/* How far the firings after a stall make up for it. */
struct recovery {
    size_t last; /* the firing that is back on time, or else the nearest to that */
    bool complete;
    double regained; /* seconds */
};

static bool gap_is_ordinary(const struct role_walk *w, size_t index)
{
    const double gap = history_gap(w->h, index);
    return gap > w->band && fabs(gap - w->h->interval_seconds - w->model.step) <= w->model.leeway;
}

/* Looks ahead from the late firing `first`, to see how much of the stall is made up for.
 *
 * A timer that keeps its deadlines fires on every pass after a stall, and each such firing regains
 * some of the delay, until one is on time again. Further stalls may interrupt that, so a long gap
 * does not end the search. Ordinary gaps do: a timer that goes on at its usual pace has dropped
 * what it missed. A gain of no more than the band is jitter, and no recovery. */
static struct recovery follow_recovery(const struct role_walk *w, size_t first)
{
    enum { MAX_STALLS_WITHOUT_GAIN = 32, MAX_ROUGH_ORDINARY = 5 };
    const struct timer_history *h = w->h;
    /* In rough times, many a stall looks like an ordinary gap. */
    const size_t max_ordinary =
        h->log->resolution_seconds > h->wait_seconds ? MAX_ROUGH_ORDINARY : 1;
    const double on_time = fmax(w->band, w->error);
    const double first_error = error_at_slot(w, first, 0);
    struct recovery best = {first, false, 0};
    size_t stalls = 0;   /* since the best */
    size_t ordinary = 0; /* gaps since the last short one */
    for (size_t i = first + 1; history_continues(h, i); i++) {
        const double error = error_at_slot(w, i, (double)(i - first));
        if (error <= on_time) {
            const bool is_back = error >= fmin(0, w->error) - w->band;
            const bool by_rounding =
                w->model.has_brief_stalls &&
                first_error - error <= h->log->resolution_seconds + TIME_EPSILON;
            return is_back && !by_rounding ? (struct recovery){i, true, first_error - error} : best;
        }
        const double gap = history_gap(h, i);
        ordinary = gap < h->interval_seconds / 2 ? 0 : ordinary + gap_is_ordinary(w, i);
        if (gap > w->band) {
            if (w->model.has_copies || ordinary > max_ordinary ||
                ++stalls > MAX_STALLS_WITHOUT_GAIN)
                break;
        } else if (first_error - error > best.regained + (stalls > 0 ? w->band : 0)) {
            best = (struct recovery){i, false, first_error - error};
            stalls = 0;
        }
    }
    return best.regained > w->band ? best : (struct recovery){first, false, 0};
}

/* How many firings a delay of that length has swallowed. */
static int64_t firings_within(const struct timer_history *h, double seconds)
{
    const double slack = fmin(h->wait_seconds, h->interval_seconds / 2);
    return (int64_t)floor(fmax(0, seconds + slack) / h->interval_seconds);
}

/* Records the stall that made firing `first` late, and any more that interrupt the catching up.
 * Returns the last firing that was dealt with. */
static size_t take_stall(struct role_walk *w, size_t first, double late)
{
    struct timer_history *h = w->h;
    const struct recovery recovery = follow_recovery(w, first);
    add_incident(w, (struct incident){.kind = INCIDENT_STALL,
                                      .firing = first,
                                      .seconds = late,
                                      .caught_up = recovery.last > first});
    for (size_t i = first + 1; i < recovery.last; i++) {
        const double gap = history_gap(h, i);
        const double wait = fmin(gap, error_at_slot(w, i, (double)(i - first)));
        if (gap > w->band + (h->interval_seconds < w->band ? h->interval_seconds : 0))
            add_incident(
                w, (struct incident){
                       .kind = INCIDENT_STALL, .firing = i, .seconds = wait, .caught_up = true});
    }
    take_catch_up(w, first, recovery.last);
    if (recovery.complete) {
        take_slot(w, recovery.last, ROLE_REGULAR);
    } else {
        h->incidents.items[h->incidents.count - 1].missed =
            firings_within(h, late - recovery.regained);
        resume(w, recovery.last);
    }
    return recovery.last;
}

static bool is_brief_stall(const struct role_walk *w, size_t index)
{
    return w->model.has_brief_stalls && error_at_slot(w, index, 0) > w->band &&
           has_usual_step(w, index, 0);
}

static void take_brief_stall(struct role_walk *w, size_t index, double late)
{
    add_incident(w, (struct incident){.kind = INCIDENT_STALL,
                                      .firing = index,
                                      .seconds = late,
                                      .missed = firings_within(w->h, late)});
    resume(w, index);
}

/* For a timer that does not always print: gives a late firing the later slot that it is on time
 * for, if there is one and the firing does not begin a catching up. */
static bool take_later_slot(struct role_walk *w, size_t index, double late)
{
    const double period = w->h->interval_seconds + w->model.step;
    if (!w->model.skips || period < MIN_SLOT_BANDS * w->band)
        return false;
    const double missed = rint(late / period);
    if (missed < 1 || !fits_slot(w, index, missed) || follow_recovery(w, index).last > index)
        return false;
    add_incident(w, (struct incident){.kind = INCIDENT_STALL,
                                      .firing = index,
                                      .seconds = late,
                                      .missed = (int64_t)missed,
                                      .on_schedule = true});
    w->slot += missed;
    take_slot(w, index, ROLE_REGULAR);
    return true;
}

static void take_doubled(struct role_walk *w, size_t index)
{
    add_incident(w, (struct incident){.kind = INCIDENT_DOUBLED, .firing = index});
    w->h->firings[index].role = ROLE_OFF_SCHEDULE;
}

/* The first firing in the session of firing `index` that is not before that time, or else `index`.
 */
static size_t firing_from(const struct timer_history *h, size_t index, double time)
{
    const uint32_t session = h->firings[index].session;
    size_t found = 0;
    BISECT(found, h->count, firing_order(&h->firings[found], session, time) < 0);
    return found < h->count && h->firings[found].session == session ? found : index;
}

/* Whether a later firing is the one that is due. */
static bool slot_is_filled_later(const struct role_walk *w, size_t index)
{
    const double ideal = w->base + w->slot * w->h->interval_seconds;
    const size_t by_ideal = firing_from(w->h, index, ideal - w->band);
    const size_t by_step =
        firing_from(w->h, index, ideal + w->error + w->model.step - w->model.leeway);
    return (by_ideal > index && fits_slot(w, by_ideal, 0)) ||
           (by_step > index && fits_slot(w, by_step, 0));
}

/* Whether a firing an interval before this one was off the schedule too, as those of a second copy
 * are. */
static bool repeats_a_spare_firing(const struct role_walk *w, size_t index)
{
    const struct timer_history *h = w->h;
    const double time = h->firings[index].time - h->interval_seconds - w->model.step;
    const size_t before = firing_from(h, index, time - w->band);
    return before < index && h->firings[before].time <= time + w->band &&
           h->firings[before].role == ROLE_OFF_SCHEDULE;
}

/* A firing before its time is one of three things. If the next firing is on time for the slot
 * after, this one filled its own slot early. If it follows another closely, or its slot is filled
 * by another, it is one too many. Otherwise the timer was restarted, and so is the schedule. */
static void take_early(struct role_walk *w, size_t index, double late)
{
    const bool next_is_on_time = history_continues(w->h, index + 1) && fits_slot(w, index + 1, 1);
    const bool follows_closely =
        history_continues(w->h, index) && history_gap(w->h, index) <= w->band;
    const bool is_spare = slot_is_filled_later(w, index) || repeats_a_spare_firing(w, index);
    if (!next_is_on_time && (follows_closely || is_spare)) {
        take_doubled(w, index);
        return;
    }
    add_incident(w, (struct incident){.kind = INCIDENT_EARLY, .firing = index, .seconds = late});
    if (next_is_on_time) {
        w->h->firings[index].role = ROLE_OFF_SCHEDULE;
        w->slot++;
    } else {
        resume(w, index);
    }
}

/* Gives the firings of incidents the time at which they were really due, for the check of the
 * timers' order. Two kinds have no such time: a stall that missed firings, as the timer may have
 * been stopped; and an early second firing of a stretch, as the first may have been late
 * instead. */
static void keep_old_deadlines(struct timer_history *h)
{
    for (size_t i = 0; i < h->incidents.count; i++) {
        const struct incident *incident = &h->incidents.items[i];
        struct timer_firing *firing = &h->firings[incident->firing];
        const bool is_second = incident->firing > 0 && firing[-1].role == ROLE_RESTART;
        if ((incident->kind == INCIDENT_EARLY && !is_second) ||
            (incident->kind == INCIDENT_STALL && incident->missed == 0))
            firing->due = (isnan(firing->due) ? firing->time : firing->due) - incident->seconds;
    }
}

void assign_roles(struct timer_history *h, struct step_model model)
{
    struct role_walk w = {h, model, h->band_seconds + TIME_EPSILON, h->log->origin, 1, 0, 0};
    h->incidents.count = 0;
    for (size_t i = 0; i < h->count; i++)
        h->firings[i].due = NAN;
    for (size_t i = 0; i < h->count; i++) {
        if (!history_continues(h, i) && (i > 0 || !history_has_origin(h))) {
            restart(&w, i, 0);
            continue;
        }
        const double late = error_at_slot(&w, i, 0) - w.error - model.step;
        if (shares_a_pass(h, i) || next_fits_better(&w, i)) {
            take_doubled(&w, i);
        } else if (is_brief_stall(&w, i)) {
            take_brief_stall(&w, i, late);
        } else if (fits_slot(&w, i, 0)) {
            take_slot(&w, i, ROLE_REGULAR);
        } else if (take_later_slot(&w, i, late)) {
            continue;
        } else if (h->log->wall_clock && fabs(fabs(late) - CLOCK_CHANGE_SECONDS) <= w.band) {
            add_incident(
                &w, (struct incident){.kind = INCIDENT_CLOCK_CHANGE, .firing = i, .seconds = late});
            resume(&w, i);
        } else if (late > 0) {
            i = take_stall(&w, i, late);
        } else {
            take_early(&w, i, late);
        }
    }
    keep_old_deadlines(h);
}
