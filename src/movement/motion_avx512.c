/* motion_vector.h, sixteen frames at a time. */
#include "movement/motion.h"

#if HAVE_AVX2_PATHS

#include <immintrin.h>

#define VECTOR AVX512_FUNCTION static inline

enum { WIDTH = 16 };
typedef __m512 floats;
typedef uint32_t words __attribute__((vector_size(64)));

VECTOR floats all(float value)
{
    return _mm512_set1_ps(value);
}

VECTOR floats lanes_min(floats a, floats b)
{
    return _mm512_min_ps(a, b);
}

VECTOR floats lanes_max(floats a, floats b)
{
    return _mm512_max_ps(a, b);
}

VECTOR floats root(floats values)
{
    return _mm512_sqrt_ps(values);
}

VECTOR words as_integers(floats values)
{
    return (words)_mm512_cvtps_epi32(values);
}

VECTOR floats nearest_whole(floats values)
{
    return _mm512_cvtepi32_ps(_mm512_cvtps_epi32(values));
}

VECTOR uint16_t above(floats a, floats b)
{
    return _mm512_cmp_ps_mask(a, b, _CMP_GT_OQ);
}

VECTOR floats where_set(uint64_t bits, floats values)
{
    return _mm512_maskz_mov_ps((uint16_t)bits, values);
}

VECTOR floats where_positive(floats test, floats values)
{
    return where_set(above(test, _mm512_setzero_ps()), values);
}

VECTOR __m256 add_in_order(__m256 sums, floats values)
{
    return (sums + _mm512_castps512_ps256(values)) + _mm512_extractf32x8_ps(values, 1);
}

VECTOR __m256 highest_eight(floats values)
{
    return _mm256_max_ps(_mm512_castps512_ps256(values), _mm512_extractf32x8_ps(values, 1));
}

#include "movement/motion_vector.h"

AVX512_FUNCTION void block_motion_avx512(const struct recording *rec, size_t first,
                                         const struct air_rules *rules, uint64_t measured,
                                         uint64_t gaining, struct motion *out)
{
    vector_motion(rec, first, *rules, measured, gaining, out);
}

#endif
