/* How a rule set turns two crossings into an official time. */
#ifndef TICKTRACE_TIMING_RULES_H
#define TICKTRACE_TIMING_RULES_H

#include "model/recording.h"
#include "model/rule_set.h"

/* What a timer counts of one run. Frames are on the player's clock. */
struct tally {
    int64_t start_tick, end_tick;
    double start_fraction, end_fraction;
    bool by_jump;
};

/* The seconds that one frame adds to the timer's clock. */
double clock_interval(const struct rule_set *rules, const struct recording *rec);

/* `rec` supplies the facts about the timer's build, and the scale of its style's clock. */
double rule_set_ticks(const struct rule_set *rules, const struct recording *rec,
                      struct tally tally);

#endif
