/* One track's zones as the triggers that a recording meets, under one choice of settings. */
#ifndef TICKTRACE_TIMING_TRACK_ZONES_H
#define TICKTRACE_TIMING_TRACK_ZONES_H

#include "geometry/trace.h"
#include "model/course.h"
#include "timing/frame_index.h"
#include "timing/rules.h"

struct timing_request {
    const struct course *course;
    int32_t track;
    int32_t stage; /* 0 or less for the whole track */
    const struct rule_set *rules;
    struct settings settings;  /* all set; a zone's own keys come before them */
    struct settings overrides; /* those that are set come before even a zone's own keys */
};

/* One convex part of a zone, as its trigger really is. */
struct trigger_brush {
    const struct zone *zone;
    struct volume volume;
};

/* The zones that act as one. */
struct zone_group {
    enum zone_type type;
    int32_t number;
    const struct trigger_brush *brushes;
    size_t count;
};

struct track_zones {
    const struct frame_index *frames;
    struct timing_request request;
    struct hull standing, ducked;
    struct zone_group start, end, stop, destinations;
    LIST(struct zone_group) waypoints; /* the stages and checkpoints on the way */
    /* Of both ends. An end that has nothing else has its buttons as its group too. */
    LIST(const struct zone *) buttons;
};

/* `end` is ZONE_START or ZONE_END. */
static inline const struct zone_group *group_at(const struct track_zones *zones, enum zone_type end)
{
    return end == ZONE_START ? &zones->start : &zones->end;
}

/* Whether an end has only buttons, so that positions alone give no run. */
static inline bool needs_button(const struct track_zones *zones)
{
    return zones->start.brushes->zone->shape == SHAPE_BUTTON ||
           zones->end.brushes->zone->shape == SHAPE_BUTTON;
}

/* Sets the two hulls, for the game and the recording. */
void set_hulls(struct track_zones *zones, enum game game);

/* Fails with ERROR_BAD_TRACK if the track or stage cannot be timed. */
bool track_zones_build(struct track_zones *zones, const struct frame_index *frames,
                       const struct timing_request *request, struct arena *arena,
                       struct error *err);

/* The value that holds for `zone`, which may be NULL. */
uint8_t zone_setting(const struct track_zones *zones, const struct zone *zone,
                     enum setting setting);

static inline struct hull frame_hull(const struct track_zones *zones, size_t frame)
{
    const struct recording *rec = zones->frames->rec;
    if (rec->hull_height && rec->hull_height[frame] > 0)
        return (struct hull){zones->standing.half_width, rec->hull_height[frame]};
    return rec->state[frame] & STATE_DUCKED ? zones->ducked : zones->standing;
}

#endif
