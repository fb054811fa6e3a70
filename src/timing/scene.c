#include "timing/scene.h"

uint8_t scene_setting(const struct scene *scene, const struct zone *zone, enum setting setting)
{
    if (scene->request.overrides.value[setting] != SETTING_UNSET)
        return scene->request.overrides.value[setting];
    if (zone && zone->settings.value[setting] != SETTING_UNSET)
        return zone->settings.value[setting];
    return scene->request.settings.value[setting];
}

static int compare_roles(const struct zone *a, const struct zone *b)
{
    if (a->type != b->type)
        return COMPARE(a->type, b->type);
    return a->type == ZONE_STAGE || a->type == ZONE_CHECKPOINT ? COMPARE(a->number, b->number) : 0;
}

static int compare_pieces(const void *left, const void *right)
{
    const struct piece *a = left;
    const struct piece *b = right;
    const int by_role = compare_roles(a->zone, b->zone);
    return by_role != 0 ? by_role : COMPARE(a->zone, b->zone);
}

static struct box area_bounds(const struct area *area)
{
    struct box bounds = area->pieces[0].zone->bounds;
    for (size_t i = 1; i < area->count; i++)
        bounds = box_union(bounds, area->pieces[i].zone->bounds);
    return bounds;
}

/* Some servers give the start a second zone as stage 1, and others count their splits from 1. */
static bool is_second_start(const struct scene *scene, struct area area)
{
    if (area.number > 1)
        return false;
    const struct box bounds = area_bounds(&area);
    for (size_t i = 0; i < scene->start.count; i++)
        if (boxes_meet(bounds, scene->start.pieces[i].zone->bounds))
            return true;
    return false;
}

/* A zone as its area, or nowhere if it has no part in the stage that is being timed. */
static void place_area(struct scene *scene, struct area area, struct arena *arena)
{
    const int32_t stage = scene->request.stage;
    if (area.type == ZONE_START || (area.type == ZONE_STAGE && stage > 1 && area.number == stage))
        scene->start = area;
    else if (area.type == ZONE_END ||
             (area.type == ZONE_STAGE && stage > 0 && area.number - 1 == stage))
        scene->end = area;
    else if (area.type == ZONE_STOP)
        scene->stop = area;
    else if (area.type == ZONE_DESTINATION)
        scene->destinations = area;
    else if (area.type == ZONE_CHECKPOINT || (stage <= 0 && !is_second_start(scene, area)))
        *LIST_ADD(arena, &scene->waypoints) = area;
}

static void build_areas(struct scene *scene, const struct track *track, struct arena *arena)
{
    const struct course *course = scene->request.course;
    LIST(struct piece) pieces = {0};
    for (size_t i = 0; i < track_zone_count(course, track); i++) {
        const struct zone *zone = track_zone(course, track, i);
        const bool shrinks = zone->shape == SHAPE_BOX && zone->type != ZONE_DESTINATION &&
                             scene_setting(scene, zone, SETTING_TRIGGER) == TRIGGER_CENTER;
        for (size_t k = 0; k < zone->volumes.count; k++) {
            struct piece *piece = LIST_ADD(arena, &pieces);
            *piece = (struct piece){zone, zone->volumes.items[k]};
            if (shrinks)
                piece->volume.bounds = shrink_for_center(zone->box, scene->standing);
        }
    }
    if (course->shared_zone_count > 0)
        LIST_SORT(&pieces, compare_pieces);
    for (size_t first = 0, end = 0; first < pieces.count; first = end) {
        const struct zone *zone = pieces.items[first].zone;
        while (end < pieces.count && compare_roles(pieces.items[end].zone, zone) == 0)
            end++;
        place_area(scene,
                   (struct area){zone->type, zone->number, pieces.items + first, end - first},
                   arena);
    }
}

static bool refuse_track(const struct timing_request *request, const char *fault, struct error *err)
{
    return error_set(err, ERROR_BAD_TRACK, "%s: track %d of %.200s %s", request->course->file,
                     (int)request->track, request->course->map, fault);
}

bool scene_build(struct scene *scene, const struct route *route,
                 const struct timing_request *request, struct arena *arena, struct error *err)
{
    *scene = (struct scene){.route = route, .request = *request};
    const struct track *track = course_track(request->course, request->track);
    if (!track || track->fault)
        return refuse_track(request, track ? track->fault : "has no zones", err);

    const struct hull_size size = game_hull((enum game)scene_setting(scene, NULL, SETTING_GAME));
    const double width = route->rec->hull_width > 0 ? route->rec->hull_width : size.width;
    scene->standing = (struct hull){width / 2, size.standing};
    scene->ducked = (struct hull){width / 2, size.ducked};
    build_areas(scene, track, arena);
    if (request->stage > 1 && scene->start.type != ZONE_STAGE)
        return refuse_track(request, arena_format(arena, "has no stage %d", (int)request->stage),
                            err);
    return true;
}
