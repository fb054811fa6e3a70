#include "timing/crossing.h"

#include "timing/touch.h"

const char *crossing_kind_name(enum crossing_kind kind)
{
    static const char *const names[] = {"exit", "jump", "entry", "teleport", "button", "count"};
    return names[kind];
}

/* One step, in the direction in which it is traced. */
struct probe {
    const struct zone_group *group;
    struct hull hull;
    struct vec3 from, to;
};

struct contact {
    const struct zone *zone; /* NULL if nothing is hit */
    struct hit hit;
    size_t corner;
};

/* The engine reports a trace that hits nothing as fraction 1. That happens at the start if the hull
 * that touched the zone on frame S has another size on the next. */
static const struct contact no_contact = {.hit.fraction = 1};

static void keep_nearer(struct contact *best, struct contact other)
{
    if (!best->zone || other.hit.fraction < best->hit.fraction)
        *best = other;
}

static struct contact sweep(const struct probe *probe, double margin)
{
    struct contact best = no_contact;
    for (size_t i = 0; i < probe->group->count; i++) {
        const struct trigger_brush *brush = &probe->group->brushes[i];
        struct hit hit;
        if (trace_hull(&brush->volume, probe->hull, probe->from, probe->to, margin, &hit))
            keep_nearer(&best, (struct contact){brush->zone, hit, 0});
    }
    return best;
}

/* No ray is shorter than the sweep, so one that matches it ends the search. */
static struct contact shortest_ray(const struct probe *probe, double sweep_fraction)
{
    struct contact best = no_contact;
    for (size_t corner = 0;
         corner < HULL_CORNERS && (!best.zone || best.hit.fraction > sweep_fraction); corner++) {
        for (size_t i = 0; i < probe->group->count; i++) {
            const struct trigger_brush *brush = &probe->group->brushes[i];
            struct hit hit;
            if (trace_corner(&brush->volume, probe->hull, corner, probe->from, probe->to, &hit))
                keep_nearer(&best, (struct contact){brush->zone, hit, corner});
        }
    }
    return best;
}

/* Fills in everything that a trace gives, and returns the exact fraction. */
static double trace_step(const struct track_zones *zones, const struct probe *probe, double ticks,
                         struct crossing *crossing)
{
    const struct rule_set *rules = zones->request.rules;
    const struct contact whole = sweep(probe, 0);
    const struct contact ray = shortest_ray(probe, whole.hit.fraction);
    const double exact = ray.zone ? ray.hit.fraction : whole.hit.fraction;
    const struct vec3 step = vec3_sub(probe->to, probe->from);
    if (whole.zone)
        crossing->zone = whole.zone;
    if (ray.zone)
        crossing->corner = hull_corner(probe->hull, ray.corner);
    crossing->no_corner_hits = whole.zone && !ray.zone;
    crossing->corner_distance = exact * vec3_length(step);
    crossing->corner_miss_seconds =
        (exact - whole.hit.fraction) * ticks * zones->frames->rec->interval_seconds;
    crossing->normal = whole.hit.normal;
    crossing->closing_speed = fabs(vec3_dot(whole.hit.normal, step)) / ticks;
    crossing->fraction =
        rules->trace == TRACE_CORNERS ? exact : sweep(probe, trace_margin(rules)).hit.fraction;
    return exact;
}

static void judge_uncertainty(const struct track_zones *zones, double ticks, bool adds_fraction,
                              struct crossing *crossing)
{
    const bool traced = crossing->by == BY_EXIT || crossing->by == BY_ENTRY;
    /* In a gap, the crossing could have been anywhere between its two frames. */
    double unsure = ticks - 1;
    if (traced && ticks > 1)
        unsure = greater(crossing->fraction, 1 - crossing->fraction) * ticks;
    /* An error in the zone's face moves the crossing by that distance over the closing speed. When
     * the player moves nearly along the face, that grows without bound and means nothing, since the
     * path soon curves away. So it is capped at two ticks. */
    if (crossing->closing_speed > 0)
        crossing->loose_ticks =
            lesser(zones->request.course->precision / crossing->closing_speed, 2);
    const double fraction = crossing->official.fraction;
    const bool frame_may_change = crossing->loose_ticks > lesser(fraction, 1 - fraction);
    unsure += crossing->loose_ticks;
    if (!adds_fraction && (ticks > 1 || frame_may_change))
        unsure = ceil(unsure);
    crossing->unsure_seconds = unsure * zones->frames->rec->interval_seconds;
}

/* `ticks` before the frame after S. */
static struct moment moment_before(int64_t next_tick, double ticks)
{
    const double whole = greater(ceil(ticks) - 1, 0);
    return (struct moment){next_tick - 1 - (int64_t)whole, ticks - whole};
}

/* `ticks` after the frame before E. */
static struct moment moment_after(int64_t previous_tick, double ticks)
{
    const double whole = greater(ceil(ticks) - 1, 0);
    return (struct moment){previous_tick + 1 + (int64_t)whole, ticks - whole};
}

static struct crossing untraced(const struct track_zones *zones, const struct zone_group *group,
                                size_t frame, enum crossing_kind by)
{
    const struct trigger_brush *brush = brush_touched(zones, group, frame);
    return (struct crossing){.frame = frame,
                             .by = by,
                             .zone = (brush ? brush : group->brushes)->zone,
                             .corner = {NAN, NAN, NAN}};
}

