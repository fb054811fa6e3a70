/* Matching two routes by position, in order, so that loops and teleports are not confused. */
#ifndef TICKTRACE_COMPARE_MATCH_H
#define TICKTRACE_COMPARE_MATCH_H

#include "base/memory.h"
#include "geometry/vec3.h"

/* Positions at equal intervals of time; at least one. */
struct trail {
    const struct vec3 *points;
    size_t count;
};

/* For each point of `a`, how far along `b` it is, as an index with a fraction. These never fall.
 * Time and memory are in proportion to the points. */
const double *match_trails(struct trail a, struct trail b, struct arena *arena);

#endif
