/* The fast pass over flight, hops and ducks, which are some 97% of a bunny-hop run.
 *
 * flight_lanes.h finds the exact steps, and the velocity after each. Its word is taken only from a
 * frame on which its velocity has the very bits of the judge's, so it can save the judge work but
 * never change a class. */
#ifndef TICKTRACE_MOVEMENT_FAST_FLIGHT_H
#define TICKTRACE_MOVEMENT_FAST_FLIGHT_H

#include "movement/flight_lanes.h"
#include "movement/movement_pass.h"

/* Set the three numbers to 0 before the first call. Frames must come in order. */
struct fast_flight {
    size_t first_block, block_count; /* that the lanes hold */
    size_t passed;                   /* how far the search for their wishes has got in the pass */
    struct flight_lanes lanes;
};

/* Settles the exact steps from `span.first` on, as judge_step would, and returns the first frame
 * that it leaves to the judge. Adds what they show to `evidence`. The wishes are those of
 * `pass`, which must cover the span. */
size_t settle_flight(struct fast_flight *fast, struct step_judge *judge,
                     const struct movement_pass *pass, struct span span, uint32_t *evidence);

#endif
