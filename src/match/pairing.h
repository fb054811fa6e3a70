/* The first half of matching: finding each player's runs, and giving each claim to its run. */
#ifndef TICKTRACE_MATCH_PAIRING_H
#define TICKTRACE_MATCH_PAIRING_H

#include "match/match.h"

/* As match_runs, but under the chosen settings, and with no zones, splits or span filled in. */
struct matched_runs pair_runs(const struct match_request *request);

#endif
