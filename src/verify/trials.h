/* One recording on one track, timed under the settings that were chosen and, on demand, others. */
#ifndef TICKTRACE_VERIFY_TRIALS_H
#define TICKTRACE_VERIFY_TRIALS_H

#include "verify/result.h"

/* A departure from the chosen settings. All zero is none. */
struct variant {
    struct settings changed;
    const struct rule_set *rules;
};

struct trial {
    struct variant variant;
    struct track_zones zones;
    struct runs runs;
    const char **why_no_run; /* a place for trial_why_no_run to keep its answer */
};

struct trials {
    const struct frame_index *frames;
    struct timing_request request; /* its course is NULL without zones */
    struct choice choices[SETTING_COUNT];
    const struct trial *chosen; /* NULL if the zones cannot time it */
    LIST(const struct trial *) others;
    struct flight *flight, *late_flight; /* NULL until they are needed */
    LIST(const struct trial *) requested;
    /* How far the frames have been given to claims that found no run: those with no known end, and
     * those with one. */
    size_t claimed_until[2];
    struct arena *arena;
};

/* The profile's entry for the recording's style, or an empty one. */
struct style style_of(const struct terms *terms, const struct recording *rec);
/* Each setting from the first source that gives it, zones' own keys aside. `course` may be NULL. */
void choose_settings(const struct terms *terms, const struct recording *rec,
                     const struct course *course, struct choice choices[SETTING_COUNT]);

/* With a course, fails with ERROR_BAD_TRACK if it cannot time the track. */
bool trials_start(struct trials *trials, const struct terms *terms,
                  const struct frame_index *frames, const struct course *course, int32_t track,
                  struct arena *arena, struct error *err);
/* There must be a chosen trial. Changing a setting that is fixed overrides zones' own keys too. */
const struct trial *trial_under(struct trials *trials, struct variant variant);
/* Under any request at all, such as one with other zones. Fails as track_zones_build does. */
const struct trial *trial_of_request(struct trials *trials, const struct timing_request *request,
                                     struct error *err);
/* It lives in the trials' arena. */
const char *trial_why_no_run(const struct trials *trials, const struct trial *trial);

static inline bool is_fixed(struct choice choice)
{
    return choice.source <= SOURCE_ZONE_FILE;
}

/* The run that ends nearest `frame`, or NULL if there is none. */
const struct run *run_ending_near(const struct runs *runs, int64_t frame);
/* The run that the claim belongs to: by its end, or if that is unknown by its time. Or NULL. */
const struct run *run_of_claim(const struct runs *runs, const struct recording *rec,
                               const struct claim *claim);

#endif
