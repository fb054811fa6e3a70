/* The timer's stored start and finish against where these zones put them. */
#include "verify/checks.h"

#include "base/number.h"
#include "match/agreement.h"

/* One end of the run, as the timer stored it and as it was rebuilt. */
struct run_end {
    enum finding_code code;
    const char *name, *verb;
    const struct zone_group *group;
    const struct crossing *rebuilt;
    int64_t frame;
    double fraction; /* or NAN */
    enum end_match match;
};

static const char *moment_text(struct arena *arena, int64_t frame, double fraction)
{
    if (isnan(fraction))
        return arena_format(arena, "frame %s", whole(frame).text);
    return arena_format(arena, "frame %s (fraction %s)", whole(frame).text,
                        fixed(fraction, 4).text);
}

/* Where the player was at the stored instant, which lies in the step that ends on `later`. */
static struct vec3 stored_position(const struct recording *rec, const struct run_end *end,
                                   size_t later)
{
    const bool is_start = end->code == FINDING_START_DIFFERS;
    const double fraction = isnan(end->fraction) ? 1 : greater(lesser(end->fraction, 1), 0);
    return vec3_between(frame_position(rec, later - 1), frame_position(rec, later),
                        is_start ? 1 - fraction : fraction);
}

/* One face of an upright box, as the zone file has it, moved outwards by `units`. */
static const char *face_text(struct arena *arena, struct box box, size_t axis, bool is_high,
                             double units)
{
    static const char *const names[3][2] = {{"its side towards -x", "its side towards +x"},
                                            {"its side towards -y", "its side towards +y"},
                                            {"its bottom", "its top"}};
    const double place = vec3_axis(is_high ? box.max : box.min, axis);
    return arena_format(arena, "%s is at %c = %s, and would have to be at %s", names[axis][is_high],
                        "xyz"[axis], trimmed(place, 2).text,
                        trimmed(is_high ? place + units : place - units, 2).text);
}

static const char *slanted_face_text(struct arena *arena, struct vec3 position)
{
    return arena_format(arena, "it is the slanted one next to the player at (%s, %s, %s)",
                        trimmed(position.x, 2).text, trimmed(position.y, 2).text,
                        trimmed(position.z, 2).text);
}

/* The faces that keep the hull at `position` out of the trigger: one, or more past a corner. */
static const char *faces_passed(struct arena *arena, const struct trigger_brush *brush,
                                struct hull hull, struct vec3 position, double margin)
{
    const struct box reach = hull_reach(brush->volume.bounds, hull);
    if (hull_gap(&brush->volume, hull, position) > box_gap(reach, (struct box){position, position}))
        return slanted_face_text(arena, position);
    const struct box written =
        brush->zone->shape == SHAPE_BOX ? brush->zone->bounds : brush->volume.bounds;
    const char *text = "";
    for (size_t axis = 0; axis < 3; axis++) {
        const double above = vec3_axis(position, axis) - vec3_axis(reach.max, axis);
        const double beyond =
            greater(above, vec3_axis(reach.min, axis) - vec3_axis(position, axis));
        if (beyond > 0)
            text = arena_format(arena, "%s%s%s", text, *text ? "; " : "",
                                face_text(arena, written, axis, above > 0, beyond - margin));
    }
    return text;
}

/* The face that the rebuilt crossing goes through, moved inwards by `units`. */
static const char *face_crossed(struct arena *arena, const struct crossing *crossing,
                                struct vec3 position, double units)
{
    for (size_t axis = 0; axis < 3 && crossing->zone->volumes.count == 1; axis++)
        if (fabs(vec3_axis(crossing->normal, axis)) == 1)
            return face_text(arena, crossing->zone->bounds, axis,
                             vec3_axis(crossing->normal, axis) > 0, -units);
    return arena_format(arena, "it is the one that the player crosses at (%s, %s, %s)",
                        trimmed(position.x, 2).text, trimmed(position.y, 2).text,
                        trimmed(position.z, 2).text);
}

