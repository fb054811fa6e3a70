/* The judge's arithmetic for steps in the air, done for eight segments side by side: those of two
 * blocks, one in each lane of a vector.
 *
 * Each lane does what judge_step does on its first attempt, with the same operations in the same
 * order, so it gets the same bits. After a step that it cannot follow, it starts afresh from the
 * recorded move, as the judge's first guess does. */
#ifndef TICKTRACE_MOVEMENT_FLIGHT_LANES_H
#define TICKTRACE_MOVEMENT_FLIGHT_LANES_H

#include "movement/motion.h"
#include "movement/step_judge.h"

enum { SEGMENTS = BLOCK_FRAMES / SEGMENT_FRAMES, LANE_BLOCKS = 2, LANES = LANE_BLOCKS * SEGMENTS };

/* What the recorded flags say about the steps of a block. Bit i is for the one that ends on its
 * frame i. */
struct step_kinds {
    uint64_t plain;  /* in the air all along, or one of the next three, and no teleport */
    uint64_t jumps;  /* from the ground into the air */
    uint64_t lands;  /* from the air onto the ground */
    uint64_t shifts; /* a duck in the air moves the feet */
    uint64_t follows_shift;
    uint64_t ducked;
};

struct lane_block {
    size_t first; /* the block must be whole, and not the recording's first */
    const struct block_wishes *wishes;
    struct step_kinds kinds;
    float tolerance;

    /* Set by simulate_lanes. */
    uint64_t exact;
    uint64_t falls_right; /* its height is the computed one, which a landing's need not be */
    uint64_t limited;     /* the air acceleration had a say */
};

struct flight_lanes {
    struct lane_block blocks[LANE_BLOCKS];
    /* By step of the segment, axis and lane: before each step, and after the last. */
    float velocities[SEGMENT_FRAMES + 1][3][LANES];
};

void simulate_lanes(const struct recording *rec, const struct step_rules *rules,
                    struct flight_lanes *lanes);
/* It chooses between these. */
void simulate_lanes_portable(const struct recording *rec, const struct step_rules *rules,
                             struct flight_lanes *lanes);
#if HAVE_AVX2_PATHS
void simulate_lanes_avx2(const struct recording *rec, const struct step_rules *rules,
                         struct flight_lanes *lanes);
#endif

#endif
