/* Medians and straight lines. */
#ifndef TICKTRACE_BASE_STATISTICS_H
#define TICKTRACE_BASE_STATISTICS_H

#include <stddef.h>

void sort_values(double *values, size_t count);
/* The middle one of at least one value, or the lower of two. Sorts the values. */
double median(double *values, size_t count);

/* Least squares, a point at a time. All zero has no points. The slope is covariance / variance. */
struct line_fit {
    double count, mean_x, mean_y;
    double variance, covariance; /* sums, so that those of parallel lines can be added */
};

void line_fit_add(struct line_fit *line, double x, double y);

#endif
