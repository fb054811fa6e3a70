#include "drift/grid.h"

#include <math.h>

/* On a server with 64 ticks per second, every honest time is a multiple of this. */
#define HONEST_GRID_SECONDS (1.0 / 64)
/* The natural logarithm of the odds against chance that a grid must reach: about 10,000 to 1. */
#define MIN_SURPRISE 9.2

double grid_of(double time, double last_digit)
{
    const double rounding = fmin(last_digit / 2, 0.005) * (1 + 1e-6);
    for (int32_t power = 0; power >= -10; power--) {
        const double grid = ldexp(1, power);
        if (fabs(remainder(time, grid)) <= rounding)
            return grid;
    }
    return 0;
}

void grid_search_add(struct grid_search *search, double time, double last_digit)
{
    if (!(time > 0 && time < 1e5))
        return;
    search->finest_digit =
        search->times.count == 0 ? last_digit : fmin(search->finest_digit, last_digit);
    *LIST_ADD(NULL, &search->times) = (struct gridded_time){time, grid_of(time, last_digit)};
}

static int compare_times(const void *left, const void *right)
{
    const struct gridded_time *a = left;
    const struct gridded_time *b = right;
    return a->time != b->time ? COMPARE(a->time, b->time) : COMPARE(a->grid, b->grid);
}

/* Chernoff's bound on the chance of so many hits, as a negative logarithm. */
static double surprise(double hits, double trials, double chance)
{
    const double share = hits / trials;
    if (!(share > chance))
        return 0;
    return hits * log(share / chance) +
           (hits < trials ? (trials - hits) * log((1 - share) / (1 - chance)) : 0);
}

struct grid grid_search_finish(struct grid_search *search)
{
    LIST_SORT(&search->times, compare_times);
    const struct gridded_time *times = search->times.items;
    struct grid best = {0};
    double most_surprise = MIN_SURPRISE;
    for (int32_t power = 0; power >= -5 && search->times.count > 0; power--) {
        struct grid grid = {ldexp(1, power), 0, 0, ldexp(1, power + 23)};
        for (size_t i = 0; i < search->times.count; i++) {
            const bool is_new = i == 0 || times[i].time != times[i - 1].time;
            grid.times += is_new;
            grid.on_grid += is_new && times[i].grid >= grid.step_seconds;
        }
        /* Times that were rounded to tenths or to seconds fall on many a grid. */
        const double chance = fmax(HONEST_GRID_SECONDS,
                                   search->finest_digit >= 0.1 ? 2.5 * search->finest_digit : 0) /
                              grid.step_seconds;
        const double found = surprise((double)grid.on_grid, (double)grid.times, chance);
        if (found > most_surprise) {
            most_surprise = found;
            best = grid;
        }
    }
    return best;
}
