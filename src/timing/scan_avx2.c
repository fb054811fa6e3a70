#include "timing/scan.h"

#if HAVE_AVX2_PATHS

#include <immintrin.h>

struct lane_bounds {
    __m256 low, high;
};

/* Widens the extent by eight values, and gives the sizes of their steps. */
AVX2_FUNCTION static inline __m256 take_eight(const float *values, struct lane_bounds *extent)
{
    const __m256 now = _mm256_loadu_ps(values);
    extent->low = _mm256_min_ps(extent->low, now);
    extent->high = _mm256_max_ps(extent->high, now);
    return _mm256_andnot_ps(_mm256_set1_ps(-0.0F), _mm256_sub_ps(now, _mm256_loadu_ps(values - 1)));
}

AVX2_FUNCTION static inline struct lane_bounds extent_at(const float *value)
{
    return (struct lane_bounds){_mm256_broadcast_ss(value), _mm256_broadcast_ss(value)};
}

AVX2_FUNCTION static inline void store_extent(struct lane_bounds extent, struct block *block,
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
    struct lane_bounds x = extent_at(rec->x + first - 1);
    struct lane_bounds y = extent_at(rec->y + first - 1);
    struct lane_bounds z = extent_at(rec->z + first - 1);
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

AVX2_FUNCTION static inline __m256 between(const float *values, __m256 low, float high)
{
    const __m256 eight = _mm256_loadu_ps(values);
    return _mm256_and_ps(_mm256_cmp_ps(eight, low, _CMP_GE_OQ),
                         _mm256_cmp_ps(eight, _mm256_set1_ps(high), _CMP_LE_OQ));
}

AVX2_FUNCTION uint64_t block_within_avx2(const struct recording *rec, size_t first,
                                         const struct reach *reach)
{
    uint64_t bits = 0;
    for (size_t i = first; i < first + BLOCK_FRAMES; i += 8) {
        /* Shifts STATE_DUCKED to the top bit of each lane. */
        const __m256i ducked =
            _mm256_slli_epi32(_mm256_cvtepu8_epi32(_mm_loadu_si64(rec->state + i)), 30);
        const __m256 min_z =
            _mm256_blendv_ps(_mm256_set1_ps(reach->min[2]), _mm256_set1_ps(reach->ducked_min_z),
                             _mm256_castsi256_ps(ducked));
        const __m256 flat =
            _mm256_and_ps(between(rec->x + i, _mm256_set1_ps(reach->min[0]), reach->max[0]),
                          between(rec->y + i, _mm256_set1_ps(reach->min[1]), reach->max[1]));
        const __m256 inside = _mm256_and_ps(flat, between(rec->z + i, min_z, reach->max[2]));
        bits |= (uint64_t)_mm256_movemask_ps(inside) << (i - first);
    }
    return bits;
}

AVX2_FUNCTION struct checksum checksum_avx2(const float *values, size_t rows)
{
    __m256i plain = _mm256_setzero_si256();
    __m256i weighted = plain;
    for (size_t row = 0; row < rows; row++, values += CHECKSUM_LANES) {
        plain = _mm256_add_epi32(plain, _mm256_castps_si256(_mm256_loadu_ps(values)));
        weighted = _mm256_add_epi32(weighted, plain);
    }
    struct checksum sums;
    _mm256_storeu_si256((void *)sums.plain, plain);
    _mm256_storeu_si256((void *)sums.weighted, weighted);
    return sums;
}

#endif
