/* Inferring a timer's interval. People choose round numbers, and a scheduler can only lengthen
 * them, by less than one wait for a pass. */
#include "drift/timer_history.h"

#include "base/statistics.h"

#include <stdlib.h>

/* A mean gap that is known this well can tell a tenth or a quarter of a second from drift. */
#define PRECISE_SECONDS 0.01

struct mean_gap {
    double seconds, uncertainty;
};

/* Whether the gap before that firing is within the band of the `usual` one, and no burst. */
static bool is_ordinary(const struct timer_history *h, size_t index, double usual)
{
    const double gap = history_gap(h, index);
    return history_continues(h, index) && fabs(gap - usual) <= h->band_seconds + TIME_EPSILON &&
           gap + h->log->resolution_seconds >= usual / 2;
}

static bool is_short_gap(const struct timer_history *h, size_t index, double usual)
{
    return history_continues(h, index) && history_gap(h, index) < usual / 2;
}

/* Whether the gap is next to a burst or a stall. The burst after a stall ends in part of an
 * interval, and where times are rough its gaps can pass for ordinary ones. Either would bias the
 * mean. */
static bool may_be_catching_up(const struct timer_history *h, size_t index, double usual)
{
    for (size_t i = index > 2 ? index - 2 : 1; i <= index + 1; i++)
        if (is_short_gap(h, i, usual) && is_short_gap(h, i + 1, usual))
            return true;
    return history_continues(h, index - 1) && !is_ordinary(h, index - 1, usual);
}

/* The mean of the ordinary gaps, or NAN. Along an unbroken row of gaps the jitter cancels, but for
 * that of the two ends, so each row adds one band to the uncertainty of the sum. `is_strict` leaves
 * out the gaps that may be catching up. */
static struct mean_gap ordinary_period(const struct timer_history *h, double usual, bool is_strict)
{
    double total = 0, count = 0, rows = 0, least = INFINITY, most = 0;
    bool in_row = false;
    for (size_t i = 1; i < h->count; i++) {
        const double gap = history_gap(h, i);
        const bool ordinary =
            is_ordinary(h, i, usual) && !(is_strict && may_be_catching_up(h, i, usual));
        rows += ordinary && !in_row;
        in_row = ordinary;
        if (!ordinary)
            continue;
        total += gap;
        count++;
        least = fmin(least, gap);
        most = fmax(most, gap);
    }
    const double jitter =
        most - least > TIME_EPSILON ? h->band_seconds : h->log->resolution_seconds;
    return (struct mean_gap){total / count, rows * jitter / count + TIME_EPSILON};
}

/* The round number behind a mean gap. In order of preference: whole seconds that the gap equals;
 * tenths or quarters that a precise gap equals; whole seconds that a scheduler could have stretched
 * to it; the tenth or quarter nearest to a rough gap; and the next of those below it. */
static double round_interval(struct mean_gap period, double wait_seconds)
{
    const double most = period.seconds + period.uncertainty;
    const double least = period.seconds - period.uncertainty;
    const double whole = rint(period.seconds);
    if (whole > 0 && whole >= least && whole <= most)
        return whole;
    const double fraction = fmax(floor(most * 10) / 10, floor(most * 4) / 4);
    if (fraction > 0 && fraction >= least && period.uncertainty < PRECISE_SECONDS)
        return fraction;
    if (floor(most) > 0 && floor(most) >= least - wait_seconds)
        return floor(most);
    const double tenths = rint(period.seconds * 10) / 10;
    const double quarters = rint(period.seconds * 4) / 4;
    const double nearest =
        fabs(quarters - period.seconds) < fabs(tenths - period.seconds) ? quarters : tenths;
    if (period.uncertainty >= PRECISE_SECONDS && nearest <= most)
        return nearest;
    return fraction > 0 ? fraction : period.seconds;
}

/* A log gives the time of day, while timers count the game's time, which loses a little whenever
 * the server hangs. So a mean gap of 180.28 s in a log is a timer of 180 s, not one of 180.25 s.
 * Returns the roundest interval that such lag could stretch to the gap; or NAN if there is none, or
 * the gap is a whole number of seconds as it is. */
static double interval_before_lag(struct mean_gap period, double wait_seconds)
{
    static const double units[] = {60, 10, 5, 1};
    if (fabs(remainder(period.seconds, 1)) <= fmin(period.uncertainty, wait_seconds))
        return NAN;
    for (size_t i = 0; i < COUNT_OF(units); i++) {
        const double interval = floor(period.seconds / units[i]) * units[i];
        if (period.seconds <= interval * (1 + MAX_LAG_SHARE))
            return interval;
    }
    return NAN;
}

double history_infer_interval(const struct timer_history *h)
{
    double *gaps = memory_new(h->count + 1, sizeof *gaps);
    size_t count = 0;
    for (size_t i = 1; i < h->count; i++)
        if (history_continues(h, i))
            gaps[count++] = history_gap(h, i);
    const double usual = count > 0 ? median(gaps, count) : NAN;
    free(gaps);
    if (isnan(usual))
        return NAN;
    struct mean_gap period = ordinary_period(h, usual, true);
    if (isnan(period.seconds))
        period = ordinary_period(h, usual, false);
    double interval = h->log->wall_clock ? interval_before_lag(period, h->wait_seconds) : NAN;
    if (isnan(interval))
        interval = round_interval(period, h->wait_seconds);
    return timer_interval_is_plausible(interval) ? interval : NAN;
}
