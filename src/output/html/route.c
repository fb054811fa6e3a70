#include "output/html/route.h"

#include "base/statistics.h"
#include "output/movement_view.h"

#include <stdlib.h>

enum { SPEED_COLORS = 7, MAX_ZONE_POINTS = 3000 };

struct point2 sample_point(const struct sample *sample, enum view view)
{
    if (view == VIEW_ABOVE)
        return (struct point2){sample->position.x, sample->position.y};
    return (struct point2){sample->time, view == VIEW_SPEED ? sample->speed : sample->position.z};
}

/* The zone at `index` among those of the sketch's track, or NULL past the last. */
static const struct zone *zone_at(const struct sketch *sketch, size_t index)
{
    const struct track *track = sketch->course ? course_track(sketch->course, sketch->track) : NULL;
    return track && index < track_zone_count(sketch->course, track)
               ? track_zone(sketch->course, track, index)
               : NULL;
}

static void include_ends(const struct sketch *sketch, struct range *x, struct range *y)
{
    const struct zone *zone;
    for (size_t i = 0; (zone = zone_at(sketch, i)) != NULL; i++) {
        if (zone->type != ZONE_START && zone->type != ZONE_END)
            continue;
        range_include(x, zone->bounds.min.x);
        range_include(x, zone->bounds.max.x);
        range_include(y, zone->bounds.min.y);
        range_include(y, zone->bounds.max.y);
    }
}

struct plot plot_for(struct buffer *out, enum view view, const struct sketch *sketches,
                     size_t count, struct arena *arena)
{
    struct range x = empty_range();
    struct range y = empty_range();
    for (size_t k = 0; k < count; k++)
        for (size_t i = 0; i < sketches[k].samples.count; i++) {
            const struct point2 point = sample_point(&sketches[k].samples.items[i], view);
            range_include(&x, point.x);
            range_include(&y, point.y);
        }
    struct plot plot = {.out = out, .is_square = view == VIEW_ABOVE};
    if (view == VIEW_ABOVE) {
        include_ends(sketches, &x, &y);
        const double side = greater(greater(x.high - x.low, y.high - y.low), 64);
        plot.x = (struct axis){range_padded(x, side, 0.08), "x (units)", false};
        plot.y = (struct axis){range_padded(y, side, 0.08), "y (units)", false};
        return plot;
    }
    plot.x = time_axis(0, x.high, "time", arena);
    plot.y = view == VIEW_SPEED ? (struct axis){{0, greater(y.high, 10) * 1.15},
                                                "horizontal speed (units per second)",
                                                false}
                                : (struct axis){range_padded(y, 256, 0.1), "height (units)", false};
    return plot;
}

void draw_sketch(struct plot *plot, const char *style, const struct sketch *sketch, enum view view)
{
    bool begins = true;
    path_open(plot, style);
    for (size_t i = 0; i < sketch->samples.count; i++) {
        const struct point2 point = sample_point(&sketch->samples.items[i], view);
        begins = begins || sketch->samples.items[i].begins;
        if (isnan(point.y))
            continue;
        path_to(plot, point, begins);
        begins = false;
    }
    path_close(plot);
}

/* The speeds at the two ends of the colour scale. The top is the 98th percentile, so that a
 * booster's short burst does not leave the rest of the route in one colour. */
static struct range usual_speeds(const struct sketch *sketch)
{
    double *speeds = memory_new(sketch->samples.count, sizeof *speeds);
    size_t count = 0;
    for (size_t i = 0; i < sketch->samples.count; i++)
        if (!isnan(sketch->samples.items[i].speed))
            speeds[count++] = sketch->samples.items[i].speed;
    sort_values(speeds, count);
    const double low = floor(speeds[0] / 10) * 10;
    const double high = ceil(speeds[count * 98 / 100] / 10) * 10;
    free(speeds);
    return (struct range){low, greater(high, low + 10)};
}

struct range draw_by_speed(struct plot *plot, const struct sketch *sketch)
{
    static const char *const styles[SPEED_COLORS] = {"route s0", "route s1", "route s2", "route s3",
                                                     "route s4", "route s5", "route s6"};
    const struct range speeds = usual_speeds(sketch);
    const struct sample *samples = sketch->samples.items;
    for (size_t color = 0; color < SPEED_COLORS; color++) {
        path_open(plot, styles[color]);
        for (size_t i = 1; i < sketch->samples.count; i++) {
            const double share = (samples[i].speed - speeds.low) / (speeds.high - speeds.low);
            if (samples[i].begins ||
                lesser(floor(share * SPEED_COLORS), SPEED_COLORS - 1) != (double)color)
                continue;
            path_to(plot, sample_point(&samples[i - 1], VIEW_ABOVE), true);
            path_to(plot, sample_point(&samples[i], VIEW_ABOVE), false);
        }
        path_close(plot);
    }
    return speeds;
}

