/* Finding the settings that a replay does not store, from the claim that they must reproduce. */
#ifndef TICKTRACE_MATCH_FIT_H
#define TICKTRACE_MATCH_FIT_H

#include "match/timing_cache.h"

struct fit_request {
    struct timing_cache *timings; /* with a chosen timing */
    const struct claim *claim;    /* with a time */
    const struct run *run;        /* the claim's run under the chosen settings, or NULL */
    bool rules_are_given;         /* by an option, which fixes them */
    double uncounted_seconds;     /* that lag kept off the clock */
};

struct settings_fit {
    /* The nearest to the chosen settings that reproduces the claim; or else the one that
     * reproduces most of it, which `is_partial` unless it is the chosen one. */
    const struct timing *timing;
    bool is_partial;
    /* The claim's run in it. NULL also if the recording stops too soon to tell. */
    const struct run *run;
    /* One that would reproduce the claim, but only by changing a fixed setting; or NULL. */
    const struct timing *forbidden;
};

struct settings_fit fit_settings(const struct fit_request *request);

/* The settings, from the one that servers change most often. */
extern const enum setting likeliest_first[SETTING_COUNT];

#endif
