/* The types and operations from which the *_vector.h files are written, for AVX2. GCC and Clang
 * allow C's operators on these types; a comparison yields all ones or zero in each lane. */
#ifndef TICKTRACE_MOVEMENT_VECTOR_AVX2_H
#define TICKTRACE_MOVEMENT_VECTOR_AVX2_H

#include "base/compiler.h"

#include <immintrin.h>

#define VECTOR AVX2_FUNCTION static inline

enum { WIDTH = 8 };
typedef __m256 floats;
typedef uint32_t words __attribute__((vector_size(32)));

VECTOR floats all(float value)
{
    return _mm256_set1_ps(value);
}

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

VECTOR floats where_positive(floats test, floats values)
{
    return _mm256_and_ps(values, _mm256_cmp_ps(test, _mm256_setzero_ps(), _CMP_GT_OQ));
}

#endif
