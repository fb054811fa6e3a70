/* Every step of a run, simulated in its map, with the places where the map does not allow it. */
#ifndef TICKTRACE_MOVEMENT_MAP_STEPS_H
#define TICKTRACE_MOVEMENT_MAP_STEPS_H

#include "model/world.h"
#include "movement/movement.h"

enum map_outcome {
    MAP_REPRODUCED,
    MAP_TELEPORTED, /* by one of the map's own triggers, which counts as reproduced */
    MAP_GRAZED, /* reproduced, though only with some slack, or on a floor taken to be slippery */
    /* Not reproduced, and that shows nothing: a dropped command, a gap in the recording, noclip, a
     * timer's own teleport, the first step from an unknown velocity, or a near miss by no more than
     * rounding. */
    MAP_UNJUDGED,
    MAP_BOOSTED, /* missed where the map may push, carry or boost the player in any way */
    MAP_MISSED,
};

enum miss_kind {
    MISS_INSIDE,   /* the step goes into a solid, or through one */
    MISS_NOTHING,  /* it lands on something or hits something, and the map has nothing there */
    MISS_MOTION,   /* it ends elsewhere than the inputs and the map put it */
    MISS_TELEPORT, /* no trigger of the map leads where it went */
};

/* Missed steps in a row, or nearly so, that have the same excuse or none. */
struct map_miss {
    struct span span;
    size_t steps;
    float distance;      /* in units, of the first */
    enum miss_kind kind; /* of the first */
    /* What is near that is not simulated and could have caused it, as "a push trigger"; or NULL. */
    const char *excuse;
    /* A step bears the mark of an edit, which no difference in the solids would give. */
    bool is_marked;
    bool is_marked_gain; /* and it is faster for that */
    /* A step looks like a trigger's doing: a teleport such as maps make, a push or a booster. */
    bool wants_trigger;
};

struct map_steps {
    const char *file;
    bool lacks_entities; /* as the world says */
    struct span span;
    uint8_t *outcomes; /* for each frame of the span */
    size_t reproduced;
    LIST(struct map_miss) misses;
    /* If not 0, the frame from which the map was too dense to go on within the limit on work. */
    size_t abandoned_at;
};

/* `movement` is that of the same run without the map. Nothing that is returned points into the
 * world. */
struct map_steps reproduce_steps(const struct run_movement *movement, const struct world *world,
                                 struct arena *arena);

/* `map` may be NULL, and `frame` outside the run: the step is then MAP_UNJUDGED. */
static inline enum map_outcome outcome_at(const struct map_steps *map, size_t frame)
{
    return map && frame >= map->span.first && frame < map->span.end
               ? (enum map_outcome)map->outcomes[frame - map->span.first]
               : MAP_UNJUDGED;
}

#endif
