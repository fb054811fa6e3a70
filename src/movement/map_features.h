/* Which of a map's features a player has been near, and whether its triggers explain a teleport. */
#ifndef TICKTRACE_MOVEMENT_MAP_FEATURES_H
#define TICKTRACE_MOVEMENT_MAP_FEATURES_H

#include "movement/map_judge.h"

/* Follows one run through the features. Only a step that is not reproduced asks about them, so the
 * frames are gone through only as far as has been asked. */
struct feature_watch {
    const struct frame_index *frames;
    const struct hull_size *hull;
    const struct world *world;
    struct sweeper regions, destinations;
    size_t next_frame;                     /* the first that has not been gone through */
    double acts_until[FEATURE_KIND_COUNT]; /* the last frame that each kind may affect; or -1 */
};

void feature_watch_start(struct feature_watch *watch, const struct frame_index *frames,
                         const struct hull_size *hull, const struct world *world, size_t frame);
void feature_watch_end(struct feature_watch *watch);

/* Bit N says that a feature of kind N may have affected the step to `frame`. Frames must come in
 * order. It stops early once `max_work` of the regions' sweeper is spent. */
uint32_t features_acting(struct feature_watch *watch, size_t frame, uint64_t max_work);

/* Whether the player has so far touched anything that may set a gravity or a time scale. */
bool has_met_logic(const struct feature_watch *watch);

/* Whether the step to `frame` can have touched a teleport that leads to where it ends, or ends
 * where the map's logic sends players. */
bool follows_map_teleport(struct feature_watch *watch, size_t frame);

#endif
