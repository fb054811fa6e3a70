/* The one pass that timing makes over every frame. */
#ifndef TICKTRACE_TIMING_SCAN_H
#define TICKTRACE_TIMING_SCAN_H

#include "model/recording.h"

enum { BLOCK_FRAMES = 64 };

/* A summary of 64 frames. Bit i of a mask is about the step that ends on its frame i. */
struct block {
    float min[3], max[3]; /* of its positions and the one before them */
    uint64_t leaps;       /* marked as a teleport, or longer than the limit on some axis */
    uint64_t repeats;     /* no movement at all */
};

/* The block that begins at frame `first`. It may be the short last one. */
struct block scan_block(const struct recording *rec, size_t first, float leap_limit);

#if HAVE_AVX2_PATHS
/* The same for a whole block that is not the first. */
struct block scan_block_avx2(const struct recording *rec, size_t first, float leap_limit);
#endif

#endif
