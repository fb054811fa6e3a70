/* motion_vector.h, eight frames at a time. */
#include "movement/motion.h"

#if HAVE_AVX2_PATHS

#include <immintrin.h>

#define VECTOR AVX2_FUNCTION static inline

enum { WIDTH = 8 };
typedef __m256 floats;
typedef uint32_t words __attribute__((vector_size(32)));

VECTOR floats lanes_min(floats a, floats b)
{
    return _mm256_min_ps(a, b);
}

VECTOR floats lanes_max(floats a, floats b)
{
    return _mm256_max_ps(a, b);
}

VECTOR floats root(floats values)
{
    return _mm256_sqrt_ps(values);
}

VECTOR words as_integers(floats values)
{
    return (words)_mm256_cvtps_epi32(values);
}

VECTOR floats nearest_whole(floats values)
{
    return _mm256_round_ps(values, _MM_FROUND_TO_NEAREST_INT | _MM_FROUND_NO_EXC);
}

VECTOR uint16_t above(floats a, floats b)
{
    return (uint16_t)_mm256_movemask_ps(_mm256_cmp_ps(a, b, _CMP_GT_OQ));
}

VECTOR floats where_positive(floats test, floats values)
{
    return _mm256_and_ps(values, _mm256_cmp_ps(test, _mm256_setzero_ps(), _CMP_GT_OQ));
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

AVX2_FUNCTION void block_wishes_avx2(const struct recording *rec, size_t first, size_t delay,
                                     struct block_wishes *out)
{
    for (size_t i = 0, at = first - delay; i < BLOCK_FRAMES; i += WIDTH, at += WIDTH) {
        floats speed;
        const struct pairs direction = wish_direction(
            load(rec->yaw + at), load(rec->forwardmove + at), load(rec->sidemove + at), &speed);
        _mm256_storeu_ps(out->x + i, direction.x);
        _mm256_storeu_ps(out->y + i, direction.y);
        _mm256_storeu_ps(out->speed + i, speed);
    }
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
