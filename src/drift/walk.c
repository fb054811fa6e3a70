#include "drift/walk.h"

struct walk {
    struct history *h;
    struct habit habit;
    double band;
    double base, slot; /* the next firing is due at base + slot x interval */
    double error;      /* of the latest regular firing */
    size_t behind;     /* regular firings in a row whose error is past the band */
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

/* Once a timer has drifted, a second copy of it can fall on the ideal time by chance. One that
 * lag has held up for only a few firings is really back on time. */
static bool next_fits_better(const struct walk *w, size_t index)
{
    enum { MIN_BEHIND = 5 };
    return w->behind >= MIN_BEHIND && !keeps_habit(w, index, 0) &&
           history_continues(w->h, index + 1) && keeps_habit(w, index + 1, 0) &&
           w->h->interval_seconds > 2 * w->habit.leeway;
}

static void take_slot(struct walk *w, size_t index, enum firing_role role)
{
    struct mark *mark = &w->h->marks[index];
    mark->role = role;
    mark->error = w->error = error_at_slot(w, index, 0);
    mark->slot = w->slot++;
    mark->due = mark->time - mark->error;
    w->behind = w->error > w->band ? w->behind + 1 : 0;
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

/* How far the firings after a stall make up for it. */
struct recovery {
    size_t last; /* the firing that is back on time, or else the nearest to that */
    bool complete;
    double repaid; /* seconds */
};

static bool gap_is_ordinary(const struct walk *w, size_t index)
{
    const double gap = history_gap(w->h, index);
    return gap > w->band && fabs(gap - w->h->interval_seconds - w->habit.step) <= w->habit.leeway;
}

/* A timer that keeps its deadlines fires on every pass after a stall, until it is back on time.
 * More stalls may come meanwhile; but a timer that goes on at its ordinary pace owes nothing. */
static struct recovery follow_recovery(const struct walk *w, size_t first)
{
    enum { MAX_FRUITLESS_STALLS = 32 };
    const struct history *h = w->h;
    /* In rough times, many a stall looks like an ordinary gap. */
    const size_t most_ordinary = h->log->resolution_seconds > h->gate_seconds ? 5 : 1;
    const double on_time = fmax(w->band, w->error);
    const double first_error = error_at_slot(w, first, 0);
    struct recovery best = {first, false, 0};
    size_t stalls = 0;   /* since the best */
    size_t ordinary = 0; /* since the last hurried firing */
    for (size_t i = first + 1; history_continues(h, i); i++) {
        const double error = error_at_slot(w, i, (double)(i - first));
        if (error <= on_time) {
            const bool is_back = error >= fmin(0, w->error) - w->band;
            const bool by_rounding =
                w->habit.has_hitches &&
                first_error - error <= h->log->resolution_seconds + TIME_EPSILON;
            return is_back && !by_rounding ? (struct recovery){i, true, first_error - error} : best;
        }
        const double gap = history_gap(h, i);
        ordinary = gap < h->interval_seconds / 2 ? 0 : ordinary + gap_is_ordinary(w, i);
        if (gap > w->band) {
            if (w->habit.has_copies || ordinary > most_ordinary || ++stalls > MAX_FRUITLESS_STALLS)
                break;
        } else if (first_error - error > best.repaid + (stalls > 0 ? w->band : 0)) {
            best = (struct recovery){i, false, first_error - error};
            stalls = 0;
        }
    }
    return best.repaid > w->band ? best : (struct recovery){first, false, 0};
}

static int64_t firings_within(const struct history *h, double seconds)
{
    const double slack = fmin(h->gate_seconds, h->interval_seconds / 2);
    return (int64_t)floor(fmax(0, seconds + slack) / h->interval_seconds);
}

/* Returns the last firing that was dealt with. */
static size_t take_stall(struct walk *w, size_t first, double late)
{
    struct history *h = w->h;
    const struct recovery recovery = follow_recovery(w, first);
    report(w, (struct incident){.kind = INCIDENT_STALL,
                                .mark = first,
                                .seconds = late,
                                .caught_up = recovery.last > first});
    for (size_t i = first + 1; i < recovery.last; i++) {
        const double gap = history_gap(h, i);
        const double wait = fmin(gap, error_at_slot(w, i, (double)(i - first)));
        if (gap > w->band + (h->interval_seconds < w->band ? h->interval_seconds : 0))
            report(w, (struct incident){
                          .kind = INCIDENT_STALL, .mark = i, .seconds = wait, .caught_up = true});
    }
    mark_catch_up(w, first, recovery.last);
    if (recovery.complete) {
        take_slot(w, recovery.last, ROLE_REGULAR);
    } else {
        h->incidents.items[h->incidents.count - 1].missed =
            firings_within(h, late - recovery.repaid);
        resume(w, recovery.last);
    }
    return recovery.last;
}

static bool is_hitch(const struct walk *w, size_t index)
{
    return w->habit.has_hitches && error_at_slot(w, index, 0) > w->band && keeps_habit(w, index, 0);
}

static void take_hitch(struct walk *w, size_t index, double late)
{
    report(w, (struct incident){.kind = INCIDENT_STALL,
                                .mark = index,
                                .seconds = late,
                                .missed = firings_within(w->h, late)});
    resume(w, index);
}

/* Where the slots are close together, any time would fit one of them. */
static bool take_later_slot(struct walk *w, size_t index, double late)
{
    const double period = w->h->interval_seconds + w->habit.step;
    if (!w->habit.skips || period < 4 * w->band)
        return false;
    const double missed = rint(late / period);
    if (missed < 1 || !fits_slot(w, index, missed) || follow_recovery(w, index).last > index)
        return false;
    report(w, (struct incident){.kind = INCIDENT_STALL,
                                .mark = index,
                                .seconds = late,
                                .missed = (int64_t)missed,
                                .on_schedule = true});
    w->slot += missed;
    take_slot(w, index, ROLE_REGULAR);
    return true;
}

static void take_doubled(struct walk *w, size_t index)
{
    report(w, (struct incident){.kind = INCIDENT_DOUBLED, .mark = index});
    w->h->marks[index].role = ROLE_STRAY;
}

/* The first mark in the session of mark `index` that is not before that time, or else `index`. */
static size_t mark_from(const struct history *h, size_t index, double time)
{
    const uint32_t session = h->marks[index].session;
    size_t found = 0;
    BISECT(found, h->count, mark_order(&h->marks[found], session, time) < 0);
    return found < h->count && h->marks[found].session == session ? found : index;
}

/* Whether a later firing is the one that is due. */
static bool slot_is_filled_later(const struct walk *w, size_t index)
{
    const double ideal = w->base + w->slot * w->h->interval_seconds;
    const size_t by_ideal = mark_from(w->h, index, ideal - w->band);
    const size_t by_habit =
        mark_from(w->h, index, ideal + w->error + w->habit.step - w->habit.leeway);
    return (by_ideal > index && fits_slot(w, by_ideal, 0)) ||
           (by_habit > index && fits_slot(w, by_habit, 0));
}

/* Whether the firing an interval before this one was no part of the schedule either. */
static bool repeats_a_stray(const struct walk *w, size_t index)
{
    const struct history *h = w->h;
    const double time = h->marks[index].time - h->interval_seconds - w->habit.step;
    const size_t before = mark_from(h, index, time - w->band);
    return before < index && h->marks[before].time <= time + w->band &&
           h->marks[before].role == ROLE_STRAY;
}

static void take_early(struct walk *w, size_t index, double late)
{
    const bool next_is_on_time = history_continues(w->h, index + 1) && fits_slot(w, index + 1, 1);
    const bool on_its_heels = history_continues(w->h, index) && history_gap(w->h, index) <= w->band;
    const bool is_spare = slot_is_filled_later(w, index) || repeats_a_stray(w, index);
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

/* A firing that was only late or early was due at its old time. After missed firings, the timer
 * may as well have been stopped; and if a stretch's second firing is early, its first may as well
 * have been late. */
static void keep_old_deadlines(struct history *h)
{
    for (size_t i = 0; i < h->incidents.count; i++) {
        const struct incident *incident = &h->incidents.items[i];
        struct mark *mark = &h->marks[incident->mark];
        const bool is_second = incident->mark > 0 && mark[-1].role == ROLE_RESTART;
        if ((incident->kind == INCIDENT_EARLY && !is_second) ||
            (incident->kind == INCIDENT_STALL && incident->missed == 0))
            mark->due = (isnan(mark->due) ? mark->time : mark->due) - incident->seconds;
    }
}

void walk_marks(struct history *h, struct habit habit)
{
    struct walk w = {h, habit, h->band_seconds + TIME_EPSILON, h->log->origin, 1, 0, 0};
    h->incidents.count = 0;
    for (size_t i = 0; i < h->count; i++)
        h->marks[i].due = NAN;
    for (size_t i = 0; i < h->count; i++) {
        if (!history_continues(h, i) && (i > 0 || !history_has_origin(h))) {
            restart(&w, i, 0);
            continue;
        }
        const double late = error_at_slot(&w, i, 0) - w.error - habit.step;
        if (shares_a_pass(h, i) || next_fits_better(&w, i)) {
            take_doubled(&w, i);
        } else if (is_hitch(&w, i)) {
            take_hitch(&w, i, late);
        } else if (fits_slot(&w, i, 0)) {
            take_slot(&w, i, ROLE_REGULAR);
        } else if (take_later_slot(&w, i, late)) {
            continue;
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
    keep_old_deadlines(h);
}
