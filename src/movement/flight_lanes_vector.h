/* flight_lanes.h, written once for every instruction set. The file that includes this defines the
 * types of vector_avx2.h for eight lanes, its `all`, `lanes_min` and `lanes_max`, and two more:
 *
 * - choose(where, there, elsewhere), by the top bit of each lane of `where`;
 * - transpose(first, second, out), which turns the values of two blocks, each in the order of its
 *   frames, into one vector for each step of a segment. */
#ifndef TICKTRACE_MOVEMENT_FLIGHT_LANES_VECTOR_H
#define TICKTRACE_MOVEMENT_FLIGHT_LANES_VECTOR_H

#include "movement/flight_lanes.h"

#include <string.h>

/* Sets of steps, with each segment's in the top 16 bits of its lane and its first step lowest. */
struct lane_kinds {
    words ducked, jumps, lands, shifts;
    words afresh; /* though it is exact, the judge takes the recorded move for the velocity */
};

enum { FIRST_STEP_BIT = 32 - SEGMENT_FRAMES };

VECTOR words spread(uint64_t first, uint64_t second)
{
    typedef uint16_t segments __attribute__((vector_size(LANES * sizeof(uint16_t))));
    const segments parts = {(uint16_t)first,          (uint16_t)(first >> 16),
                            (uint16_t)(first >> 32),  (uint16_t)(first >> 48),
                            (uint16_t)second,         (uint16_t)(second >> 16),
                            (uint16_t)(second >> 32), (uint16_t)(second >> 48)};
    return __builtin_convertvector(parts, words) << FIRST_STEP_BIT;
}

VECTOR uint64_t gathered(words bits, size_t block)
{
    uint64_t all_bits = 0;
#pragma GCC unroll 4
    for (size_t i = 0; i < SEGMENTS; i++)
        all_bits |= (uint64_t)(bits[block * SEGMENTS + i] >> FIRST_STEP_BIT) << i * SEGMENT_FRAMES;
    return all_bits;
}

/* The set with the bit of this step on top, for `choose`. */
VECTOR words at_step(words set, size_t step)
{
    return set << (SEGMENT_FRAMES - 1 - step);
}

/* Adds the next step to a set that is filled from the top. */
VECTOR words with_step(words set, words is_in)
{
    return set >> 1 | (is_in & 0x80000000);
}

VECTOR floats magnitude(floats values)
{
    return (floats)((words)values & 0x7FFFFFFF);
}

/* The first frame of each segment. */
VECTOR floats across(const float *first, const float *second)
{
    enum { STEP = SEGMENT_FRAMES };
    return (floats){first[0],  first[STEP],  first[2 * STEP],  first[3 * STEP],
                    second[0], second[STEP], second[2 * STEP], second[3 * STEP]};
}

struct lane_columns {
    floats positions[3][2 + SEGMENT_FRAMES]; /* from two frames before the segment */
    floats wish_x[SEGMENT_FRAMES], wish_y[SEGMENT_FRAMES], wish_speeds[SEGMENT_FRAMES];
};

VECTOR void read_columns(const struct recording *rec, const struct lane_block *a,
                         const struct lane_block *b, struct lane_columns *out)
{
    const float *const positions[] = {rec->x, rec->y, rec->z};
    for (size_t axis = 0; axis < 3; axis++) {
        const float *first = positions[axis] + a->first, *second = positions[axis] + b->first;
        out->positions[axis][0] = across(first - 2, second - 2);
        out->positions[axis][1] = across(first - 1, second - 1);
        transpose(first, second, out->positions[axis] + 2);
    }
    transpose(a->wishes->x, b->wishes->x, out->wish_x);
    transpose(a->wishes->y, b->wishes->y, out->wish_y);
    transpose(a->wishes->speed, b->wishes->speed, out->wish_speeds);
}

VECTOR struct lane_kinds spread_kinds(const struct step_kinds *a, const struct step_kinds *b)
{
    return (struct lane_kinds){spread(a->ducked, b->ducked), spread(a->jumps, b->jumps),
                               spread(a->lands, b->lands), spread(a->shifts, b->shifts),
                               spread(~a->plain | a->jumps | a->shifts | a->follows_shift,
                                      ~b->plain | b->jumps | b->shifts | b->follows_shift)};
}

struct triples {
    floats x, y, z;
};

/* The recorded step that ends on this row of the positions, less any shift by ducking. */
VECTOR struct triples move_at(const struct lane_columns *columns, size_t row, words shifts,
                              words ducked, float duck_rise)
{
    const floats shift = choose(shifts, choose(ducked, all(duck_rise), all(-duck_rise)), all(0));
    return (struct triples){columns->positions[0][row] - columns->positions[0][row - 1],
                            columns->positions[1][row] - columns->positions[1][row - 1],
                            columns->positions[2][row] - columns->positions[2][row - 1] - shift};
}

