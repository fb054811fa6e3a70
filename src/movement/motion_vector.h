/* motion.c for several frames at a time, written once for every width. The file that includes this
 * defines the types `floats` and `words`, with which GCC and Clang allow C's operators, WIDTH, the
 * attribute VECTOR, and the few operations that differ between instruction sets. */
#ifndef TICKTRACE_MOVEMENT_MOTION_VECTOR_H
#define TICKTRACE_MOVEMENT_MOTION_VECTOR_H

#include "movement/wish_vector.h"

#include <string.h>

enum { GROUPS = BLOCK_FRAMES / WIDTH };

VECTOR floats load(const float *values)
{
    floats loaded;
    memcpy(&loaded, values, sizeof loaded);
    return loaded;
}

VECTOR void store(float *to, floats values)
{
    memcpy(to, &values, sizeof values);
}

VECTOR floats steps_at(const float *values)
{
    return load(values) - load(values - 1);
}

/* x86 is little-endian, so a group's bits are whole bytes of the mask. */
VECTOR void store_bits(uint64_t *mask, size_t group, uint16_t bits)
{
    memcpy((uint8_t *)mask + group * WIDTH / 8, &bits, WIDTH / 8);
}

/* Two short loops overlap their iterations better than one long chain of dependent steps. */
VECTOR void read_inputs(const struct recording *rec, size_t first, size_t delay,
                        struct motion *motion)
{
    const floats zero = all(0);
    const float *yaws = rec->yaw + first - delay;
    const float *forwards = rec->forwardmove + first - delay;
    const float *sides = rec->sidemove + first - delay;
    for (size_t group = 0; group < GROUPS; group++) {
        const size_t i = group * WIDTH;
        const floats forward = load(forwards + i);
        const floats side = load(sides + i);
        floats wish;
        const struct pairs direction = wish_direction(load(yaws + i), forward, side, &wish);
        store(motion->wishes.x + i, direction.x);
        store(motion->wishes.y + i, direction.y);
        store(motion->wishes.speed + i, wish);

        floats turn = steps_at(yaws + delay + i);
        turn -= nearest_whole(turn * (1.0F / 360)) * 360.0F;
        store_bits(&motion->has_input, group, above(wish, zero));
        const floats own_side = load(sides + delay + i);
        store_bits(&motion->presses_left, group, above(zero, own_side));
        store_bits(&motion->presses_right, group, above(own_side, zero));
        store_bits(&motion->turns_left, group, above(turn, zero));
        store_bits(&motion->turns_right, group, above(zero, turn));
    }
}

VECTOR float highest_lane(__m256 lanes)
{
    __m128 half = _mm_max_ps(_mm256_castps256_ps128(lanes), _mm256_extractf128_ps(lanes, 1));
    half = _mm_max_ps(half, _mm_movehl_ps(half, half));
    return _mm_cvtss_f32(_mm_max_ss(half, _mm_movehdup_ps(half)));
}

/* In the order of sum_lanes. */
VECTOR float lane_sum(__m256 lanes)
{
    __m128 half = _mm256_castps256_ps128(lanes) + _mm256_extractf128_ps(lanes, 1);
    half += _mm_movehl_ps(half, half);
    return half[0] + half[1];
}

VECTOR void vector_motion(const struct recording *rec, size_t first, struct air_rules air,
                          uint64_t measured, uint64_t gaining, struct motion *out)
{
    read_inputs(rec, first, air.input_delay, out);

    const float per_cap = 1 / (AIR_WISH_CAP * air.interval_seconds);
    const float *x = rec->x + first;
    const float *y = rec->y + first;
    const float *z = rec->z + first;
    const floats zero = all(0);
    __m256 steps = _mm256_setzero_ps();
    __m256 gains = steps;
    floats longest = zero;
    for (size_t group = 0; group < GROUPS; group++) {
        const size_t i = group * WIDTH;
        const struct pairs direction = {load(out->wishes.x + i), load(out->wishes.y + i)};
        const floats wish = load(out->wishes.speed + i);
        const struct pairs before = {steps_at(x + i - 1), steps_at(y + i - 1)};
        const struct pairs step = {steps_at(x + i), steps_at(y + i)};
        const floats along = before.x * direction.x + before.y * direction.y;
        const floats room = lanes_min(wish, all(AIR_WISH_CAP)) * air.interval_seconds - along;
        const floats push =
            lanes_max(lanes_min(room, air.push * lanes_min(wish, all(air.max_wish))), zero);
        const struct pairs miss = {(step.x - before.x) - direction.x * push,
                                   (step.y - before.y) - direction.y * push};
        store_bits(&out->fits, group,
                   above(all(air.tolerance_squared), miss.x * miss.x + miss.y * miss.y));
        store_bits(&out->may_follow_cut, group,
                   above(steps_at(z + i - 2) - steps_at(z + i), all(air.cut_drop)));

        const floats gain = lanes_max(1.0F - (floats)((words)along & INT32_MAX) * per_cap, zero);
        const floats counted = where_set(gaining >> i, where_positive(wish, gain));
        store(out->gains + i, counted);
        gains = add_in_order(gains, counted);
        const floats length = where_set(measured >> i, root(step.x * step.x + step.y * step.y));
        steps = add_in_order(steps, length);
        longest = lanes_max(longest, length);
    }
    out->step_sum = lane_sum(steps);
    out->gain_sum = lane_sum(gains);
    out->longest_step = highest_lane(highest_eight(longest));
}

#endif
