#include "timing/rules.h"

double rule_set_ticks(const struct rule_set *rules, const struct recording *rec, struct tally tally)
{
    double ticks = (double)(tally.end_tick - tally.start_tick + rules->extra_ticks);
    /* Only a timer's own rule set, which is one with the engine's margin, shares its faults. */
    if (rules->adds_start_fraction && !(rec->start_offset_lost && rules->margin > 0))
        ticks += tally.start_fraction;
    if (rules->adds_end_fraction)
        ticks += tally.end_fraction;
    if (rules->adds_jump_tick && tally.by_jump)
        ticks += 1;
    if (rules->adds_cut_ticks)
        ticks += (double)rec->cut_ticks;
    return ticks;
}
