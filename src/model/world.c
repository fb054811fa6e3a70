#include "model/world.h"

#include <stdlib.h>

void world_free(struct world *world)
{
    solids_free(&world->solids);
    solids_free(&world->regions);
    solids_free(&world->destinations);
    free(world->features.items);
    *world = (struct world){0};
}

size_t world_bytes(const struct world *world)
{
    return solids_bytes(&world->solids) + solids_bytes(&world->regions) +
           solids_bytes(&world->destinations) +
           world->features.capacity * sizeof(struct map_feature);
}

const char *feature_words(enum feature_kind kind)
{
    static const char *const words[FEATURE_KIND_COUNT] = {
        [FEATURE_TELEPORT] = "a teleport",
        [FEATURE_PUSH] = "a push trigger",
        [FEATURE_GRAVITY] = "a gravity trigger",
        [FEATURE_OUTPUT] = "a trigger that runs the map's own logic",
        [FEATURE_WATER] = "water",
        [FEATURE_LADDER] = "a ladder",
        [FEATURE_PLATFORM] = "a moving brush",
        [FEATURE_DOOR] = "a door or block that moves",
        [FEATURE_SWITCHED] = "a brush that can appear or vanish",
        [FEATURE_SPEED_LIMIT] = "a zone that may limit the speed",
        [FEATURE_PROP] = "a prop or another shape that is known only roughly"};
    return words[kind];
}
