/* A set of brushes and displacement triangles, as the engine collides with them. */
#ifndef TICKTRACE_GEOMETRY_SOLIDS_H
#define TICKTRACE_GEOMETRY_SOLIDS_H

#include "geometry/box_tree.h"
#include "geometry/volume.h"

/* Inside is normal . p <= distance. The normal has length 1. */
struct planef {
    struct vec3f normal;
    float distance;
};

/* The part of `bounds` that is inside all of its planes, which are the sides and bevels that are
 * not square to an axis. With no planes it is the box itself. */
struct brush {
    struct boxf bounds;
    uint32_t first_plane, plane_count; /* in the set's `planes` */
    uint32_t owner;                    /* for the set's user to say what the brush belongs to */
};

/* Two by two cells of a displacement. The diagonals of its cells alternate, so the four meet in the
 * middle, and the eight triangles are a fan. Seen from the front, the rim runs anticlockwise. */
enum { PATCH_TRIANGLES = 8 };
struct patch {
    struct vec3f middle, rim[PATCH_TRIANGLES];
};

struct triangle {
    struct vec3f corners[3];
};

static inline struct triangle patch_triangle(const struct patch *patch, size_t index)
{
    return (struct triangle){
        {patch->middle, patch->rim[index], patch->rim[(index + 1) % PATCH_TRIANGLES]}};
}

/* All zero is an empty set. The lists are on the heap. */
struct solids {
    LIST(struct brush) brushes;
    LIST(struct planef) planes;
    LIST(struct patch) patches;
    struct box_tree index; /* numbers the brushes first, and then the patches */
};

/* Adds the part of `bounds` that is inside the planes, which must have unit normals. Those that are
 * square to an axis are left out, as the bounds stand for them. */
void solids_add_brush(struct solids *solids, struct box bounds, const struct plane *planes,
                      size_t plane_count, uint32_t owner);
/* Call once, after the last brush and patch. The set is read-only from then on. */
void solids_finish(struct solids *solids);
void solids_free(struct solids *solids);
/* The memory that the set holds. */
size_t solids_bytes(const struct solids *solids);

#endif
