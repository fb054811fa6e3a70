/* Results that `verify` wrote as JSON or JSON Lines, read back as far as a ranking and a summary
 * need them. */
#ifndef TICKTRACE_RANK_SAVED_RESULTS_H
#define TICKTRACE_RANK_SAVED_RESULTS_H

#include "io/stream.h"
#include "match/leaderboard.h"
#include "verify/result.h"

/* Whether a file's first bytes are those of saved results. */
bool saved_results_detect(const struct input *head);

struct saved_reader {
    const struct leaderboard *leaderboard; /* to join the results with, or NULL */
    /* The result is gone afterwards. False stops the reading. */
    bool (*take)(void *context, const struct result *result);
    void *context;
};

/* Calls `take` for each run, and for each damaged place with an unreadable result whose error reads
 * NAME:LINE:COLUMN. Objects of other kinds are passed over. Returns the number of calls. The stream
 * was peeked at; for bytes in memory, use stream_over. */
size_t saved_results_read(const struct saved_reader *reader, const char *name,
                          struct stream *stream);

#endif
