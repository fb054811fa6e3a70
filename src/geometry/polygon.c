/* A polygon with a height, cut into convex prisms. A concave polygon is cut by ear clipping: a
 * triangle of three neighbouring points that lies wholly inside it (an ear) becomes a prism and is
 * removed, until what is left is convex. */
#include "geometry/volume.h"

#include <stdlib.h>
#include <string.h>

static bool same_point(struct point2 a, struct point2 b)
{
    return a.x == b.x && a.y == b.y;
}

static bool edges_cross(struct point2 a, struct point2 b, struct point2 c, struct point2 d)
{
    return turn_of(a, b, c) * turn_of(a, b, d) < 0 && turn_of(c, d, a) * turn_of(c, d, b) < 0;
}

static bool check_simple(const struct point2 *points, size_t count, struct error *err)
{
    for (size_t i = 0; i < count; i++)
        for (size_t k = i + 2; k < count; k++)
            if (edges_cross(points[i], points[i + 1], points[k], points[(k + 1) % count]))
                return error_set(err, ERROR_DAMAGED,
                                 "the polygon crosses itself, between points %zu and %zu and "
                                 "between points %zu and %zu: list its points in order around it",
                                 i + 1, i + 2, k + 1, (k + 1) % count + 1);
    return true;
}

struct ring {
    struct point2 *points;
    size_t count;
};

static struct point2 ring_at(const struct ring *ring, size_t index)
{
    return ring->points[index % ring->count];
}

/* How the outline turns at the point after `index`: positive to the left, 0 for straight on. */
static double ring_turn(const struct ring *ring, size_t index)
{
    return turn_of(ring_at(ring, index), ring_at(ring, index + 1), ring_at(ring, index + 2));
}

static void ring_remove(struct ring *ring, size_t index)
{
    index %= ring->count--;
    memmove(ring->points + index, ring->points + index + 1,
            (ring->count - index) * sizeof *ring->points);
}

/* Removes repeated points and points on a straight edge, which do not change the shape. */
static void drop_idle_points(struct ring *ring)
{
    for (size_t i = 0, kept = 0; ring->count >= 3 && kept < ring->count; i++) {
        kept++;
        if (ring_turn(ring, i) == 0) {
            ring_remove(ring, i + 1);
            kept = 0;
        }
    }
}

static void wind_anticlockwise(struct ring *ring)
{
    double area = 0;
    for (size_t i = 1; i + 1 < ring->count; i++)
        area += turn_of(ring->points[0], ring->points[i], ring->points[i + 1]);
    for (size_t i = 0; area < 0 && i < ring->count / 2; i++) {
        const struct point2 swapped = ring->points[i];
        ring->points[i] = ring->points[ring->count - 1 - i];
        ring->points[ring->count - 1 - i] = swapped;
    }
}

static bool is_convex(const struct ring *ring)
{
    for (size_t i = 0; i < ring->count; i++)
        if (ring_turn(ring, i) < 0)
            return false;
    return true;
}

/* Whether the triangle of the three points from `index` on lies inside the ring. */
static bool is_ear(const struct ring *ring, size_t index)
{
    const struct point2 a = ring_at(ring, index);
    const struct point2 b = ring_at(ring, index + 1);
    const struct point2 c = ring_at(ring, index + 2);
    if (turn_of(a, b, c) <= 0)
        return false;
    for (size_t i = 0; i < ring->count; i++) {
        const struct point2 p = ring->points[i];
        if (turn_of(c, a, p) >= 0 && turn_of(a, b, p) >= 0 && turn_of(b, c, p) >= 0 &&
            !same_point(p, a) && !same_point(p, b) && !same_point(p, c))
            return false;
    }
    return true;
}

static struct volume prism(const struct point2 *points, size_t count, double bottom, double top,
                           struct arena *arena)
{
    struct plane *planes = arena_new(arena, count, sizeof *planes);
    const struct vec3 first = {points[0].x, points[0].y, top};
    struct volume volume = {.bounds = {first, first},
                            .planes = planes,
                            .outline = arena_copy(arena, points, count, sizeof *points),
                            .outline_count = count};
    for (size_t i = 0; i < count; i++) {
        const struct vec3 from = {points[i].x, points[i].y, bottom};
        const struct point2 to = points[(i + 1) % count];
        volume.bounds = box_union(volume.bounds, box_of(from, from));
        const struct vec3 outward = {to.y - from.y, from.x - to.x, 0};
        const double length = vec3_length(outward);
        /* An edge along an axis needs no plane: it is a side of the bounds. */
        if (outward.x != 0 && outward.y != 0 && length > 0) {
            const struct vec3 normal = vec3_scale(outward, 1 / length);
            planes[volume.plane_count++] = (struct plane){normal, vec3_dot(normal, from)};
        }
    }
    return volume;
}

static bool clip_ears(struct ring *ring, double bottom, double top, struct arena *arena,
                      struct volumes *out, struct error *err)
{
    for (size_t i = 0, tried = 0; ring->count >= 3; i++) {
        if (tried == 0 && is_convex(ring)) {
            *LIST_ADD(arena, out) = prism(ring->points, ring->count, bottom, top, arena);
            break;
        }
        if (++tried > ring->count)
            return error_set(err, ERROR_DAMAGED,
                             "the polygon crosses itself: list its points in order around it");
        if (is_ear(ring, i)) {
            const struct point2 ear[] = {ring_at(ring, i), ring_at(ring, i + 1),
                                         ring_at(ring, i + 2)};
            *LIST_ADD(arena, out) = prism(ear, COUNT_OF(ear), bottom, top, arena);
            i %= ring->count;
            ring_remove(ring, i + 1);
            drop_idle_points(ring);
            tried = 0;
        }
    }
    return true;
}

bool volumes_of_polygon(const struct point2 *points, size_t count, double bottom, double height,
                        struct arena *arena, struct volumes *out, struct error *err)
{
    if (count < 3)
        return error_set(err, ERROR_DAMAGED, "a polygon needs at least 3 points, not %zu", count);
    if (!check_simple(points, count, err))
        return false;
    struct ring ring = {memory_new(count, sizeof *points), count};
    memcpy(ring.points, points, count * sizeof *points);
    drop_idle_points(&ring);
    wind_anticlockwise(&ring);
    const bool built =
        ring.count < 3
            ? error_set(err, ERROR_DAMAGED, "the polygon has no area: its points lie on one line")
            : clip_ears(&ring, bottom, bottom + height, arena, out, err);
    free(ring.points);
    return built;
}
