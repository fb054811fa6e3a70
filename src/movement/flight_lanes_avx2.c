#include "movement/flight_lanes.h"

#if HAVE_AVX2_PATHS

#include "movement/vector_avx2.h"

VECTOR floats choose(words where, floats there, floats elsewhere)
{
    return _mm256_blendv_ps(elsewhere, there, (floats)where);
}

/* Four steps at a time. Each half of a vector is one block, whose 4 by 4 values are transposed. */
VECTOR void transpose(const float *first, const float *second, floats *out)
{
#pragma GCC unroll 4
    for (size_t i = 0; i < SEGMENT_FRAMES; i += 4) {
        const floats a = _mm256_loadu2_m128(second + i, first + i);
        const floats b = _mm256_loadu2_m128(second + 16 + i, first + 16 + i);
        const floats c = _mm256_loadu2_m128(second + 32 + i, first + 32 + i);
        const floats d = _mm256_loadu2_m128(second + 48 + i, first + 48 + i);
        const floats early[] = {_mm256_unpacklo_ps(a, b), _mm256_unpacklo_ps(c, d)};
        const floats late[] = {_mm256_unpackhi_ps(a, b), _mm256_unpackhi_ps(c, d)};
        out[i] = _mm256_shuffle_ps(early[0], early[1], _MM_SHUFFLE(1, 0, 1, 0));
        out[i + 1] = _mm256_shuffle_ps(early[0], early[1], _MM_SHUFFLE(3, 2, 3, 2));
        out[i + 2] = _mm256_shuffle_ps(late[0], late[1], _MM_SHUFFLE(1, 0, 1, 0));
        out[i + 3] = _mm256_shuffle_ps(late[0], late[1], _MM_SHUFFLE(3, 2, 3, 2));
    }
}

#include "movement/flight_lanes_vector.h"

AVX2_FUNCTION void simulate_lanes_avx2(const struct recording *rec, const struct step_rules *rules,
                                       struct flight_lanes *lanes)
{
    vector_lanes(rec, rules, lanes);
}

#endif
