#include "model/course.h"

#include "base/buffer.h"
#include "base/limits.h"
#include "base/number.h"
#include "base/path.h"
#include "model/track_fault.h"

#include <stdlib.h>

static bool check_shape(const struct zone *zone, struct error *err)
{
    if (zone->point_count > LIMIT_SHAPE_PARTS)
        return error_set(err, ERROR_LIMIT, "the polygon has more than the limit of 1,024 points");
    if (zone->plane_count > LIMIT_SHAPE_PARTS)
        return error_set(err, ERROR_LIMIT, "the volume has more than the limit of 1,024 planes");
    bool near = is_on_a_map(zone->box.min) && is_on_a_map(zone->box.max) &&
                is_on_a_map((struct vec3){0, zone->bottom, zone->height});
    for (size_t i = 0; i < zone->point_count; i++)
        near = near && is_on_a_map((struct vec3){zone->points[i].x, zone->points[i].y, 0});
    return near || error_set(err, ERROR_DAMAGED, "a coordinate lies far outside any map");
}

static bool build_volumes(struct zone *zone, struct arena *arena, struct error *err)
{
    zone->volumes = (struct volumes){0};
    if (zone->shape == SHAPE_POLYGON) {
        zone->points = arena_copy(arena, zone->points, zone->point_count, sizeof *zone->points);
        return volumes_of_polygon(zone->points, zone->point_count, zone->bottom, zone->height,
                                  arena, &zone->volumes, err);
    }
    if (zone->shape == SHAPE_PLANES) {
        zone->planes = arena_copy(arena, zone->planes, zone->plane_count, sizeof *zone->planes);
        return volumes_of_planes(zone->planes, zone->plane_count, arena, &zone->volumes, err);
    }
    zone->box = box_of(zone->box.min, zone->box.max);
    const struct volume volume = {.bounds = zone->box};
    zone->volumes = (struct volumes){arena_copy(arena, &volume, 1, sizeof volume), 1, 1};
    return true;
}

bool course_add_zone(struct course *course, const struct zone *zone, struct arena *arena,
                     struct error *err)
{
    struct zone copy = *zone;
    if (!check_shape(&copy, err) || !build_volumes(&copy, arena, err))
        return false;
    copy.name = arena_string(arena, zone->name);
    copy.bounds = copy.volumes.items[0].bounds;
    for (size_t i = 1; i < copy.volumes.count; i++)
        copy.bounds = box_union(copy.bounds, copy.volumes.items[i].bounds);
    *LIST_ADD(arena, &course->zones) = copy;
    return true;
}

/* Position breaks ties, so that the order in the file has no effect on anything. */
static int compare_zones(const void *left, const void *right)
{
    const struct zone *a = left;
    const struct zone *b = right;
    if (a->track != b->track)
        return COMPARE(a->track, b->track);
    if (a->type != b->type)
        return COMPARE(a->type, b->type);
    if (a->number != b->number)
        return COMPARE(a->number, b->number);
    for (size_t i = 0; i < 6; i++) {
        const double of_a = vec3_axis(i < 3 ? a->bounds.min : a->bounds.max, i % 3);
        const double of_b = vec3_axis(i < 3 ? b->bounds.min : b->bounds.max, i % 3);
        if (of_a != of_b)
            return COMPARE(of_a, of_b);
    }
    return 0;
}

void course_finish(struct course *course, struct arena *arena)
{
    LIST_SORT(&course->zones, compare_zones);
    struct track *track = NULL;
    for (size_t i = 0; i < course->zones.count; i++) {
        const int32_t number = course->zones.items[i].track;
        if (number == EVERY_TRACK) {
            course->shared_zone_count++;
            continue;
        }
        if (!track || track->number != number) {
            track = LIST_ADD(arena, &course->tracks);
            *track = (struct track){.number = number, .first_zone = i};
        }
        track->zone_count++;
    }
    if (!track) /* the main track is always there to be asked for */
        *LIST_ADD(arena, &course->tracks) = (struct track){.first_zone = course->zones.count};
    for (size_t i = 0; i < course->tracks.count; i++)
        course->tracks.items[i].fault = track_fault(course, &course->tracks.items[i]);
}

static int compare_track_number(const void *number, const void *track)
{
    return COMPARE(*(const int32_t *)number, ((const struct track *)track)->number);
}

const struct track *course_track(const struct course *course, int32_t number)
{
    return bsearch(&number, course->tracks.items, course->tracks.count, sizeof(struct track),
                   compare_track_number);
}

static void describe_numbers(struct buffer *out, const double *numbers, size_t count)
{
    for (size_t i = 0; i < count; i++)
        buffer_format(out, " %s", fixed(numbers[i], 9).text);
}

static void describe_zone(struct buffer *out, const struct zone *zone)
{
    buffer_format(out, "\n%d %d %d %d %d %d %d", (int)zone->track, (int)zone->type,
                  (int)zone->number, zone->settings.value[SETTING_TRIGGER],
                  zone->settings.value[SETTING_START], zone->required, (int)zone->shape);
    describe_numbers(out, &zone->max_speed, 1);
    const struct box box = zone->box;
    if (zone->shape == SHAPE_BOX || zone->shape == SHAPE_BUTTON)
        describe_numbers(
            out, (double[]){box.min.x, box.min.y, box.min.z, box.max.x, box.max.y, box.max.z}, 6);
    if (zone->shape == SHAPE_POLYGON)
        describe_numbers(out, (double[]){zone->bottom, zone->height}, 2);
    for (size_t i = 0; i < zone->point_count; i++)
        describe_numbers(out, (double[]){zone->points[i].x, zone->points[i].y}, 2);
    for (size_t i = 0; i < zone->plane_count; i++) {
        const struct plane plane = zone->planes[i];
        describe_numbers(
            out, (double[]){plane.normal.x, plane.normal.y, plane.normal.z, plane.distance}, 4);
    }
}

struct digest course_fingerprint(const struct course *course)
{
    struct buffer text = {0};
    for (size_t i = 0; i < SETTING_COUNT; i++)
        buffer_format(&text, "%d ", course->settings.value[i]);
    buffer_format(&text, "%d", course->listed_teleports);
    describe_numbers(&text, &course->precision, 1);
    for (size_t i = 0; i < course->zones.count; i++)
        describe_zone(&text, &course->zones.items[i]);
    for (size_t i = 0; i < course->sources.count; i++) {
        const struct route_mark *route = &course->sources.items[i].route;
        buffer_format(&text, "\nfrom %d", (int)route->steps);
        for (const struct vec3 *at = route->points; at < route->points + ROUTE_MARK_POINTS; at++)
            describe_numbers(&text, (double[]){at->x, at->y, at->z}, 3);
    }
    const struct digest digest = digest_sha256(text.bytes, text.size);
    buffer_free(&text);
    return digest;
}

const char *map_short_name(const char *map)
{
    return starts_with_nocase(map, "workshop/") || starts_with_nocase(map, "workshop\\")
               ? path_name(map)
               : map;
}
