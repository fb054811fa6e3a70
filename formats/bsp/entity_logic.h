/* What an entity's outputs may do to the player. The map's logic is not run: an output is either
 * known to leave movement alone, or taken to be able to do anything for a while. */
#ifndef TICKTRACE_FORMATS_BSP_ENTITY_LOGIC_H
#define TICKTRACE_FORMATS_BSP_ENTITY_LOGIC_H

#include "formats/bsp/entities.h"
#include "model/world.h"

struct output_effects {
    /* For how long after the entity fires the player's movement may be affected: 0 if it cannot be,
     * and infinite if there is no telling. */
    float seconds;
    bool retargets; /* it gives some entity, which may be a teleport, another `target` */
};

/* Also adds the gravities, time scales and destinations that the outputs name to the world. */
struct output_effects read_outputs(const struct keyvalue *entity, struct arena *arena,
                                   struct world *world);

/* Adds a factor to the list, unless it is there, is 1, or the list is full. */
void add_factor(struct map_factors *factors, double value);
/* Adds a place that a teleport may lead to, unless it lies outside any map. */
void add_destination(struct world *world, struct vec3 point, uint32_t name);

#endif
