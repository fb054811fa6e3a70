/* What only a whole batch can show: counts, shared causes, duplicates, unusual strafe timing and
 * gaps in the leaderboard. */
#ifndef TICKTRACE_BATCH_SUMMARY_H
#define TICKTRACE_BATCH_SUMMARY_H

#include "batch/filter.h"
#include "match/leaderboard.h"
#include "verify/result.h"

/* Runs that have something in common. */
struct cause {
    const char *code;    /* a finding's or an error's, or a setting's name */
    const char *message; /* of a shared cause; otherwise NULL */
    size_t runs;
    const char *example; /* the first one's file */
};

struct causes {
    struct cause *items;
    size_t count, capacity;
    struct lookup keys;
};

/* A run's start offsets. The mean and the deviation are in frames. */
struct run_timing {
    int64_t count;
    double mean, deviation, interval_seconds;
};

/* What is kept of each run until the end. */
struct summary_run {
    const char *file;
    size_t order;
    struct player player;
    int32_t number; /* within the file, or UNKNOWN */
    uint64_t route_hash;
    const struct route_shape *shape; /* NULL if it has none to be known by */
    size_t group;                    /* after summary_finish, equal for the copies of one run */
    struct run_timing timing;
    struct choice settings[SETTING_COUNT]; /* unset unless they reproduce a claim */
};

struct minority {
    const char *file;
    enum setting setting;
    uint8_t value, usual_value;
    size_t usual_runs;
};

/* Copies of one run. */
struct duplicate {
    const struct summary_run *runs;
    size_t count;
    bool has_several_players;
    bool is_exact; /* every position is equal, and none was nudged */
};

/* A run whose start offsets stand far apart from those of the player's other runs. */
struct unusual_timing {
    const struct summary_run *run;
    bool is_mean;              /* the figure that stands apart; otherwise it is the deviation */
    double value, usual_value; /* in this run's frames; the second is the median of the others */
    size_t other_runs;
};

/* One kind of check, and the consistent runs that did not get it. */
struct unmade_check {
    size_t runs;
    const char *reason; /* of the first */
    bool has_other_reasons;
};

/* All zero is an empty summary. */
struct summary {
    struct stages stages;
    size_t files, skipped; /* for the caller to fill */
    size_t results, timed;
    size_t verdicts[VERDICT_COUNT];
    struct causes causes;
    bool needs_zones_advice; /* some run's error ends in no_zones_advice */
    struct unmade_check unmade_checks[CHECK_KIND_COUNT];

    /* Filled by summary_finish, which also sorts the causes, the commonest first. */
    struct causes shared;
    LIST(struct minority) minorities;
    LIST(struct duplicate) duplicates; /* those under several players first */
    LIST(struct unusual_timing) unusual_timings;
    const struct leaderboard *leaderboard; /* or NULL */
    size_t records_matched;
    LIST(const struct record *) unreplayed_firsts;
    LIST(const char *) unrecorded_files;

    LIST(struct summary_run) runs;
    bool *record_is_matched;
    struct arena arena;
};

void summary_start(struct summary *summary, struct stages stages,
                   const struct leaderboard *leaderboard);
bool is_wanted(const struct result *result, const struct filter *where);
/* Counts the result, unless `where` leaves it out. Returns whether it was counted. */
bool summary_add(struct summary *summary, const struct result *result, const struct filter *where);
/* For a result that was counted, where the consistent runs are not shown one by one. */
void summary_count_unmade_checks(struct summary *summary, const struct result *result);
void summary_finish(struct summary *summary, const struct filter *where);
void summary_free(struct summary *summary);

#endif
