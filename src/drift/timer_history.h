/* The audit of one repeating timer, step by step. Only the timer_*.c files include this.
 *
 * A firing's *error* is its time less its ideal time. A sound scheduler can be late by one wait for
 * a pass (see scheduler.h), and the input may have rounded the time; the two add up to the *band*.
 * A *step* is the change in the error from one firing to the next. A timer drifts when its steps
 * add up past the band. One large step is no drift, but an *incident*: a stall, or an early or a
 * doubled firing.
 *
 *  1. timer_interval.c   If the timer's interval was not given, infer it from the gaps.
 *  2. timer_roles.c      Go through the firings, and give each a slot in the ideal schedule or an
 *                        incident. An incident or a new session may restart the schedule, which
 *                        cuts the firings into *stretches*.
 *  3. timer_stretches.c  Measure how far the error accumulates within a stretch, and its slope.
 *  4. timer_history.c    Steps 2 and 3 first expect a sound timer, to which a badly drifting one
 *                        looks like a stall on every firing. So learn which steps are usual for
 *                        this timer, and repeat them with that expectation.
 *  5. timer_fit.c        Run each scheduler model, to see which reproduce the firings.
 *  6. timer_audit.c      Give the verdict. This file also drives the other steps.
 *  7. timer_order.c      With all of a file's timers studied, find those that fired out of turn.
 *  8. timer_report.c     Put it into words. */
#ifndef TICKTRACE_DRIFT_TIMER_HISTORY_H
#define TICKTRACE_DRIFT_TIMER_HISTORY_H

#include "drift/audit.h"
#include "drift/scheduler.h"
#include "model/events.h"

#include <math.h>

/* Times that differ by no more than this are equal: they may have been written with six
 * decimals. */
#define TIME_EPSILON 2e-6

/* The share by which an ordinary server's game time may fall behind the time of day. */
#define MAX_LAG_SHARE 0.005

enum firing_role {
    ROLE_REGULAR,      /* fills the next slot of the schedule */
    ROLE_RESTART,      /* regular, and the first of a stretch */
    ROLE_CATCH_UP,     /* one of the burst that makes up for a stall */
    ROLE_OFF_SCHEDULE, /* doubled or early */
};

struct timer_firing {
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
    size_t firing;    /* an index into the history's firings */
    double seconds;   /* how late the firing was; negative if early */
    int64_t missed;   /* firings that never came */
    bool caught_up;   /* later firings made up for some or all of a stall */
    bool on_schedule; /* the firing is on time for a later slot, of a timer that often skips */
};

struct timer_history {
    /* Given, with the firings in order of session and time. */
    struct timer_firing *firings;
    size_t count;
    const struct event_log *log;
    double wait_seconds; /* the longest wait for a pass: the gate and a tick */
    double band_seconds; /* that and the input's resolution */
    double interval_seconds;

    /* Found by history_study. Free the incidents' items. */
    LIST(struct incident) incidents;
    double accumulated;    /* the most that one stretch drifts past the band, either way; or 0 */
    bool has_brief_stalls; /* a stretch ends past the band by a few steps, with no slope */
    double slope;          /* seconds per firing, or NAN */
    int64_t longest_steps; /* intervals in the longest stretch */
    double total_steps;    /* in all of them */
};

/* The steps that are ordinary for a timer, and so no incident. */
struct step_model {
    double step, leeway; /* seconds: the usual step, and by how much one may differ from it */
    bool keeps_error;    /* carry the error across a stall, so that a drifting total is not lost */
    bool has_copies;     /* several copies run, whose bursts must not pass for catching up */
    bool skips;          /* many firings print nothing, but the rest keep their schedule */
    bool has_brief_stalls; /* a step that takes the error past the band is a stall, however small */
};

struct model_fit {
    bool reproduces;
    bool float32;        /* only in the engine's floats */
    bool lagged;         /* only with stalls that are too brief to be reported */
    double tick_seconds; /* the input's, or else the first usual one that fits */
};

/* How a timer's firings came before firings of other timers that were due first. */
struct overtaking {
    size_t count;
    /* The first time: this timer's firing and the other timer, as indices; and how many of the
     * other's firings in that session had come, and were due, by then. */
    size_t firing, other;
    size_t other_fired, other_due;
};

/* The interval that the timer was most likely created with, or NAN if the firings show none. */
double history_infer_interval(const struct timer_history *h);
/* Steps 2 to 4, for a history that has its interval. */
void history_study(struct timer_history *h);
/* Gives each firing its role, error, slot and due time, and lists the incidents afresh. */
void assign_roles(struct timer_history *h, struct step_model model);
/* Sets the figures of a history whose firings have their roles. */
void measure_stretches(struct timer_history *h);

/* Runs each model from every phase of gate and deadline that the studied history leaves open.
 * `budget` counts the passes that may still be made; without any, nothing is reproduced. Returns
 * whether any model fits. */
bool fit_models(const struct timer_history *h, int64_t *budget, struct model_fit fits[MODEL_COUNT]);

/* Fills one zeroed `out` for each studied history. Deadlines within the band of each other have
 * no order. */
void find_overtaking(const struct timer_history *histories, size_t count, struct overtaking *out);

/* Counts the incidents, and gives findings for the first few of each kind. */
void report_incidents(const struct timer_history *h, struct audit *audit, struct arena *arena);
void report_overtaking(const struct timer_history *h, const struct overtaking *overtaking,
                       struct audit *audit, struct arena *arena);
/* Gives the models, the explanation and the remedy of an audit that has its verdict and figures. */
void report_cause(const struct timer_history *h, const struct model_fit fits[MODEL_COUNT],
                  struct audit *audit, struct arena *arena);

/* -1, 0 or 1, as the firing is before, at or after that moment. */
static inline int firing_order(const struct timer_firing *f, uint32_t session, double time)
{
    return f->session != session ? COMPARE(f->session, session) : COMPARE(f->time, time);
}

static inline bool firing_is_scheduled(const struct timer_firing *f)
{
    return f->role == ROLE_REGULAR || f->role == ROLE_RESTART;
}

/* Whether firing `i` exists and continues the session of the one before it. */
static inline bool history_continues(const struct timer_history *h, size_t i)
{
    return i > 0 && i < h->count && h->firings[i].session == h->firings[i - 1].session;
}

/* Seconds from the firing before. */
static inline double history_gap(const struct timer_history *h, size_t i)
{
    return h->firings[i].time - h->firings[i - 1].time;
}

/* Whether it is known when the timer was created, so that its first firing has an ideal time. */
static inline bool history_has_origin(const struct timer_history *h)
{
    return !isnan(h->log->origin) && h->count > 0 && h->firings[0].session == 0;
}

/* Whether firing `i` came in the same pass as the one before it, which takes game times as fine as
 * a millisecond to see. No scheduler fires a timer twice in a pass, so it is a second copy's. */
static inline bool shares_a_pass(const struct timer_history *h, size_t i)
{
    return history_continues(h, i) && history_gap(h, i) < TIME_EPSILON &&
           h->log->resolution_seconds < 1e-3 + TIME_EPSILON && !h->log->wall_clock;
}

#endif
