#include "timing/scan.h"

#include "base/cursor.h"

struct block scan_block_portable(const struct recording *rec, size_t first, float leap_limit)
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

struct block scan_block(const struct recording *rec, size_t first, float leap_limit)
{
#if HAVE_AVX2_PATHS
    if (first > 0 && rec->count - first >= BLOCK_FRAMES && cpu_has_avx2())
        return scan_block_avx2(rec, first, leap_limit);
#endif
    return scan_block_portable(rec, first, leap_limit);
}

uint64_t block_within_portable(const struct recording *rec, size_t first, const struct reach *reach)
{
    uint64_t bits = 0;
    for (size_t i = first; i < first + BLOCK_FRAMES && i < rec->count; i++) {
        const float min_z = rec->state[i] & STATE_DUCKED ? reach->ducked_min_z : reach->min[2];
        if (rec->x[i] >= reach->min[0] && rec->x[i] <= reach->max[0] &&
            rec->y[i] >= reach->min[1] && rec->y[i] <= reach->max[1] && rec->z[i] >= min_z &&
            rec->z[i] <= reach->max[2])
            bits |= UINT64_C(1) << (i - first);
    }
    return bits;
}

uint64_t block_within(const struct recording *rec, size_t first, const struct reach *reach)
{
#if HAVE_AVX2_PATHS
    if (rec->count >= BLOCK_FRAMES && cpu_has_avx2()) {
        /* A short last block, where the finish usually is, is taken with the frames before it. */
        const size_t from = rec->count - first < BLOCK_FRAMES ? rec->count - BLOCK_FRAMES : first;
        return block_within_avx2(rec, from, reach) >> (first - from);
    }
#endif
    return block_within_portable(rec, first, reach);
}

struct checksum checksum_portable(const float *values, size_t rows)
{
    struct checksum sums = {{0}, {0}};
    for (size_t row = 0; row < rows; row++, values += CHECKSUM_LANES) {
        for (size_t lane = 0; lane < CHECKSUM_LANES; lane++) {
            sums.plain[lane] += float_bits(values[lane]);
            sums.weighted[lane] += sums.plain[lane];
        }
    }
    return sums;
}

struct checksum checksum_of(const float *values, size_t rows)
{
#if HAVE_AVX2_PATHS
    if (cpu_has_avx2())
        return checksum_avx2(values, rows);
#endif
    return checksum_portable(values, rows);
}
