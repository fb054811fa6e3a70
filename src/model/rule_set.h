/* What each timer counts towards an official time. */
#ifndef TICKTRACE_MODEL_RULE_SET_H
#define TICKTRACE_MODEL_RULE_SET_H

#include "base/memory.h"
#include "model/settings.h"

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

#endif