VECTOR void store_velocity(struct triples velocity, float out[3][LANES])
{
    memcpy(out[0], &velocity.x, sizeof velocity.x);
    memcpy(out[1], &velocity.y, sizeof velocity.y);
    memcpy(out[2], &velocity.z, sizeof velocity.z);
}

VECTOR void vector_lanes(const struct recording *rec, const struct step_rules *rules,
                         struct flight_lanes *lanes)
{
    struct lane_block *a = &lanes->blocks[0], *b = &lanes->blocks[1];
    struct lane_columns columns;
    read_columns(rec, a, b, &columns);
    const struct lane_kinds kinds = spread_kinds(&a->kinds, &b->kinds);
    const struct movement_vars vars = rules->movement.vars;
    const float interval = rules->movement.interval_seconds, half = half_gravity(&rules->movement);
    const floats tolerance = choose(spread(UINT64_MAX, 0), all(a->tolerance), all(b->tolerance));
    const floats ducked_jump = all(vars.jump_impulse - half), jump = ducked_jump - half;

    struct triples move =
        move_at(&columns, 1, at_step(spread(a->kinds.follows_shift, b->kinds.follows_shift), 0),
                at_step(kinds.ducked ^ kinds.shifts, 0), vars.air_duck_rise);
    struct triples v = {move.x * (1 / interval), move.y * (1 / interval),
                        move.z * (1 / interval) - half};
    words exact_steps = {0}, falling_steps = {0}, limited_steps = {0};
#pragma GCC unroll 16
    for (size_t i = 0; i < SEGMENT_FRAMES; i++) {
        store_velocity(v, lanes->velocities[i]);
        const words ducked = at_step(kinds.ducked, i), jumps = at_step(kinds.jumps, i);
        const words shifts = at_step(kinds.shifts, i);
        const floats wish_x = columns.wish_x[i], wish_y = columns.wish_y[i];
        floats speed = lanes_min(columns.wish_speeds[i], all(vars.max_speed));
        speed = choose(ducked, speed * DUCK_SLOWING, speed);
        const floats climb = choose(shifts, v.z, v.z + half);
        const words is_slippery =
            (words)(climb > 0) & (words)(climb <= (float)MAX_GROUND_CLIMB) & ~jumps;
        const floats full = vars.air_acceleration * interval * speed;
        const floats most = choose(is_slippery, full * 0.25F, full);
        const floats room = lanes_min(speed, all(AIR_WISH_CAP)) - (v.x * wish_x + v.y * wish_y);
        const floats gain = lanes_max(lanes_min(room, most), all(0));
        const struct triples next = {v.x + wish_x * gain, v.y + wish_y * gain,
                                     choose(jumps, choose(ducked, ducked_jump, jump), v.z - half)};

        move = move_at(&columns, i + 2, shifts, ducked, vars.air_duck_rise);
        const struct triples off = {move.x - next.x * interval, move.y - next.y * interval,
                                    move.z - next.z * interval};
        const words falls_right = (words)(magnitude(off.z) <= tolerance);
        const words is_cut_short =
            at_step(kinds.lands, i) & (words)(off.z > 0) & (words)(move.z <= tolerance);
        const floats fastest =
            lanes_max(lanes_max(magnitude(v.x), magnitude(v.y)), magnitude(next.z));
        const words exact = (falls_right | is_cut_short) & (words)(fastest <= vars.max_velocity) &
                            (words)(off.x * off.x + off.y * off.y <= tolerance * tolerance);
        exact_steps = with_step(exact_steps, exact);
        falling_steps = with_step(falling_steps, falls_right);
        limited_steps = with_step(limited_steps, (words)(room > most));

        const words goes_on = exact & ~at_step(kinds.afresh, i);
        const float pull = pull_at(i), per_second = pull / interval;
        v.x = choose(goes_on, next.x * (1 - pull) + move.x * per_second, move.x * (1 / interval));
        v.y = choose(goes_on, next.y * (1 - pull) + move.y * per_second, move.y * (1 / interval));
        v.z = choose(goes_on, (next.z - half) * (1 - pull) + (move.z * per_second - half * pull),
                     move.z * (1 / interval) - half);
    }
    store_velocity(v, lanes->velocities[SEGMENT_FRAMES]);
    for (size_t i = 0; i < LANE_BLOCKS; i++) {
        lanes->blocks[i].exact = gathered(exact_steps, i) & lanes->blocks[i].kinds.plain;
        lanes->blocks[i].falls_right = gathered(falling_steps, i);
        lanes->blocks[i].limited = gathered(limited_steps, i);
    }
}

#endif
