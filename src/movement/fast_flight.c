#include "movement/fast_flight.h"

#include "movement/steps.h"

void fast_flight_start(struct fast_flight *fast, const struct step_rules *rules)
{
    fast->block = SIZE_MAX;
    for (size_t i = 1; i <= MAX_AVERAGED_STEPS; i++) {
        fast->pulls[i] = 1.0F / (float)i;
        fast->pulls_per_second[i] = fast->pulls[i] / rules->movement.interval_seconds;
    }
}

static void load_block(struct fast_flight *fast, const struct step_judge *judge,
                       const struct flight *flight, size_t block)
{
    const struct frame_index *frames = flight->frames;
    fast->block = block;
    fast->plain = flight->flying[block] & ~frames->teleports[block];
    fast->tolerance = step_tolerance(frames, judge->rules, block);
    if (fast->plain != 0)
        block_wishes(frames->rec, block * BLOCK_FRAMES, (size_t)judge->rules->key_lag,
                     &fast->wishes);
}

/* `span` lies in the loaded block, and all of it is flight in one duck state. */
static size_t fly(const struct fast_flight *fast, struct step_judge *judge, struct span span,
                  uint32_t *evidence)
{
    const struct recording *rec = judge->frames->rec;
    const struct movement_rules *rules = &judge->rules->movement;
    const float interval = rules->interval_seconds;
    const float half = half_gravity(rules);
    const float *x = rec->x, *y = rec->y, *z = rec->z;
    const float slowing = rec->state[span.first] & STATE_DUCKED ? DUCK_SLOWING : 1;
    const float strength = rules->vars.air_acceleration * interval;
    const float max_speed = rules->vars.max_speed;
    const float limit = rules->vars.max_velocity;
    const float tolerance = fast->tolerance;
    struct vec3f velocity = judge->guesses->velocity;
    uint32_t count = judge->guesses->fitting_steps;

    bool is_limited = false;

    size_t frame = span.first;
    for (; frame < span.end; frame++) {
        const size_t i = frame % BLOCK_FRAMES;
        const struct wish wish = {fast->wishes.x[i], fast->wishes.y[i],
                                  lesserf(fast->wishes.speed[i], max_speed) * slowing};
        const float most = strength * wish.speed * air_surface_friction(velocity.z + half);
        const float room = room_along(velocity, wish, lesserf(wish.speed, AIR_WISH_CAP));
        struct vec3f next = accelerate(velocity, wish, room, most);
        next.z -= half;
        const struct vec3f move = {x[frame] - x[frame - 1], y[frame] - y[frame - 1],
                                   z[frame] - z[frame - 1]};
        const struct vec3f residual = vec3f_advance(move, -interval, next);
        if (!is_flat_within(residual, tolerance) || fabsf(residual.z) > tolerance ||
            greaterf(greaterf(fabsf(velocity.x), fabsf(velocity.y)), fabsf(next.z)) > limit)
            break;
        count += count < MAX_AVERAGED_STEPS;
        is_limited |= room > most;
        next.z -= half;
        velocity = pulled_velocity(next, move, residual.z, fast->pulls[count],
                                   fast->pulls_per_second[count]);
    }
    judge->guesses->velocity = velocity;
    judge->guesses->fitting_steps = (uint8_t)count;
    if (frame > span.first) {
        *evidence |=
            judge->guesses->is_from_jump ? SHOWS_GRAVITY | SHOWS_JUMP_IMPULSE : SHOWS_GRAVITY;
        judge->guesses->is_from_jump = false;
    }
    *evidence |= is_limited ? MOVE_BY_AIR_ACCELERATION : 0;
    return frame;
}

size_t settle_flight(struct fast_flight *fast, struct step_judge *judge,
                     const struct flight *flight, struct span span, uint32_t *evidence)
{
    const struct step_rules *rules = judge->rules;
    const struct recording *rec = judge->frames->rec;
    const bool is_simple = rules->has_moves && rec->yaw && (rec->columns & COLUMN_GROUND) &&
                           rules->key_lag >= 0 && rules->key_lag == rules->view_lag &&
                           rules->view_rounding == 0;
    if (!is_simple || judge->last_class != STEP_EXACT || judge->guess_count != 1)
        return span.first;
    size_t frame = span.first;
    while (frame < span.end) {
        const size_t block = frame / BLOCK_FRAMES;
        if (fast->block != block)
            load_block(fast, judge, flight, block);
        const uint64_t others = ~(fast->plain & span_mask(span, block)) >> frame % BLOCK_FRAMES;
        const size_t end = others != 0 ? frame + lowest_bit(others) : (block + 1) * BLOCK_FRAMES;
        frame = fly(fast, judge, (struct span){frame, end}, evidence);
        if (frame != (block + 1) * BLOCK_FRAMES)
            break;
    }
    return frame;
}
