/* What the run's steps come to in the map itself. */
#include "verify/checks.h"

#include "base/number.h"
#include "base/text.h"

/* An edit shows in one place, or at its two ends. Misses in more places than this are what another
 * build of a map gives an honest run: its blocks, walls and triggers differ all along the route. */
enum { MAX_PLACES_MISSED = 3 };
/* A stretch that was made faster bears a mark every dozen frames or so, and is still one edit. */
enum { MAX_EDIT_FRAMES = 32 };

struct miss_tally {
    size_t places, steps; /* of the misses that have no excuse */
    size_t marked;        /* stretches among them that bear the mark of an edit */
    bool wants_trigger;
    const struct map_miss *first;
};

static struct miss_tally tally_misses(const struct map_steps *map)
{
    struct miss_tally tally = {0};
    size_t last_marked = 0;
    for (size_t i = 0; i < map->misses.count; i++) {
        const struct map_miss *miss = &map->misses.items[i];
        if (miss->excuse)
            continue;
        tally.first = tally.first ? tally.first : miss;
        tally.places++;
        tally.wants_trigger |= miss->wants_trigger;
        tally.steps += miss->steps;
        if (miss->is_marked) {
            tally.marked += tally.marked == 0 || miss->span.first >= last_marked + MAX_EDIT_FRAMES;
            last_marked = miss->span.end;
        }
    }
    return tally;
}

/* In quite another map a run can miss from end to end, which is all one place. */
static bool is_another_build(const struct map_steps *map, const struct miss_tally *tally)
{
    return tally->places > MAX_PLACES_MISSED ||
           2 * tally->steps > map->span.end - map->span.first ||
           (map->lacks_entities && tally->wants_trigger);
}

static const char *what_happens(const struct map_miss *miss, struct arena *arena)
{
    const struct digits units = trimmed(miss->distance, miss->distance < 1 ? 3 : 1);
    switch (miss->kind) {
    case MISS_INSIDE:
        return "the player passes into something that is solid in the map";
    case MISS_NOTHING:
        return arena_format(arena,
                            "the player lands on, hits or jumps from something that the map does "
                            "not have in that place, %s units from where the step should end",
                            units.text);
    case MISS_TELEPORT:
        return arena_format(arena,
                            "the player is moved %s units, and touches no teleport of the map that "
                            "leads there",
                            units.text);
    case MISS_MOTION:
        break;
    }
    return arena_format(arena,
                        "the step ends %s units from where the view, the keys and the map put it",
                        units.text);
}

static void report_miss(const struct run_context *context, struct findings *out,
                        const struct map_miss *miss, const char *doubt)
{
    struct arena *arena = context->scratch;
    const enum severity severity = miss->excuse || doubt ? SEVERITY_NOTE : SEVERITY_WARNING;
    if (!is_still_listed(out, FINDING_MAP_MISS, severity)) {
        report(out, FINDING_MAP_MISS, severity, (int64_t)miss->span.first, "%s", "");
        return;
    }
    const char *more = miss->steps == 1 ? ""
                                        : arena_format(arena, "; %zu steps miss, up to frame %zu",
                                                       miss->steps, miss->span.end - 1);
    if (miss->excuse)
        doubt = arena_format(arena, ". This is near %s, which is not simulated", miss->excuse);
    report(out, FINDING_MAP_MISS, severity, (int64_t)miss->span.first, "%s%s%s",
           what_happens(miss, arena), more, doubt ? doubt : "");
}

static void report_other_build(const struct run_context *context, struct findings *out,
                               const struct miss_tally *tally)
{
    report(
        out, FINDING_MAP_DIFFERS, SEVERITY_NOTE, (int64_t)tally->first->span.first,
        "%zu step%s in %zu place%s, the first here, cannot be made in %s. %s, so the map neither "
        "confirms nor disproves this run: check it with the server's own copy",
        tally->steps, plural(tally->steps), tally->places, plural(tally->places),
        context->map->file,
        context->map->lacks_entities
            ? "That file has no entities, and so lacks the real map's triggers and probably its "
              "invisible walls"
            : "That is probably another build of the map, or the server changes movement in "
              "ways that are not simulated");
}

static bool is_ready(const struct run_context *context, struct findings *out)
{
    if (!context->map) {
        if (context->why_no_map)
            skip_check(out, "map", context->why_no_map);
        return false;
    }
    if (context->map->abandoned_at > 0)
        skip_check(out, "map",
                   arena_format(context->keep,
                                "the steps from frame %zu on: %s has more solids in one place than "
                                "the limit on work allows",
                                context->map->abandoned_at, context->map->file));
    return true;
}

/* A forger could add harmless misses until the map seems to be another build, so a miss that no
 * change of the solids could cause is a warning all the same. But many of those show instead that
 * something is not simulated: a style's limit on speed, or, where the moves are not recorded, a
 * kind of play such as rocket jumping. */
static bool stands_out(const struct run_context *context, const struct miss_tally *tally,
                       const struct map_miss *miss)
{
    return (miss->is_marked && tally->marked <= MAX_PLACES_MISSED) ||
           (miss->is_marked_gain && context->movement->steps.rules.has_moves);
}

void check_map(const struct run_context *context, struct findings *out)
{
    if (!is_ready(context, out))
        return;
    const struct map_steps *map = context->map;
    const struct miss_tally tally = tally_misses(map);
    const bool differs = is_another_build(map, &tally);
    const char *doubt = why_movement_is_doubtful(context);
    bool has_folded = false;
    for (size_t i = 0; i < map->misses.count; i++) {
        const struct map_miss *miss = &map->misses.items[i];
        if (!differs || (!doubt && !miss->excuse && stands_out(context, &tally, miss)))
            report_miss(context, out, miss, doubt);
        else
            has_folded = true;
    }
    if (has_folded)
        report_other_build(context, out, &tally);
}
