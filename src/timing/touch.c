#include "timing/touch.h"

static struct box reach_of(const struct track_zones *zones, const struct trigger_brush *brush)
{
    const struct hull largest = {zones->standing.half_width,
                                 greater(zones->standing.height, zones->frames->tallest_hull)};
    return hull_reach(brush->volume.bounds, largest);
}

static bool touches(const struct track_zones *zones, const struct trigger_brush *brush,
                    size_t frame)
{
    return hull_touches(&brush->volume, frame_hull(zones, frame),
                        frame_position(zones->frames->rec, frame));
}

const struct trigger_brush *brush_touched_at(const struct zone_group *group, struct hull hull,
                                             struct vec3 position)
{
    for (size_t i = 0; i < group->count; i++)
        if (hull_touches(&group->brushes[i].volume, hull, position))
            return &group->brushes[i];
    return NULL;
}

const struct trigger_brush *brush_touched(const struct track_zones *zones,
                                          const struct zone_group *group, size_t frame)
{
    return brush_touched_at(group, frame_hull(zones, frame),
                            frame_position(zones->frames->rec, frame));
}

/* Whether the step that ends on `frame` comes into the brush from outside. */
static bool step_enters(const struct track_zones *zones, const struct trigger_brush *brush,
                        size_t frame, struct hit *hit)
{
    const struct recording *rec = zones->frames->rec;
    return frame > 0 && !is_set(zones->frames->teleports, frame) &&
           trace_hull(&brush->volume, frame_hull(zones, frame), frame_position(rec, frame - 1),
                      frame_position(rec, frame), 0, hit) &&
           hit->fraction > 0 && !touches(zones, brush, frame - 1);
}

static bool touched_in_gap(const struct track_zones *zones, const struct trigger_brush *brush,
                           size_t frame)
{
    const double ticks = frame > 0 ? (double)step_ticks(zones->frames->rec, frame) : 1;
    struct hit hit;
    return ticks > 1 && step_enters(zones, brush, frame, &hit) &&
           ceil(hit.fraction * ticks) <= hit.leaves * ticks;
}

static bool reaches(const struct track_zones *zones, const struct trigger_brush *brush,
                    size_t frame)
{
    return touches(zones, brush, frame) || touched_in_gap(zones, brush, frame);
}

static bool tunnels(const struct track_zones *zones, const struct trigger_brush *brush,
                    size_t frame)
{
    struct hit hit;
    return step_enters(zones, brush, frame, &hit) && !reaches(zones, brush, frame);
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
static void mark_box_touches(const struct track_zones *zones, struct box box, uint64_t *bits)
{
    const struct box standing = hull_reach(box, zones->standing);
    struct reach reach = {.ducked_min_z = float_at_least(hull_reach(box, zones->ducked).min.z)};
    for (size_t axis = 0; axis < 3; axis++) {
        reach.min[axis] = float_at_least(vec3_axis(standing.min, axis));
        reach.max[axis] = float_at_most(vec3_axis(standing.max, axis));
    }
    struct span rest = {0, zones->frames->rec->count};
    for (struct span near; next_span_near(zones->frames, standing, &rest, &near);)
        bits[near.first / BLOCK_FRAMES] |= block_within(zones->frames->rec, near.first, &reach);
}

void mark_touches(const struct track_zones *zones, const struct trigger_brush *brush,
                  bool across_gaps, uint64_t *bits)
{
    const struct recording *rec = zones->frames->rec;
    if (brush->volume.plane_count == 0 && !rec->hull_height && !rec->tick) {
        mark_box_touches(zones, brush->volume.bounds, bits);
        return;
    }
    const struct box reach = reach_of(zones, brush);
    struct span rest = {0, rec->count};
    for (struct span near; next_span_near(zones->frames, reach, &rest, &near);)
        for (size_t i = near.first; i < near.end; i++)
            if (across_gaps ? reaches(zones, brush, i) : touches(zones, brush, i))
                bits[i / BLOCK_FRAMES] |= UINT64_C(1) << i % BLOCK_FRAMES;
}

const uint64_t *landings_in(const struct track_zones *zones, const struct zone_group *group,
                            struct span span, struct arena *arena)
{
    const size_t first_block = span.first / BLOCK_FRAMES;
    uint64_t *bits = arena_new(arena, span.end / BLOCK_FRAMES - first_block + 1, sizeof *bits);
    for (size_t k = 0; k < group->count; k++) {
        const struct box reach = reach_of(zones, &group->brushes[k]);
        struct span rest = span;
        for (struct span near; next_span_near(zones->frames, reach, &rest, &near);)
            for (size_t i = near.first; i < near.end; i++)
                if (is_set(zones->frames->teleports, i) && touches(zones, &group->brushes[k], i))
                    bits[i / BLOCK_FRAMES - first_block] |= UINT64_C(1) << i % BLOCK_FRAMES;
    }
    return bits;
}

static size_t
first_where(const struct track_zones *zones, const struct zone_group *group, struct span span,
            bool (*holds)(const struct track_zones *, const struct trigger_brush *, size_t))
{
    for (size_t k = 0; k < group->count; k++) {
        const struct box reach = reach_of(zones, &group->brushes[k]);
        struct span rest = span;
        for (struct span near; next_span_near(zones->frames, reach, &rest, &near);) {
            for (size_t i = near.first; i < near.end && i < span.end; i++)
                if (holds(zones, &group->brushes[k], i))
                    span.end = rest.end = i;
        }
    }
    return span.end;
}

size_t first_touch(const struct track_zones *zones, const struct zone_group *group,
                   struct span span)
{
    return first_where(zones, group, span, reaches);
}

size_t first_tunnel(const struct track_zones *zones, const struct zone_group *group,
                    struct span span)
{
    for (;;) {
        /* A step between two brushes of one zone has not passed through it. */
        const size_t frame = first_where(zones, group, span, tunnels);
        if (frame == span.end ||
            (!brush_touched(zones, group, frame - 1) && !brush_touched(zones, group, frame)))
            return frame;
        span.first = frame + 1;
    }
}

struct approach nearest_approach(const struct track_zones *zones, const struct zone_group *group,
                                 struct span span)
{
    const struct recording *rec = zones->frames->rec;
    struct approach best = {span.first, INFINITY};
    for (size_t k = 0; k < group->count; k++) {
        const struct trigger_brush *brush = &group->brushes[k];
        const struct box reach = reach_of(zones, brush);
        /* Backwards, since a run is usually nearest its goal at the end. */
        for (size_t end = span.end, first = 0; end > span.first; end = first) {
            const size_t block = (end - 1) / BLOCK_FRAMES;
            first = block * BLOCK_FRAMES > span.first ? block * BLOCK_FRAMES : span.first;
            if (box_gap(block_bounds(zones->frames, block), reach) >= best.gap)
                continue;
            for (size_t i = end; i-- > first;) {
                const double gap =
                    hull_gap(&brush->volume, frame_hull(zones, i), frame_position(rec, i));
                if (gap < best.gap)
                    best = (struct approach){i, gap};
            }
        }
    }
    return best;
}
