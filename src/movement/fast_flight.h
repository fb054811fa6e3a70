/* The fast pass over plain flight, which is some 95% of a bunny-hop run.
 *
 * Vector code works out a block's wishes, and a short loop then carries the one velocity through
 * them. It does the judge's arithmetic in the judge's order, and stops at the first step that is
 * not exact, so it never changes a class. */
#ifndef TICKTRACE_MOVEMENT_FAST_FLIGHT_H
#define TICKTRACE_MOVEMENT_FAST_FLIGHT_H

#include "movement/flight.h"
#include "movement/motion.h"
#include "movement/step_judge.h"

struct fast_flight {
    size_t block; /* that the rest is about */
    uint64_t plain;
    float tolerance;
    struct block_wishes wishes;
    float pulls[MAX_AVERAGED_STEPS + 1],
        pulls_per_second[MAX_AVERAGED_STEPS + 1]; /* for pulled_velocity */
};

void fast_flight_start(struct fast_flight *fast, const struct step_rules *rules);

/* Settles the exact steps from `span.first` on, as judge_step would, and returns the first frame
 * that it leaves to the judge. Adds their events to `evidence`. */
size_t settle_flight(struct fast_flight *fast, struct step_judge *judge,
                     const struct flight *flight, struct span span, uint32_t *evidence);

#endif
