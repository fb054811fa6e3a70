/* One recording on one track, timed under the settings that were chosen and, on demand, others.
 * Asking for a timing fills the cache, and changes nothing that was given out before. */
#ifndef TICKTRACE_MATCH_TIMING_CACHE_H
#define TICKTRACE_MATCH_TIMING_CACHE_H

#include "match/choice.h"

/* A departure from the chosen settings. All zero is none. */
struct variant {
    struct settings changed;
    const struct rule_set *rules;
};

/* The runs that the recording holds under one variant. */
struct timing {
    struct variant variant;
    struct track_zones zones;
    struct runs runs;
    const char **why_no_run; /* a place for timing_why_no_run to keep its answer */
};

struct timing_cache {
    const struct frame_index *frames;
    struct timing_request request; /* its course is NULL without zones */
    struct choice choices[SETTING_COUNT];
    const struct timing *chosen; /* NULL if the zones cannot time it */
    LIST(const struct timing *) variants, requested;
    struct arena *arena;
};

/* With a course, fails with ERROR_BAD_TRACK if it cannot time the track. */
bool timing_cache_start(struct timing_cache *timings, const struct verify_options *options,
                        const struct frame_index *frames, const struct course *course,
                        int32_t track, struct arena *arena, struct error *err);

/* There must be a chosen timing. Changing a setting that is fixed overrides zones' own keys too. */
const struct timing *timing_under(struct timing_cache *timings, struct variant variant);

/* Under any request at all, such as one with other zones. Fails as track_zones_build does. */
const struct timing *timing_of_request(struct timing_cache *timings,
                                       const struct timing_request *request, struct error *err);

/* It lives in the cache's arena. */
const char *timing_why_no_run(const struct timing_cache *timings, const struct timing *timing);

/* The run that ends nearest `frame`, or NULL if there is none. */
const struct run *run_ending_near(const struct runs *runs, int64_t frame);

/* The run that the claim belongs to: by its end, or if that is unknown by its time. Or NULL. */
const struct run *run_of_claim(const struct runs *runs, const struct recording *rec,
                               const struct claim *claim);

#endif
