/* The stretches of a route over which one run gains or loses most. */
#ifndef TICKTRACE_COMPARE_GAP_SEGMENTS_H
#define TICKTRACE_COMPARE_GAP_SEGMENTS_H

#include "compare/comparison.h"

/* Fills in the comparison's gains and losses from its points. */
void find_segments(struct comparison *c);

#endif
