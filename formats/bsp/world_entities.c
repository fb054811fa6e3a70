/* The solids, features and destinations that a map's entities add to its world. */
#include "base/lookup.h"
#include "base/text.h"
#include "formats/bsp/entity_classes.h"
#include "formats/bsp/entity_logic.h"
#include "formats/bsp/world_parts.h"

#include <string.h>

enum {
    MAX_PARENTS = 8,
    /* A model's size is not in the map. This is half the length of a large surf ramp. */
    MODEL_REACH = 1024,
    LOOSE_REACH = 512, /* how far a loose brush is taken to stray from where it starts */
    USE_REACH = 128,   /* the engine's 80 units for the use key, and a margin */
};

struct map_entity {
    const struct keyvalue *keys;
    const struct map_entity_class *class;
    const char *name, *target, *parent, *landmark;
    struct vec3 origin; /* zero if it is not valid */
    struct box travel;  /* if it slides: how far it can be from where it starts */
    struct box bounds;  /* around its brushes or its model; `min` is beyond `max` with neither */
    float output_seconds;
    bool name_moves; /* of the first entity of a name: some entity of that name has a parent */
    uint32_t
        last_path; /* of a path's node: 1 + the number of the latest feature that followed it */
};

struct entity_list {
    const struct world_builder *builder;
    struct arena arena;
    LIST(struct map_entity) all;
    struct lookup names;
    LIST(size_t) first_named; /* for each name, the first entity that has it */
    bool retargets;           /* some output gives an entity another `target` */
};

static uint32_t name_number(const struct entity_list *list, const char *name)
{
    size_t number = 0;
    return lookup_find(&list->names, name, &number) ? (uint32_t)number : NAME_NONE;
}

static struct map_entity *entity_named(const struct entity_list *list, const char *name)
{
    const uint32_t number = name_number(list, name);
    return number == NAME_NONE ? NULL : &list->all.items[list->first_named.items[number]];
}

/* A parent may be given as "name,attachment". A name is cut short, since one entity's may be looked
 * up for every other. */
static const char *name_in(const struct keyvalue *keys, const char *key, struct arena *arena)
{
    enum { MAX_NAME_BYTES = 256 };
    const char *name = entity_text(keys, key);
    const size_t length = strcspn(name, ",");
    return arena_text(arena, name, length < MAX_NAME_BYTES ? length : MAX_NAME_BYTES);
}

static void list_entity(struct entity_list *list, const struct keyvalue *keys)
{
    const struct vec3 origin = entity_vector(keys, "origin");
    const struct output_effects effects = read_outputs(keys, &list->arena, list->builder->world);
    list->retargets |= effects.retargets;
    const struct map_entity entity = {.keys = keys,
                                      .class = entity_class_of(entity_text(keys, "classname")),
                                      .name = name_in(keys, "targetname", &list->arena),
                                      .target = name_in(keys, "target", &list->arena),
                                      .parent = name_in(keys, "parentname", &list->arena),
                                      .landmark = name_in(keys, "landmark", &list->arena),
                                      .origin =
                                          is_on_a_map(origin) ? origin : (struct vec3){0, 0, 0},
                                      .bounds = {{1, 1, 1}, {0, 0, 0}},
                                      .output_seconds = effects.seconds};
    size_t number = 0;
    if (entity.name[0] && lookup_add(&list->names, entity.name, &number))
        *LIST_ADD(&list->arena, &list->first_named) = list->all.count;
    *LIST_ADD(&list->arena, &list->all) = entity;
    if (entity.name[0] && entity.parent[0])
        entity_named(list, entity.name)->name_moves = true;
}

/* A door or button moves by its own length less its `lip`, and a func_movelinear as it is told. */
static struct box travel_of(const struct map_entity *entity)
{
    const struct vec3 direction = entity_direction(entity->keys, "movedir");
    const struct vec3 size = vec3_sub(entity->bounds.max, entity->bounds.min);
    const double length =
        fabs(direction.x * size.x) + fabs(direction.y * size.y) + fabs(direction.z * size.z);
    const double stated = entity_number(entity->keys, "movedistance", 0);
    const struct vec3 travel =
        vec3_scale(direction, stated > 0 ? stated : length - entity_number(entity->keys, "lip", 0));
    if (!is_on_a_map(travel))
        return (struct box){{0, 0, 0}, {0, 0, 0}};
    const bool starts_midway = entity_number(entity->keys, "startposition", 0) != 0;
    return box_of(vec3_scale(travel, starts_midway ? -1 : 0), travel);
}

static bool is_passable(const struct map_entity *entity)
{
    enum { NEVER_SOLID = 1 }; /* of a func_brush */
    const double flags = entity_number(entity->keys, "spawnflags", 0);
    return (flags >= 0 && flags <= UINT32_MAX &&
            ((uint32_t)flags & entity->class->passable_flags)) ||
           entity_number(entity->keys, "solidity", 0) == NEVER_SOLID ||
           (!entity_has_brushes(entity->keys) && entity_number(entity->keys, "solid", 6) == 0);
}

