/* How the run met the zones on its way. */
#include "verify/checks.h"

#include "base/number.h"
#include "timing/touch.h"

static const char *group_name(const struct run_context *context, enum zone_type type,
                              int32_t number)
{
    struct arena *arena = context->scratch;
    if (zone_type_is_numbered(type))
        return arena_format(arena, "%s %d", zone_type_words()[type], (int)number);
    return arena_format(arena, "the %s zone", zone_type_words()[type]);
}

static bool is_required(const struct zone_group *group)
{
    for (size_t i = 0; i < group->count; i++)
        if (group->brushes[i].zone->required)
            return true;
    return false;
}

void check_waypoints(const struct run_context *context, struct findings *out)
{
    for (size_t i = 0; i < context->match.splits.skipped.count; i++) {
        const struct zone_group *group = context->match.splits.skipped.items[i];
        const enum severity severity = is_required(group) ? SEVERITY_WARNING : SEVERITY_NOTE;
        const bool is_listed = is_still_listed(out, FINDING_CHECKPOINT_SKIPPED, severity);
        struct approach nearest = {0};
        if (is_listed)
            nearest = nearest_approach(context->match.zones, group, context->match.span);
        report(out, FINDING_CHECKPOINT_SKIPPED, severity, (int64_t)nearest.frame,
               "the player never touched %s%s, and came nearest to it here, %s units away",
               is_listed ? group_name(context, group->type, group->number) : "",
               severity == SEVERITY_WARNING ? ", which is required" : "",
               trimmed(nearest.gap, 1).text);
    }
}

void check_stop_zone(const struct run_context *context, struct findings *out)
{
    if (context->match.run && context->match.run->stop_frame > 0)
        report(out, FINDING_STOP_ZONE, SEVERITY_WARNING, (int64_t)context->match.run->stop_frame,
               "the player touched a stop zone, which cancels the run");
}

static void check_tunnel(const struct run_context *context, struct findings *out,
                         const struct zone_group *group, struct span span)
{
    const size_t frame = first_tunnel(context->match.zones, group, span);
    if (frame < span.end)
        report(
            out, FINDING_TUNNELLED, SEVERITY_NOTE, (int64_t)frame,
            "the player passed through %s between two frames, so a server would not have noticed",
            group_name(context, group->type, group->number));
}

void check_tunnels(const struct run_context *context, struct findings *out)
{
    const struct track_zones *zones = context->match.zones;
    if (!zones)
        return;
    struct span span = context->match.span;
    const int64_t unfinished = context->match.timings->chosen->runs.unfinished;
    const size_t claims = context->match.rec->claims.count;
    const bool is_last = !context->match.claim || claims <= 1 ||
                         context->match.claim == &context->match.rec->claims.items[claims - 1];
    if (!context->match.run && unfinished != UNKNOWN && is_last)
        span = (struct span){(size_t)unfinished + 1, context->match.rec->count};
    if (!needs_button(zones))
        check_tunnel(context, out, &zones->end, span);
    check_tunnel(context, out, &zones->stop, span);
    for (size_t i = 0; i < context->match.splits.skipped.count; i++)
        check_tunnel(context, out, context->match.splits.skipped.items[i], span);
}

static void check_corner(const struct run_context *context, struct findings *out,
                         const struct crossing *crossing)
{
    if (!crossing->no_corner_hits && crossing->corner_miss_seconds < 5e-7)
        return;
    const char *name = group_name(context, crossing->zone->type, crossing->zone->number);
    if (crossing->no_corner_hits)
        report(out, FINDING_CORNER_MISS, SEVERITY_NOTE, (int64_t)crossing->frame,
               "%s meets the hull between its corners and no corner's ray hits it, so the sweep of "
               "the whole hull is used",
               name);
    else
        report(out, FINDING_CORNER_MISS, SEVERITY_NOTE, (int64_t)crossing->frame,
               "%s meets the hull between its corners: the corner rays are %s s longer than the "
               "sweep of the whole hull",
               name, fixed(crossing->corner_miss_seconds, 6).text);
}

void check_corners(const struct run_context *context, struct findings *out)
{
    if (!context->match.run)
        return;
    check_corner(context, out, &context->match.run->start);
    for (size_t i = 0; i < context->match.splits.reached.count; i++)
        check_corner(context, out, &context->match.splits.reached.items[i].crossing);
    check_corner(context, out, &context->match.run->end);
}
