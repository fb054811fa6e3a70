#include "timing/rules.h"

#include <math.h>

/* bhoptimer adds up a scaled tick in ten-thousandths, and at the finish counts a remainder of more
 * than 100 of them as a whole tick. */
static double scaled_ticks(enum clock_scaling scaling, double scale, double ticks)
{
    if (scaling == SCALING_NONE || scale == 0 || scale == 1)
        return ticks;
    if (scaling == SCALING_SMOOTH)
        return ticks * scale;
    const double parts = ticks * rint(scale * 10000);
    return floor(parts / 10000) + (fmod(parts, 10000) > 100);
}

double clock_interval(const struct rule_set *rules, const struct recording *rec)
{
    const double scale = rec->play_style.clock_scale;
    return rec->interval_seconds * (rules->scaling != SCALING_NONE && scale > 0 ? scale : 1);
}

double rule_set_ticks(const struct rule_set *rules, const struct recording *rec, struct tally tally)
{
    const int64_t cut_ticks = rules->adds_cut_ticks ? rec->cut_ticks : 0;
    const double counted = (double)(tally.end_tick - tally.start_tick + cut_ticks);
    double ticks =
        scaled_ticks(rules->scaling, rec->play_style.clock_scale, counted) + rules->extra_ticks;
    if (rules->adds_start_fraction && !(rec->start_offset_lost && rules->may_lose_start_fraction))
        ticks += tally.start_fraction;
    if (rules->adds_end_fraction)
        ticks += tally.end_fraction;
    if (rules->adds_jump_tick && tally.by_jump)
        ticks += 1;
    if (rules->has_float_interval)
        ticks *= (float)rec->interval_seconds / rec->interval_seconds;
    return ticks;
}
