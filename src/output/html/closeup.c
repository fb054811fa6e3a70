#include "output/html/closeup.h"

#include "output/crossing_step.h"
#include "output/html/page.h"
#include "output/html/route.h"
#include "output/run_words.h"

/* Like the limits in run_page.c, these keep the page under 1 MB however complex the zones are. */
enum { MAX_SPLITS_SHOWN = 10, MAX_POINTS = 64, MAX_BRUSHES = 8 };

struct closeup {
    const struct crossing *crossing;
    const struct zone_group *group;
    struct crossing_step step;
    struct vec3 origin; /* of the axes */
    size_t axes[3];     /* rightwards, upwards, and the one that is looked along */
};

static struct point2 project(const struct closeup *closeup, struct vec3 point)
{
    const struct vec3 offset = vec3_sub(point, closeup->origin);
    return (struct point2){vec3_axis(offset, closeup->axes[0]),
                           vec3_axis(offset, closeup->axes[1])};
}

static struct closeup closeup_of(const struct track_zones *zones, const struct zone_group *group,
                                 const struct crossing *crossing)
{
    const struct crossing_step step = crossing_step_of(zones, crossing, group == &zones->start);
    const struct vec3 move = vec3_sub(step.inner, step.outer);
    struct closeup closeup = {
        crossing, group, step, step.has_ray ? step.ray_end : step.inner, {0, 1, 2}};
    /* A floor, a ceiling and a jump are drawn from the side. 0.7 is the engine's limit for the
     * normal of a floor. */
    if (fabs(crossing->normal.z) > 0.7 || crossing->by == BY_JUMP) {
        closeup.axes[0] = fabs(move.y) > fabs(move.x) ? 1 : 0;
        closeup.axes[1] = 2;
        closeup.axes[2] = 1 - closeup.axes[0];
    }
    return closeup;
}

struct outline {
    struct point2 points[MAX_POINTS];
    size_t count;
};

static void outline_add(struct outline *outline, struct point2 point)
{
    if (outline->count < MAX_POINTS)
        outline->points[outline->count++] = point;
}

/* Keeps the part of a convex outline where dot(normal, point) <= distance (Sutherland-Hodgman). */
static struct outline clip(const struct outline *outline, struct point2 normal, double distance)
{
    struct outline kept = {.count = 0};
    for (size_t i = 0; i < outline->count; i++) {
        const struct point2 a = outline->points[i];
        const struct point2 b = outline->points[(i + 1) % outline->count];
        const double over_a = normal.x * a.x + normal.y * a.y - distance;
        const double over_b = normal.x * b.x + normal.y * b.y - distance;
        if (over_a <= 0)
            outline_add(&kept, a);
        if ((over_a <= 0) != (over_b <= 0)) {
            const double share = over_a / (over_a - over_b);
            outline_add(&kept,
                        (struct point2){a.x + share * (b.x - a.x), a.y + share * (b.y - a.y)});
        }
    }
    return kept;
}

/* The volume's cross-section in the plane of the chart, or in the nearest parallel plane that meets
 * the volume. It is the bounding box, clipped by each face. It is empty if the volume is more than
 * a hull's height away from the chart's plane. */
static struct outline section_of(const struct closeup *closeup, const struct plot *plot,
                                 const struct volume *volume)
{
    const double slack = 1e-6;
    const struct point2 low = project(closeup, volume->bounds.min);
    const struct point2 high = project(closeup, volume->bounds.max);
    const struct range x = range_padded(plot->x.range, 0, 0.1);
    const struct range y = range_padded(plot->y.range, 0, 0.1);
    const double left = greater(low.x, x.low);
    const double right = lesser(high.x, x.high);
    const double bottom = greater(low.y, y.low);
    const double top = lesser(high.y, y.high);
    struct outline outline = {{{left, bottom}, {right, bottom}, {right, top}, {left, top}},
                              left <= right && bottom <= top ? 4 : 0};
    const size_t along = closeup->axes[2];
    const double level = vec3_axis(closeup->origin, along);
    const double depth = lesser(greater(level, vec3_axis(volume->bounds.min, along)),
                                vec3_axis(volume->bounds.max, along)) -
                         level;
    if (fabs(depth) > closeup->step.hull.height)
        outline.count = 0;
    for (size_t i = 0; i < volume->plane_count && outline.count > 0; i++) {
        const struct vec3 normal = volume->planes[i].normal;
        outline = clip(&outline,
                       (struct point2){vec3_axis(normal, closeup->axes[0]),
                                       vec3_axis(normal, closeup->axes[1])},
                       volume->planes[i].distance - vec3_dot(normal, closeup->origin) -
                           vec3_axis(normal, along) * depth + slack);
    }
    return outline;
}

static void draw_group(struct plot *plot, const struct closeup *closeup, struct arena *arena)
{
    size_t drawn = 0;
    for (size_t i = 0; i < closeup->group->count && drawn < MAX_POINTS; i++) {
        const struct outline outline =
            section_of(closeup, plot, &closeup->group->brushes[i].volume);
        if (outline.count == 0)
            continue;
        plot_polygon(plot, zone_style(closeup->group->type, arena), outline.points, outline.count);
        drawn += outline.count + MAX_POINTS / MAX_BRUSHES;
    }
}

static struct box hull_box(struct hull hull, struct vec3 position)
{
    return (struct box){
        vec3_sub(position, (struct vec3){hull.half_width, hull.half_width, 0}),
        vec3_add(position, (struct vec3){hull.half_width, hull.half_width, hull.height})};
}