void add_speed_key(struct buffer *out, struct range speeds)
{
    html(out, "<span class=ramp>%.0f ", speeds.low);
    for (int color = 0; color < SPEED_COLORS; color++)
        html(out, "<i class=s%d></i>", color);
    html(out, " %.0f+ units per second</span>", speeds.high);
}

static const char *const step_styles[STEP_GROUP_COUNT] = {"route good", "route b", "heavy warning",
                                                          "heavy bad"};

void draw_by_steps(struct plot *plot, const struct sketch *sketch)
{
    const struct sample *samples = sketch->samples.items;
    for (enum step_group group = 0; group < STEP_GROUP_COUNT; group++) {
        path_open(plot, step_styles[group]);
        for (size_t i = 1; i < sketch->samples.count; i++) {
            if (step_group_of(samples[i].worst_step) != group)
                continue;
            /* A teleport is shown as a dot where it lands. */
            const bool is_leap = samples[i].begins || samples[i].worst_step == STEP_TELEPORT;
            path_to(plot, sample_point(&samples[is_leap ? i : i - 1], VIEW_ABOVE), true);
            path_to(plot, sample_point(&samples[i], VIEW_ABOVE), false);
        }
        path_close(plot);
    }
}

void add_step_keys(struct buffer *out, const struct movement_report *movement, struct arena *arena)
{
    for (enum step_group group = 0; group < STEP_GROUP_COUNT; group++)
        add_key(out, step_styles[group],
                arena_format(arena, "%s (%zu)", step_group_word(group),
                             steps_in_group(movement, group)));
}

const char *zone_style(enum zone_type type, struct arena *arena)
{
    return arena_format(arena, "area %s", zone_type_words()[type]);
}

static bool is_in_sight(const struct plot *plot, const struct zone *zone)
{
    return boxes_meet(zone->bounds,
                      (struct box){{plot->x.range.low, plot->y.range.low, -INFINITY},
                                   {plot->x.range.high, plot->y.range.high, INFINITY}});
}

/* Returns false, drawing nothing, if that would take more points than are left. */
static bool draw_zone(struct plot *plot, const struct zone *zone, const char *style, size_t *left)
{
    const struct volume *volume = zone->volumes.items;
    const bool is_polygon = zone->shape == SHAPE_POLYGON;
    const size_t count = is_polygon ? zone->point_count : volume->outline_count;
    const size_t cost = count + 6;
    if (cost > *left)
        return false;
    *left -= cost;
    if (count > 0)
        plot_polygon(plot, style, is_polygon ? zone->points : volume->outline, count);
    else
        plot_rectangle(plot, style, (struct point2){zone->bounds.min.x, zone->bounds.min.y},
                       (struct point2){zone->bounds.max.x, zone->bounds.max.y});
    return true;
}

uint32_t draw_zones(struct plot *plot, const struct sketch *sketch, struct arena *arena)
{
    uint32_t types = 0;
    size_t left = MAX_ZONE_POINTS;
    /* By type, so that the start and the end are never the ones left out. */
    for (enum zone_type type = ZONE_START; type <= ZONE_DESTINATION; type++) {
        const char *style = zone_style(type, arena);
        const struct zone *zone;
        for (size_t i = 0; (zone = zone_at(sketch, i)) != NULL; i++)
            if (zone->type == type && is_in_sight(plot, zone) &&
                draw_zone(plot, zone, style, &left))
                types |= 1U << type;
    }
    return types;
}

void label_zones(struct plot *plot, const struct sketch *sketch, struct arena *arena)
{
    const struct zone *zone;
    for (size_t i = 0; (zone = zone_at(sketch, i)) != NULL; i++) {
        const struct point2 top = {(zone->bounds.min.x + zone->bounds.max.x) / 2,
                                   lesser(zone->bounds.max.y, plot->y.range.high)};
        if (zone->type != ZONE_DESTINATION && is_in_sight(plot, zone))
            plot_label(plot, zone_type_words()[zone->type], top,
                       waypoint_words(zone->type, zone->number, arena));
    }
}

void add_zone_keys(struct buffer *out, uint32_t types, struct arena *arena)
{
    for (enum zone_type type = ZONE_START; type <= ZONE_DESTINATION; type++)
        if (types >> type & 1)
            add_key(out, zone_style(type, arena), zone_type_words()[type]);
}
