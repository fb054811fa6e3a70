/* The engine's sweep of a box through solids, in its own arithmetic.
 *
 * It differs from geometry/trace.h, which finds the exact moment at which a zone is touched. This
 * one stops the box 1/32 of a unit short of what it hits, so a player rests that far above a floor.
 * A move that ends within that margin hits nothing. */
#ifndef TICKTRACE_GEOMETRY_SWEEP_H
#define TICKTRACE_GEOMETRY_SWEEP_H

#include "geometry/solids.h"

/* Follows one player through a set of solids. It remembers the solids around the latest sweep, so
 * that most sweeps need no search of the index. Each thread needs its own. Set `solids`, leave the
 * rest zero, and call sweeper_free afterwards. */
struct sweeper {
    const struct solids *solids;
    uint64_t work; /* boxes and planes tested so far, by which a caller can limit its time */
    bool has_area;
    struct boxf area;
    struct indexed_boxes nearby; /* all that meet `area` */
};

void sweeper_free(struct sweeper *sweeper);

/* A box that moves from `from` to `to`. `hull` gives its corners relative to those. */
struct box_move {
    struct vec3f from, to;
    struct boxf hull;
};

struct sweep {
    float fraction; /* of the move that was made; 1 if nothing was hit */
    struct vec3f end;
    struct vec3f normal; /* of the plane that was hit; otherwise zero */
    bool starts_inside;  /* a solid, which does not stop the box from leaving it */
    bool stays_inside;   /* for the whole move; the fraction is then 0 */
};

struct sweep sweep_box(struct sweeper *sweeper, const struct box_move *move);

/* One solid that a moving box touches. */
struct touched_solid {
    const struct brush *brush; /* NULL for a displacement */
    bool from_behind;          /* the box began behind every triangle of it that it touches */
};

/* Gives the solids that the box touches anywhere along its move, one for each call. `*cursor` must
 * be 0 for the first call, and the sweeper must be put to no other use until the last. Returns
 * false when there are no more. */
bool next_touched(struct sweeper *sweeper, const struct box_move *move, size_t *cursor,
                  struct touched_solid *touched);

#endif
