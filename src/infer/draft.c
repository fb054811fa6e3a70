#include "infer/draft.h"

#include "base/number.h"
#include "base/text.h"

/* Room for other runs beyond those seen: half the width of a usual start zone. */
static const double usual_allowance = 256;
/* Enough to give a zone a thickness around the player's hull. */
static const double min_allowance = 64;
/* Runs from more servers than this are no longer searched for the largest group. */
enum { MAX_GROUPS_TRIED = 16 };

/* Runs of one track that agree with each other. */
struct run_group {
    LIST(const struct sighted_run *) runs;
    struct sightings ends[2];
};

static bool group_admits(const struct run_group *group, const struct sighted_run *run)
{
    return sightings_admit(&group->ends[ZONE_START], &run->ends[ZONE_START]) &&
           sightings_admit(&group->ends[ZONE_END], &run->ends[ZONE_END]);
}

static void group_add(struct run_group *group, const struct sighted_run *run, struct arena *arena)
{
    *LIST_ADD(arena, &group->runs) = run;
    for (size_t end = ZONE_START; end <= ZONE_END; end++)
        sightings_add(&group->ends[end], &run->ends[end], arena);
}

/* The runs of one track, in the order given. */
struct track_runs {
    const struct sighted_run *const *items;
    size_t count;
};

/* Grows a group from each run that no earlier group has. Marks the members of the largest. */
static struct run_group largest_group(struct track_runs runs, const bool **is_member,
                                      struct arena *arena)
{
    struct run_group best = {0};
    bool *is_grouped = arena_new(arena, runs.count, sizeof *is_grouped);
    for (size_t seed = 0, tried = 0; seed < runs.count && tried < MAX_GROUPS_TRIED; seed++) {
        if (is_grouped[seed])
            continue;
        tried++;
        struct run_group group = {0};
        bool *members = arena_new(arena, runs.count, sizeof *members);
        for (size_t k = 0; k < runs.count; k++) {
            const size_t i = (seed + k) % runs.count;
            if (!group_admits(&group, runs.items[i]))
                continue;
            group_add(&group, runs.items[i], arena);
            members[i] = is_grouped[i] = true;
        }
        if (group.runs.count > best.runs.count) {
            best = group;
            *is_member = members;
        }
    }
    return best;
}

static const char *position_words(struct vec3 at, struct arena *arena)
{
    return arena_format(arena, "(%s, %s, %s)", trimmed(at.x, 3).text, trimmed(at.y, 3).text,
                        trimmed(at.z, 3).text);
}

static const char *contradiction_words(const struct run_group *group, const struct sighted_run *run,
                                       struct arena *arena)
{
    const size_t end =
        sightings_admit(&group->ends[ZONE_START], &run->ends[ZONE_START]) ? ZONE_END : ZONE_START;
    const char *type = zone_type_words()[end];
    const char *verb = end == ZONE_START ? "started" : "stopped";
    const char *own = position_words(run->ends[end].position, arena);
    for (size_t i = 0; i < group->runs.count; i++) {
        const struct sighting *other = &group->runs.items[i]->ends[end];
        const struct sightings alone = {{&other, 1, 1}, other->inside};
        if (!sightings_admit(&alone, &run->ends[end]))
            return arena_format(arena,
                                "%s: left out, as it contradicts %s: no one %s zone gives both. "
                                "Its timer %s at %s, and the other's at %s",
                                run->name, group->runs.items[i]->name, type, verb, own,
                                position_words(other->position, arena));
    }
    return arena_format(arena,
                        "%s: left out, as it contradicts %s and the runs that agree with that: no "
                        "one %s zone gives them all. Its timer %s at %s",
                        run->name, group->runs.items[0]->name, type, verb, own);
}

/* The loosest start rule that any run needs, and any game that was given. */
static struct settings needed_settings(const struct run_group *group)
{
    struct settings settings = {0};
    for (size_t i = 0; i < group->runs.count; i++)
        for (size_t setting = 0; setting < SETTING_COUNT; setting++) {
            const uint8_t value = group->runs.items[i]->settings.value[setting];
            if (value != SETTING_UNSET &&
                (settings.value[setting] == SETTING_UNSET || value < settings.value[setting]))
                settings.value[setting] = value;
        }
    return settings;
}

