#include "formats/zone/gaps.h"

#include "base/number.h"
#include "model/game.h"
#include "model/track_fault.h"

void zone_map_note_gaps(struct zone_map *map, struct arena *arena)
{
    const struct course *course = &map->course;
    const uint8_t game = course->settings.value[SETTING_GAME];
    const struct hull_size hull = game_info(game != SETTING_UNSET ? game : GAME_CSS)->hull;
    for (size_t i = 0; i < course->tracks.count; i++) {
        const struct track *track = &course->tracks.items[i];
        const double gap =
            track_narrow_gap(course, track, (struct vec3){hull.width, hull.width, hull.standing});
        if (!track->fault && !isnan(gap))
            *LIST_ADD(arena, &map->notes) = arena_format(
                arena,
                "track %d has a gap of only %s units between its start and its end: a player can "
                "touch both at once, and that is no run",
                (int)track->number, trimmed(gap, 2).text);
    }
}
