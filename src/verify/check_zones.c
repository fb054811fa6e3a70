/* How the run met the zones on its way. */
#include "verify/checks.h"

#include "base/number.h"
#include "timing/touch.h"
#include "verify/trials.h"

static const char *group_name(const struct subject *subject, enum zone_type type, int32_t number)
{
    struct arena *arena = subject->submission->scratch;
    if (type == ZONE_STAGE || type == ZONE_CHECKPOINT)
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

void check_waypoints(struct subject *subject)
{
    for (size_t i = 0; i < subject->splits.skipped.count; i++) {
        const struct zone_group *group = subject->splits.skipped.items[i];
        const enum severity severity = is_required(group) ? SEVERITY_WARNING : SEVERITY_NOTE;
        const bool is_listed = is_still_listed(subject, FINDING_CHECKPOINT_SKIPPED, severity);
        struct approach nearest = {0};
        if (is_listed)
            nearest = nearest_approach(subject->zones, group, subject->span);
        report(subject, FINDING_CHECKPOINT_SKIPPED, severity, (int64_t)nearest.frame,
               "the player never touched %s%s, and came nearest to it here, %s units away",
               is_listed ? group_name(subject, group->type, group->number) : "",
               severity == SEVERITY_WARNING ? ", which is required" : "",
               trimmed(nearest.gap, 1).text);
    }
}

void check_stop_zone(struct subject *subject)
{
    if (subject->run && subject->run->stop_frame > 0)
        report(subject, FINDING_STOP_ZONE, SEVERITY_WARNING, (int64_t)subject->run->stop_frame,
               "the player touched a stop zone, which cancels the run");
}

static void check_tunnel(struct subject *subject, const struct zone_group *group, struct span span)
{
    const size_t frame = first_tunnel(subject->zones, group, span);
    if (frame < span.end)
        report(
            subject, FINDING_TUNNELLED, SEVERITY_NOTE, (int64_t)frame,
            "the player passed through %s between two frames, so a server would not have noticed",
            group_name(subject, group->type, group->number));
}

void check_tunnels(struct subject *subject)
{
    const struct track_zones *zones = subject->zones;
    if (!zones)
        return;
    struct span span = subject->span;
    const int64_t unfinished = subject->trials->chosen->runs.unfinished;
    const size_t claims = subject->rec->claims.count;
    const bool is_last =
        !subject->claim || claims <= 1 || subject->claim == &subject->rec->claims.items[claims - 1];
    if (!subject->run && unfinished != UNKNOWN && is_last)
        span = (struct span){(size_t)unfinished + 1, subject->rec->count};
    check_tunnel(subject, &zones->end, span);
    check_tunnel(subject, &zones->stop, span);
    for (size_t i = 0; i < subject->splits.skipped.count; i++)
        check_tunnel(subject, subject->splits.skipped.items[i], span);
}

static void check_corner(struct subject *subject, const struct crossing *crossing)
{
    if (!crossing->no_corner_hits && crossing->corner_miss_seconds < 5e-7)
        return;
    const char *name = group_name(subject, crossing->zone->type, crossing->zone->number);
    if (crossing->no_corner_hits)
        report(subject, FINDING_CORNER_MISS, SEVERITY_NOTE, (int64_t)crossing->frame,
               "%s meets the hull between its corners and no corner's ray hits it, so the sweep of "
               "the whole hull is used",
               name);
    else
        report(subject, FINDING_CORNER_MISS, SEVERITY_NOTE, (int64_t)crossing->frame,
               "%s meets the hull between its corners: the corner rays are %s s longer than the "
               "sweep of the whole hull",
               name, fixed(crossing->corner_miss_seconds, 6).text);
}

void check_corners(struct subject *subject)
{
    if (!subject->run)
        return;
    check_corner(subject, &subject->run->start);
    for (size_t i = 0; i < subject->splits.reached.count; i++)
        check_corner(subject, &subject->splits.reached.items[i].crossing);
    check_corner(subject, &subject->run->end);
}
