#include "timing/no_run.h"

#include "base/number.h"
#include "timing/restart.h"
#include "timing/touch.h"

static const char *why_no_start(const struct track_zones *zones, struct arena *arena)
{
    const struct approach nearest =
        nearest_approach(zones, &zones->start, (struct span){0, zones->frames->rec->count});
    if (nearest.gap > 0)
        return arena_format(arena,
                            "the player was never in the start zone: at the nearest, on frame %zu, "
                            "%s units away",
                            nearest.frame, trimmed(nearest.gap, 2).text);
    const uint8_t rule = zone_setting(zones, zones->start.brushes->zone, SETTING_START);
    return arena_format(arena,
                        "the player was in the start zone on frame %zu, but never %s there, as the "
                        "start rule '%s' requires",
                        nearest.frame, start_rule_demand(rule), setting_word(SETTING_START, rule));
}

const char *why_no_run(const struct track_zones *zones, const struct runs *runs,
                       struct arena *arena)
{
    if (needs_button(zones))
        return "this course is timed by a button, so a run can only be checked from the frames on "
               "which its timer started and stopped, and the file does not hold both";
    if (runs->instant_finish > 0)
        return arena_format(arena,
                            "the player touched the end zone on frame %zu before the clock had run "
                            "for any time: the two zones are too near each other",
                            runs->instant_finish);
    if (runs->unfinished == UNKNOWN)
        return why_no_start(zones, arena);
    const size_t count = zones->frames->rec->count;
    const struct span after_start = {first_touch(zones, &zones->start, (struct span){0, count}),
                                     count};
    const struct approach nearest = nearest_approach(zones, &zones->end, after_start);
    if (nearest.gap == 0)
        return arena_format(arena,
                            "the player was in the end zone on frame %zu, but the clock was not "
                            "running then",
                            nearest.frame);
    return arena_format(arena,
                        "the player never reached the end zone: at the nearest, on frame %zu%s, %s "
                        "units away",
                        nearest.frame, nearest.frame + 1 == count ? " (the last)" : "",
                        trimmed(nearest.gap, 2).text);
}
