#include "movement/teleports.h"

#include "movement/signatures.h"
#include "timing/touch.h"

/* In units per second. A slow player's velocity is too alike from place to place to prove anything.
 * Without inputs, two ticks of strafing may have changed the velocity by up to 90. */
enum { MIN_SEAMLESS_SPEED = 60, MAX_SEAMLESS_CHANGE = 2, MAX_CHANGE_WITHOUT_INPUTS = 90 };

struct visit {
    struct vec3f position;
    size_t frame;
};

struct teleport_search {
    const struct teleport_request *request;
    const struct movement_steps *steps;
    bool knows_map;
    LIST(struct visit) visits; /* sorted when first needed */
    size_t *first_touches;     /* of each waypoint, likewise */
    struct arena arena;
};

static bool is_seamless(const struct teleport_search *search, const struct teleport *teleport)
{
    const struct recording *rec = search->request->frames->rec;
    const size_t frame = teleport->frame;
    if (frame < 2 || step_speed(rec, frame - 1) <= MIN_SEAMLESS_SPEED)
        return false;
    return teleport->flat_change <=
           (search->steps->rules.has_moves ? MAX_SEAMLESS_CHANGE : MAX_CHANGE_WITHOUT_INPUTS);
}

static int compare_visits(const void *left, const void *right)
{
    const struct visit *a = left;
    const struct visit *b = right;
    if (a->position.x != b->position.x)
        return COMPARE(a->position.x, b->position.x);
    if (a->position.y != b->position.y)
        return COMPARE(a->position.y, b->position.y);
    return a->position.z != b->position.z ? COMPARE(a->position.z, b->position.z)
                                          : COMPARE(a->frame, b->frame);
}

static struct visit visit_at(const struct recording *rec, size_t frame)
{
    return (struct visit){recorded_position(rec, frame), frame};
}

static bool is_return(struct teleport_search *search, size_t frame)
{
    const struct recording *rec = search->request->frames->rec;
    const struct span span = search->steps->span;
    if (search->visits.count == 0) {
        for (size_t i = span.first - 1; i < span.end; i++)
            *LIST_ADD(&search->arena, &search->visits) = visit_at(rec, i);
        LIST_SORT(&search->visits, compare_visits);
    }
    struct visit key = visit_at(rec, frame);
    key.frame = 0;
    size_t first = 0;
    BISECT(first, search->visits.count, compare_visits(&search->visits.items[first], &key) < 0);
    return first < search->visits.count && search->visits.items[first].frame < frame;
}

/* A timer sends a player who has failed back to the beginning of the stage. It never sends one
 * ahead, so the zone must have been reached before. */
static bool restarts_stage(struct teleport_search *search, size_t frame)
{
    const struct track_zones *zones = search->request->zones;
    if (!zones)
        return false;
    if (brush_touched(zones, &zones->start, frame) ||
        (!search->knows_map && brush_touched(zones, &zones->destinations, frame)))
        return true;
    if (!search->first_touches) {
        search->first_touches =
            arena_new(&search->arena, zones->waypoints.count + 1, sizeof *search->first_touches);
        for (size_t i = 0; i < zones->waypoints.count; i++)
            search->first_touches[i] =
                first_touch(zones, &zones->waypoints.items[i], search->steps->span);
    }
    for (size_t i = 0; i < zones->waypoints.count; i++)
        if (zones->waypoints.items[i].type == ZONE_STAGE && search->first_touches[i] < frame &&
            brush_touched(zones, &zones->waypoints.items[i], frame))
            return true;
    return false;
}

/* A timer that takes failed attempts out of the replay leaves one jump in each stage that it lists.
 * `stage_used` is the stage whose jump was met last. */
static bool is_listed_cut(const struct claim *claim, size_t frame, int32_t *stage_used)
{
    int32_t stage = 1;
    for (size_t i = 0; claim && claim->cuts.count > 0 && i < claim->splits.count; i++)
        if (claim->splits.items[i].frame <= (int64_t)frame)
            stage = claim->splits.items[i].number;
    for (size_t i = 0; claim && i < claim->cuts.count && stage != *stage_used; i++) {
        if (claim->cuts.items[i].stage == stage + 1) {
            *stage_used = stage;
            return stage != 0;
        }
    }
    return false;
}

static const enum teleport_cause *find_causes(const struct teleport_request *request,
                                              const struct movement_steps *steps, bool knows_map,
                                              struct arena *arena)
{
    enum teleport_cause *causes = arena_new(arena, steps->teleports.count, sizeof *causes);
    struct teleport_search search = {.request = request, .steps = steps, .knows_map = knows_map};
    int32_t stage_used = 0;
    for (size_t i = 0; i < steps->teleports.count; i++) {
        const size_t frame = steps->teleports.items[i].frame;
        if (!knows_map && is_map_coordinate(request->frames->rec, frame))
            causes[i] = CAUSE_DESTINATION;
        else if (request->allows_checkpoints && is_return(&search, frame))
            causes[i] = CAUSE_CHECKPOINT;
        else if (!knows_map && is_seamless(&search, &steps->teleports.items[i]))
            causes[i] = CAUSE_SEAMLESS;
        else if (restarts_stage(&search, frame) ||
                 is_listed_cut(request->claim, frame, &stage_used))
            causes[i] = CAUSE_TIMER;
    }
    arena_free(&search.arena);
    return causes;
}

const enum teleport_cause *explain_teleports(const struct teleport_request *request,
                                             const struct movement_steps *steps,
                                             struct arena *arena)
{
    return find_causes(request, steps, false, arena);
}

const enum teleport_cause *explain_timer_teleports(const struct teleport_request *request,
                                                   const struct movement_steps *steps,
                                                   struct arena *arena)
{
    return find_causes(request, steps, true, arena);
}
