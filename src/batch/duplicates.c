/* Runs are grouped first by their exact positions, and then those groups by the shape of their
 * route. Both are done by sorting, so no run is compared with more than a few others. */
#include "batch/duplicates.h"

#include <stdlib.h>
#include <string.h>

/* Different runs next to never share both a count of frames and a key. Files that were made to do
 * so are compared with only this many of their neighbours, so that they cannot stall a batch. */
enum { MAX_NEIGHBOURS = 64 };

/* Runs with exactly the same positions, which lie next to one another. */
struct exact_copies {
    struct summary_run *runs;
    size_t count;
    double key; /* of their shape */
};

static int compare_hashes(const void *left, const void *right)
{
    const struct summary_run *a = left;
    const struct summary_run *b = right;
    return a->route_hash != b->route_hash ? COMPARE(a->route_hash, b->route_hash)
                                          : COMPARE(a->order, b->order);
}

static int compare_shapes(const void *left, const void *right)
{
    const struct exact_copies *a = left;
    const struct exact_copies *b = right;
    if (a->runs->shape->frames != b->runs->shape->frames)
        return COMPARE(a->runs->shape->frames, b->runs->shape->frames);
    return a->key != b->key ? COMPARE(a->key, b->key) : COMPARE(a->runs->order, b->runs->order);
}

static int compare_groups(const void *left, const void *right)
{
    const struct summary_run *a = left;
    const struct summary_run *b = right;
    return a->group != b->group ? COMPARE(a->group, b->group) : COMPARE(a->order, b->order);
}

static int compare_duplicates(const void *left, const void *right)
{
    const struct duplicate *a = left;
    const struct duplicate *b = right;
    return a->has_several_players != b->has_several_players
               ? COMPARE(b->has_several_players, a->has_several_players)
               : COMPARE(a->runs->order, b->runs->order);
}

/* Puts each of `all` into the group of the nearest earlier one whose shape it matches. */
static void join_shapes(struct exact_copies *all, size_t count)
{
    sort_items(all, count, sizeof *all, compare_shapes);
    for (size_t i = 0; i < count; i++) {
        for (size_t back = 1; back <= i && back <= MAX_NEIGHBOURS; back++) {
            const struct exact_copies *other = &all[i - back];
            if (other->runs->shape->frames != all[i].runs->shape->frames ||
                all[i].key - other->key > SHAPE_TOLERANCE)
                break;
            if (!shapes_match(other->runs->shape, all[i].runs->shape))
                continue;
            for (size_t k = 0; k < all[i].count; k++)
                all[i].runs[k].group = other->runs->group;
            break;
        }
    }
}

static void group_runs(struct summary *summary)
{
    LIST_SORT(&summary->runs, compare_hashes);
    struct summary_run *runs = summary->runs.items;
    LIST(struct exact_copies) shaped = {0};
    for (size_t first = 0, end = 1; first < summary->runs.count; first = end++) {
        while (end < summary->runs.count && runs[first].route_hash != 0 &&
               runs[end].route_hash == runs[first].route_hash)
            end++;
        for (size_t i = first; i < end; i++)
            runs[i].group = runs[first].order;
        if (runs[first].shape)
            *LIST_ADD(NULL, &shaped) =
                (struct exact_copies){runs + first, end - first, shape_key(runs[first].shape)};
    }
    join_shapes(shaped.items, shaped.count);
    free(shaped.items);
    LIST_SORT(&summary->runs, compare_groups);
}

static bool are_two_players(const struct player *a, const struct player *b)
{
    if (a->steam_id != 0 && b->steam_id != 0)
        return a->steam_id != b->steam_id;
    return a->name && b->name && strcmp(a->name, b->name) != 0;
}

void find_duplicates(struct summary *summary)
{
    group_runs(summary);
    const struct summary_run *runs = summary->runs.items;
    for (size_t first = 0, end = 1; first < summary->runs.count; first = end++) {
        const struct player *known = &runs[first].player;
        bool several = false;
        bool is_exact = true;
        for (; end < summary->runs.count && runs[end].group == runs[first].group; end++) {
            several = several || are_two_players(known, &runs[end].player);
            is_exact = is_exact && runs[end].route_hash == runs[first].route_hash;
            if (known->steam_id == 0 && (runs[end].player.steam_id != 0 || !known->name))
                known = &runs[end].player;
        }
        if (end - first > 1)
            *LIST_ADD(&summary->arena, &summary->duplicates) =
                (struct duplicate){runs + first, end - first, several, is_exact};
    }
    LIST_SORT(&summary->duplicates, compare_duplicates);
}
