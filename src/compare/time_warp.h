/* Matching two routes by position, in order, so that loops and teleports are not confused. */
#ifndef TICKTRACE_COMPARE_TIME_WARP_H
#define TICKTRACE_COMPARE_TIME_WARP_H

#include "base/memory.h"
#include "geometry/vec3.h"

/* Positions at equal intervals of time; at least one. */
struct trail {
    const struct vec3 *points;
    size_t count;
};

/* For each point of `a`, how far along `b` it is, as an index with a fraction. The values never
 * decrease, and live in `arena`. Time and memory are in proportion to the number of points. */
const double *warp_trails(struct trail a, struct trail b, struct arena *arena);

#endif
