/* Which frames touch a zone. */
#ifndef TICKTRACE_TIMING_TOUCH_H
#define TICKTRACE_TIMING_TOUCH_H

#include "timing/track_zones.h"

/* The brush that the frame touches, or NULL. */
const struct trigger_brush *brush_touched(const struct track_zones *zones,
                                          const struct zone_group *group, size_t frame);

/* The same for a hull anywhere. */
const struct trigger_brush *brush_touched_at(const struct zone_group *group, struct hull hull,
                                             struct vec3 position);

/* Sets the bit of every frame that touches the brush. With `across_gaps`, a frame also counts if
 * the brush was touched on one of the unrecorded ticks just before it. */
void mark_touches(const struct track_zones *zones, const struct trigger_brush *brush,
                  bool across_gaps, uint64_t *bits);
/* Which of the teleports in `span` land in the group. The first word is that of the span's first
 * block. */
const uint64_t *landings_in(const struct track_zones *zones, const struct zone_group *group,
                            struct span span, struct arena *arena);
/* The first frame of `span` that reaches the group, across gaps too; or the span's end. */
size_t first_touch(const struct track_zones *zones, const struct zone_group *group,
                   struct span span);
/* The first frame of `span` whose step passes through the group with neither end touching it. */
size_t first_tunnel(const struct track_zones *zones, const struct zone_group *group,
                    struct span span);

struct approach {
    size_t frame;
    double gap; /* units between the hull and the group */
};

/* `span` must not be empty. */
struct approach nearest_approach(const struct track_zones *zones, const struct zone_group *group,
                                 struct span span);

#endif
