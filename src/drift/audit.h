/* What an audit found out about one timer or one clock.
 *
 * This folder holds two audits that share nothing but this result. The timer_* files audit plugins'
 * repeating timers, against the models in scheduler.h. The clock_* files audit the clock that timed
 * a run. file.c gives each input to the one that it is for, and tally.c sums up a batch. */
#ifndef TICKTRACE_DRIFT_AUDIT_H
#define TICKTRACE_DRIFT_AUDIT_H

#include "base/error.h"
#include "base/memory.h"
#include "model/player.h"

#include <stdint.h>

enum drift_verdict { DRIFT_STEADY, DRIFT_DRIFTING, DRIFT_UNDETERMINED, DRIFT_UNREADABLE };
/* Their names, in that order and ended by NULL. */
extern const char *const drift_verdict_names[];

enum audit_subject {
    AUDIT_FILE, /* nothing in the file could be audited: see `error` */
    AUDIT_TIMER,
    AUDIT_RUN_CLOCK,
    AUDIT_PLAYER_CLOCK,
};

struct audit_finding {
    const char *code;
    double time; /* on the input's own clock, or NAN */
    const char *message;
};

struct error_point {
    double time, error; /* seconds */
};

/* One of the timer's own events, against the crossing rebuilt from the frames. */
struct event_offset {
    const char *name;
    double time;   /* of the crossing, since the run's start */
    double offset; /* by how much the timer's event is later */
};

enum { AUDIT_MAX_POINTS = 240 };

/* Unknown counts are UNKNOWN, other unknown numbers NAN, and absent strings NULL. Errors are
 * positive for a timer that fires late, and for a clock that shows too much. */
struct audit {
    enum audit_subject subject;
    const char *file, *timer;
    enum drift_verdict verdict;
    const char *explanation, *remedy;
    const char *model;
    LIST(const char *) models; /* all that fit, `model` first */

    double interval_seconds, tick_seconds;
    bool interval_inferred;
    int64_t firings; /* for a clock, the ticks */
    /* These three leave stalls aside. */
    double drift, drift_per_firing, max_error;
    double band_seconds; /* an error of up to this much, either way, is no drift */
    int64_t missed, doubled, early, stalls, sessions;
    int64_t firings_needed; /* how many more would settle an undetermined verdict */

    /* For the clocks of a run. */
    int64_t run;
    const char *map;
    int32_t track, stage, style;
    struct player player;
    double claimed_time, true_time;
    double claim_last_digit; /* 0 for a float */
    LIST(struct event_offset) events;

    LIST(struct audit_finding) findings;
    /* The error, in order of time, thinned to at most AUDIT_MAX_POINTS that keep its peaks. */
    LIST(struct error_point) series;

    enum error_code error;
    const char *error_message;
};

/* The audits of one file. */
struct audits {
    LIST(struct audit) all;
    const char *file;
    bool was_found;             /* in a folder or an archive, rather than named */
    bool is_log_without_timers; /* one that was found, and so counts as skipped: `all` is empty */
    struct arena *arena;        /* holds everything above */
};

/* An undetermined audit in which nothing is known yet. Its address holds until the next
 * is added. */
struct audit *audits_add(struct audits *audits, enum audit_subject subject, const char *timer);
/* The result for a file that cannot be read, or holds nothing to audit. */
void audits_add_failure(struct audits *audits, const struct error *err);

void audit_add_finding(struct audit *audit, struct arena *arena, const char *code, double time,
                       const char *format, ...) PRINTF_LIKE(5, 6);
void audit_add_model(struct audit *audit, struct arena *arena, const char *name);
/* Sets `series` and `max_error` from every point, given in order. */
void audit_set_series(struct audit *audit, struct arena *arena, const struct error_point *points,
                      size_t count);

#endif
