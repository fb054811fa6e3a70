#include "movement/fast_flight.h"

#include "movement/motion.h"
#include "movement/steps.h"

#include <string.h>

/* GCC and Clang give these C's operators on every processor. A comparison yields all ones or zero.
 */
typedef float lanes __attribute__((vector_size(SEGMENTS * sizeof(float))));
typedef int32_t lane_mask __attribute__((vector_size(SEGMENTS * sizeof(int32_t))));

/* So that the code for each instruction set gets its own copy. */
#define LANE_FUNCTION static inline __attribute__((always_inline))

/* The same frame of each segment. */
LANE_FUNCTION lanes across(const float *values)
{
    return (lanes){values[0], values[SEGMENT_FRAMES], values[2 * SEGMENT_FRAMES],
                   values[3 * SEGMENT_FRAMES]};
}

LANE_FUNCTION lane_mask bits_across(uint64_t bits)
{
    return (lane_mask){(uint16_t)bits, (uint16_t)(bits >> 16), (uint16_t)(bits >> 32),
                       (uint16_t)(bits >> 48)};
}

LANE_FUNCTION uint64_t bits_joined(lane_mask bits)
{
    return (uint64_t)bits[0] | (uint64_t)bits[1] << 16 | (uint64_t)bits[2] << 32 |
           (uint64_t)bits[3] << 48;
}

LANE_FUNCTION lanes choose(lane_mask where, lanes there, lanes elsewhere)
{
    return (lanes)((where & (lane_mask)there) | (~where & (lane_mask)elsewhere));
}

LANE_FUNCTION lanes at_most(lanes values, lanes limit)
{
    return choose(values < limit, values, limit);
}

LANE_FUNCTION lanes magnitude(lanes values)
{
    return (lanes)((lane_mask)values & INT32_MAX);
}

/* What the steps of one block have in common. */
struct flight_block {
    const float *positions[3]; /* from its first frame, before which there are at least two more */
    struct block_wishes wishes;
    uint64_t plain, ducked;
    float tolerance;
    const struct movement_rules *rules;
};

LANE_FUNCTION void simulate_block(const struct flight_block *block, struct fast_flight *out)
{
    const struct movement_vars vars = block->rules->vars;
    const float interval = block->rules->interval_seconds;
    const float half = half_gravity(block->rules);
    const float tolerance = block->tolerance;
    const float *xs = block->positions[0], *ys = block->positions[1], *zs = block->positions[2];
    const lane_mask plain = bits_across(block->plain), ducked = bits_across(block->ducked);
    const lanes one = {1, 1, 1, 1};
    lanes x = across(xs - 1), y = across(ys - 1), z = across(zs - 1);
    lanes vx = (x - across(xs - 2)) * (1 / interval), vy = (y - across(ys - 2)) * (1 / interval);
    lanes vz = (z - across(zs - 2)) * (1 / interval) - half;
    lane_mask exact_bits = {0}, limited_bits = {0};

    for (size_t i = 0; i < SEGMENT_FRAMES; i++) {
        const int32_t bit = 1 << i;
        const lanes wish_x = across(block->wishes.x + i), wish_y = across(block->wishes.y + i);
        const lanes speed = at_most(across(block->wishes.speed + i), one * vars.max_speed) *
                            choose((ducked & bit) != 0, one * DUCK_SLOWING, one);
        const lanes friction =
            choose((vz + half > 0) & (vz + half <= (float)MAX_GROUND_CLIMB), one * 0.25F, one);
        const lanes most = vars.air_acceleration * interval * speed * friction;
        const lanes room = at_most(speed, one * (float)AIR_WISH_CAP) - (vx * wish_x + vy * wish_y);
        const lanes gain = (lanes)((lane_mask)at_most(room, most) & (room > 0));
        const lanes next_x = vx + wish_x * gain, next_y = vy + wish_y * gain, next_z = vz - half;

        const lanes move_x = across(xs + i) - x, move_y = across(ys + i) - y,
                    move_z = across(zs + i) - z;
        x = across(xs + i), y = across(ys + i), z = across(zs + i);
        const lanes off_x = move_x - next_x * interval, off_y = move_y - next_y * interval;
        const lane_mask exact =
            ((plain & bit) != 0) & (off_x * off_x + off_y * off_y <= tolerance * tolerance) &
            (magnitude(move_z - next_z * interval) <= tolerance) &
            (magnitude(vx) <= vars.max_velocity) & (magnitude(vy) <= vars.max_velocity) &
            (magnitude(next_z) <= vars.max_velocity);
        exact_bits |= exact & bit;
        limited_bits |= (room > most) & bit;

        /* After any other step a lane starts afresh, as the judge's first guess does. */
        const float pull = pull_at(i), per_second = pull / interval;
        vx = choose(exact, next_x * (1 - pull) + move_x * per_second, move_x * (1 / interval));
        vy = choose(exact, next_y * (1 - pull) + move_y * per_second, move_y * (1 / interval));
        vz = choose(exact, (next_z - half) * (1 - pull) + (move_z * per_second - half * pull),
                    move_z * (1 / interval) - half);
        memcpy(out->velocities[i][0], &vx, sizeof vx);
        memcpy(out->velocities[i][1], &vy, sizeof vy);
        memcpy(out->velocities[i][2], &vz, sizeof vz);
    }
    out->exact = bits_joined(exact_bits);
    out->limited = bits_joined(limited_bits);
}

