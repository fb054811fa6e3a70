/* A server's records, indexed for pairing with runs. */
#ifndef TICKTRACE_MATCH_LEADERBOARD_H
#define TICKTRACE_MATCH_LEADERBOARD_H

#include "base/buffer.h"
#include "base/lookup.h"
#include "model/record.h"

struct record_link {
    const struct record *row;
    size_t key; /* its number in `keys` */
};

/* All zero is empty. Once indexed it is read-only, and any thread may use it. */
struct leaderboard {
    struct records records;
    struct lookup keys;
    LIST(struct record_link) links;    /* in order of key, time and row */
    LIST(const struct record *) bests; /* by key: for a player's, the fastest row; else NULL */
    LIST(struct category) categories;  /* that its rows have */
};

/* What identifies one ranking. A track, stage or style that is UNKNOWN counts as 0. */
struct board_name {
    const char *map;
    int32_t track, stage, style;
    struct category category;
};

/* A row that names only a file has that for its map. */
struct board_name board_of_record(const struct record *record);

/* What a leaderboard needs to know of a run. */
struct board_run {
    struct board_name name; /* its map may be NULL */
    const char *file;
    struct player player;
    const struct record *record; /* its row, once that is found */
    double claimed_time;         /* or NAN */
    double uncertainty;          /* of its rebuilt time, in seconds; 0 if it has none */
};

void leaderboard_index(struct leaderboard *board);
void leaderboard_free(struct leaderboard *board);

/* The row that names the run's file, or else has its board and player. Of several,
 * the nearest to `time`. NULL if there is none. */
const struct record *leaderboard_find(const struct leaderboard *board, const struct board_run *run,
                                      double time);

/* Where `time` would place the run, whose `record` is set. Each other player counts once, by
 * their best row, and the rows of the run's own player do not count against it. */
struct placing leaderboard_placing(const struct leaderboard *board, const struct board_run *run,
                                   double time);

/* The ID in the table that is probably this one as a spreadsheet rounded it, or 0. */
uint64_t leaderboard_rounded_id(const struct leaderboard *board, uint64_t steam_id);

/* Whether the record is of `time`, to the precision of each and `allowed` seconds more. */
bool record_agrees(const struct record *record, double time, double allowed);

/* Appends the name, whose map is not NULL, for a lookup that ignores letter case. */
void add_board_key(struct buffer *key, struct board_name name);

#endif
