/* Which frames are in free flight, where Source's movement can be recomputed. */
#ifndef TICKTRACE_MOVEMENT_FLIGHT_H
#define TICKTRACE_MOVEMENT_FLIGHT_H

#include "timing/frame_index.h"

/* Sets of frames; see timing/frame_index.h. */
struct flight {
    const struct frame_index *frames;
    uint64_t *ground, *ducked;
    uint64_t *walking;     /* not on a ladder or in noclip */
    uint64_t *airborne;    /* and walking */
    uint64_t *adjacent;    /* one tick after the previous frame */
    uint64_t *flying;      /* adjacent, and airborne in one duck state as the previous frame was */
    uint64_t *predictable; /* it and the previous frame are flying, and neither is a teleport */
    bool has_moves;        /* the move inputs are recorded, and not all zero */
};

struct flight flight_of(const struct frame_index *frames, struct arena *arena);

/* The word for `block`, with every frame's bit moved to the frame `by` later (1 to 63). */
static inline uint64_t delayed(const uint64_t *bits, size_t block, uint32_t by)
{
    return bits[block] << by | (block > 0 ? bits[block - 1] >> (BLOCK_FRAMES - by) : 0);
}

/* The frames of a block that are in the other duck state than the one before. */
static inline uint64_t duck_changes(const struct flight *flight, size_t block)
{
    return flight->ducked[block] ^ delayed(flight->ducked, block, 1);
}

struct fall {
    size_t samples;
    /* The mean of the densest window of downward second differences of height, in units per tick
     * squared; 0 if there are none. */
    double drop;
    double share_near_expected; /* of the downward values */
};

/* `rounding` is the step to which positions were rounded, or 0. `expected_drop` may be 0. */
struct fall measure_fall(const struct flight *flight, struct span span, double expected_drop,
                         double rounding);

/* Whether a measured drop or gravity is the expected one, to within 1%. */
static inline bool is_same_fall(double measured, double expected)
{
    return fabs(measured / expected - 1) <= 0.01;
}

/* The coarse grid, if any, that all heights in flight lie on, as in a demo; otherwise 0. */
double find_rounding(const struct flight *flight, struct span span);

/* Fewer frames of flight than this prove nothing. */
enum { MIN_FLIGHT_FRAMES = 20 };

#endif
