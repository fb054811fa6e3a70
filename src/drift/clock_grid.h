/* Times that fall on a power-of-two grid. A 32-bit server clock counts in ever coarser steps as its
 * uptime grows, and so does the difference between two of its readings. */
#ifndef TICKTRACE_DRIFT_CLOCK_GRID_H
#define TICKTRACE_DRIFT_CLOCK_GRID_H

#include "base/memory.h"

#include <stdbool.h>

#define COARSE_CLOCK_REMEDY                                                                        \
    "Time runs by counting ticks, not by subtracting two readings of the game time. Until then, "  \
    "change the map or restart the server daily, which resets that clock."

/* The largest power of two, up to 1 s, of which the time is a multiple, as far as its last digit
 * shows (0 for a float). 0 if it is finer than a millisecond. */
double grid_of(double time, double last_digit);

struct gridded_time {
    double time, grid;
};

/* Collects the times of a batch. Start it zeroed, and free the items. */
struct grid_search {
    LIST(struct gridded_time) times;
    double finest_digit;
};

void grid_search_add(struct grid_search *search, double time, double last_digit);

struct grid {
    double step_seconds;   /* 0 if no grid holds more times than chance would put on it */
    size_t on_grid, times; /* counts of different times */
    double uptime_seconds; /* from which a float has that step */
};

/* The grid that is least likely to be chance. Equal times count once. Sorts the times. */
struct grid grid_search_finish(struct grid_search *search);

#endif
