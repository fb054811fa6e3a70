/* From a capture to its runs: each paired with its claim, under the settings that fit. */
#ifndef TICKTRACE_MATCH_MATCH_H
#define TICKTRACE_MATCH_MATCH_H

#include "match/lag.h"
#include "match/timing_cache.h"
#include "model/capture.h"

/* A run, a claim that has no run, or a recording that has neither. */
struct matched_run {
    const struct recording *rec; /* completed by the options */
    const char *rate_assumption; /* how its tick rate was found, if nothing states it; or NULL */
    const struct error *error;   /* why its runs could not be sought, or NULL */

    /* Both NULL if there are no frames or no tick interval. */
    const struct frame_index *frames;
    struct timing_cache *timings;

    const struct track_zones *zones; /* NULL without usable zones; under the fitted settings */
    struct variant fitted;           /* how those differ from the chosen ones */
    const struct timing *forbidden;  /* as in struct settings_fit */
    bool fit_is_partial;             /* likewise */

    const struct run *run;     /* NULL if none was found; it may be a cancelled one */
    const struct claim *claim; /* NULL if there is none */
    /* What the recording itself announced, if --claim says otherwise; else NULL. */
    const struct claim *announced;
    struct lag lag;       /* by which the claim is short of the timer's own count of frames */
    struct splits splits; /* of a run that was not cancelled */
    /* The frames from S + 1 to E: the run's, or else as claimed. Empty if there is nothing to go
     * by. */
    struct span span;
    const struct zone_trials *trials; /* see match/zone_sets.h; usually NULL */
};

struct matched_runs {
    struct matched_run *items;
    size_t count, capacity;
};

struct match_request {
    const struct capture *capture;
    const struct verify_options *options;
    bool fits_claims;        /* fit the settings to each claim, and keep a claim that has no run */
    bool keeps_every_player; /* keep a recording that has no run, with all of its frames */
    struct arena *arena;     /* for all that is made */
};

/* Under the first set of zones that the options have for each map. At least one, by player and then
 * by time. The options' player, if any, must be in the capture. */
struct matched_runs match_runs(const struct match_request *request);

/* The span, which must not be empty, divided at the run's splits, or without a run at the claim's.
 */
struct run_sections sections_of(const struct matched_run *match, struct arena *arena);

/* The zones under which the match was made, or NULL. */
static inline const struct course *matched_course(const struct matched_run *match)
{
    return match->timings ? match->timings->request.course : NULL;
}

static inline bool has_span(const struct matched_run *match)
{
    return match->span.first < match->span.end;
}

static inline bool is_timed(const struct matched_run *match)
{
    return match->run && match->run->stop_frame == 0;
}

static inline bool has_claimed_time(const struct matched_run *match)
{
    return match->claim && !isnan(match->claim->time);
}

#endif