static void draw_step(struct plot *plot, const struct closeup *closeup)
{
    const struct box inner = hull_box(closeup->step.hull, closeup->step.inner);
    const struct box outer = hull_box(closeup->step.hull, closeup->step.outer);
    plot_rectangle(plot, "dashed plain", project(closeup, inner.min), project(closeup, inner.max));
    if (closeup->crossing->by == BY_TELEPORT)
        return;
    plot_rectangle(plot, "plain", project(closeup, outer.min), project(closeup, outer.max));
    for (size_t i = 0; i < HULL_CORNERS && closeup->crossing->by != BY_JUMP; i++) {
        const struct vec3 corner = hull_corner(closeup->step.hull, i);
        plot_line(plot, "thin a", project(closeup, vec3_add(closeup->step.outer, corner)),
                  project(closeup, vec3_add(closeup->step.inner, corner)));
    }
    if (closeup->step.has_ray)
        plot_line(plot, "heavy a", project(closeup, closeup->step.ray_start),
                  project(closeup, closeup->step.ray_end));
}

/* Adds one chart, with axes wide enough to show all of `sight`. */
static void add_view(struct buffer *out, const struct closeup *closeup, struct box sight,
                     bool is_magnified, struct arena *arena)
{
    static const char *const titles[] = {"x (units)", "y (units)", "z (units)"};
    const struct point2 low = project(closeup, sight.min);
    const struct point2 high = project(closeup, sight.max);
    const double side = greater(greater(high.x - low.x, high.y - low.y), 0.5);
    const char *view = closeup->axes[1] == 2 ? "from the side" : "from above";
    const char *name = is_magnified ? "the shortest ray, magnified" : view;
    struct plot plot = {.out = out,
                        .x = {range_padded((struct range){low.x, high.x}, side, 0.3),
                              titles[closeup->axes[0]], false},
                        .y = {range_padded((struct range){low.y, high.y}, side, 0.3),
                              arena_format(arena, "%s, %s", titles[closeup->axes[1]], name), false},
                        .is_square = true};
    plot_open(&plot, arena_format(arena, "The crossing, %s", name));
    draw_group(&plot, closeup, arena);
    draw_step(&plot, closeup);
    plot_overlay(&plot);
    if (closeup->step.has_ray)
        plot_dot(&plot, "a", project(closeup, closeup->step.ray_end), 4,
                 "where the ray meets the zone");
    if (is_magnified) {
        /* The label goes on the side of the ray away from the hull. */
        const bool is_low = vec3_axis(closeup->crossing->corner, closeup->axes[1]) <= 0;
        plot_label(
            &plot, "a",
            (struct point2){(low.x + high.x) / 2, is_low ? plot.y.range.low : plot.y.range.high},
            arena_format(arena, "%s units, %s ms",
                         fixed(closeup->crossing->corner_distance, 3).text,
                         fixed(1000 * closeup->crossing->corner_seconds, 3).text));
    }
    plot_close(&plot);
}

static void add_legend(struct buffer *out, const struct closeup *closeup, struct arena *arena)
{
    const enum crossing_kind by = closeup->crossing->by;
    const struct vec3 origin = closeup->origin;
    html(out, "<div class=legend>");
    add_key(out, zone_style(closeup->group->type, arena), "zone");
    add_key(out, "dashed plain",
            arena_format(arena, "hull on frame %zu", closeup->step.inner_frame));
    if (by != BY_TELEPORT)
        add_key(out, "plain", arena_format(arena, "on frame %zu", closeup->step.outer_frame));
    if (by == BY_EXIT || by == BY_ENTRY)
        add_key(out, "thin a", "corner rays");
    if (closeup->step.has_ray)
        add_key(out, "heavy a", "the shortest");
    html(out, "<span>0 is at %.2f %.2f %.2f</span></div>", origin.x, origin.y, origin.z);
}

static void add_closeup(struct buffer *out, const struct track_zones *zones,
                        const struct zone_group *group, const struct crossing *crossing,
                        struct arena *arena)
{
    if (is_counted(crossing))
        return;
    const struct closeup closeup = closeup_of(zones, group, crossing);
    const bool is_start = group == &zones->start;
    section_open(out, arena_format(arena, "Crossing: %s",
                                   waypoint_words(group->type, group->number, arena)));
    html(out, "<p class=aside>%s</p><div class=views>", crossing_words(crossing, is_start, arena));
    struct box sight = hull_box(closeup.step.hull, closeup.step.inner);
    if (crossing->by != BY_TELEPORT)
        sight = box_union(sight, hull_box(closeup.step.hull, closeup.step.outer));
    add_view(out, &closeup, sight, false, arena);
    if (closeup.step.has_ray)
        add_view(out, &closeup,
                 box_of(closeup.step.ray_start, vec3_add(closeup.step.inner, crossing->corner)),
                 true, arena);
    else
        html(out, "<div></div>");
    html(out, "</div>");
    add_legend(out, &closeup, arena);
    html(out, "</section>\n");
}

void add_closeups(struct buffer *out, const struct run_context *context, struct arena *arena)
{
    const struct track_zones *zones = context->match.zones;
    const size_t shown = at_most(context->match.splits.reached.count, MAX_SPLITS_SHOWN);
    html(out, "<div class=pair>");
    add_closeup(out, zones, &zones->start, &context->match.run->start, arena);
    add_closeup(out, zones, &zones->end, &context->match.run->end, arena);
    for (size_t i = 0; i < shown; i++) {
        const struct split *split = &context->match.splits.reached.items[i];
        for (size_t k = 0; k < zones->waypoints.count; k++) {
            const struct zone_group *group = &zones->waypoints.items[k];
            if (group->type == split->type && group->number == split->number)
                add_closeup(out, zones, group, &split->crossing, arena);
        }
    }
    html(out, "</div>");
    add_omission(out, shown, context->match.splits.reached.count, "splits' crossings");
}
