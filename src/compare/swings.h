/* The stretches of a route over which one run gains or loses most. */
#ifndef TICKTRACE_COMPARE_SWINGS_H
#define TICKTRACE_COMPARE_SWINGS_H

#include "compare/comparison.h"

/* Fills in the comparison's gains and losses from its points. */
void find_swings(struct comparison *c);

#endif
