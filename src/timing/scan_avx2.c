#include "timing/scan.h"

#if HAVE_AVX2_PATHS

#include <immintrin.h>

struct extent {
    __m256 low, high;
};

/* Widens the extent by eight values, and gives the sizes of their steps. */
AVX2_FUNCTION static inline __m256 take_eight(const float *values, struct extent *extent)
{
    const __m256 now = _mm256_loadu_ps(values);
    extent->low = _mm256_min_ps(extent->low, now);
    extent->high = _mm256_max_ps(extent->high, now);
    return _mm256_andnot_ps(_mm256_set1_ps(-0.0F), _mm256_sub_ps(now, _mm256_loadu_ps(values - 1)));
}

AVX2_FUNCTION static inline struct extent extent_at(const float *value)
{
    return (struct extent){_mm256_broadcast_ss(value), _mm256_broadcast_ss(value)};
}

AVX2_FUNCTION static inline void store_extent(struct extent extent, struct block *block,
                                              size_t axis)
{
    __m128 low =
        _mm_min_ps(_mm256_castps256_ps128(extent.low), _mm256_extractf128_ps(extent.low, 1));
    __m128 high =
        _mm_max_ps(_mm256_castps256_ps128(extent.high), _mm256_extractf128_ps(extent.high, 1));
    low = _mm_min_ps(low, _mm_movehl_ps(low, low));
    high = _mm_max_ps(high, _mm_movehl_ps(high, high));
    block->min[axis] = _mm_cvtss_f32(_mm_min_ss(low, _mm_movehdup_ps(low)));
    block->max[axis] = _mm_cvtss_f32(_mm_max_ss(high, _mm_movehdup_ps(high)));
}

AVX2_FUNCTION struct block scan_block_avx2(const struct recording *rec, size_t first,
                                           float leap_limit)
{
    struct block block = {.leaps = 0};
    struct extent x = extent_at(rec->x + first - 1);
    struct extent y = extent_at(rec->y + first - 1);
    struct extent z = extent_at(rec->z + first - 1);
    const __m256 limit = _mm256_set1_ps(leap_limit);
    for (size_t i = 0; i < BLOCK_FRAMES; i += 8) {
        const __m256 step = _mm256_max_ps(
            _mm256_max_ps(take_eight(rec->x + first + i, &x), take_eight(rec->y + first + i, &y)),
            take_eight(rec->z + first + i, &z));
        const __m256 still = _mm256_cmp_ps(step, _mm256_setzero_ps(), _CMP_EQ_OQ);
        block.leaps |= (uint64_t)_mm256_movemask_ps(_mm256_cmp_ps(step, limit, _CMP_GT_OQ)) << i;
        block.repeats |= (uint64_t)_mm256_movemask_ps(still) << i;
    }
    for (size_t i = 0; i < BLOCK_FRAMES; i += 32) {
        /* Shifts STATE_TELEPORT to the top bit of each byte. */
        const __m256i states = _mm256_loadu_si256((const __m256i *)(rec->state + first + i));
        block.leaps |= (uint64_t)(uint32_t)_mm256_movemask_epi8(_mm256_slli_epi16(states, 5)) << i;
    }
    store_extent(x, &block, 0);
    store_extent(y, &block, 1);
    store_extent(z, &block, 2);
    return block;
}

#endif
