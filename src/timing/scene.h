/* A route among one track's zones, as they are under one choice of settings. */
#ifndef TICKTRACE_TIMING_SCENE_H
#define TICKTRACE_TIMING_SCENE_H

#include "model/course.h"
#include "timing/route.h"
#include "timing/rules.h"
#include "timing/trace.h"

struct timing_request {
    const struct course *course;
    int32_t track;
    int32_t stage; /* 0 or less for the whole track */
    const struct rule_set *rules;
    struct settings settings;  /* all set; a zone's own keys come before them */
    struct settings overrides; /* those that are set come before even a zone's own keys */
};

/* One convex part of a zone, as its trigger really is. */
struct piece {
    const struct zone *zone;
    struct volume volume;
};

/* The zones that act as one. */
struct area {
    enum zone_type type;
    int32_t number;
    const struct piece *pieces;
    size_t count;
};

struct scene {
    const struct route *route;
    struct timing_request request;
    struct hull standing, ducked;
    struct area start, end, stop, destinations;
    LIST(struct area) waypoints; /* the stages and checkpoints on the way */
};

/* Fails with ERROR_BAD_TRACK if the track or stage cannot be timed. */
bool scene_build(struct scene *scene, const struct route *route,
                 const struct timing_request *request, struct arena *arena, struct error *err);

/* The value that holds for `zone`, which may be NULL. */
uint8_t scene_setting(const struct scene *scene, const struct zone *zone, enum setting setting);

static inline struct hull scene_hull(const struct scene *scene, size_t frame)
{
    const struct recording *rec = scene->route->rec;
    if (rec->hull_height && rec->hull_height[frame] > 0)
        return (struct hull){scene->standing.half_width, rec->hull_height[frame]};
    return rec->state[frame] & STATE_DUCKED ? scene->ducked : scene->standing;
}

#endif
