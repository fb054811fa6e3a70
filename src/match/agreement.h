/* Whether a claim equals what was rebuilt, within what each side can know. */
#ifndef TICKTRACE_MATCH_AGREEMENT_H
#define TICKTRACE_MATCH_AGREEMENT_H

#include "timing/runs.h"

/* For a time stored as a 32-bit float (`last_digit` 0) or as text. */
double time_precision(double seconds, double last_digit);

enum time_match {
    MATCH_NONE,
    MATCH_EQUAL,
    MATCH_WITHIN_SLACK, /* off by no more than the ticks that the timer is loose by */
    MATCH_FLOAT_SUM,    /* the claim is what adding up that many ticks in a float gives */
};

struct time_comparison {
    enum time_match match;
    int64_t ticks; /* that were summed, for MATCH_FLOAT_SUM */
};

/* The claim's time against `seconds`, which is known to within `uncertainty`. */
struct time_comparison compare_time(const struct claim *claim, double seconds, double uncertainty,
                                    double interval_seconds);

/* What the timer's stored frames and fractions come to under a rule set; NAN if it stored none. */
double counted_seconds(const struct claim *claim, const struct recording *rec,
                       const struct rule_set *rules);

/* Whether the run ends by a teleport that the timer, which counts whole ticks, noticed one tick
 * later, as the engine's triggers do. That tick is then allowed for. */
bool is_noticed_late(const struct track_zones *zones, const struct run *run,
                     const struct claim *claim);

struct agreement {
    struct time_comparison time;
    bool start, end; /* true also where the timer stored nothing to compare with */
};

struct agreement agreement_of(const struct track_zones *zones, const struct run *run,
                              const struct claim *claim);

#endif
