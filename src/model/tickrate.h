/* Tick rates and intervals, as files store them and people write them. */
#ifndef TICKTRACE_MODEL_TICKRATE_H
#define TICKTRACE_MODEL_TICKRATE_H

#include <stdbool.h>

/* From 1 to 10,000 ticks per second; false for NaN. */
bool interval_is_plausible(double seconds);
/* "100", where 66, 66.6 and 66.67 all mean the engine's 0.015 s. A decimal comma is accepted. */
bool parse_tickrate(const char *text, double *interval_seconds);
/* The nearest interval of a rate that servers use, within `share` of this one; or 0. */
double standard_interval(double seconds, double share);
/* "0.015" or "1/66". A standard interval that was printed to six decimals is restored. */
bool parse_tick_interval(const char *text, double *interval_seconds);
/* The interval that a stored 32-bit float stands for: 0.015, not 0.0149999997. */
double interval_from_float(float stored);

#endif
