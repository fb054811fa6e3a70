/* Matching a capture when there are several sets of zones for its map.
 *
 * The server's own zones are simply used. Published ones may not be the server's, so each set is
 * tried, and a claim that none of them reproduces is matched as if there were no zones at all: it
 * then has no rebuilt time, unless its file holds zones, and all of the frames that it claims are
 * still checked. */
#ifndef TICKTRACE_MATCH_ZONE_SETS_H
#define TICKTRACE_MATCH_ZONE_SETS_H

#include "match/match.h"

/* What came of trying further sets for one claim. */
struct zone_trials {
    size_t count; /* of the sets that were tried, at least 1 */
    /* If no published set serves: the claim as matched under the set that comes nearest. */
    const struct matched_run *nearest;
    bool is_circular; /* that set does reproduce the claim, but was inferred from this very run */
    /* If the server's own zones do not reproduce the claim: a later set that would, or NULL. */
    const struct course *later_fit;
    const char *unread; /* the error of a file that may hold one more set, or NULL */
};

/* As match_runs. A match has `trials` if its claim was held against published zones, or differs
 * from the server's own. */
struct matched_runs match_zone_sets(const struct match_request *request);

#endif
