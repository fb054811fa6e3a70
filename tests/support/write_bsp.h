/* A compiled map with nothing but entities and two brush models. */
#ifndef TICKTRACE_TESTS_WRITE_BSP_H
#define TICKTRACE_TESTS_WRITE_BSP_H

#include "base/buffer.h"

/* Model 1 is a box from (-10, -20, 0) to (30, 20, 50), which two leaves both list. Model 2 is that
 * box, and the half of it where x + y <= 10 moved up by 100. */
struct bsp_options {
    const char *entities;
    bool packed;     /* every lump with LZMA */
    bool old_leaves; /* of 56 bytes */
    bool cyclic;     /* model 2's node is its own child */
};

void write_bsp(struct buffer *out, struct bsp_options options);

#endif
