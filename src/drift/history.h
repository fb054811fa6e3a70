/* One timer's firings, set against its ideal schedule. A stall, an early firing or a new session
 * may restart that schedule, which cuts the firings into stretches; drift is what accumulates
 * within a stretch. */
#ifndef TICKTRACE_DRIFT_HISTORY_H
#define TICKTRACE_DRIFT_HISTORY_H

#include "model/events.h"

#include <math.h>

/* Times that are written with six decimals are still equal. */
#define TIME_EPSILON 2e-6

enum firing_role {
    ROLE_REGULAR,
    ROLE_RESTART, /* regular, and the first of a stretch */
    ROLE_CATCH_UP,
    ROLE_STRAY, /* doubled or early, and no part of the schedule */
};

struct mark {
    double time;
    double error; /* against the stretch's schedule; only for the first two roles */
    double slot;  /* its number in that schedule */
    double due;   /* its ideal time, or NAN if it has none that is certain */
    uint32_t session;
    enum firing_role role;
};

enum incident_kind { INCIDENT_STALL, INCIDENT_DOUBLED, INCIDENT_EARLY, INCIDENT_CLOCK_CHANGE };

struct incident {
    enum incident_kind kind;
    size_t mark;
    double seconds; /* how late the firing was; negative if early */
    int64_t missed;
    bool caught_up;   /* later firings made up for some or all of a stall */
    bool on_schedule; /* the firing is on time for a later slot, of a timer that often skips */
};

struct history {
    /* Given, with the marks in order of session and time. */
    struct mark *marks;
    size_t count;
    const struct event_log *log;
    double gate_seconds; /* the longest wait for a pass: the gate and a tick */
    double band_seconds; /* that and the input's resolution */
    double interval_seconds;

    /* Found by history_study. Free the incidents' items. */
    LIST(struct incident) incidents;
    bool accumulates;
    double reach;          /* the most that one stretch accumulates, either way */
    bool has_hitches;      /* a stretch ends past the band by a few steps, with no slope */
    double slope;          /* seconds per firing, or NAN */
    int64_t longest_steps; /* intervals in the longest stretch */
    double total_steps;    /* in all of them */
};

void history_study(struct history *h);
/* The interval that the timer was most likely created with, or NAN if the firings show none. */
double history_infer_interval(const struct history *h);

/* -1, 0 or 1, as the mark is before, at or after that moment. */
static inline int mark_order(const struct mark *mark, uint32_t session, double time)
{
    return mark->session != session ? COMPARE(mark->session, session) : COMPARE(mark->time, time);
}

static inline bool mark_is_scheduled(const struct mark *mark)
{
    return mark->role == ROLE_REGULAR || mark->role == ROLE_RESTART;
}

/* Whether mark `index` exists and continues the session of the one before it. */
static inline bool history_continues(const struct history *h, size_t index)
{
    return index > 0 && index < h->count && h->marks[index].session == h->marks[index - 1].session;
}

static inline double history_gap(const struct history *h, size_t index)
{
    return h->marks[index].time - h->marks[index - 1].time;
}

static inline bool history_has_origin(const struct history *h)
{
    return !isnan(h->log->origin) && h->count > 0 && h->marks[0].session == 0;
}

#endif
