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

/* The claim's time against `seconds`, which is known to within `uncertainty`. The interval is what
 * one frame adds to the clock. */
struct time_comparison compare_time(const struct claim *claim, double seconds, double uncertainty,
                                    double interval_seconds);

/* The same against the timer's own count under a rule set. MATCH_NONE if it stored none. */
enum time_match compare_count(const struct claim *claim, const struct recording *rec,
                              const struct rule_set *rules);
/* What the timer's stored frames and fractions come to under a rule set; NAN if it stored none. */
double counted_seconds(const struct claim *claim, const struct recording *rec,
                       const struct rule_set *rules);

/* The rule set that the file's timer counted by: its usual one, unless only its other one gives the
 * claim. */
const struct rule_set *counting_rules(const struct claim *claim, const struct recording *rec);

/* How a stored start or finish compares with the rebuilt one, from the worst to the best evidence
 * that the zone and the settings are the server's. */
enum end_match {
    END_DIFFERS,
    END_UNTESTED, /* the timer stored nothing that could differ */
    /* The frame is the same, but the stored fraction is exactly 0. bhoptimer traces to the first
     * trigger that the engine lists, so it gets 0 for a player who is inside one of the map's. */
    END_FRACTION_LOST,
    END_SAME_FRAME,
    END_SAME_INSTANT, /* and the same traced fraction, which is hardly ever chance */
};

static inline bool end_agrees(enum end_match match)
{
    return match != END_DIFFERS && match != END_FRACTION_LOST;
}

struct agreement {
    enum end_match start, end;
    /* The timer counts whole ticks, and noticed a teleport into the end zone one tick later. */
    bool is_noticed_late;
    bool skipped_start_fraction; /* as the style does for a player who is rising or falling */
    /* What the timer should then have shown: the run's time, with that tick, and without lost
     * fractions and uncounted frames. */
    double seconds;
    struct time_comparison time; /* of the claim with that */
};

/* `uncounted_seconds` is what lag is known to have kept off the clock. */
struct agreement agreement_of(const struct track_zones *zones, const struct run *run,
                              const struct claim *claim, double uncounted_seconds);

#endif
