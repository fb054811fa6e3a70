/* Each plane of a brush is pushed out by the box's reach along its normal, which turns the sweep of
 * a box into that of its centre. The centre is inside the brush from its latest entry through a
 * plane until its earliest exit. */
#include "geometry/sweep.h"

#include <stdlib.h>

/* How far around a sweep the sweeper remembers the solids: some ten ticks at a bunny hopper's
 * speed. More would save searches, but lengthen the list that every sweep goes through. */
static const float remembered_units = 48;

/* The box's centre at both ends of the move, half its size, and all that it passes through. */
struct ray {
    struct vec3f start, end, extents;
    struct boxf bounds;
};

/* What the planes of one brush have shown so far. */
struct passage {
    float entry, exit;
    struct vec3f normal;
    bool starts_outside, ends_outside;
};

static const struct passage no_planes_yet = {.entry = -1, .exit = 1};

void sweeper_free(struct sweeper *sweeper)
{
    free(sweeper->nearby.items);
    *sweeper = (struct sweeper){0};
}

static inline struct ray ray_of(const struct box_move *move)
{
    const struct vec3f centre = vec3f_scale(vec3f_add(move->hull.min, move->hull.max), 0.5f);
    struct ray ray = {.start = vec3f_add(move->from, centre),
                      .extents = vec3f_scale(vec3f_sub(move->hull.max, move->hull.min), 0.5f)};
    ray.end = vec3f_add(ray.start, vec3f_sub(move->to, move->from));
    const struct boxf path = boxf_grow(boxf_of(ray.start, ray.end), TRACE_MARGIN);
    ray.bounds = (struct boxf){vec3f_sub(path.min, ray.extents), vec3f_add(path.max, ray.extents)};
    return ray;
}

static inline void gather_nearby(struct sweeper *sweeper, const struct ray *ray)
{
    if (!sweeper->has_area || !boxf_holds(sweeper->area, ray->bounds)) {
        sweeper->has_area = true;
        sweeper->area = boxf_grow(ray->bounds, remembered_units);
        sweeper->nearby.count = 0;
        sweeper->work += box_tree_find(&sweeper->solids->index, sweeper->area, &sweeper->nearby);
    }
    sweeper->work += sweeper->nearby.count;
}

/* `before` and `after` are the centre's distances in front of a plane at the two ends of the move.
 * Returns false if it stays in front, and so misses the brush. */
static inline bool pass_plane(struct passage *passage, struct vec3f normal, float before,
                              float after)
{
    if (before > 0) {
        if (after > 0)
            return false;
        passage->starts_outside = true;
        const float entry = greaterf(before - TRACE_MARGIN, 0) / (before - after);
        if (entry > passage->entry) {
            passage->entry = entry;
            passage->normal = normal;
        }
    } else if (after > 0) {
        passage->ends_outside = true;
        passage->exit = lesserf(passage->exit, (before + TRACE_MARGIN) / (before - after));
    }
    return true;
}

static inline bool pass_slanted(struct passage *passage, const struct ray *ray, struct planef plane)
{
    const struct vec3f n = plane.normal;
    const struct vec3f reach = {fabsf(n.x), fabsf(n.y), fabsf(n.z)};
    const float distance = plane.distance + vec3f_dot(reach, ray->extents);
    return pass_plane(passage, n, vec3f_dot(ray->start, n) - distance,
                      vec3f_dot(ray->end, n) - distance);
}

static inline bool pass_bounds(struct passage *passage, const struct ray *ray, struct boxf bounds)
{
    const struct vec3f low = vec3f_sub(bounds.min, ray->extents);
    const struct vec3f high = vec3f_add(bounds.max, ray->extents);
    const struct vec3f a = ray->start;
    const struct vec3f b = ray->end;
    return pass_plane(passage, (struct vec3f){-1, 0, 0}, low.x - a.x, low.x - b.x) &&
           pass_plane(passage, (struct vec3f){1, 0, 0}, a.x - high.x, b.x - high.x) &&
           pass_plane(passage, (struct vec3f){0, -1, 0}, low.y - a.y, low.y - b.y) &&
           pass_plane(passage, (struct vec3f){0, 1, 0}, a.y - high.y, b.y - high.y) &&
           pass_plane(passage, (struct vec3f){0, 0, -1}, low.z - a.z, low.z - b.z) &&
           pass_plane(passage, (struct vec3f){0, 0, 1}, a.z - high.z, b.z - high.z);
}

/* Records what all the planes of a brush came to. Returns whether the box touches the brush. */
static inline bool conclude(const struct passage *passage, struct sweep *sweep)
{
    if (!passage->starts_outside) {
        sweep->starts_inside = true;
        sweep->stays_inside |= !passage->ends_outside;
        return true;
    }
    if (passage->entry >= passage->exit)
        return false;
    if (passage->entry < sweep->fraction) {
        sweep->fraction = passage->entry;
        sweep->normal = passage->normal;
    }
    return true;
}

static bool sweep_brush(struct sweeper *sweeper, const struct brush *brush, const struct ray *ray,
                        struct sweep *sweep)
{
    struct passage passage = no_planes_yet;
    if (!pass_bounds(&passage, ray, brush->bounds))
        return false;
    sweeper->work += brush->plane_count;
    for (size_t i = 0; i < brush->plane_count; i++)
        if (!pass_slanted(&passage, ray, sweeper->solids->planes.items[brush->first_plane + i]))
            return false;
    return conclude(&passage, sweep);
}

