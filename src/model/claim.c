#include "model/claim.h"

#include <math.h>

struct claim claim_of(double time)
{
    return (struct claim){.time = time,
                          .start_frame = UNKNOWN,
                          .end_frame = UNKNOWN,
                          .start_fraction = NAN,
                          .end_fraction = NAN,
                          .statistics = {UNKNOWN, UNKNOWN, NAN}};
}
