/* How each timer turns two crossings into an official time. */
#ifndef TICKTRACE_TIMING_RULES_H
#define TICKTRACE_TIMING_RULES_H

#include "model/recording.h"

enum trace_method { TRACE_CORNERS, TRACE_HULL };

/* The time, in ticks, is E - S + `extra_ticks`, plus whatever else is switched on. */
struct rule_set {
    const char *name;
    enum start_rule start;
    enum trace_method trace;
    double margin; /* units by which zones grow for the trace, though not for touching */
    int32_t extra_ticks;
    bool adds_start_fraction, adds_end_fraction;
    bool adds_jump_tick; /* a start by a jump counts from S itself */
    bool adds_cut_ticks;
};

/* In any letter case; NULL if there is none. A NULL name gives the default, `corners`. */
const struct rule_set *rule_set_named(const char *name);
/* The rule sets in turn, and then NULL. */
const struct rule_set *rule_set_at(size_t index);

/* Their names, as a word list. */
const char *const *rule_set_names(struct arena *arena);

/* What a timer counts of one run. Frames are on the player's clock. */
struct tally {
    int64_t start_tick, end_tick;
    double start_fraction, end_fraction;
    bool by_jump;
};

/* `rec` supplies the facts about the timer's build. */
double rule_set_ticks(const struct rule_set *rules, const struct recording *rec,
                      struct tally tally);

#endif
