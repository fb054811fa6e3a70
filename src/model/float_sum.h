/* The clock of a timer that adds the tick interval to a 32-bit float on every tick. */
#ifndef TICKTRACE_MODEL_FLOAT_SUM_H
#define TICKTRACE_MODEL_FLOAT_SUM_H

#include <stdint.h>

/* What a timer shows after adding the interval to a 32-bit float `ticks` times. */
float float_sum(double interval_seconds, int64_t ticks);
/* The fewest ticks whose float_sum reaches `seconds`; 2^26 if the sum stops growing before that. */
int64_t float_sum_length(double interval_seconds, double seconds);

#endif
