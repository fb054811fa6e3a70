/* Jumps, and how soon after landing they come. */
#ifndef TICKTRACE_VERIFY_HOPS_H
#define TICKTRACE_VERIFY_HOPS_H

#include "verify/flight.h"
#include "verify/result.h"

/* Adds the span's jumps, hops and perfect hops to `sums`. */
void count_hops(const struct flight *flight, struct span span, struct statistics *sums);

#endif
