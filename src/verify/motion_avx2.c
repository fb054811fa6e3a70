/* motion.c, eight frames at a time. GCC and Clang let vectors use C's operators. */
#include "verify/motion.h"

#if HAVE_AVX2_PATHS

#include <immintrin.h>

#define VECTOR AVX2_FUNCTION static inline

struct pairs {
    __m256 x, y;
};

VECTOR __m256 all(float value)
{
    return _mm256_set1_ps(value);
}

VECTOR __m256 nearest_whole(__m256 values)
{
    return _mm256_round_ps(values, _MM_FROUND_TO_NEAREST_INT | _MM_FROUND_NO_EXC);
}

VECTOR __m256 above(__m256 a, __m256 b)
{
    return _mm256_cmp_ps(a, b, _CMP_GT_OQ);
}

VECTOR __m256 at_least(__m256 a, __m256 b)
{
    return _mm256_cmp_ps(a, b, _CMP_GE_OQ);
}

/* The eight bits that hold for `lanes`, as byte `group` of a mask. x86 is little-endian. */
VECTOR void store_bits(uint64_t *mask, size_t group, __m256 lanes)
{
    ((uint8_t *)mask)[group] = (uint8_t)_mm256_movemask_ps(lanes);
}

VECTOR __m256 lanes_of(uint64_t bits)
{
    const __m256i each = _mm256_setr_epi32(1, 2, 4, 8, 16, 32, 64, 128);
    const __m256i chosen = _mm256_and_si256(_mm256_set1_epi32((int)(bits & 0xFF)), each);
    return _mm256_castsi256_ps(_mm256_cmpeq_epi32(chosen, each));
}

VECTOR __m256 steps_at(const float *values)
{
    return _mm256_loadu_ps(values) - _mm256_loadu_ps(values - 1);
}

VECTOR struct pairs heading(__m256 degrees)
{
    const __m256 quarters = nearest_whole(degrees * (1.0F / 90));
    const __m256 r = (degrees - quarters * 90.0F) * RADIANS_PER_DEGREE;
    const __m256 r2 = r * r;
    const __m256 sine = r + r * r2 * (SINE_3 + r2 * SINE_5);
    const __m256 cosine = 1.0F + r2 * (COSINE_2 + r2 * (COSINE_4 + r2 * COSINE_6));
    /* An odd quarter turn swaps the two, and a half turn negates both. */
    const __m256i count = _mm256_cvtps_epi32(quarters);
    const __m256 odd = _mm256_castsi256_ps(_mm256_slli_epi32(count, 31));
    const __m256 half =
        _mm256_and_ps(_mm256_castsi256_ps(_mm256_slli_epi32(count, 30)), all(-0.0F));
    return (struct pairs){
        _mm256_xor_ps(_mm256_blendv_ps(cosine, sine, odd), _mm256_xor_ps(half, odd)),
        _mm256_xor_ps(_mm256_blendv_ps(sine, cosine, odd), half)};
}

/* The directions that a block's inputs wish for. */
struct wishes {
    struct pairs direction[BLOCK_FRAMES / MOTION_LANES];
    __m256 strength[BLOCK_FRAMES / MOTION_LANES];
};

/* Two short loops overlap their iterations better than one long chain of dependent steps. */
VECTOR void read_inputs(const struct recording *rec, size_t first, struct wishes *wishes,
                        struct motion *motion)
{
    const __m256 zero = _mm256_setzero_ps();
    const float *yaws = rec->yaw + first;
    const float *forwards = rec->forwardmove + first;
    const float *sides = rec->sidemove + first;
    for (size_t group = 0; group < BLOCK_FRAMES / MOTION_LANES; group++) {
        const size_t i = group * MOTION_LANES;
        const __m256 forward = _mm256_loadu_ps(forwards + i);
        const __m256 side = _mm256_loadu_ps(sides + i);
        const struct pairs facing = heading(_mm256_loadu_ps(yaws + i));
        const __m256 wish = _mm256_sqrt_ps(forward * forward + side * side);
        const __m256 unit = _mm256_and_ps(1.0F / wish, above(wish, zero));
        wishes->strength[group] = wish;
        wishes->direction[group] = (struct pairs){(forward * facing.x + side * facing.y) * unit,
                                                  (forward * facing.y - side * facing.x) * unit};
        __m256 turn = steps_at(yaws + i);
        turn -= nearest_whole(turn * (1.0F / 360)) * 360.0F;
        store_bits(&motion->has_input, group, above(wish, zero));
        store_bits(&motion->presses_left, group, above(zero, side));
        store_bits(&motion->presses_right, group, above(side, zero));
        store_bits(&motion->turns_left, group, above(turn, zero));
        store_bits(&motion->turns_right, group, above(zero, turn));
    }
}

AVX2_FUNCTION struct motion block_motion_avx2(const struct recording *rec, size_t first,
                                              const struct air_rules *rules, uint64_t measured,
                                              uint64_t gaining)
{
    struct motion motion = {0};
    struct wishes wishes;
    read_inputs(rec, first, &wishes, &motion);

    const struct air_rules air = *rules;
    const float per_cap = 1 / (MOST_AIR_WISH * air.interval_seconds);
    const float *x = rec->x + first;
    const float *y = rec->y + first;
    const float *z = rec->z + first;
    const __m256 zero = _mm256_setzero_ps();
    __m256 steps = zero;
    __m256 longest = zero;
    __m256 gains = zero;
    for (size_t group = 0; group < BLOCK_FRAMES / MOTION_LANES; group++) {
        const size_t i = group * MOTION_LANES;
        const struct pairs direction = wishes.direction[group];
        const __m256 wish = wishes.strength[group];
        const struct pairs before = {steps_at(x + i - 1), steps_at(y + i - 1)};
        const struct pairs step = {steps_at(x + i), steps_at(y + i)};
        const __m256 along = before.x * direction.x + before.y * direction.y;
        const __m256 room = _mm256_min_ps(wish, all(MOST_AIR_WISH)) * air.interval_seconds - along;
        const __m256 push = _mm256_max_ps(
            _mm256_min_ps(room, air.push * _mm256_min_ps(wish, all(MOST_WISH))), zero);
        const struct pairs miss = {(step.x - before.x) - direction.x * push,
                                   (step.y - before.y) - direction.y * push};
        store_bits(&motion.fits, group,
                   at_least(all(air.tolerance_squared), miss.x * miss.x + miss.y * miss.y));
        store_bits(&motion.may_follow_cut, group,
                   at_least(steps_at(z + i - 2) - steps_at(z + i), all(air.cut_drop)));

        const __m256 gain =
            _mm256_max_ps(1.0F - _mm256_andnot_ps(all(-0.0F), along) * per_cap, zero);
        gains += _mm256_and_ps(gain, _mm256_and_ps(above(wish, zero), lanes_of(gaining >> i)));
        const __m256 length = _mm256_and_ps(_mm256_sqrt_ps(step.x * step.x + step.y * step.y),
                                            lanes_of(measured >> i));
        steps += length;
        longest = _mm256_max_ps(longest, length);
    }
    float lanes[MOTION_LANES];
    _mm256_storeu_ps(lanes, steps);
    motion.step_sum = sum_lanes(lanes);
    _mm256_storeu_ps(lanes, gains);
    motion.gain_sum = sum_lanes(lanes);
    _mm256_storeu_ps(lanes, longest);
    for (size_t i = 0; i < MOTION_LANES; i++)
        motion.longest_step = lanes[i] > motion.longest_step ? lanes[i] : motion.longest_step;
    return motion;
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
