#include "verify/trials.h"

#include <stdlib.h>
#include <string.h>

/* A finish is announced within this long, even if the timer asks its database first. */
static const double announcement_seconds = 10;

struct style style_of(const struct terms *terms, const struct recording *rec)
{
    const int32_t number = rec->style == UNKNOWN ? 0 : rec->style;
    for (size_t i = 0; i < terms->profile->styles.count; i++)
        if (terms->profile->styles.items[i].number == number)
            return terms->profile->styles.items[i];
    return (struct style){.number = number};
}

void choose_settings(const struct terms *terms, const struct recording *rec,
                     const struct course *course, struct choice choices[SETTING_COUNT])
{
    const struct settings none = {{0}};
    const uint8_t rule_start = (uint8_t)rules_for(terms, rec)->start;
    const bool is_timers_rule = rec->rules && !terms->rules;
    const struct {
        struct settings settings;
        enum source source;
    } layers[] = {
        {terms->settings, SOURCE_OPTION},
        {course ? course->settings : none, SOURCE_ZONE_FILE},
        {{{[SETTING_START] = style_of(terms, rec).start}}, SOURCE_PROFILE},
        {terms->profile->settings, SOURCE_PROFILE},
        {rec->settings, SOURCE_FORMAT},
        {{{[SETTING_START] = rule_start}}, is_timers_rule ? SOURCE_FORMAT : SOURCE_DEFAULT},
        {{{[SETTING_GAME] = GAME_CSS, [SETTING_TRIGGER] = TRIGGER_EDGE}}, SOURCE_DEFAULT},
    };
    for (size_t setting = 0; setting < SETTING_COUNT; setting++) {
        size_t layer = 0;
        while (layer + 1 < COUNT_OF(layers) &&
               layers[layer].settings.value[setting] == SETTING_UNSET)
            layer++;
        choices[setting] =
            (struct choice){layers[layer].settings.value[setting], layers[layer].source};
    }
}

static bool all_have_own(const struct zone_group *group, enum setting setting)
{
    for (size_t i = 0; i < group->count; i++)
        if (group->brushes[i].zone->settings.value[setting] == SETTING_UNSET)
            return false;
    return true;
}

/* A setting is the zones' own when it leaves the general one nothing to decide. */
static void note_own_keys(struct trials *trials)
{
    const struct track_zones *zones = &trials->chosen->zones;
    const struct settings own = zones->start.brushes->zone->settings;
    if (all_have_own(&zones->start, SETTING_START))
        trials->choices[SETTING_START] = (struct choice){own.value[SETTING_START], SOURCE_ZONE};
    if (all_have_own(&zones->start, SETTING_TRIGGER) && all_have_own(&zones->end, SETTING_TRIGGER))
        trials->choices[SETTING_TRIGGER] = (struct choice){own.value[SETTING_TRIGGER], SOURCE_ZONE};
}

static struct trial *try_request(const struct trials *trials, const struct timing_request *request,
                                 struct error *err)
{
    struct track_zones zones;
    if (!track_zones_build(&zones, trials->frames, request, trials->arena, err))
        return NULL;
    struct trial *trial = arena_new(trials->arena, 1, sizeof *trial);
    trial->zones = zones;
    trial->runs = find_runs(&trial->zones, trials->arena);
    trial->why_no_run = arena_new(trials->arena, 1, sizeof *trial->why_no_run);
    return trial;
}

static const struct trial *try_variant(const struct trials *trials, struct variant variant,
                                       struct error *err)
{
    struct timing_request request = trials->request;
    if (variant.rules)
        request.rules = variant.rules;
    for (size_t setting = 0; setting < SETTING_COUNT; setting++) {
        struct settings *layer =
            is_fixed(trials->choices[setting]) ? &request.overrides : &request.settings;
        if (variant.changed.value[setting] != SETTING_UNSET)
            layer->value[setting] = variant.changed.value[setting];
    }
    struct trial *trial = try_request(trials, &request, err);
    if (trial)
        trial->variant = variant;
    return trial;
}

bool trials_start(struct trials *trials, const struct terms *terms,
                  const struct frame_index *frames, const struct course *course, int32_t track,
                  struct arena *arena, struct error *err)
{
    const struct recording *rec = frames->rec;
    *trials = (struct trials){.frames = frames,
                              .request = {.course = course,
                                          .track = track,
                                          .stage = rec->stage,
                                          .rules = rules_for(terms, rec)},
                              .arena = arena};
    choose_settings(terms, rec, course, trials->choices);
    for (size_t setting = 0; setting < SETTING_COUNT; setting++)
        trials->request.settings.value[setting] = trials->choices[setting].value;
    if (!course)
        return true;
    trials->chosen = try_variant(trials, (struct variant){0}, err);
    if (trials->chosen)
        note_own_keys(trials);
    return trials->chosen != NULL;
}

static bool same_variant(struct variant a, struct variant b)
{
    return a.rules == b.rules && memcmp(a.changed.value, b.changed.value, SETTING_COUNT) == 0;
}

const struct trial *trial_under(struct trials *trials, struct variant variant)
{
    if (same_variant(variant, trials->chosen->variant))
        return trials->chosen;
    for (size_t i = 0; i < trials->others.count; i++)
        if (same_variant(variant, trials->others.items[i]->variant))
            return trials->others.items[i];
    struct error impossible; /* whether a track can be timed does not depend on the settings */
    const struct trial *trial = try_variant(trials, variant, &impossible);
    *LIST_ADD(trials->arena, &trials->others) = trial;
    return trial;
}

static bool same_request(const struct timing_request *a, const struct timing_request *b)
{
    return a->course == b->course && a->track == b->track && a->stage == b->stage &&
           a->rules == b->rules &&
           memcmp(a->settings.value, b->settings.value, SETTING_COUNT) == 0 &&
           memcmp(a->overrides.value, b->overrides.value, SETTING_COUNT) == 0;
}

const struct trial *trial_of_request(struct trials *trials, const struct timing_request *request,
                                     struct error *err)
{
    for (size_t i = 0; i < trials->requested.count; i++)
        if (same_request(request, &trials->requested.items[i]->zones.request))
            return trials->requested.items[i];
    const struct trial *trial = try_request(trials, request, err);
    if (trial)
        *LIST_ADD(trials->arena, &trials->requested) = trial;
    return trial;
}

const char *trial_why_no_run(const struct trials *trials, const struct trial *trial)
{
    if (!*trial->why_no_run)
        *trial->why_no_run = why_no_run(&trial->zones, &trial->runs, trials->arena);
    return *trial->why_no_run;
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
    const int64_t ticks =
        frame_tick(rec, (size_t)claim->end_frame) - frame_tick(rec, run->end.frame);
    return (double)llabs(ticks) * rec->interval_seconds <= announcement_seconds ? run : NULL;
}