struct crossing cross_out(const struct track_zones *zones, const struct zone_group *group,
                          size_t frame)
{
    const struct recording *rec = zones->frames->rec;
    const double ticks = (double)step_ticks(rec, frame + 1);
    struct crossing crossing = untraced(zones, group, frame, BY_EXIT);
    double exact = 0;
    if (is_set(zones->frames->teleports, frame + 1)) {
        crossing.by = BY_TELEPORT;
    } else if (brush_touched(zones, group, frame + 1)) {
        crossing.by = BY_JUMP;
    } else {
        const struct probe probe = {group, frame_hull(zones, frame + 1),
                                    frame_position(rec, frame + 1), frame_position(rec, frame)};
        exact = trace_step(zones, &probe, ticks, &crossing);
    }
    const int64_t next_tick =
        crossing.by == BY_JUMP ? frame_tick(rec, frame) + 1 : frame_tick(rec, frame + 1);
    crossing.official = moment_before(next_tick, crossing.fraction * ticks);
    crossing.exact = moment_before(next_tick, exact * ticks);
    crossing.corner_seconds = exact * ticks * rec->interval_seconds;
    judge_uncertainty(zones, ticks, zones->request.rules->adds_start_fraction, &crossing);
    return crossing;
}

struct crossing cross_in(const struct track_zones *zones, const struct zone_group *group,
                         size_t frame)
{
    const struct recording *rec = zones->frames->rec;
    const double ticks = (double)step_ticks(rec, frame);
    struct crossing crossing = untraced(zones, group, frame, BY_ENTRY);
    double exact = 1;
    if (is_set(zones->frames->teleports, frame)) {
        crossing.by = BY_TELEPORT;
        crossing.fraction = 1;
    } else {
        const struct probe probe = {group, frame_hull(zones, frame), frame_position(rec, frame - 1),
                                    frame_position(rec, frame)};
        exact = trace_step(zones, &probe, ticks, &crossing);
    }
    crossing.official = moment_after(frame_tick(rec, frame - 1), crossing.fraction * ticks);
    crossing.exact = moment_after(frame_tick(rec, frame - 1), exact * ticks);
    crossing.corner_seconds = exact * ticks * rec->interval_seconds;
    judge_uncertainty(zones, ticks, zones->request.rules->adds_end_fraction, &crossing);
    return crossing;
}

/* In one tick, strafing changes the speed by at most 30, and gravity by less. A carried step may be
 * wrong by that much, which matters where the fraction counts towards the time. */
static void allow_for_carrying(const struct track_zones *zones, struct crossing *crossing)
{
    const double interval = zones->frames->rec->interval_seconds;
    const double ticks = lesser(AIR_WISH_CAP * interval / crossing->closing_speed, 1);
    crossing->loose_ticks += ticks;
    crossing->unsure_seconds += ticks * interval;
}

/* Traces from the frame at the recording's edge to where the step from `inner` would lead next. */
static bool carry(const struct track_zones *zones, const struct zone_group *group, size_t edge,
                  size_t inner, struct crossing *out, double *exact)
{
    const struct recording *rec = zones->frames->rec;
    const size_t later = edge > inner ? edge : inner;
    if (is_set(zones->frames->teleports, later) || step_ticks(rec, later) != 1 ||
        brush_touched(zones, group, edge))
        return false;
    const struct vec3 from = frame_position(rec, edge);
    const struct probe probe = {group, frame_hull(zones, edge), from,
                                vec3_add(from, vec3_sub(from, frame_position(rec, inner)))};
    if (!brush_touched_at(group, probe.hull, probe.to))
        return false;
    *out = untraced(zones, group, edge, edge > inner ? BY_ENTRY : BY_EXIT);
    out->is_carried = true;
    *exact = trace_step(zones, &probe, 1, out);
    out->corner_seconds = *exact * rec->interval_seconds;
    return true;
}

bool carry_out(const struct track_zones *zones, const struct zone_group *group,
               struct crossing *out)
{
    const struct recording *rec = zones->frames->rec;
    double exact = 0;
    if (rec->count < 2 || !carry(zones, group, 0, 1, out, &exact))
        return false;
    out->official = moment_before(frame_tick(rec, 0), out->fraction);
    out->exact = moment_before(frame_tick(rec, 0), exact);
    judge_uncertainty(zones, 1, zones->request.rules->adds_start_fraction, out);
    if (zones->request.rules->adds_start_fraction)
        allow_for_carrying(zones, out);
    return true;
}

bool carry_in(const struct track_zones *zones, const struct zone_group *group, struct crossing *out)
{
    const struct recording *rec = zones->frames->rec;
    double exact = 1;
    if (rec->count < 2 || !carry(zones, group, rec->count - 1, rec->count - 2, out, &exact))
        return false;
    out->official = moment_after(frame_tick(rec, rec->count - 1), out->fraction);
    out->exact = moment_after(frame_tick(rec, rec->count - 1), exact);
    judge_uncertainty(zones, 1, zones->request.rules->adds_end_fraction, out);
    if (zones->request.rules->adds_end_fraction)
        allow_for_carrying(zones, out);
    return true;
}
