#include "geometry/trace.h"

/* A slanted plane's normal is rounded, so a hull that exactly meets the face can compute as just
 * outside it. Anything within this many units counts as touching. */
static const double slant_grace = 1e-9;

struct vec3 hull_corner(struct hull hull, size_t index)
{
    return (struct vec3){index & 1 ? hull.half_width : -hull.half_width,
                         index & 2 ? hull.half_width : -hull.half_width,
                         index & 4 ? hull.height : 0};
}

struct box hull_reach(struct box box, struct hull hull)
{
    const double half = hull.half_width;
    return (struct box){vec3_sub(box.min, (struct vec3){half, half, hull.height}),
                        vec3_add(box.max, (struct vec3){half, half, 0})};
}

/* How far the hull's nearest corner is outside the plane. */
static double clearance(struct plane plane, struct hull hull, struct vec3 position)
{
    const struct vec3 n = plane.normal;
    return vec3_dot(n, position) - plane.distance - (fabs(n.x) + fabs(n.y)) * hull.half_width +
           lesser(n.z, 0) * hull.height - slant_grace;
}

bool hull_touches(const struct volume *volume, struct hull hull, struct vec3 position)
{
    if (!boxes_meet(hull_reach(volume->bounds, hull), (struct box){position, position}))
        return false;
    for (size_t i = 0; i < volume->plane_count; i++)
        if (clearance(volume->planes[i], hull, position) > 0)
            return false;
    return true;
}

double hull_gap(const struct volume *volume, struct hull hull, struct vec3 position)
{
    double gap = box_gap(hull_reach(volume->bounds, hull), (struct box){position, position});
    for (size_t i = 0; i < volume->plane_count; i++)
        gap = greater(gap, clearance(volume->planes[i], hull, position));
    return gap;
}

/* Narrows the hit to the part of the move that is inside one more plane, given how far outside it
 * the move begins and ends. Returns false if the whole move is outside. */
static inline bool narrow(struct hit *hit, struct vec3 normal, double outside_from,
                          double outside_to)
{
    if (outside_from > 0 && outside_to > 0)
        return false;
    if (outside_from == outside_to)
        return true;
    const double fraction = outside_from / (outside_from - outside_to);
    if (outside_from < outside_to) {
        hit->leaves = lesser(hit->leaves, fraction);
    } else if (fraction > hit->fraction) {
        hit->fraction = fraction;
        hit->normal = normal;
    }
    return true;
}

bool trace_hull(const struct volume *volume, struct hull hull, struct vec3 from, struct vec3 to,
                double margin, struct hit *hit)
{
    *hit = (struct hit){.fraction = -INFINITY, .leaves = 1};
    const struct box reach = box_grow(hull_reach(volume->bounds, hull), margin);
    if (!narrow(hit, (struct vec3){-1, 0, 0}, reach.min.x - from.x, reach.min.x - to.x) ||
        !narrow(hit, (struct vec3){1, 0, 0}, from.x - reach.max.x, to.x - reach.max.x) ||
        !narrow(hit, (struct vec3){0, -1, 0}, reach.min.y - from.y, reach.min.y - to.y) ||
        !narrow(hit, (struct vec3){0, 1, 0}, from.y - reach.max.y, to.y - reach.max.y) ||
        !narrow(hit, (struct vec3){0, 0, -1}, reach.min.z - from.z, reach.min.z - to.z) ||
        !narrow(hit, (struct vec3){0, 0, 1}, from.z - reach.max.z, to.z - reach.max.z))
        return false;
    for (size_t i = 0; i < volume->plane_count; i++) {
        const struct plane plane = volume->planes[i];
        if (!narrow(hit, plane.normal, clearance(plane, hull, from) - margin,
                    clearance(plane, hull, to) - margin))
            return false;
    }
    hit->fraction = greater(hit->fraction, 0);
    return hit->fraction <= hit->leaves;
}

bool trace_corner(const struct volume *volume, struct hull hull, size_t corner, struct vec3 from,
                  struct vec3 to, struct hit *hit)
{
    const struct vec3 offset = hull_corner(hull, corner);
    return trace_hull(volume, (struct hull){0, 0}, vec3_add(from, offset), vec3_add(to, offset), 0,
                      hit);
}

static double inset_if_room(double low, double high, double inset)
{
    return (high - low) / 2 > inset ? inset : 0;
}

struct box shrink_for_center(struct box box, struct hull standing)
{
    const struct vec3 inset = {inset_if_room(box.min.x, box.max.x, standing.half_width),
                               inset_if_room(box.min.y, box.max.y, standing.half_width),
                               inset_if_room(box.min.z, box.max.z, standing.height / 2)};
    return (struct box){vec3_add(box.min, inset), vec3_sub(box.max, inset)};
}
