#include "formats/bsp/read_world.h"

#include "formats/bsp/world_parts.h"

static const struct box no_bounds = {{INFINITY, INFINITY, INFINITY},
                                     {-INFINITY, -INFINITY, -INFINITY}};

uint32_t add_feature(struct world *world, struct map_feature feature)
{
    *LIST_ADD(NULL, &world->features) = feature;
    return (uint32_t)world->features.count - 1;
}

static bool has_room(const struct world_builder *builder, size_t new_planes)
{
    const struct world *world = builder->world;
    if (world->solids.brushes.count + world->regions.brushes.count >= LIMIT_MAP_BRUSHES)
        return error_set(builder->err, ERROR_LIMIT,
                         "the map has more brushes, triggers and props than the limit of 262,144");
    if (world->solids.planes.count + world->regions.planes.count + new_planes > LIMIT_MAP_SIDES)
        return error_set(builder->err, ERROR_LIMIT,
                         "the map has more slanted brush sides than the limit of 1,048,576");
    return true;
}

bool add_region(const struct world_builder *builder, struct box bounds, uint32_t feature)
{
    if (!is_on_a_map(bounds.min) || !is_on_a_map(bounds.max))
        return error_set(builder->err, ERROR_DAMAGED, "it reaches far outside any map");
    if (!has_room(builder, 0))
        return false;
    solids_add_brush(&builder->world->regions, bounds, NULL, 0, feature);
    return true;
}

static bool check_planes(const struct bsp_brush *brush, struct error *err)
{
    for (size_t i = 0; i < brush->plane_count; i++) {
        const struct plane plane = brush->planes[i];
        if (!(fabs(vec3_length(plane.normal) - 1) < 0.01))
            return error_set(err, ERROR_DAMAGED,
                             "a brush's plane has a normal whose length is not 1");
        if (!(fabs(plane.distance) <= LIMIT_COORDINATE))
            return error_set(err, ERROR_DAMAGED, "a brush's plane lies far outside any map");
    }
    return true;
}

/* The map compiler gives every brush the six sides of its bounds, and its bevels. A brush that was
 * turned with its entity has lost them, so they are worked out from its corners, in `arena`. */
static bool shape_of(const struct world_builder *builder, const struct bsp_brush *brush,
                     struct arena *arena, struct volume *shape)
{
    if (!check_planes(brush, builder->err))
        return false;
    *shape = (struct volume){.bounds = {no_bounds.max, no_bounds.min},
                             .planes = brush->planes,
                             .plane_count = brush->plane_count};
    for (size_t i = 0; i < brush->plane_count; i++)
        if (is_axial(brush->planes[i].normal))
            tighten_bounds(&shape->bounds, brush->planes[i]);
    if (is_on_a_map(shape->bounds.min) && is_on_a_map(shape->bounds.max))
        return true;
    struct volumes built = {0};
    if (!bsp_spend(builder->map, brush->plane_count * brush->plane_count, builder->err) ||
        !volumes_of_planes(brush->planes, brush->plane_count, arena, &built, builder->err))
        return false;
    *shape = built.items[0];
    return true;
}

static size_t slanted_planes(const struct volume *shape)
{
    size_t count = 0;
    for (size_t i = 0; i < shape->plane_count; i++)
        count += !is_axial(shape->planes[i].normal);
    return count;
}

bool add_brushes(const struct world_builder *builder, const struct bsp_brushes *found,
                 uint32_t mask, struct solids *set, uint32_t owner)
{
    struct arena arena = {0};
    bool added = true;
    for (size_t i = 0; added && i < found->brushes.count; i++) {
        const struct bsp_brush *brush = &found->brushes.items[i];
        struct volume shape;
        if (brush->plane_count == 0 || (mask != 0 && !(brush->contents & mask)))
            continue;
        added =
            shape_of(builder, brush, &arena, &shape) && has_room(builder, slanted_planes(&shape));
        if (added)
            solids_add_brush(set, shape.bounds, shape.planes, shape.plane_count, owner);
        arena_reset(&arena);
    }
    arena_free(&arena);
    return added;
}

bool find_bounds(const struct world_builder *builder, const struct bsp_brushes *found,
                 struct box *bounds)
{
    struct arena arena = {0};
    bool valid = true;
    *bounds = no_bounds;
    for (size_t i = 0; valid && i < found->brushes.count; i++) {
        struct volume shape;
        if (found->brushes.items[i].plane_count == 0)
            continue;
        valid = shape_of(builder, &found->brushes.items[i], &arena, &shape);
        if (valid)
            *bounds = box_union(*bounds, shape.bounds);
        arena_reset(&arena);
    }
    arena_free(&arena);
    return valid;
}

static bool add_feature_of_contents(const struct world_builder *builder,
                                    const struct bsp_brushes *found, uint32_t mask,
                                    enum feature_kind kind)
{
    struct world *world = builder->world;
    const size_t before = world->regions.brushes.count;
    if (!add_brushes(builder, found, mask, &world->regions, (uint32_t)world->features.count))
        return false;
    /* The jump out of water overrides the player's keys for up to 2 seconds. */
    if (world->regions.brushes.count > before)
        add_feature(world, (struct map_feature){.kind = kind,
                                                .delay_seconds = kind == FEATURE_WATER ? 2 : 0});
    return true;
}

bool add_contents(const struct world_builder *builder, const struct bsp_brushes *found)
{
    return add_feature_of_contents(builder, found, MASK_WATER, FEATURE_WATER) &&
           add_feature_of_contents(builder, found, CONTENTS_LADDER, FEATURE_LADDER);
}

static bool add_world_brushes(const struct world_builder *builder)
{
    struct arena arena = {0};
    struct bsp_brushes found = {0};
    struct error *err = builder->err;
    const bool added = bsp_model_brushes(builder->map, 0, &arena, &found, err) &&
                       add_brushes(builder, &found, MASK_PLAYERSOLID, &builder->world->solids, 0) &&
                       add_contents(builder, &found);
    arena_free(&arena);
    return added || error_set(err, err->code, "model 0, the world: %s", err->message);
}

bool world_read(struct stream *stream, struct world *out, struct error *err)
{
    struct bsp map;
    const struct world_builder builder = {&map, out, err};
    const bool read = bsp_open(&map, stream, BSP_WHOLE_WORLD, err) && add_world_brushes(&builder) &&
                      add_map_entities(&builder) && add_static_props(&builder) &&
                      add_displacements(&builder);
    bsp_close(&map);
    if (read) {
        solids_finish(&out->solids);
        solids_finish(&out->regions);
        solids_finish(&out->destinations);
    }
    return read;
}
