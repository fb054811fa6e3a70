/* What only a whole batch can show: counts, shared causes, duplicates and gaps in
 * the leaderboard. */
#ifndef TICKTRACE_BATCH_SUMMARY_H
#define TICKTRACE_BATCH_SUMMARY_H

#include "batch/filter.h"
#include "verify/leaderboard.h"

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

/* What is kept of each run until the end. */
struct summary_run {
    const char *file;
    size_t order;
    struct player player;
    uint64_t route_hash;
    struct choice settings[SETTING_COUNT]; /* unset unless they reproduce a claim */
};

struct minority {
    const char *file;
    enum setting setting;
    uint8_t value, usual_value;
    size_t usual_runs;
};

/* Runs with the same positions. */
struct duplicate {
    const struct summary_run *runs;
    size_t count;
    bool has_several_players;
};

/* All zero is an empty summary. */
struct summary {
    struct stages stages;
    size_t files, skipped; /* for the caller to fill */
    size_t results, timed;
    size_t verdicts[VERDICT_COUNT];
    struct causes causes;

    /* Filled by summary_finish, which also sorts the causes, the commonest first. */
    struct causes shared;
    LIST(struct minority) minorities;
    LIST(struct duplicate) duplicates;     /* those under several players first */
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
void summary_finish(struct summary *summary, const struct filter *where);
void summary_free(struct summary *summary);

#endif
