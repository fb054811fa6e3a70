/* A server's records, indexed for joining with results. */
#ifndef TICKTRACE_VERIFY_LEADERBOARD_H
#define TICKTRACE_VERIFY_LEADERBOARD_H

#include "base/buffer.h"
#include "base/lookup.h"
#include "verify/result.h"

/* All zero is empty. Once indexed it is read-only, and any thread may use it. */
struct leaderboard {
    struct records records;
    struct lookup keys;
    LIST(size_t) first_rows; /* for each key */
    size_t *next_rows;       /* for each row, the next with its key; SIZE_MAX after the last */
};

void leaderboard_index(struct leaderboard *board);
void leaderboard_free(struct leaderboard *board);

/* The row that names the result's file, or else has its map, track, style and player. Of several,
 * the nearest to `time`. NULL if there is none. */
const struct record *leaderboard_find(const struct leaderboard *board, const struct result *result,
                                      double time);

/* Appends what identifies one ranking, for a lookup that ignores letter case. */
void add_board_key(struct buffer *key, const char *map, int32_t track, int32_t style);

#endif
