/* Finding the runs of a batch that are copies of one another. */
#ifndef TICKTRACE_BATCH_DUPLICATES_H
#define TICKTRACE_BATCH_DUPLICATES_H

#include "batch/summary.h"

/* Fills `summary->duplicates`, which points into its runs: they are sorted, and must then stay. */
void find_duplicates(struct summary *summary);

#endif
