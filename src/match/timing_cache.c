#include "match/timing_cache.h"

#include "match/buttons.h"
#include "timing/no_run.h"

#include <string.h>

/* A finish is announced within this long, even if the timer asks its database first. */
static const double announcement_seconds = 10;

static bool all_have_own(const struct zone_group *group, enum setting setting)
{
    for (size_t i = 0; i < group->count; i++)
        if (group->brushes[i].zone->settings.value[setting] == SETTING_UNSET)
            return false;
    return true;
}

/* When every start (and end) zone states a setting for itself, the general one has no effect, and
 * the zones are reported as its source. */
static void note_own_keys(struct timing_cache *timings)
{
    const struct track_zones *zones = &timings->chosen->zones;
    const struct settings own = zones->start.brushes->zone->settings;
    if (all_have_own(&zones->start, SETTING_START))
        timings->choices[SETTING_START] = (struct choice){own.value[SETTING_START], SOURCE_ZONE};
    if (all_have_own(&zones->start, SETTING_TRIGGER) && all_have_own(&zones->end, SETTING_TRIGGER))
        timings->choices[SETTING_TRIGGER] =
            (struct choice){own.value[SETTING_TRIGGER], SOURCE_ZONE};
}

static struct timing *try_request(const struct timing_cache *timings,
                                  const struct timing_request *request, struct error *err)
{
    struct track_zones zones;
    if (!track_zones_build(&zones, timings->frames, request, timings->arena, err))
        return NULL;
    struct timing *timing = arena_new(timings->arena, 1, sizeof *timing);
    timing->zones = zones;
    timing->runs = find_runs_with_buttons(&timing->zones, timings->arena);
    timing->why_no_run = arena_new(timings->arena, 1, sizeof *timing->why_no_run);
    return timing;
}

static const struct timing *try_variant(const struct timing_cache *timings, struct variant variant,
                                        struct error *err)
{
    struct timing_request request = timings->request;
    if (variant.rules)
        request.rules = variant.rules;
    for (size_t setting = 0; setting < SETTING_COUNT; setting++) {
        struct settings *layer =
            is_fixed(timings->choices[setting]) ? &request.overrides : &request.settings;
        if (variant.changed.value[setting] != SETTING_UNSET)
            layer->value[setting] = variant.changed.value[setting];
    }
    struct timing *timing = try_request(timings, &request, err);
    if (timing)
        timing->variant = variant;
    return timing;
}

bool timing_cache_start(struct timing_cache *timings, const struct verify_options *options,
                        const struct frame_index *frames, const struct course *course,
                        int32_t track, struct arena *arena, struct error *err)
{
    const struct recording *rec = frames->rec;
    *timings = (struct timing_cache){.frames = frames,
                                     .request = {.course = course,
                                                 .track = track,
                                                 .stage = rec->stage,
                                                 .rules = rules_for(options, rec)},
                                     .arena = arena};
    choose_settings(options, rec, course, timings->choices);
    for (size_t setting = 0; setting < SETTING_COUNT; setting++)
        timings->request.settings.value[setting] = timings->choices[setting].value;
    if (!course)
        return true;
    timings->chosen = try_variant(timings, (struct variant){0}, err);
    if (timings->chosen)
        note_own_keys(timings);
    return timings->chosen != NULL;
}

static bool same_variant(struct variant a, struct variant b)
{
    return a.rules == b.rules && memcmp(a.changed.value, b.changed.value, SETTING_COUNT) == 0;
}

const struct timing *timing_under(struct timing_cache *timings, struct variant variant)
{
    if (same_variant(variant, timings->chosen->variant))
        return timings->chosen;
    for (size_t i = 0; i < timings->variants.count; i++)
        if (same_variant(variant, timings->variants.items[i]->variant))
            return timings->variants.items[i];
    struct error impossible; /* whether a track can be timed does not depend on the settings */
    const struct timing *timing = try_variant(timings, variant, &impossible);
    *LIST_ADD(timings->arena, &timings->variants) = timing;
    return timing;
}

static bool same_request(const struct timing_request *a, const struct timing_request *b)
{
    return a->course == b->course && a->track == b->track && a->stage == b->stage &&
           a->rules == b->rules &&
           memcmp(a->settings.value, b->settings.value, SETTING_COUNT) == 0 &&
           memcmp(a->overrides.value, b->overrides.value, SETTING_COUNT) == 0;
}

const struct timing *timing_of_request(struct timing_cache *timings,
                                       const struct timing_request *request, struct error *err)
{
    for (size_t i = 0; i < timings->requested.count; i++)
        if (same_request(request, &timings->requested.items[i]->zones.request))
            return timings->requested.items[i];
    const struct timing *timing = try_request(timings, request, err);
    if (timing)
        *LIST_ADD(timings->arena, &timings->requested) = timing;
    return timing;
}

const char *timing_why_no_run(const struct timing_cache *timings, const struct timing *timing)
{
    if (!*timing->why_no_run)
        *timing->why_no_run = why_no_run(&timing->zones, &timing->runs, timings->arena);
    return *timing->why_no_run;
}

const struct run *run_ending_near(const struct runs *runs, int64_t frame)
{
    if (runs->count == 0)
        return NULL;
    size_t i = 0;
    BISECT(i, runs->count - 1,
           (int64_t)((runs->items[i].end.frame + runs->items[i + 1].end.frame) / 2) < frame);
    return &runs->items[i];
}

const struct run *run_of_claim(const struct runs *runs, const struct recording *rec,
                               const struct claim *claim)
{
    if (claim->end_frame == UNKNOWN)
        return run_nearest_in_time(runs, claim->time);
    const struct run *run = run_ending_near(runs, claim->end_frame);
    if (!run || !rec->is_session || (uint64_t)claim->end_frame >= rec->count)
        return run;
    /* In a session, a claim may be about a course for which we have no zones. */
    const double apart = seconds_between(rec, run->end.frame, (size_t)claim->end_frame);
    return fabs(apart) <= announcement_seconds ? run : NULL;
}