/* The two planes square to `direction` that hold the triangle between them. */
static bool pass_slab(struct passage *passage, const struct ray *ray,
                      const struct triangle *triangle, struct vec3f direction)
{
    const float length = vec3f_length(direction);
    if (length < 1e-6f)
        return true;
    const struct vec3f normal = vec3f_scale(direction, 1 / length);
    const float a = vec3f_dot(normal, triangle->corners[0]);
    const float b = vec3f_dot(normal, triangle->corners[1]);
    const float c = vec3f_dot(normal, triangle->corners[2]);
    return pass_slanted(passage, ray, (struct planef){normal, greaterf(a, greaterf(b, c))}) &&
           pass_slanted(passage, ray,
                        (struct planef){vec3f_scale(normal, -1), -lesserf(a, lesserf(b, c))});
}

/* Points to the front, and has no particular length. */
static struct vec3f facing_of(const struct triangle *triangle)
{
    const struct vec3f *corners = triangle->corners;
    return vec3f_cross(vec3f_sub(corners[1], corners[0]), vec3f_sub(corners[2], corners[0]));
}

/* A triangle is a flat brush. If a box misses it, then its own plane, an axis, or one of its edges
 * crossed with an axis separates the two, so those are the brush's sides. */
static bool sweep_triangle(struct sweeper *sweeper, const struct triangle *triangle,
                           const struct ray *ray, struct sweep *sweep)
{
    enum { TRIANGLE_PLANES = 20 };
    const struct vec3f *corners = triangle->corners;
    const struct boxf bounds =
        boxf_union(boxf_of(corners[0], corners[1]), (struct boxf){corners[2], corners[2]});
    struct passage passage = no_planes_yet;
    sweeper->work++;
    if (!boxf_meets(bounds, ray->bounds) ||
        !pass_slab(&passage, ray, triangle, facing_of(triangle)) ||
        !pass_bounds(&passage, ray, bounds))
        return false;
    sweeper->work += TRIANGLE_PLANES;
    for (size_t i = 0; i < 3; i++) {
        const struct vec3f edge = vec3f_sub(corners[(i + 1) % 3], corners[i]);
        if (!pass_slab(&passage, ray, triangle, (struct vec3f){0, edge.z, -edge.y}) ||
            !pass_slab(&passage, ray, triangle, (struct vec3f){-edge.z, 0, edge.x}) ||
            !pass_slab(&passage, ray, triangle, (struct vec3f){edge.y, -edge.x, 0}))
            return false;
    }
    return conclude(&passage, sweep);
}

/* Returns whether the box touches the solid of that number, which `touched` then describes. */
static bool sweep_solid(struct sweeper *sweeper, size_t number, const struct ray *ray,
                        struct sweep *sweep, struct touched_solid *touched)
{
    const struct solids *solids = sweeper->solids;
    if (number < solids->brushes.count) {
        *touched = (struct touched_solid){.brush = &solids->brushes.items[number]};
        return sweep_brush(sweeper, touched->brush, ray, sweep);
    }
    const struct patch *patch = &solids->patches.items[number - solids->brushes.count];
    bool touches = false;
    *touched = (struct touched_solid){.from_behind = true};
    for (size_t i = 0; i < PATCH_TRIANGLES; i++) {
        const struct triangle triangle = patch_triangle(patch, i);
        if (!sweep_triangle(sweeper, &triangle, ray, sweep))
            continue;
        touches = true;
        if (vec3f_dot(facing_of(&triangle), vec3f_sub(ray->start, patch->middle)) >= 0)
            touched->from_behind = false;
    }
    return touches;
}

struct sweep sweep_box(struct sweeper *sweeper, const struct box_move *move)
{
    const struct ray ray = ray_of(move);
    struct sweep sweep = {.fraction = 1, .end = move->to};
    struct touched_solid ignored;
    gather_nearby(sweeper, &ray);
    for (size_t i = 0; i < sweeper->nearby.count; i++)
        if (boxf_meets(sweeper->nearby.items[i].box, ray.bounds))
            sweep_solid(sweeper, sweeper->nearby.items[i].number, &ray, &sweep, &ignored);
    if (sweep.stays_inside) {
        sweep.fraction = 0;
        sweep.normal = (struct vec3f){0, 0, 0};
    }
    if (sweep.fraction < 1)
        sweep.end =
            vec3f_add(move->from, vec3f_scale(vec3f_sub(move->to, move->from), sweep.fraction));
    return sweep;
}

bool next_touched(struct sweeper *sweeper, const struct box_move *move, size_t *cursor,
                  struct touched_solid *touched)
{
    const struct ray ray = ray_of(move);
    struct sweep ignored = {.fraction = 1};
    if (*cursor == 0)
        gather_nearby(sweeper, &ray);
    while (*cursor < sweeper->nearby.count) {
        const struct indexed_box *solid = &sweeper->nearby.items[(*cursor)++];
        if (boxf_meets(solid->box, ray.bounds) &&
            sweep_solid(sweeper, solid->number, &ray, &ignored, touched))
            return true;
    }
    return false;
}