static const char *inward_advice(const struct run_context *context, const struct run_end *end,
                                 struct vec3 position)
{
    struct arena *arena = context->scratch;
    if (end->rebuilt->closing_speed == 0)
        return arena_format(
            arena,
            "The player was inside the %s zone both times, so moving its face would "
            "not explain it",
            end->name);
    struct run_end as_rebuilt = *end;
    as_rebuilt.fraction = end->rebuilt->fraction;
    const size_t crossed = end->rebuilt->frame + (end->code == FINDING_START_DIFFERS);
    const struct vec3 rebuilt = stored_position(context->match.rec, &as_rebuilt, crossed);
    const double units = fabs(vec3_dot(vec3_sub(position, rebuilt), end->rebuilt->normal));
    return arena_format(arena, "The %s zone's face would have to move %s units inwards: %s",
                        end->name, trimmed(units, 2).text,
                        face_crossed(arena, end->rebuilt, rebuilt, units));
}

static const char *face_advice(const struct run_context *context, const struct run_end *end)
{
    const struct recording *rec = context->match.rec;
    const bool is_start = end->code == FINDING_START_DIFFERS;
    const int64_t later = end->frame + is_start;
    if (later < 1 || (uint64_t)later >= rec->count)
        return "That frame is not in the file";
    const struct vec3 position = stored_position(rec, end, (size_t)later);
    const struct hull hull = frame_hull(context->match.zones, (size_t)later);
    const struct trigger_brush *nearest = end->group->brushes;
    for (const struct trigger_brush *brush = nearest + 1;
         brush < end->group->brushes + end->group->count; brush++)
        if (hull_gap(&brush->volume, hull, position) < hull_gap(&nearest->volume, hull, position))
            nearest = brush;
    const double margin =
        isnan(end->fraction) ? 0 : trace_margin(context->match.zones->request.rules);
    const double gap = hull_gap(&nearest->volume, hull, position) - margin;
    if (gap <= 0)
        return inward_advice(context, end, position);
    struct arena *arena = context->scratch;
    const int64_t rebuilt_frame = (int64_t)end->rebuilt->frame;
    if (is_start ? end->frame < rebuilt_frame : end->frame > rebuilt_frame)
        return arena_format(
            arena,
            "The player was then %s the %s zone, %s units from it, so the whole zone "
            "would have to move",
            is_start ? "still on the way to" : "already past", end->name, trimmed(gap, 2).text);
    return arena_format(arena, "The %s zone's face would have to move %s units outwards: %s",
                        end->name, trimmed(gap, 2).text,
                        faces_passed(arena, nearest, hull, position, margin));
}

static void report_lost_fraction(const struct run_context *context, struct findings *out,
                                 const struct run_end *end)
{
    report(out, end->code, SEVERITY_WARNING, end->frame,
           "the timer %s on frame %s, as these zones give, but stored a fraction of exactly 0 "
           "where they give %s. The timer does that when the player is inside one of the map's own "
           "triggers there; so would a forger. At stake are %s s, in the player's favour",
           end->verb, whole(end->frame).text, fixed(end->rebuilt->fraction, 4).text,
           fixed(end->rebuilt->fraction * context->match.rec->interval_seconds, 6).text);
}

static void report_end(const struct run_context *context, struct findings *out,
                       const struct run_end *end, const struct run_end *other)
{
    if (end->match == END_FRACTION_LOST)
        report_lost_fraction(context, out, end);
    if (end->match != END_DIFFERS)
        return;
    struct arena *arena = context->scratch;
    const double rebuilt_fraction = isnan(end->fraction) ? NAN : end->rebuilt->fraction;
    report(out, end->code, SEVERITY_ERROR, end->frame,
           "the timer %s on %s, but these zones put the %s on %s; the %s %s. %s%s", end->verb,
           moment_text(arena, end->frame, end->fraction), end->name,
           moment_text(arena, (int64_t)end->rebuilt->frame, rebuilt_fraction), other->name,
           end_agrees(other->match) ? "does reproduce" : "differs too", face_advice(context, end),
           settings_hint(context));
}

bool report_moved_crossings(const struct run_context *context, struct findings *out)
{
    const struct claim *claim = context->match.claim;
    const struct run *run = context->match.run;
    const struct agreement agreement = agreement_of(context->match.zones, run, claim, 0);
    const struct run_end start = {FINDING_START_DIFFERS,        "start",        "started",
                                  &context->match.zones->start, &run->start,    claim->start_frame,
                                  claim->start_fraction,        agreement.start};
    const struct run_end end = {FINDING_END_DIFFERS,        "end",        "stopped",
                                &context->match.zones->end, &run->end,    claim->end_frame,
                                claim->end_fraction,        agreement.end};
    report_end(context, out, &start, &end);
    report_end(context, out, &end, &start);
    return start.match == END_DIFFERS || end.match == END_DIFFERS;
}
