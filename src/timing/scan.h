/* The loops that timing runs over whole blocks of frames. */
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

/* The positions from which a standing or a ducked hull touches a box. */
struct reach {
    float min[3], max[3];
    float ducked_min_z;
};

/* The frames of that block whose positions are within reach. */
uint64_t block_within(const struct recording *rec, size_t first, const struct reach *reach);

enum { CHECKSUM_LANES = 8 };

/* Fletcher's two running sums of the values' bits, in independent lanes. */
struct checksum {
    uint32_t plain[CHECKSUM_LANES], weighted[CHECKSUM_LANES];
};

/* Of `rows` times CHECKSUM_LANES values. */
struct checksum checksum_of(const float *values, size_t rows);

/* The three above choose between these. */
struct checksum checksum_portable(const float *values, size_t rows);
struct block scan_block_portable(const struct recording *rec, size_t first, float leap_limit);
uint64_t block_within_portable(const struct recording *rec, size_t first,
                               const struct reach *reach);
#if HAVE_AVX2_PATHS
struct checksum checksum_avx2(const float *values, size_t rows);
/* For 64 frames that are all there, and for the scan not the first. */
struct block scan_block_avx2(const struct recording *rec, size_t first, float leap_limit);
uint64_t block_within_avx2(const struct recording *rec, size_t first, const struct reach *reach);
#endif

#endif
