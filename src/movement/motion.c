#include "movement/motion.h"

struct pair {
    float x, y;
};

static float key_input(const struct recording *rec, size_t frame, uint32_t positive,
                       uint32_t negative)
{
    const uint32_t buttons = rec->buttons ? rec->buttons[frame] : 0;
    return usual_movement_vars()->full_key * key_pair(buttons, positive, negative);
}

float forward_input(const struct recording *rec, size_t frame, bool uses_buttons)
{
    return uses_buttons ? key_input(rec, frame, BUTTON_FORWARD, BUTTON_BACK)
                        : rec->forwardmove[frame];
}

float side_input(const struct recording *rec, size_t frame, bool uses_buttons)
{
    return uses_buttons ? key_input(rec, frame, BUTTON_STRAFE_RIGHT, BUTTON_STRAFE_LEFT)
                        : rec->sidemove[frame];
}

static struct pair step_per_tick(const struct recording *rec, size_t frame)
{
    if (frame == 0)
        return (struct pair){0, 0};
    const float ticks = (float)step_ticks(rec, frame);
    return (struct pair){(rec->x[frame] - rec->x[frame - 1]) / ticks,
                         (rec->y[frame] - rec->y[frame - 1]) / ticks};
}

/* Applies the engine's AirAccelerate to the previous step, and sets the frame's bits. Returns its
 * gain: the share that the tick won of the most speed that a tick can win. */
static float air_accelerate_frame(const struct recording *rec, size_t frame,
                                  const struct air_rules *rules, struct motion *motion)
{
    const size_t input = frame - rules->input_delay;
    const float forward = forward_input(rec, input, rules->uses_buttons);
    const float side = side_input(rec, input, rules->uses_buttons);
    const float yaw = rec->yaw ? rec->yaw[input] : 0;
    const struct wish direction = wish_of(yaw, forward, side);
    const float wish = direction.speed;

    const struct pair before = step_per_tick(rec, frame - 1);
    const struct pair step = step_per_tick(rec, frame);
    const float along = before.x * direction.x + before.y * direction.y;
    const float room = lesserf(wish, AIR_WISH_CAP) * rules->interval_seconds - along;
    const float push = greaterf(lesserf(room, rules->push * lesserf(wish, rules->max_wish)), 0);
    const struct pair miss = {(step.x - before.x) - direction.x * push,
                              (step.y - before.y) - direction.y * push};
    float turn = rec->yaw ? rec->yaw[frame] - rec->yaw[frame - 1] : 0;
    turn -= rintf(turn * (1.0F / 360)) * 360;

    const uint32_t bit = frame % BLOCK_FRAMES;
    motion->wishes.x[bit] = direction.x;
    motion->wishes.y[bit] = direction.y;
    motion->wishes.speed[bit] = wish;
    motion->fits |= (uint64_t)(miss.x * miss.x + miss.y * miss.y < rules->tolerance_squared) << bit;
    motion->has_input |= (uint64_t)(wish > 0) << bit;
    const float own_side = side_input(rec, frame, rules->uses_buttons);
    motion->presses_left |= (uint64_t)(own_side < 0) << bit;
    motion->presses_right |= (uint64_t)(own_side > 0) << bit;
    motion->turns_left |= (uint64_t)(turn > 0) << bit;
    motion->turns_right |= (uint64_t)(turn < 0) << bit;
    const float per_cap = 1 / (AIR_WISH_CAP * rules->interval_seconds);
    return wish > 0 ? greaterf(1 - fabsf(along) * per_cap, 0) : 0;
}

static float sum_lanes(const float lanes[MOTION_LANES])
{
    return ((lanes[0] + lanes[4]) + (lanes[2] + lanes[6])) +
           ((lanes[1] + lanes[5]) + (lanes[3] + lanes[7]));
}

void block_motion_portable(const struct recording *rec, size_t first, const struct air_rules *rules,
                           uint64_t measured, uint64_t gaining, struct motion *out)
{
    *out = (struct motion){0};
    float steps[MOTION_LANES] = {0};
    float gains[MOTION_LANES] = {0};
    const float *z = rec->z;
    for (size_t i = first > 0 ? first : 1; i < first + BLOCK_FRAMES && i < rec->count; i++) {
        const uint64_t bit = UINT64_C(1) << i % BLOCK_FRAMES;
        const float gain = air_accelerate_frame(rec, i, rules, out);
        out->gains[i % BLOCK_FRAMES] = gaining & bit ? gain : 0;
        gains[i % MOTION_LANES] += out->gains[i % BLOCK_FRAMES];
        if (measured & bit) {
            const struct pair step = step_per_tick(rec, i);
            const float length = sqrtf(step.x * step.x + step.y * step.y);
            steps[i % MOTION_LANES] += length;
            out->longest_step = greaterf(out->longest_step, length);
        }
        if (i >= 3 && (z[i - 2] - z[i - 3]) - (z[i] - z[i - 1]) > rules->cut_drop)
            out->may_follow_cut |= bit;
    }
    out->step_sum = sum_lanes(steps);
    out->gain_sum = sum_lanes(gains);
}

void block_motion(const struct recording *rec, size_t first, const struct air_rules *rules,
                  uint64_t measured, uint64_t gaining, struct motion *out)
{
#if HAVE_AVX2_PATHS
    if (first > 0 && rec->count - first >= BLOCK_FRAMES && !rec->tick && rec->yaw &&
        !rules->uses_buttons && cpu_has_avx2()) {
        (cpu_has_avx512() ? block_motion_avx512 : block_motion_avx2)(rec, first, rules, measured,
                                                                     gaining, out);
        return;
    }
#endif
    block_motion_portable(rec, first, rules, measured, gaining, out);
}

uint64_t match_bytes_portable(const uint8_t *bytes, size_t count, uint8_t mask, uint8_t value)
{
    uint64_t bits = 0;
    for (size_t i = 0; i < count; i++)
        bits |= (uint64_t)((bytes[i] & mask) == value) << i;
    return bits;
}

uint64_t match_bytes(const uint8_t *bytes, size_t count, uint8_t mask, uint8_t value)
{
#if HAVE_AVX2_PATHS
    if (count == BLOCK_FRAMES && cpu_has_avx2())
        return match_bytes_avx2(bytes, mask, value);
#endif
    return match_bytes_portable(bytes, count, mask, value);
}