/* A func_brush that starts disabled is not solid until it is switched on, unless it always is. */
static bool starts_solid(const struct map_entity *entity)
{
    enum { ALWAYS_SOLID = 2 };
    return entity->class->body == BODY_SOLID && !is_passable(entity) &&
           (entity_number(entity->keys, "StartDisabled", 0) == 0 ||
            entity_number(entity->keys, "solidity", ALWAYS_SOLID) == ALWAYS_SOLID);
}

static struct map_feature teleport_of(const struct entity_list *list,
                                      const struct map_entity *entity)
{
    struct map_feature teleport = {.kind = FEATURE_TELEPORT, .target = NAME_ANY};
    const struct map_entity *target = entity_named(list, entity->target);
    const struct map_entity *landmark = entity_named(list, entity->landmark);
    const struct vec3 offset = entity_vector(entity->keys, "teleportoffset");
    if (vec3_length(offset) > 0 && is_on_a_map(offset)) { /* a trigger_teleport_relative */
        teleport.has_landmark = true;
        teleport.landmark = vec3f_of(entity->origin);
        teleport.arrival = vec3f_of(vec3_add(entity->origin, offset));
    } else if (entity->target[0] == '!' || (target && target->name_moves)) {
        teleport.target = NAME_ANYWHERE;
    } else if (target && landmark) {
        teleport.has_landmark = true;
        teleport.landmark = vec3f_of(landmark->origin);
        teleport.arrival = vec3f_of(target->origin);
    } else if (target && !(entity->name[0] && list->retargets)) {
        teleport.target = name_number(list, entity->target);
        teleport.arrival = vec3f_of(target->origin);
    }
    return teleport;
}

static bool add_trigger(const struct entity_list *list, const struct bsp_brushes *found,
                        struct map_feature feature)
{
    struct world *world = list->builder->world;
    return add_brushes(list->builder, found, 0, &world->regions, add_feature(world, feature));
}

/* The first pass: what an entity adds where it starts. It also finds the entity's bounds. */
static bool place_entity(struct entity_list *list, struct map_entity *entity, struct arena *arena)
{
    const struct world_builder *builder = list->builder;
    const struct map_entity_class *class = entity->class;
    struct bsp_brushes found = {0};
    if (!entity_has_brushes(entity->keys)) {
        const double scale = lesser(greater(entity_number(entity->keys, "modelscale", 1), 1), 16);
        if (class->body == BODY_UNKNOWN && !starts_with_nocase(class->pattern, "func_"))
            entity->bounds = box_grow(box_of(entity->origin, entity->origin), MODEL_REACH * scale);
        return true;
    }
    if (class->body == BODY_NONE)
        return true;
    if (!entity_brushes(builder->map, entity->keys, arena, &found, builder->err) ||
        !find_bounds(builder, &found, &entity->bounds))
        return false;
    if (class->motion == MOTION_SLIDES)
        entity->travel = travel_of(entity);
    if (class->body != BODY_TRIGGER)
        return add_contents(builder, &found) &&
               (!starts_solid(entity) ||
                add_brushes(builder, &found, MASK_PLAYERSOLID, &builder->world->solids, 0));
    const struct map_feature own = class->feature == FEATURE_TELEPORT
                                       ? teleport_of(list, entity)
                                       : (struct map_feature){.kind = class->feature};
    const struct map_feature outputs = {.kind = FEATURE_OUTPUT,
                                        .delay_seconds = entity->output_seconds};
    return (class->feature == NO_FEATURE || add_trigger(list, &found, own)) &&
           (entity->output_seconds == 0 || add_trigger(list, &found, outputs));
}

/* The entity itself if it moves, or else the nearest of its parents that does; or NULL. */
static const struct map_entity *mover_of(const struct entity_list *list,
                                         const struct map_entity *entity)
{
    for (size_t i = 0; entity && i < MAX_PARENTS; i++) {
        if (entity->class->motion != MOTION_NONE)
            return entity;
        entity = entity_named(list, entity->parent);
    }
    return NULL;
}

static double farthest_corner(struct box box, struct vec3 from)
{
    return vec3_length((struct vec3){greater(from.x - box.min.x, box.max.x - from.x),
                                     greater(from.y - box.min.y, box.max.y - from.y),
                                     greater(from.z - box.min.z, box.max.z - from.z)});
}

/* A box around each leg of a train's path, which ends or else comes back to one of its nodes. */
static bool add_path(const struct entity_list *list, const struct map_entity *train, double radius,
                     uint32_t feature)
{
    for (const struct map_entity *from = train;;) {
        struct map_entity *next = entity_named(list, from->target);
        const struct box leg = box_of(from->origin, next ? next->origin : from->origin);
        if (!add_region(list->builder, box_grow(leg, radius), feature))
            return false;
        if (!next || next->last_path == feature + 1)
            return true;
        next->last_path = feature + 1;
        from = next;
    }
}

