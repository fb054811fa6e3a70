#include "base/statistics.h"

#include "base/memory.h"

static int compare_values(const void *a, const void *b)
{
    return COMPARE(*(const double *)a, *(const double *)b);
}

void sort_values(double *values, size_t count)
{
    sort_items(values, count, sizeof *values, compare_values);
}

double median(double *values, size_t count)
{
    sort_values(values, count);
    return values[(count - 1) / 2];
}

void line_fit_add(struct line_fit *line, double x, double y)
{
    const double from_mean = x - line->mean_x;
    line->count++;
    line->mean_x += from_mean / line->count;
    line->mean_y += (y - line->mean_y) / line->count;
    line->variance += from_mean * (x - line->mean_x);
    line->covariance += from_mean * (y - line->mean_y);
}
