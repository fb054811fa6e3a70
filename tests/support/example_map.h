/* A map for the example's run: a floor under all of its route. */
#ifndef TICKTRACE_TESTS_EXAMPLE_MAP_H
#define TICKTRACE_TESTS_EXAMPLE_MAP_H

#include "tests/support/write_bsp.h"

struct example_map {
    size_t tiles;        /* along each side of the floor, from 1 to 250 */
    size_t hills;        /* displacements of 512 triangles, under the floor */
    bool has_wall;       /* across the first straight, at x = 1000 */
    bool has_everything; /* one of each kind of feature, about the start */
    bool packed;
};

void write_example_map(struct buffer *out, struct example_map map);

#endif