static void add_zones(struct draft *draft, const struct drafted_track *track,
                      struct settings settings, struct arena *arena)
{
    struct course *course = &draft->course;
    if (settings.value[SETTING_GAME] != SETTING_UNSET)
        course->settings.value[SETTING_GAME] = settings.value[SETTING_GAME];
    for (enum zone_type end = ZONE_START; end <= ZONE_END; end++) {
        /* The box is the trigger as the runs met it, whichever way the server drew it. */
        struct zone zone = {.type = end,
                            .track = track->number,
                            .settings.value[SETTING_TRIGGER] = TRIGGER_EDGE,
                            .box = track->zones[end].box};
        if (end == ZONE_START)
            zone.settings.value[SETTING_START] = settings.value[SETTING_START];
        struct error err;
        if (!course_add_zone(course, &zone, arena, &err))
            *LIST_ADD(arena, &draft->notes) = arena_string(arena, err.message);
        for (size_t face = 0; face < FACE_COUNT; face++)
            course->precision =
                greater(course->precision, ceil(track->zones[end].faces[face].error * 100) / 100);
    }
    for (size_t i = 0; i < track->runs.count; i++)
        *LIST_ADD(arena, &course->sources) = track->runs.items[i]->source;
}

static void draft_track(struct draft *draft, struct track_runs runs, struct arena *arena)
{
    const bool *is_member = NULL;
    const struct run_group group = largest_group(runs, &is_member, arena);
    for (size_t i = 0; is_member && i < runs.count; i++) {
        if (is_member[i])
            continue;
        *LIST_ADD(arena, &draft->notes) = contradiction_words(&group, runs.items[i], arena);
        draft->contradictions++;
    }
    struct drafted_track track = {.number = runs.items[0]->track,
                                  .runs = {group.runs.items, group.runs.count, group.runs.count}};
    const double allowances[] = {usual_allowance, usual_allowance / 2, min_allowance};
    for (size_t i = 0; i < COUNT_OF(allowances); i++) {
        for (size_t end = ZONE_START; end <= ZONE_END; end++)
            track.zones[end] = draft_zone(&group.ends[end], allowances[i], arena);
        if (boxes_meet(track.zones[ZONE_START].box, track.zones[ZONE_END].box))
            continue;
        *LIST_ADD(arena, &draft->tracks) = track;
        add_zones(draft, &track, needed_settings(&group), arena);
        return;
    }
    *LIST_ADD(arena, &draft->notes) = arena_format(
        arena,
        "track %d is left out: its runs end too near where they begin to tell two zones apart",
        (int)track.number);
}

static int compare_courses(const struct sighted_run *a, const struct sighted_run *b)
{
    const int by_map = compare_nocase(a->map, b->map);
    return by_map != 0 ? by_map : COMPARE(a->track, b->track);
}

static int compare_sighted(const void *left, const void *right)
{
    const struct sighted_run *a = *(const struct sighted_run *const *)left;
    const struct sighted_run *b = *(const struct sighted_run *const *)right;
    return compare_courses(a, b) != 0 ? compare_courses(a, b) : COMPARE(a, b);
}

struct drafts draft_courses(const struct sighted_run *runs, size_t count, struct arena *arena)
{
    LIST(const struct sighted_run *) sorted = {0};
    for (size_t i = 0; i < count; i++)
        *LIST_ADD(arena, &sorted) = &runs[i];
    LIST_SORT(&sorted, compare_sighted);
    struct drafts drafts = {0};
    for (size_t first = 0, end = 0; first < sorted.count; first = end) {
        const struct sighted_run *run = sorted.items[first];
        while (end < sorted.count && compare_courses(run, sorted.items[end]) == 0)
            end++;
        if (first == 0 || !equal_nocase(run->map, sorted.items[first - 1]->map))
            LIST_ADD(arena, &drafts)->course =
                (struct course){.map = run->map, .file = run->name, .is_published = true};
        draft_track(&drafts.items[drafts.count - 1],
                    (struct track_runs){sorted.items + first, end - first}, arena);
    }
    for (size_t i = 0; i < drafts.count; i++)
        course_finish(&drafts.items[i].course, arena);
    return drafts;
}
