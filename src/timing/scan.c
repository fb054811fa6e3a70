#include "timing/scan.h"

struct block scan_block(const struct recording *rec, size_t first, float leap_limit)
{
    const float *const columns[] = {rec->x, rec->y, rec->z};
    const size_t end = rec->count - first < BLOCK_FRAMES ? rec->count : first + BLOCK_FRAMES;
    const size_t before = first > 0 ? first - 1 : 0;
    struct block block = {.repeats = UINT64_MAX};
    for (size_t axis = 0; axis < COUNT_OF(columns); axis++) {
        const float *values = columns[axis];
        float low = values[before];
        float high = low;
        uint64_t same = 0;
        for (size_t i = before + 1; i < end; i++) {
            low = values[i] < low ? values[i] : low;
            high = values[i] > high ? values[i] : high;
            const float step = fabsf(values[i] - values[i - 1]);
            block.leaps |= (uint64_t)(step > leap_limit) << (i - first);
            same |= (uint64_t)(step == 0) << (i - first);
        }
        block.min[axis] = low;
        block.max[axis] = high;
        block.repeats &= same;
    }
    for (size_t i = before + 1; i < end; i++)
        block.leaps |= (uint64_t)((rec->state[i] & STATE_TELEPORT) != 0) << (i - first);
    return block;
}
