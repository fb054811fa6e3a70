/* An index of boxes, which finds those that meet another box.
 *
 * The boxes are sorted so that neighbours in space are mostly neighbours in the list. Each run of
 * eight then gets a box around it, each run of eight of those another, and so on up. Unlike a
 * grid's, its size depends on the number of boxes alone: 32 bytes for each, however large. */
#ifndef TICKTRACE_GEOMETRY_BOX_TREE_H
#define TICKTRACE_GEOMETRY_BOX_TREE_H

#include "base/memory.h"
#include "geometry/vec3f.h"

enum { BOX_TREE_MAX_LEVELS = 12 }; /* enough for 2^32 boxes */

/* All zero is an empty tree. */
struct box_tree {
    struct boxf *boxes; /* level by level, the indexed boxes first */
    uint32_t *numbers;  /* for each indexed box, the number that it was given under */
    size_t level_count;
    size_t level_start[BOX_TREE_MAX_LEVELS + 1];
};

struct indexed_box {
    struct boxf box;
    uint32_t number;
};

struct indexed_boxes {
    struct indexed_box *items;
    size_t count, capacity;
};

/* Indexes `box_at(context, 0)` to `box_at(context, count - 1)`, which must be finite. */
struct box_tree box_tree_build(size_t count, struct boxf (*box_at)(const void *, size_t),
                               const void *context);
void box_tree_free(struct box_tree *tree);
size_t box_tree_bytes(const struct box_tree *tree);

/* Appends each box that meets `area` to `out`, whose items are on the heap. Returns the number of
 * boxes that it had to look at. */
size_t box_tree_find(const struct box_tree *tree, struct boxf area, struct indexed_boxes *out);

#endif
