/* What each timer counts towards an official time. */
#ifndef TICKTRACE_MODEL_RULE_SET_H
#define TICKTRACE_MODEL_RULE_SET_H

#include "geometry/volume.h"
#include "model/settings.h"

/* How the fraction of a tick at a zone's face is found. */
enum trace_method {
    TRACE_HULL,    /* by sweeping the whole hull */
    TRACE_CORNERS, /* by the shortest ray from the hull's eight corners */
    TRACE_ENGINE,  /* by the engine's own sweep, which gives the fractions that timers store */
};

/* How a timer's clock follows a style that slows or hastens it. */
enum clock_scaling {
    SCALING_NONE,
    SCALING_SMOOTH,      /* each tick adds its share of the interval */
    SCALING_WHOLE_TICKS, /* the shares are added up, and at the finish rounded up to a tick */
};

/* Whether lag makes the timer store frames that it does not count. */
enum uncounted_frames {
    UNCOUNTED_UNDER_LAG,
    UNCOUNTED_NOT_KNOWN, /* it has a server, but no real replay of its own has shown that */
    UNCOUNTED_NEVER,     /* the game runs on the player's own machine */
};

/* The time, in ticks, is E - S + `extra_ticks`, plus whatever else is switched on. */
struct rule_set {
    const char *name;
    enum start_rule start;
    enum trigger trigger; /* what the timer builds by default, or SETTING_UNSET */
    enum trace_method trace;
    enum clock_scaling scaling;

    double extra_ticks;
    bool adds_start_fraction, adds_end_fraction;
    bool adds_jump_tick; /* a start by a jump counts from S itself */
    bool adds_cut_ticks;
    bool has_float_interval;      /* the ticks are multiplied by the interval as a 32-bit float */
    bool may_lose_start_fraction; /* in a recording whose timer had that fault */

    /* The timer's plugins set the player's velocity themselves, as GOKZ's modes do. */
    bool alters_movement;
    enum uncounted_frames uncounted;

    /* The name of the same timer's rule set on a server that has its fractions turned off, or NULL;
     * and whether this is such a one. */
    const char *without_offsets;
    bool has_offsets_off;
};

/* For the engine's trace, though not for touching, it is as if the zone were this much larger. */
static inline double trace_margin(const struct rule_set *rules)
{
    return rules->trace == TRACE_ENGINE ? TRACE_MARGIN : 0;
}

/* NULL if there is none. A NULL name gives the default, `corners`. */
const struct rule_set *rule_set_named(const char *name);
/* The rule sets in turn, and then NULL. */
const struct rule_set *rule_set_at(size_t index);

/* Their names, as a word list. */
const char *const *rule_set_names(struct arena *arena);

#endif
