/* What each class of entity is to a moving player. */
#ifndef TICKTRACE_FORMATS_BSP_ENTITY_CLASSES_H
#define TICKTRACE_FORMATS_BSP_ENTITY_CLASSES_H

#include "model/world.h"

enum entity_body {
    BODY_NONE,    /* the player passes through it unaffected */
    BODY_TRIGGER, /* it acts on a player who touches its brushes */
    BODY_SOLID,   /* its brushes are swept against, where they start */
    BODY_UNKNOWN, /* it may be solid, but is not swept against */
};

enum entity_motion {
    MOTION_NONE,
    MOTION_SLIDES, /* along its `movedir` */
    MOTION_TURNS,  /* about its origin */
    MOTION_TRACK,  /* along the path that its `target` begins */
    MOTION_LOOSE,  /* wherever physics takes it */
};

/* In the place of a feature kind, for a class that is none by itself. */
#define NO_FEATURE FEATURE_KIND_COUNT

struct map_entity_class {
    const char *pattern; /* for glob_matches */
    enum entity_body body;
    enum feature_kind feature;
    enum entity_motion motion;
    uint32_t passable_flags; /* the spawn flags that make it not solid */
};

/* Never NULL: a class that is not known is taken to be capable of as much as its name suggests. */
const struct map_entity_class *entity_class_of(const char *classname);

#endif
