#include "geometry/solids.h"

#include <stdlib.h>

void solids_add_brush(struct solids *solids, struct box bounds, const struct plane *planes,
                      size_t plane_count, uint32_t owner)
{
    const size_t first = solids->planes.count;
    for (size_t i = 0; i < plane_count; i++)
        if (!is_axial(planes[i].normal))
            *LIST_ADD(NULL, &solids->planes) =
                (struct planef){vec3f_of(planes[i].normal), (float)planes[i].distance};
    *LIST_ADD(NULL, &solids->brushes) =
        (struct brush){.bounds = {vec3f_of(bounds.min), vec3f_of(bounds.max)},
                       .first_plane = (uint32_t)first,
                       .plane_count = (uint32_t)(solids->planes.count - first),
                       .owner = owner};
}

static struct boxf bounds_at(const void *context, size_t number)
{
    const struct solids *solids = context;
    if (number < solids->brushes.count)
        return solids->brushes.items[number].bounds;
    const struct patch *patch = &solids->patches.items[number - solids->brushes.count];
    struct boxf bounds = {patch->middle, patch->middle};
    for (size_t i = 0; i < PATCH_TRIANGLES; i++)
        bounds = boxf_union(bounds, (struct boxf){patch->rim[i], patch->rim[i]});
    return bounds;
}

void solids_finish(struct solids *solids)
{
    solids->index =
        box_tree_build(solids->brushes.count + solids->patches.count, bounds_at, solids);
}

void solids_free(struct solids *solids)
{
    free(solids->brushes.items);
    free(solids->planes.items);
    free(solids->patches.items);
    box_tree_free(&solids->index);
    *solids = (struct solids){0};
}

size_t solids_bytes(const struct solids *solids)
{
    return solids->brushes.capacity * sizeof(struct brush) +
           solids->planes.capacity * sizeof(struct planef) +
           solids->patches.capacity * sizeof(struct patch) + box_tree_bytes(&solids->index);
}
