#include "geometry/box_tree.h"

#include <stdlib.h>

enum { BRANCHES = 8, CELL_UNITS = 64, CELL_BITS = 10, LARGE_BOX_UNITS = 1024 };

/* The cell of a coordinate, in a grid of 65,536 units a side: twice the largest map. */
static uint32_t cell_of(float low, float high)
{
    const float cells = 1 << CELL_BITS;
    return (uint32_t)lesserf(greaterf((low + high) / (2 * CELL_UNITS) + cells / 2, 0), cells - 1);
}

/* The position of the box's centre along a Z-order curve, which interleaves the bits of the three
 * cell numbers. Large boxes, such as the sky's, sort after all others, since one of them would
 * make every box above it large too. */
static uint32_t sort_key(struct boxf box)
{
    const uint32_t x = cell_of(box.min.x, box.max.x);
    const uint32_t y = cell_of(box.min.y, box.max.y);
    const uint32_t z = cell_of(box.min.z, box.max.z);
    uint32_t key = vec3f_length(vec3f_sub(box.max, box.min)) > LARGE_BOX_UNITS;
    for (uint32_t bit = CELL_BITS; bit-- > 0;)
        key = key << 3 | (x >> bit & 1) << 2 | (y >> bit & 1) << 1 | (z >> bit & 1);
    return key;
}

static int compare_keys(const void *left, const void *right)
{
    return COMPARE(*(const uint64_t *)left, *(const uint64_t *)right);
}

static size_t level_size(const struct box_tree *tree, size_t level)
{
    return tree->level_start[level + 1] - tree->level_start[level];
}

static void enclose_level(struct box_tree *tree, size_t level)
{
    const struct boxf *children = tree->boxes + tree->level_start[level];
    struct boxf *parents = tree->boxes + tree->level_start[level + 1];
    for (size_t i = 0; i < level_size(tree, level); i++)
        parents[i / BRANCHES] =
            i % BRANCHES == 0 ? children[i] : boxf_union(parents[i / BRANCHES], children[i]);
}

struct box_tree box_tree_build(size_t count, struct boxf (*box_at)(const void *, size_t),
                               const void *context)
{
    struct box_tree tree = {0};
    if (count == 0)
        return tree;
    for (size_t size = count; size > 0; size = size == 1 ? 0 : (size + BRANCHES - 1) / BRANCHES) {
        tree.level_start[tree.level_count + 1] = tree.level_start[tree.level_count] + size;
        tree.level_count++;
    }
    uint64_t *keys = memory_new(count, sizeof *keys);
    for (size_t i = 0; i < count; i++)
        keys[i] = (uint64_t)sort_key(box_at(context, i)) << 32 | i;
    sort_items(keys, count, sizeof *keys, compare_keys);
    tree.boxes = memory_new(tree.level_start[tree.level_count], sizeof *tree.boxes);
    tree.numbers = memory_new(count, sizeof *tree.numbers);
    for (size_t i = 0; i < count; i++) {
        tree.numbers[i] = (uint32_t)keys[i];
        tree.boxes[i] = box_at(context, tree.numbers[i]);
    }
    free(keys);
    for (size_t level = 0; level + 1 < tree.level_count; level++)
        enclose_level(&tree, level);
    return tree;
}

void box_tree_free(struct box_tree *tree)
{
    free(tree->boxes);
    free(tree->numbers);
    *tree = (struct box_tree){0};
}

size_t box_tree_bytes(const struct box_tree *tree)
{
    return tree->level_start[tree->level_count] * sizeof *tree->boxes +
           level_size(tree, 0) * sizeof *tree->numbers;
}

/* Searches one run of boxes, from `first` on in its level, and all that lies under them. */
static size_t find_in_run(const struct box_tree *tree, size_t level, size_t first,
                          const struct boxf *area, struct indexed_boxes *out)
{
    const struct boxf *boxes = tree->boxes + tree->level_start[level];
    const size_t size = level_size(tree, level);
    const size_t end = first + BRANCHES < size ? first + BRANCHES : size;
    size_t looked_at = end - first;
    for (size_t i = first; i < end; i++) {
        if (!boxf_meets(boxes[i], *area))
            continue;
        if (level > 0)
            looked_at += find_in_run(tree, level - 1, i * BRANCHES, area, out);
        else
            *LIST_ADD(NULL, out) = (struct indexed_box){boxes[i], tree->numbers[i]};
    }
    return looked_at;
}

size_t box_tree_find(const struct box_tree *tree, struct boxf area, struct indexed_boxes *out)
{
    return tree->level_count > 0 ? find_in_run(tree, tree->level_count - 1, 0, &area, out) : 0;
}
