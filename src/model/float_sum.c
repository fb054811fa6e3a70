#include "model/float_sum.h"

#include "base/cursor.h"
#include "base/memory.h"

float float_sum(double interval_seconds, int64_t ticks)
{
    const float interval = (float)interval_seconds;
    float sum = 0;
    while (ticks > 0) {
        const float before = sum;
        sum += interval;
        ticks--;
        /* Between two powers of two every addition rounds alike, once the first has settled any
         * tie. So all but the last few of them can be made at once. */
        const float next = sum + interval;
        if (next == sum)
            break;
        if (float_bits(before) >> 23 != float_bits(next) >> 23)
            continue;
        const uint32_t step = float_bits(next) - float_bits(sum);
        const int64_t room = (0x7FFFFF - (float_bits(sum) & 0x7FFFFF)) / step;
        const int64_t leap = room - 1 < ticks ? room - 1 : ticks;
        if (leap > 0) {
            sum = float_from_bits(float_bits(sum) + (uint32_t)leap * step);
            ticks -= leap;
        }
    }
    return sum;
}

int64_t float_sum_length(double interval_seconds, double seconds)
{
    size_t ticks = 0;
    BISECT(ticks, (size_t)1 << 26, float_sum(interval_seconds, (int64_t)ticks) < (float)seconds);
    return (int64_t)ticks;
}
