#include "model/claim.h"

#include <math.h>

struct claim claim_of(double time)
{
    return (struct claim){.time = time,
                          .counting_is_unknown = true,
                          .start_frame = UNKNOWN,
                          .end_frame = UNKNOWN,
                          .start_fraction = NAN,
                          .end_fraction = NAN,
                          .statistics = {UNKNOWN, UNKNOWN, NAN}};
}

void claim_count_loosely(struct claim *claim)
{
    claim->slack_ticks = 1;
    claim->may_be_float_sum = true;
    claim->counting_is_unknown = false;
}
