#include "timing/touch.h"

static struct box reach_of(const struct scene *scene, const struct piece *piece)
{
    const struct hull largest = {scene->standing.half_width,
                                 greater(scene->standing.height, scene->route->tallest_hull)};
    return hull_reach(piece->volume.bounds, largest);
}

static bool touches(const struct scene *scene, const struct piece *piece, size_t frame)
{
    return hull_touches(&piece->volume, scene_hull(scene, frame),
                        frame_position(scene->route->rec, frame));
}

const struct piece *area_touched(const struct scene *scene, const struct area *area, size_t frame)
{
    for (size_t i = 0; i < area->count; i++)
        if (touches(scene, &area->pieces[i], frame))
            return &area->pieces[i];
    return NULL;
}

/* Whether the step that ends on `frame` comes into the piece from outside. */
static bool step_enters(const struct scene *scene, const struct piece *piece, size_t frame,
                        struct hit *hit)
{
    const struct recording *rec = scene->route->rec;
    return frame > 0 && !is_set(scene->route->teleports, frame) &&
           trace_hull(&piece->volume, scene_hull(scene, frame), frame_position(rec, frame - 1),
                      frame_position(rec, frame), 0, hit) &&
           hit->fraction > 0 && !touches(scene, piece, frame - 1);
}

static bool touched_in_gap(const struct scene *scene, const struct piece *piece, size_t frame)
{
    const double ticks = frame > 0 ? (double)step_ticks(scene->route->rec, frame) : 1;
    struct hit hit;
    return ticks > 1 && step_enters(scene, piece, frame, &hit) &&
           ceil(hit.fraction * ticks) <= hit.leaves * ticks;
}

static bool reaches(const struct scene *scene, const struct piece *piece, size_t frame)
{
    return touches(scene, piece, frame) || touched_in_gap(scene, piece, frame);
}

static bool tunnels(const struct scene *scene, const struct piece *piece, size_t frame)
{
    struct hit hit;
    return step_enters(scene, piece, frame, &hit) && !reaches(scene, piece, frame);
}

/* A float is on the right side of these exactly when it is on the right side of `limit`. */
static float float_at_least(double limit)
{
    const float nearest = (float)limit;
    return nearest >= limit ? nearest : nextafterf(nearest, INFINITY);
}

static float float_at_most(double limit)
{
    return -float_at_least(-limit);
}

/* The usual case, a box and a hull from the table, takes a block at a time. */
static void mark_box_touches(const struct scene *scene, struct box box, uint64_t *bits)
{
    const struct box standing = hull_reach(box, scene->standing);
    struct reach reach = {.ducked_min_z = float_at_least(hull_reach(box, scene->ducked).min.z)};
    for (size_t axis = 0; axis < 3; axis++) {
        reach.min[axis] = float_at_least(vec3_axis(standing.min, axis));
        reach.max[axis] = float_at_most(vec3_axis(standing.max, axis));
    }
    struct span rest = {0, scene->route->rec->count};
    for (struct span near; route_next_near(scene->route, standing, &rest, &near);)
        bits[near.first / BLOCK_FRAMES] |= block_within(scene->route->rec, near.first, &reach);
}

void mark_touches(const struct scene *scene, const struct piece *piece, bool across_gaps,
                  uint64_t *bits)
{
    const struct recording *rec = scene->route->rec;
    if (piece->volume.plane_count == 0 && !rec->hull_height && !rec->tick) {
        mark_box_touches(scene, piece->volume.bounds, bits);
        return;
    }
    const struct box reach = reach_of(scene, piece);
    struct span rest = {0, rec->count};
    for (struct span near; route_next_near(scene->route, reach, &rest, &near);)
        for (size_t i = near.first; i < near.end; i++)
            if (across_gaps ? reaches(scene, piece, i) : touches(scene, piece, i))
                bits[i / BLOCK_FRAMES] |= UINT64_C(1) << i % BLOCK_FRAMES;
}

const uint64_t *landings_in(const struct scene *scene, const struct area *area, struct span span,
                            struct arena *arena)
{
    const size_t first_block = span.first / BLOCK_FRAMES;
    uint64_t *bits = arena_new(arena, span.end / BLOCK_FRAMES - first_block + 1, sizeof *bits);
    for (size_t k = 0; k < area->count; k++) {
        const struct box reach = reach_of(scene, &area->pieces[k]);
        struct span rest = span;
        for (struct span near; route_next_near(scene->route, reach, &rest, &near);)
            for (size_t i = near.first; i < near.end; i++)
                if (is_set(scene->route->teleports, i) && touches(scene, &area->pieces[k], i))
                    bits[i / BLOCK_FRAMES - first_block] |= UINT64_C(1) << i % BLOCK_FRAMES;
    }
    return bits;
}

static size_t first_where(const struct scene *scene, const struct area *area, struct span span,
                          bool (*holds)(const struct scene *, const struct piece *, size_t))
{
    for (size_t k = 0; k < area->count; k++) {
        const struct box reach = reach_of(scene, &area->pieces[k]);
        struct span rest = span;
        for (struct span near; route_next_near(scene->route, reach, &rest, &near);) {
            for (size_t i = near.first; i < near.end && i < span.end; i++)
                if (holds(scene, &area->pieces[k], i))
                    span.end = rest.end = i;
        }
    }
    return span.end;
}

size_t first_touch(const struct scene *scene, const struct area *area, struct span span)
{
    return first_where(scene, area, span, reaches);
}

size_t first_tunnel(const struct scene *scene, const struct area *area, struct span span)
{
    for (;;) {
        /* A step between two pieces of one zone has not passed through it. */
        const size_t frame = first_where(scene, area, span, tunnels);
        if (frame == span.end ||
            (!area_touched(scene, area, frame - 1) && !area_touched(scene, area, frame)))
            return frame;
        span.first = frame + 1;
    }
}

struct approach nearest_approach(const struct scene *scene, const struct area *area,
                                 struct span span)
{
    const struct recording *rec = scene->route->rec;
    struct approach best = {span.first, INFINITY};
    for (size_t k = 0; k < area->count; k++) {
        const struct piece *piece = &area->pieces[k];
        const struct box reach = reach_of(scene, piece);
        /* Backwards, since a run is usually nearest its goal at the end. */
        for (size_t end = span.end, first = 0; end > span.first; end = first) {
            const size_t block = (end - 1) / BLOCK_FRAMES;
            first = block * BLOCK_FRAMES > span.first ? block * BLOCK_FRAMES : span.first;
            if (box_gap(route_block_bounds(scene->route, block), reach) >= best.gap)
                continue;
            for (size_t i = end; i-- > first;) {
                const double gap =
                    hull_gap(&piece->volume, scene_hull(scene, i), frame_position(rec, i));
                if (gap < best.gap)
                    best = (struct approach){i, gap};
            }
        }
    }
    return best;
}
