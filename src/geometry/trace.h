/* The player's box against a convex volume. Positions are the centre of the hull's floor. */
#ifndef TICKTRACE_GEOMETRY_TRACE_H
#define TICKTRACE_GEOMETRY_TRACE_H

#include "geometry/volume.h"

/* A hull of no size is a ray's. */
struct hull {
    double half_width, height;
};

enum { HULL_CORNERS = 8 };

struct hit {
    /* How far along the move the hull first and last touches, from 0 to 1. */
    double fraction, leaves;
    struct vec3 normal; /* of the face that it comes in by; zero if it approaches none */
};

/* Relative to the position. */
struct vec3 hull_corner(struct hull hull, size_t index);
/* The positions from which the hull touches `box`. */
struct box hull_reach(struct box box, struct hull hull);

/* Whether they overlap or meet. */
bool hull_touches(const struct volume *volume, struct hull hull, struct vec3 position);
/* Units between them: exact for a box, and otherwise never more than the truth. */
double hull_gap(const struct volume *volume, struct hull hull, struct vec3 position);
/* Sweeps the whole hull against the volume grown by `margin`. Returns false if it never touches. A
 * move that begins inside has fraction 0. */
bool trace_hull(const struct volume *volume, struct hull hull, struct vec3 from, struct vec3 to,
                double margin, struct hit *hit);
/* The ray from one corner. */
bool trace_corner(const struct volume *volume, struct hull hull, size_t corner, struct vec3 from,
                  struct vec3 to, struct hit *hit);

/* bhoptimer's `center` trigger: smaller on every side by half the hull, where there is room. */
struct box shrink_for_center(struct box box, struct hull standing);

#endif
