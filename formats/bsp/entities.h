/* A map's entities: their keys, their outputs, and their brushes where they stand. */
#ifndef TICKTRACE_FORMATS_BSP_ENTITIES_H
#define TICKTRACE_FORMATS_BSP_ENTITIES_H

#include "formats/bsp/bsp.h"
#include "io/keyvalues.h"

/* Makes each entity a member of `root`, in `arena`. */
bool bsp_read_entities(const struct bsp *map, struct arena *arena, struct keyvalue *root,
                       struct error *err);

/* The value of a key, or "" if the entity lacks it. */
const char *entity_text(const struct keyvalue *entity, const char *key);
/* The value as a number, or `otherwise` if it is absent or no number. */
double entity_number(const struct keyvalue *entity, const char *key, double otherwise);
/* Zero if the key is absent, and NAN unless its value is three numbers. */
struct vec3 entity_vector(const struct keyvalue *entity, const char *key);
/* The unit vector that a key's pitch, yaw and roll point along. */
struct vec3 entity_direction(const struct keyvalue *entity, const char *key);

/* Whether it is a trigger that sends the player to the entity named by its `target`. */
bool entity_is_teleport(const struct keyvalue *entity);
/* Whether it is made of brushes: its `model` is "*N", not a file. */
bool entity_has_brushes(const struct keyvalue *entity);
/* Appends its brushes, turned by its `angles` and moved by its `origin`. An error gives the cause,
 * and leaves the place to the caller. */
bool entity_brushes(struct bsp *map, const struct keyvalue *entity, struct arena *arena,
                    struct bsp_brushes *out, struct error *err);

/* What an entity does to another when something happens to it, as in
 * "OnEndTouch" "!activator,AddOutput,gravity 0.5,0.1,-1". */
struct entity_output {
    const char *input, *parameter; /* "AddOutput", "gravity 0.5" */
    double delay_seconds;
};

/* Returns false if this key of an entity is no output. The strings are in `arena`. */
bool entity_output_of(const struct keyvalue *key, struct arena *arena, struct entity_output *out);

#endif
