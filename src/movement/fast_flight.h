/* The vector pass over plain flight, which is some 95% of a bunny-hop run.
 *
 * It simulates the four segments of a block side by side, one in each lane, with the judge's
 * arithmetic in the judge's order. It notes which steps are exact and the velocity after each. Its
 * word is taken only from a frame on which its velocity has the very bits of the judge's, so it can
 * save the judge work but never change a class. */
#ifndef TICKTRACE_MOVEMENT_FAST_FLIGHT_H
#define TICKTRACE_MOVEMENT_FAST_FLIGHT_H

#include "movement/flight.h"
#include "movement/step_judge.h"

enum { SEGMENTS = BLOCK_FRAMES / SEGMENT_FRAMES };

/* Set `block` to SIZE_MAX before the first call. */
struct fast_flight {
    size_t block; /* that the rest is about */
    uint64_t exact;
    uint64_t limited;                              /* the air acceleration had a say */
    float velocities[SEGMENT_FRAMES][3][SEGMENTS]; /* by step, axis and segment */
};

/* Settles the exact steps from `span.first` on, as judge_step would, and returns the first frame
 * that it leaves to the judge. Adds what they show to `evidence`. */
size_t settle_flight(struct fast_flight *fast, struct step_judge *judge,
                     const struct flight *flight, struct span span, uint32_t *evidence);

#endif
