/* Finding the runs whose strafe timing is unlike that of the same player's other runs. */
#ifndef TICKTRACE_BATCH_UNUSUAL_TIMING_H
#define TICKTRACE_BATCH_UNUSUAL_TIMING_H

#include "batch/summary.h"

/* What is kept of a result's timing. Its count is 0 if it is not to be compared. */
struct run_timing run_timing_of(const struct result *result);

/* Fills `summary->unusual_timings`, which points into its runs. */
void find_unusual_timings(struct summary *summary);

#endif
