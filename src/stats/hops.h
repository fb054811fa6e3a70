/* Jumps, and how soon after landing they come. */
#ifndef TICKTRACE_STATS_HOPS_H
#define TICKTRACE_STATS_HOPS_H

#include "movement/flight.h"
#include "stats/run_statistics.h"

/* The first frame in the air of the span's first jump, or the span's end. Walking off a ledge is no
 * jump. */
size_t next_take_off(const struct flight *flight, struct span span);

/* Adds the span's jumps, hops and perfect hops to `sums`. */
void count_hops(const struct flight *flight, struct span span, struct statistics *sums);

#endif