/* Makes a region of everywhere that `bounds` can be, when they are carried by `mover`. */
static bool add_reach(const struct entity_list *list, struct box bounds,
                      const struct map_entity *mover, struct map_feature feature)
{
    const uint32_t number = add_feature(list->builder->world, feature);
    if (!mover)
        return add_region(list->builder, bounds, number);
    const double radius = farthest_corner(bounds, mover->origin);
    const struct box pivot = {mover->origin, mover->origin};
    if (mover->class->motion == MOTION_TRACK)
        return add_path(list, mover, radius, number);
    if (mover->class->motion == MOTION_TURNS)
        return add_region(list->builder, box_grow(pivot, radius), number);
    if (mover->class->motion == MOTION_LOOSE)
        return add_region(list->builder, box_grow(pivot, radius + LOOSE_REACH), number);
    const struct box travel = mover->travel;
    return add_region(
        list->builder,
        (struct box){vec3_add(bounds.min, travel.min), vec3_add(bounds.max, travel.max)}, number);
}

/* What is in doubt about an entity that is, or may be, solid. */
static enum feature_kind doubt_about(const struct map_entity *entity,
                                     const struct map_entity *mover)
{
    const enum feature_kind own = entity->class->feature;
    if (own == FEATURE_WATER || own == FEATURE_PUSH || own == FEATURE_PLATFORM)
        return own;
    if (mover)
        return mover->class->motion == MOTION_SLIDES &&
                       vec3_flat_length(vec3_sub(mover->travel.max, mover->travel.min)) == 0
                   ? FEATURE_DOOR
                   : FEATURE_PLATFORM;
    if (entity->class->body != BODY_SOLID)
        return own;
    /* Any brush that has a name can be removed by an output. */
    if (entity->name[0] || entity->parent[0] || own == FEATURE_SWITCHED)
        return FEATURE_SWITCHED;
    return vec3_length(entity_vector(entity->keys, "angles")) > 0 ? FEATURE_PROP : own;
}

/* The second pass, when every parent's travel is known: where an entity may be later on. */
static bool add_later_places(const struct entity_list *list, const struct map_entity *entity)
{
    const struct map_entity *mover = mover_of(list, entity);
    const struct map_feature outputs = {.kind = FEATURE_OUTPUT,
                                        .delay_seconds = entity->output_seconds};
    if (entity->bounds.min.x > entity->bounds.max.x)
        return true;
    if (entity->class->body == BODY_TRIGGER) {
        if (mover && entity->class->feature == FEATURE_TELEPORT)
            return add_reach(list, entity->bounds, mover, teleport_of(list, entity));
        return !mover || add_reach(list, entity->bounds, mover, outputs);
    }
    if (entity->output_seconds > 0 && entity_has_brushes(entity->keys) &&
        !add_reach(list, box_grow(entity->bounds, USE_REACH), mover, outputs))
        return false;
    const struct map_feature doubt = {.kind = doubt_about(entity, mover),
                                      .drop = mover ? (float)-mover->travel.min.z : 0};
    return doubt.kind == NO_FEATURE || is_passable(entity) ||
           add_reach(list, entity->bounds, mover, doubt);
}

static void add_points(const struct entity_list *list, const struct map_entity *entity)
{
    struct world *world = list->builder->world;
    const bool is_scripted = equal_nocase(entity_text(entity->keys, "classname"), "point_teleport");
    add_destination(world, entity->origin,
                    is_scripted ? NAME_SCRIPTED : name_number(list, entity->name));
    if (entity->class->feature == FEATURE_GRAVITY && entity_number(entity->keys, "gravity", 0) != 0)
        add_factor(&world->gravities, entity_number(entity->keys, "gravity", 0));
}

static bool blame(const struct entity_list *list, size_t index)
{
    struct error *err = list->builder->err;
    return error_set(err, err->code, "entity %zu, a %.64s: %s", index + 1,
                     entity_text(list->all.items[index].keys, "classname"), err->message);
}

static bool add_listed(struct entity_list *list)
{
    struct arena scratch = {0};
    size_t placed = 0;
    for (; placed < list->all.count; placed++) {
        add_points(list, &list->all.items[placed]);
        if (!place_entity(list, &list->all.items[placed], &scratch))
            break;
        arena_reset(&scratch);
    }
    arena_free(&scratch);
    if (placed < list->all.count)
        return blame(list, placed);
    for (size_t i = 0; i < list->all.count; i++)
        if (!add_later_places(list, &list->all.items[i]))
            return blame(list, i);
    return list->builder->world->destinations.brushes.count <= LIMIT_MAP_DESTINATIONS ||
           error_set(list->builder->err, ERROR_LIMIT,
                     "the map's entities and outputs name more places than the limit of 262,144");
}

bool add_map_entities(const struct world_builder *builder)
{
    struct entity_list list = {.builder = builder, .names.any_case = true};
    struct keyvalue root = {0};
    bool added = bsp_read_entities(builder->map, &list.arena, &root, builder->err);
    for (const struct keyvalue *keys = root.first; added && keys; keys = keys->next)
        list_entity(&list, keys);
    builder->world->has_entities = list.all.count > 1;
    added = added && add_listed(&list);
    lookup_free(&list.names);
    arena_free(&list.arena);
    return added;
}
