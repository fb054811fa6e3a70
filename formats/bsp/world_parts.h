/* What the readers of a world's brushes, displacements, props and entities share. */
#ifndef TICKTRACE_FORMATS_BSP_WORLD_PARTS_H
#define TICKTRACE_FORMATS_BSP_WORLD_PARTS_H

#include "formats/bsp/bsp.h"
#include "model/world.h"

/* The engine's contents bits. MASK_PLAYERSOLID is solid, window, grate, moveable, player clip and
 * monster. */
enum { MASK_PLAYERSOLID = 0x0201400B, MASK_WATER = 0x30, CONTENTS_LADDER = 0x20000000 };

struct world_builder {
    struct bsp *map;
    struct world *world;
    struct error *err; /* where each of these functions says why it failed */
};

/* Returns the new feature's number. */
uint32_t add_feature(struct world *world, struct map_feature feature);
/* Makes a box part of a feature's region. */
bool add_region(const struct world_builder *builder, struct box bounds, uint32_t feature);
/* Adds those of the brushes that have any contents in `mask` to one of the world's sets. Those of a
 * trigger take the mask 0, which means all of them. */
bool add_brushes(const struct world_builder *builder, const struct bsp_brushes *found,
                 uint32_t mask, struct solids *set, uint32_t owner);
/* Adds the water and the ladders among the brushes as features. */
bool add_contents(const struct world_builder *builder, const struct bsp_brushes *found);
/* A box around all of the brushes. Its `min` is beyond its `max` if none has any volume. */
bool find_bounds(const struct world_builder *builder, const struct bsp_brushes *found,
                 struct box *bounds);

bool add_displacements(const struct world_builder *builder);
bool add_static_props(const struct world_builder *builder);
bool add_map_entities(const struct world_builder *builder);

#endif
