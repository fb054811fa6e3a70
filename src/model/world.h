/* A map as the player's movement meets it: what is solid, and where something else may happen. */
#ifndef TICKTRACE_MODEL_WORLD_H
#define TICKTRACE_MODEL_WORLD_H

#include "geometry/solids.h"

/* What a map has besides fixed, solid geometry. Of these only teleports are simulated. */
enum feature_kind {
    FEATURE_TELEPORT,
    FEATURE_PUSH,    /* a trigger_push, or a conveyor */
    FEATURE_GRAVITY, /* a trigger_gravity */
    FEATURE_OUTPUT,  /* a trigger or button that runs the map's own logic, as most boosters do */
    FEATURE_WATER,
    FEATURE_LADDER,
    FEATURE_PLATFORM,    /* all that a brush passes through as it moves sideways or turns */
    FEATURE_DOOR,        /* the same for one that moves straight up and down, as bhop blocks do */
    FEATURE_SWITCHED,    /* a brush that can be broken, switched on or switched off */
    FEATURE_SPEED_LIMIT, /* a timer's trigger that may slow the player down */
    /* Where a model may be, whose shape is not in the map; or a brush entity that the engine
     * collides with through its physics library, which rounds differently. */
    FEATURE_PROP,
    FEATURE_KIND_COUNT
};

/* Names of entities are numbered from 0. These stand in the place of such a number. */
#define NAME_NONE UINT32_MAX
#define NAME_ANY (UINT32_MAX - 1)      /* of a teleport: it may lead to any of the destinations */
#define NAME_ANYWHERE (UINT32_MAX - 2) /* of a teleport: its destination moves */
#define NAME_SCRIPTED (UINT32_MAX - 3) /* of a destination: the map's logic leads there */

struct map_feature {
    enum feature_kind kind;
    /* For how long after the player has left it the effect may still come. May be infinite. */
    float delay_seconds;
    float drop; /* of a door: how far down it can go */

    /* Of a teleport. With a landmark, the player arrives as far from `arrival` as they were from
     * `landmark`; otherwise at a destination of the `target` name, of which `arrival` is the first.
     */
    uint32_t target;
    bool has_landmark;
    struct vec3f landmark, arrival;
};

/* The distinct factors by which a map's entities scale something, in the order found. */
enum { MAX_MAP_FACTORS = 12 };
struct map_factors {
    float values[MAX_MAP_FACTORS];
    size_t count;
};

/* Read-only once it is built, so any number of threads may share it. All zero is an empty one. */
struct world {
    const char *file; /* belongs to whoever read it */
    struct solids solids;
    LIST(struct map_feature) features; /* on the heap */
    struct solids regions;             /* where the features are; `owner` numbers the feature */
    struct solids destinations;        /* each entity's origin; `owner` numbers its name */
    struct map_factors gravities, timescales;
    /* False for a file with nothing but the world's own entity. No server can run that: it was made
     * from a viewer's export or the like, and lacks the triggers and the invisible walls. */
    bool has_entities;
};

void world_free(struct world *world);
/* The memory that it holds. */
size_t world_bytes(const struct world *world);
/* What a moderator would call the feature, with its article: "a push trigger". */
const char *feature_words(enum feature_kind kind);

/* A way to get a map's world, wherever the maps are kept. Any thread may call these. `take` gives
 * NULL with ERROR_NONE if it has no file for the map, and with another code if that file cannot be
 * read. `map` is NULL for a recording that names none. Each world that was taken must be released.
 * With no maps at all, `take` itself is NULL. */
struct world_lookup {
    const struct world *(*take)(void *context, const char *map, struct error *err);
    void (*release)(void *context, const struct world *world);
    void *context;
};

#endif
