/* The player's box against a convex volume. Positions are the centre of the hull's floor. */
#ifndef TICKTRACE_GEOMETRY_TRACE_H
#define TICKTRACE_GEOMETRY_TRACE_H

#include "geometry/volume.h"

/* The player's box, which never turns. With both sizes 0 it is a point, and its sweep a ray. */
struct hull {
    double half_width, height;
};

enum { HULL_CORNERS = 8 };

struct hit {
    /* How far along the move the hull first and last touches, from 0 to 1. */
    double fraction, leaves;
    struct vec3 normal; /* of the face that it enters by; zero if it moves towards no face */
};

/* One of the HULL_CORNERS corners, relative to the player's position. */
struct vec3 hull_corner(struct hull hull, size_t index);
/* The positions from which the hull touches `box`. */
struct box hull_reach(struct box box, struct hull hull);

/* Whether the hull at `position` overlaps the volume or just meets it. */
bool hull_touches(const struct volume *volume, struct hull hull, struct vec3 position);
/* The distance from the hull to the volume, in units. It is exact if the volume is a box, and may
 * be too small otherwise. */
double hull_gap(const struct volume *volume, struct hull hull, struct vec3 position);
/* Sweeps the whole hull against the volume grown by `margin`. Returns false if it never touches. A
 * move that begins inside has fraction 0. */
bool trace_hull(const struct volume *volume, struct hull hull, struct vec3 from, struct vec3 to,
                double margin, struct hit *hit);
/* Like trace_hull, but follows only one corner of the hull, as a ray. */
bool trace_corner(const struct volume *volume, struct hull hull, size_t corner, struct vec3 from,
                  struct vec3 to, struct hit *hit);

/* bhoptimer's `center` trigger: smaller on every side by half the hull, where there is room. */
struct box shrink_for_center(struct box box, struct hull standing);

#endif
