/* A result against its row of the leaderboard, whether it is fresh or was saved and read back. */
#ifndef TICKTRACE_VERIFY_CHECK_RECORD_H
#define TICKTRACE_VERIFY_CHECK_RECORD_H

#include "match/leaderboard.h"
#include "verify/findings.h"

struct board_run board_run_of(const struct result *result);
/* Whether the result has a record, and that is not known to be of another run. */
bool result_stands_for_record(const struct result *result);

struct record_query {
    const struct leaderboard *leaderboard;
    double claim_last_digit; /* as in a claim; NAN for a saved result, which does not keep it */
    int64_t made_at;         /* the run is no later than this Unix time; 0 if unknown */
    int64_t frame;           /* for the finding, or UNKNOWN */
    double checked_time;     /* of the record that a saved result was verified against, or NAN */
};

/* Sets the result's record, and reports how that disagrees with it. Returns the best verdict that
 * its findings allow. */
enum verdict check_record(const struct record_query *query, struct findings *out);

#endif
