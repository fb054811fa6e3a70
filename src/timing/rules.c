#include "timing/rules.h"

double rule_set_ticks(const struct rule_set *rules, const struct recording *rec, struct tally tally)
{
    double ticks = (double)(tally.end_tick - tally.start_tick + rules->extra_ticks);

    if (rules->adds_start_fraction && !(rec->start_offset_lost && rules->may_lose_start_fraction))
        ticks += tally.start_fraction;
    if (rules->adds_end_fraction)
        ticks += tally.end_fraction;
    if (rules->adds_jump_tick && tally.by_jump)
        ticks += 1;
    if (rules->adds_cut_ticks)
        ticks += (double)rec->cut_ticks;
    return ticks;
}