#if HAVE_AVX2_PATHS
AVX2_FUNCTION static void simulate_block_avx2(const struct flight_block *block,
                                              struct fast_flight *out)
{
    simulate_block(block, out);
}
#endif

/* The first block, and a short last one, are left to the judge. */
static void load_block(struct fast_flight *fast, const struct step_rules *rules,
                       const struct flight *flight, size_t index)
{
    const struct frame_index *frames = flight->frames;
    const struct recording *rec = frames->rec;
    const size_t first = index * BLOCK_FRAMES;
    struct flight_block block;
    fast->block = index;
    fast->exact = 0;
    block.plain = flight->flying[index] & ~frames->teleports[index];
    if (index == 0 || rec->count - first < BLOCK_FRAMES || block.plain == 0)
        return;
    block.positions[0] = rec->x + first;
    block.positions[1] = rec->y + first;
    block.positions[2] = rec->z + first;
    block_wishes(rec, first, (size_t)rules->key_lag, &block.wishes);
    block.ducked = match_bytes(rec->state + first, BLOCK_FRAMES, STATE_DUCKED, STATE_DUCKED);
    block.tolerance = step_tolerance(frames, rules, index);
    block.rules = &rules->movement;
#if HAVE_AVX2_PATHS
    if (cpu_has_avx2()) {
        simulate_block_avx2(&block, fast);
        return;
    }
#endif
    simulate_block(&block, fast);
}

static struct vec3f velocity_after(const struct fast_flight *fast, size_t frame)
{
    const size_t step = frame % SEGMENT_FRAMES;
    const size_t segment = frame % BLOCK_FRAMES / SEGMENT_FRAMES;
    return (struct vec3f){fast->velocities[step][0][segment], fast->velocities[step][1][segment],
                          fast->velocities[step][2][segment]};
}

/* Whether the lane began the step that ends on `frame` with the judge's velocity. */
static bool is_in_step(const struct fast_flight *fast, const struct step_judge *judge, size_t frame)
{
    const struct movement_rules *rules = &judge->rules->movement;
    struct vec3f lane;
    if (frame % SEGMENT_FRAMES != 0) {
        lane = velocity_after(fast, frame - 1);
    } else {
        lane =
            vec3f_scale(recorded_step(judge->frames->rec, frame - 1), 1 / rules->interval_seconds);
        lane.z -= half_gravity(rules);
    }
    const struct vec3f own = judge->guesses->velocity;
    return lane.x == own.x && lane.y == own.y && lane.z == own.z;
}

size_t settle_flight(struct fast_flight *fast, struct step_judge *judge,
                     const struct flight *flight, struct span span, uint32_t *evidence)
{
    const struct step_rules *rules = judge->rules;
    const struct recording *rec = judge->frames->rec;
    struct velocity_guess *guess = judge->guesses;
    const bool is_simple = rules->has_moves && rec->yaw && (rec->columns & COLUMN_GROUND) &&
                           rules->key_lag >= 0 && rules->key_lag == rules->view_lag &&
                           rules->view_rounding == 0;
    if (!is_simple || judge->last_class != STEP_EXACT || judge->guess_count != 1 || guess->is_rough)
        return span.first;
    size_t frame = span.first;
    while (frame < span.end) {
        const size_t block = frame / BLOCK_FRAMES;
        if (fast->block != block)
            load_block(fast, rules, flight, block);
        const uint64_t others = ~(fast->exact & span_mask(span, block)) >> frame % BLOCK_FRAMES;
        if ((others & 1) || (frame == span.first && !is_in_step(fast, judge, frame)))
            break;
        const size_t end = others != 0 ? frame + lowest_bit(others) : (block + 1) * BLOCK_FRAMES;
        *evidence |= SHOWS_GRAVITY | (fast->limited & span_mask((struct span){frame, end}, block)
                                          ? MOVE_BY_AIR_ACCELERATION
                                          : 0U);
        guess->velocity = velocity_after(fast, end - 1);
        guess->fitting_steps = (uint8_t)(guess->fitting_steps + end - frame < UINT8_MAX
                                             ? guess->fitting_steps + end - frame
                                             : UINT8_MAX);
        frame = end;
        if (others != 0)
            break;
    }
    return frame;
}
