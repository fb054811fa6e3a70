/* The timer's stored start and finish against where these zones put them. */
#include "verify/checks.h"

#include "base/number.h"
#include "match/agreement.h"
#include "timing/touch.h"

/* One end of the run, as the timer stored it and as it was rebuilt. */
struct run_end {
    enum finding_code code;
    const char *name, *verb;
    const struct zone_group *group;
    const struct crossing *rebuilt;
    int64_t frame;
    double fraction; /* or NAN */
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

static const char *face_advice(const struct run_context *context, const struct run_end *end)
{
    const struct recording *rec = context->match.rec;
    const bool is_start = end->code == FINDING_START_DIFFERS;
    const int64_t later = end->frame + is_start;
    if (later < 1 || (uint64_t)later >= rec->count)
        return "That frame is not in the file";
    const struct vec3 position = stored_position(rec, end, (size_t)later);
    const struct hull hull = frame_hull(context->match.zones, (size_t)later);
    double gap = INFINITY;
    for (size_t i = 0; i < end->group->count; i++)
        gap = lesser(gap, hull_gap(&end->group->brushes[i].volume, hull, position));
    gap -= isnan(end->fraction) ? 0 : trace_margin(context->match.zones->request.rules);
    struct arena *arena = context->scratch;
    const int64_t rebuilt_frame = (int64_t)end->rebuilt->frame;
    if (gap > 0 && (is_start ? end->frame < rebuilt_frame : end->frame > rebuilt_frame))
        return arena_format(
            arena,
            "The player was then %s the %s zone, %s units from it, so the whole zone "
            "would have to move",
            is_start ? "still on the way to" : "already past", end->name, trimmed(gap, 2).text);
    if (gap > 0)
        return arena_format(arena, "The %s zone's face would have to move %s units outwards",
                            end->name, trimmed(gap, 2).text);
    if (end->rebuilt->closing_speed == 0)
        return arena_format(
            arena,
            "The player was inside the %s zone both times, so moving its face would "
            "not explain it",
            end->name);
    const size_t crossed = end->rebuilt->frame + is_start;
    struct run_end as_rebuilt = *end;
    as_rebuilt.fraction = end->rebuilt->fraction;
    const struct vec3 shift = vec3_sub(position, stored_position(rec, &as_rebuilt, crossed));
    return arena_format(arena, "The %s zone's face would have to move %s units inwards", end->name,
                        trimmed(fabs(vec3_dot(shift, end->rebuilt->normal)), 2).text);
}

static void report_end(const struct run_context *context, struct findings *out,
                       const struct run_end *end, const char *other_end)
{
    struct arena *arena = context->scratch;
    const double rebuilt_fraction = isnan(end->fraction) ? NAN : end->rebuilt->fraction;
    report(out, end->code, SEVERITY_ERROR, end->frame,
           "the timer %s on %s, but these zones put the %s on %s; %s. %s%s", end->verb,
           moment_text(arena, end->frame, end->fraction), end->name,
           moment_text(arena, (int64_t)end->rebuilt->frame, rebuilt_fraction), other_end,
           face_advice(context, end), settings_hint(context));
}

bool report_moved_crossings(const struct run_context *context, struct findings *out)
{
    const struct claim *claim = context->match.claim;
    const struct run *run = context->match.run;
    const struct agreement agreement = agreement_of(context->match.zones, run, claim);
    const struct run_end start = {FINDING_START_DIFFERS,        "start",     "started",
                                  &context->match.zones->start, &run->start, claim->start_frame,
                                  claim->start_fraction};
    const struct run_end end = {FINDING_END_DIFFERS,        "end",     "stopped",
                                &context->match.zones->end, &run->end, claim->end_frame,
                                claim->end_fraction};
    if (!agreement.start)
        report_end(context, out, &start,
                   agreement.end ? "the end does reproduce" : "the end differs too");
    if (!agreement.end)
        report_end(context, out, &end,
                   agreement.start ? "the start does reproduce" : "the start differs too");
    return !agreement.start || !agreement.end;
}
