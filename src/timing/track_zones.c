#include "timing/track_zones.h"

uint8_t zone_setting(const struct track_zones *zones, const struct zone *zone, enum setting setting)
{
    if (zones->request.overrides.value[setting] != SETTING_UNSET)
        return zones->request.overrides.value[setting];
    if (zone && zone->settings.value[setting] != SETTING_UNSET)
        return zone->settings.value[setting];
    return zones->request.settings.value[setting];
}

static int compare_roles(const struct zone *a, const struct zone *b)
{
    if (a->type != b->type)
        return COMPARE(a->type, b->type);
    return zone_type_is_numbered(a->type) ? COMPARE(a->number, b->number) : 0;
}

static int compare_brushes(const void *left, const void *right)
{
    const struct trigger_brush *a = left;
    const struct trigger_brush *b = right;
    const int by_role = compare_roles(a->zone, b->zone);
    return by_role != 0 ? by_role : COMPARE(a->zone, b->zone);
}

static struct box group_bounds(const struct zone_group *group)
{
    struct box bounds = group->brushes[0].zone->bounds;
    for (size_t i = 1; i < group->count; i++)
        bounds = box_union(bounds, group->brushes[i].zone->bounds);
    return bounds;
}

/* Some servers give the start a second zone as stage 1, and others count their splits from 1. */
static bool is_second_start(const struct track_zones *zones, struct zone_group group)
{
    if (group.number > 1)
        return false;
    const struct box bounds = group_bounds(&group);
    for (size_t i = 0; i < zones->start.count; i++)
        if (boxes_meet(bounds, zones->start.brushes[i].zone->bounds))
            return true;
    return false;
}

/* Gives the group its role. When one stage is timed, its own zone is the start and the next stage's
 * is the end, and the other stages have no role. */
static void place_group(struct track_zones *zones, struct zone_group group, struct arena *arena)
{
    const int32_t stage = zones->request.stage;
    if (group.type == ZONE_START ||
        (group.type == ZONE_STAGE && stage > 1 && group.number == stage))
        zones->start = group;
    else if (group.type == ZONE_END ||
             (group.type == ZONE_STAGE && stage > 0 && group.number - 1 == stage))
        zones->end = group;
    else if (group.type == ZONE_STOP)
        zones->stop = group;
    else if (group.type == ZONE_DESTINATION)
        zones->destinations = group;
    else if (group.type == ZONE_CHECKPOINT || (stage <= 0 && !is_second_start(zones, group)))
        *LIST_ADD(arena, &zones->waypoints) = group;
}

/* bhoptimer up to 3.4.2, and its surf fork, take the game's inset off a box's top and bottom. They
 * do not look whether there is room, so a low box turns inside out, and is then touched only by a
 * hull that spans both of its faces. */
static struct box shrink_height(const struct track_zones *zones, struct box box)
{
    const enum game game = zone_setting(zones, NULL, SETTING_GAME);
    const double inset = game_info(game)->trigger_inset;
    box.min.z += inset;
    box.max.z -= inset;
    return box;
}

static struct volume trigger_of(const struct track_zones *zones, const struct zone *zone,
                                struct volume volume)
{
    if (zone->shape != SHAPE_BOX || zone->type == ZONE_DESTINATION)
        return volume;
    const enum trigger trigger = zone_setting(zones, zone, SETTING_TRIGGER);
    if (trigger == TRIGGER_CENTER)
        volume.bounds = shrink_for_center(zone->box, zones->standing);
    else if (trigger == TRIGGER_HEIGHT)
        volume.bounds = shrink_height(zones, zone->box);
    return volume;
}

static void build_groups(struct track_zones *zones, const struct track *track, struct arena *arena)
{
    const struct course *course = zones->request.course;
    LIST(struct trigger_brush) brushes = {0};
    bool has_trigger[ZONE_DESTINATION + 1] = {false};
    for (size_t i = 0; i < track_zone_count(course, track); i++) {
        const struct zone *zone = track_zone(course, track, i);
        if (zone->shape != SHAPE_BUTTON)
            has_trigger[zone->type] = true;
        else if (zones->request.stage <= 0)
            *LIST_ADD(arena, &zones->buttons) = zone;
    }
    for (size_t i = 0; i < track_zone_count(course, track); i++) {
        const struct zone *zone = track_zone(course, track, i);
        if (zone->shape == SHAPE_BUTTON && has_trigger[zone->type])
            continue;
        for (size_t k = 0; k < zone->volumes.count; k++)
            *LIST_ADD(arena, &brushes) =
                (struct trigger_brush){zone, trigger_of(zones, zone, zone->volumes.items[k])};
    }
    if (course->shared_zone_count > 0)
        LIST_SORT(&brushes, compare_brushes);
    for (size_t first = 0, end = 0; first < brushes.count; first = end) {
        const struct zone *zone = brushes.items[first].zone;
        while (end < brushes.count && compare_roles(brushes.items[end].zone, zone) == 0)
            end++;
        place_group(
            zones,
            (struct zone_group){zone->type, zone->number, brushes.items + first, end - first},
            arena);
    }
}

static bool refuse_track(const struct timing_request *request, const char *fault, struct error *err)
{
    return error_set(err, ERROR_BAD_TRACK, "%s: track %d of %.200s %s", request->course->file,
                     (int)request->track, request->course->map, fault);
}

void set_hulls(struct track_zones *zones, enum game game)
{
    const struct hull_size size = game_info(game)->hull;
    const double recorded = zones->frames->rec->hull_width;
    const double width = recorded > 0 ? recorded : size.width;
    zones->standing = (struct hull){width / 2, size.standing};
    zones->ducked = (struct hull){width / 2, size.ducked};
}

bool track_zones_build(struct track_zones *zones, const struct frame_index *frames,
                       const struct timing_request *request, struct arena *arena, struct error *err)
{
    *zones = (struct track_zones){.frames = frames, .request = *request};
    const struct track *track = course_track(request->course, request->track);
    if (!track || track->fault)
        return refuse_track(request, track ? track->fault : "has no zones", err);

    set_hulls(zones, (enum game)zone_setting(zones, NULL, SETTING_GAME));
    build_groups(zones, track, arena);
    if (request->stage > 1 && zones->start.type != ZONE_STAGE)
        return refuse_track(request, arena_format(arena, "has no stage %d", (int)request->stage),
                            err);
    return true;
}
