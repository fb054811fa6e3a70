/* Leaderboards from verified runs and a server's records: where each player stood, and where the
 * rebuilt times put them. Times are seconds, rounded to the microsecond, and NAN if unknown. */
#ifndef TICKTRACE_RANK_RANKING_H
#define TICKTRACE_RANK_RANKING_H

#include "batch/filter.h"
#include "match/leaderboard.h"
#include "rank/measure.h"
#include "verify/result.h"

/* What a row's place rests on. Only the first three give one. */
enum basis {
    BASIS_RETIMED,
    BASIS_NO_REPLAY,   /* a record, which keeps its time */
    BASIS_NOT_RETIMED, /* a replay that could not be checked, which keeps its old time */
    BASIS_SLOWER,      /* the player has a better run */
    BASIS_LOST,        /* the new zones, or the common start rule, cannot time it */
    BASIS_REJECTED,    /* its frames are not trusted, or it has no usable time */
    BASIS_UNREADABLE,
};

/* A word list, indexed by basis. */
const char *const *basis_words(void);

/* One run, or one record that has no replay. */
struct standing {
    const char *file;            /* NULL for a record with no replay, which has no verdict either */
    const struct record *record; /* its row of the database, or NULL */
    const char *reason;          /* why it was not re-timed or has no place; otherwise NULL */
    struct player player;
    double time, uncertainty; /* what it is ranked by */
    /* The database's time, or else the claim. On the row that has the player's new place, it is the
     * time behind the player's old place, which may be of another run. */
    double old_time;
    double claimed_time, rebuilt_time; /* the second is official, under the old zones */
    double exact_time;                 /* with the ticks that the timer cut */
    uint32_t board;                    /* in the order in which the boards were met */
    int32_t run;                       /* within the file, or UNKNOWN */
    int32_t rank, old_rank;            /* from 1, or UNKNOWN */
    enum basis basis;
    enum verdict verdict;
    const struct timer_schema *timer; /* whose tables hold its record; NULL if that is not known */
    bool is_moved;                    /* the new zones change its time */
    bool has_lag;                     /* its replay holds frames that the timer did not count */
    bool is_shown;                    /* --where keeps it */
    bool held_place;                  /* it is the run behind the player's old place */
    bool is_tied;                     /* it shares its place */
    bool tie_broken;  /* it shared its old place with a run that sub-tick times now set apart */
    bool is_doubtful; /* another row's time is within the two uncertainties */
};

/* After a zone edit, a board on which some times have moved and others could not be timed again
 * compares runs of two different courses. All zero for any other board. */
struct mixture {
    size_t moved, kept; /* records of each kind */
    /* Copies of the rows between which the first place passes, if one is of each kind. */
    const struct standing *old_first, *new_first;
};

struct board {
    /* The map is NULL for the rows that name none, which have no places. The stage is UNKNOWN for a
     * whole track. */
    struct board_name name;
    const char *style_name;
    /* Set by ranking_finish: the rows that --where keeps, by place, and then those that
     * have none. */
    const struct standing *rows;
    size_t count;
    bool has_replay;
    struct mixture mixture; /* of the whole board, whatever --where keeps */
};

struct ranking {
    struct measure measure;
    const struct leaderboard *leaderboard; /* or NULL */
    LIST(struct board) boards;             /* after ranking_finish, in the order of their names */
    LIST(struct standing) rows;

    struct lookup board_keys;
    bool *record_has_run;
    struct arena arena;
};

void ranking_start(struct ranking *ranking, const struct measure *measure,
                   const struct leaderboard *leaderboard);
/* Copies what it needs from `result` and `measurement`. A run that is not shown still takes a
 * place. */
void ranking_add(struct ranking *ranking, const struct result *result,
                 const struct measurement *measurement, bool is_shown);
/* Adds the records that no run stands for, and gives out the places. */
void ranking_finish(struct ranking *ranking, const struct filter *where);
void ranking_free(struct ranking *ranking);

static inline bool has_place(const struct standing *row)
{
    return row->basis <= BASIS_NOT_RETIMED;
}

/* Whether a view lists the row. A player's slower run is listed only if it is a mismatch, held the
 * old place, or every run was asked for. */
static inline bool is_listed(const struct ranking *ranking, const struct standing *row)
{
    return row->basis != BASIS_SLOWER || row->verdict == VERDICT_MISMATCH || row->held_place ||
           ranking->measure.lists_every_run;
}

/* How far the database's value may be from the row's own old time, as that was stored. */
double stored_precision(const struct standing *row);
/* Whether the two times are further apart than storing and rebuilding one time can put them. */
bool differs_from_old(const struct standing *row);

/* Sets the places of one board's rows, and leaves them in that order. */
void give_places(struct standing *rows, size_t count);

#endif
