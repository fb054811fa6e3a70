#include "drift/clock_grid.h"

#include <float.h>
#include <math.h>

/* On a server with 64 ticks per second, every honest time is a multiple of this. */
#define HONEST_GRID_SECONDS (1.0 / 64)
/* The natural logarithm of the odds against chance that a grid must reach: about 10,000 to 1. */
#define MIN_LOG_ODDS 9.2

/* Grids are powers of two: down to a millisecond for one time, and for a batch down to 1/32 s, the
 * last that is coarser than the honest grid. */
enum { FINEST_POWER = -10, FINEST_BATCH_POWER = -5 };

double grid_of(double time, double last_digit)
{
    const double rounding = fmin(last_digit / 2, 0.005) * (1 + 1e-6);
    for (int32_t power = 0; power >= FINEST_POWER; power--) {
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

/* The natural logarithm of the odds against so many hits, when each trial hits with that chance. It
 * is Chernoff's bound, so the true odds are longer. */
static double log_odds(double hits, double trials, double chance)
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
    double best_odds = MIN_LOG_ODDS;
    for (int32_t power = 0; power >= FINEST_BATCH_POWER && search->times.count > 0; power--) {
        struct grid grid = {ldexp(1, power), 0, 0, ldexp(1, power + FLT_MANT_DIG - 1)};
        for (size_t i = 0; i < search->times.count; i++) {
            const bool is_new = i == 0 || times[i].time != times[i - 1].time;
            grid.times += is_new;
            grid.on_grid += is_new && times[i].grid >= grid.step_seconds;
        }
        /* Times that were rounded to tenths or to seconds fall on many a grid. */
        const double chance = fmax(HONEST_GRID_SECONDS,
                                   search->finest_digit >= 0.1 ? 2.5 * search->finest_digit : 0) /
                              grid.step_seconds;
        const double found = log_odds((double)grid.on_grid, (double)grid.times, chance);
        if (found > best_odds) {
            best_odds = found;
            best = grid;
        }
    }
    return best;
}
