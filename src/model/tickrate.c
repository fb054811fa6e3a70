#include "model/tickrate.h"

#include "base/memory.h"
#include "base/number.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

bool interval_is_plausible(double seconds)
{
    return seconds >= 1e-4 && seconds <= 1;
}

static bool parse_either_mark(const char *text, double *value)
{
    char copy[64];
    if (snprintf(copy, sizeof copy, "%s", text) >= (int)sizeof copy)
        return false;
    char *comma = strchr(copy, ',');
    if (comma)
        *comma = '.';
    return parse_real(copy, value);
}

bool parse_tickrate(const char *text, double *interval_seconds)
{
    double rate = 0;
    if (!parse_either_mark(text, &rate) || rate <= 0)
        return false;
    *interval_seconds = rate == 66 || (rate >= 66.6 && rate <= 66.7) ? 0.015 : 1 / rate;
    return interval_is_plausible(*interval_seconds);
}

double standard_interval(double seconds, double share)
{
    /* CS:GO rounds an interval to 512ths, so that its "85" is 85.33. */
    static const double intervals[] = {1.0 / 64,  1.0 / 66, 0.015,     1.0 / 85,
                                       6.0 / 512, 0.01,     1 / 102.4, 1.0 / 128};
    double nearest = intervals[0];
    for (size_t i = 1; i < COUNT_OF(intervals); i++)
        if (fabs(seconds - intervals[i]) < fabs(seconds - nearest))
            nearest = intervals[i];
    return fabs(seconds / nearest - 1) <= share ? nearest : 0;
}

static bool parse_decimal_interval(const char *text, double *seconds)
{
    if (!parse_either_mark(text, seconds) || !interval_is_plausible(*seconds))
        return false;
    const double standard = standard_interval(*seconds, 5.01e-7 / *seconds);
    if (standard > 0 && fabs(*seconds * 1e6 - rint(*seconds * 1e6)) < 1e-6)
        *seconds = standard;
    return true;
}

bool parse_tick_interval(const char *text, double *interval_seconds)
{
    const char *slash = strchr(text, '/');
    if (!slash)
        return parse_decimal_interval(text, interval_seconds);
    double seconds = 0;
    double ticks = 0;
    if (!parse_number(text, (size_t)(slash - text), &seconds) ||
        !parse_either_mark(slash + 1, &ticks) || ticks <= 0)
        return false;
    *interval_seconds = seconds / ticks;
    return interval_is_plausible(*interval_seconds);
}

double interval_from_float(float stored)
{
    if (!interval_is_plausible(stored))
        return stored;
    const double whole_rate = rint(1 / (double)stored);
    if ((float)(1 / whole_rate) == stored)
        return 1 / whole_rate;
    double decimal = stored;
    parse_real(shortest_float(stored).text, &decimal);
    return decimal;
}
