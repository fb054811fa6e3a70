/* motion_vector.h, eight frames at a time. */
#include "movement/motion.h"

#if HAVE_AVX2_PATHS

#include "movement/vector_avx2.h"

VECTOR uint16_t above(floats a, floats b)
{
    return (uint16_t)_mm256_movemask_ps(_mm256_cmp_ps(a, b, _CMP_GT_OQ));
}

VECTOR floats where_set(uint64_t bits, floats values)
{
    const words each = {1, 2, 4, 8, 16, 32, 64, 128};
    return (floats)((words)values & (words)((each & (uint32_t)bits) == each));
}

VECTOR __m256 add_in_order(__m256 sums, floats values)
{
    return sums + values;
}

VECTOR __m256 highest_eight(floats values)
{
    return values;
}

#include "movement/motion_vector.h"

AVX2_FUNCTION void block_motion_avx2(const struct recording *rec, size_t first,
                                     const struct air_rules *rules, uint64_t measured,
                                     uint64_t gaining, struct motion *out)
{
    vector_motion(rec, first, *rules, measured, gaining, out);
}

AVX2_FUNCTION uint64_t match_bytes_avx2(const uint8_t *bytes, uint8_t mask, uint8_t value)
{
    uint64_t bits = 0;
    for (size_t i = 0; i < BLOCK_FRAMES; i += 32) {
        const __m256i masked = _mm256_and_si256(_mm256_loadu_si256((const __m256i *)(bytes + i)),
                                                _mm256_set1_epi8((char)mask));
        const __m256i equal = _mm256_cmpeq_epi8(masked, _mm256_set1_epi8((char)value));
        bits |= (uint64_t)(uint32_t)_mm256_movemask_epi8(equal) << i;
    }
    return bits;
}

#endif
