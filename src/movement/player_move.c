#include "movement/player_move.h"

#define MIN_GROUND_NORMAL 0.7F /* anything steeper is a ramp to surf on, or a wall */
#define LADDER_JUMP_SPEED 270.0F
enum { MAX_CLIP_PLANES = 8 };

struct tick_move {
    struct player_state *state;
    const struct user_command *command;
    const struct movement_rules *rules;
    const struct tracer *trace;
    struct vec3f ground_normal; /* from the latest ground test that found ground */
};

static struct sweep sweep_hull(const struct tick_move *move, struct vec3f from, struct vec3f to)
{
    return move->trace->sweep(
        move->trace->world,
        &(struct box_move){from, to, player_box(&move->rules->hull, move->state->ducked, 0)});
}

static struct vec3f raised(struct vec3f point, float by)
{
    return (struct vec3f){point.x, point.y, point.z + by};
}

static bool is_ground(const struct sweep *hit)
{
    return hit->fraction < 1 && hit->normal.z >= MIN_GROUND_NORMAL;
}

/* Where the whole box rests on something steep, a quarter of it may still rest on ground. */
static struct sweep find_ground(const struct tick_move *move)
{
    const struct vec3f from = move->state->origin;
    const struct vec3f to = raised(from, -GROUND_REACH);
    struct sweep hit = sweep_hull(move, from, to);
    const bool is_steep = hit.fraction < 1 && !is_ground(&hit);
    for (uint32_t quarter = 0; is_steep && quarter < 4 && !is_ground(&hit); quarter++) {
        struct boxf box = player_box(&move->rules->hull, move->state->ducked, 0);
        *(quarter & 1 ? &box.min.x : &box.max.x) = 0;
        *(quarter & 2 ? &box.min.y : &box.max.y) = 0;
        hit = move->trace->sweep(move->trace->world, &(struct box_move){from, to, box});
    }
    return hit;
}

/* The ground test. It does not move the player, who can thus hover up to 2 above the floor. */
static inline void categorize_position(struct tick_move *move)
{
    struct player_state *state = move->state;
    if (state->velocity.z > MAX_GROUND_CLIMB) {
        state->on_ground = false;
    } else if (move->trace) {
        const struct sweep hit = find_ground(move);
        state->on_ground = is_ground(&hit);
        move->ground_normal = hit.normal;
    }
    state->surface_friction = state->on_ground ? 1 : air_surface_friction(state->velocity.z);
}

/* In the air the hull changes at once, and the feet move. The ground test that follows is what lets
 * a player stand up and jump in one tick. */
static void duck(struct tick_move *move)
{
    struct player_state *state = move->state;
    if (state->ducked == move->command->ducked)
        return;
    state->ducked = move->command->ducked;
    if (state->on_ground)
        return;
    state->origin.z +=
        state->ducked ? move->rules->vars.air_duck_rise : -move->rules->vars.air_duck_rise;
    categorize_position(move);
}

static void level_jump_start(struct tick_move *move)
{
    const uint32_t fixes = move->rules->fixes;
    if (!move->trace || !(fixes & (FIX_LANDING | FIX_MOMENTUM_JUMP)))
        return;
    const struct sweep floor = find_ground(move);
    if (!is_ground(&floor))
        return;
    const float rise = fixes & FIX_MOMENTUM_JUMP ? 1.5F : 1.5F - TRACE_MARGIN;
    move->state->origin = sweep_hull(move, floor.end, raised(floor.end, rise)).end;
    move->state->events |= MOVE_FIXED;
}

/* A standing jump adds its impulse to a velocity that has had half of gravity, and a ducked one
 * replaces that velocity. The engine then takes another half from both. The jump comes before
 * friction, so a hop on the first tick on the ground loses no speed. */
static void check_jump(struct tick_move *move)
{
    struct player_state *state = move->state;
    if (!state->on_ground || !(move->command->buttons & BUTTON_JUMP))
        return;
    level_jump_start(move);
    if (move->command->is_ducking)
        state->velocity.z = 0;
    state->velocity.z += move->rules->vars.jump_impulse - half_gravity(move->rules);
    state->on_ground = false;
    state->events |= MOVE_JUMPED;
}

static float limited(float speed, float limit, struct player_state *state)
{
    if (fabsf(speed) <= limit)
        return speed;
    state->events |= MOVE_BY_MAX_VELOCITY;
    return copysignf(limit, speed);
}

static void limit_velocity(struct player_state *state, float limit)
{
    const struct vec3f v = state->velocity;
    state->velocity = (struct vec3f){limited(v.x, limit, state), limited(v.y, limit, state),
                                     limited(v.z, limit, state)};
}

static bool enters_none(struct vec3f velocity, const struct vec3f *planes, size_t count, size_t but)
{
    for (size_t i = 0; i < count; i++)
        if (i != but && vec3f_dot(velocity, planes[i]) < 0)
            return false;
    return true;
}

/* The velocity that slides along one of the planes without entering another; or, in the crease
 * between two, along their common line; or none. */
static struct vec3f clip_to_planes(struct vec3f velocity, const struct vec3f *planes, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const struct vec3f clipped = clip_velocity(velocity, planes[i]);
        if (enters_none(clipped, planes, count, i))
            return clipped;
    }
    const struct vec3f crease = count == 2 ? vec3f_cross(planes[0], planes[1]) : (struct vec3f){0};
    const float squared = vec3f_dot(crease, crease);
    return squared > 0 ? vec3f_scale(crease, vec3f_dot(crease, velocity) / squared) : crease;
}

/* The engine's TryPlayerMove: sweep, lose the speed into what was hit, and go on for the time left.
 */
static void slide(struct tick_move *move)
{
    struct player_state *state = move->state;
    const struct vec3f first_velocity = state->velocity;
    const size_t sweeps = move->rules->fixes & FIX_MOMENTUM_SLOPES ? MAX_CLIP_PLANES : 4;
    struct vec3f planes[MAX_CLIP_PLANES];
    struct vec3f unclipped = first_velocity;
    size_t plane_count = 0;
    float time_left = move->rules->interval_seconds;
    bool has_moved = false;
    for (size_t i = 0; i < sweeps && vec3f_dot(state->velocity, state->velocity) > 0; i++) {
        const struct sweep hit = sweep_hull(
            move, state->origin, vec3f_advance(state->origin, time_left, state->velocity));
        /* Any progress leaves the earlier planes behind. */
        if (hit.fraction > 0) {
            state->origin = hit.end;
            unclipped = state->velocity;
            plane_count = 0;
            has_moved = true;
        }
        if (hit.fraction == 1)
            return;
        state->events |= MOVE_HIT;
        time_left -= time_left * hit.fraction;
        planes[plane_count++] = hit.normal;
        state->velocity = clip_to_planes(unclipped, planes, plane_count);
        /* Turning back would make the player shake in a corner. */
        if ((plane_count > 1 || state->on_ground) &&
            vec3f_dot(state->velocity, first_velocity) <= 0)
            state->velocity = (struct vec3f){0};
    }
    if (!has_moved)
        state->velocity = (struct vec3f){0};
}

/* Tries the move as it is, and again from a stair's height, and keeps whichever went farther. */
static void step_move(struct tick_move *move)
{
    struct player_state *state = move->state;
    const struct player_state before = *state;
    slide(move);
    const struct player_state below = *state;

    *state = before;
    state->origin =
        sweep_hull(move, before.origin, raised(before.origin, STEP_HEIGHT + TRACE_MARGIN)).end;
    slide(move);
    const struct sweep down =
        sweep_hull(move, state->origin, raised(state->origin, -STEP_HEIGHT - TRACE_MARGIN));
    if (!is_ground(&down) || vec3f_flat_length(vec3f_sub(below.origin, before.origin)) >
                                 vec3f_flat_length(vec3f_sub(down.end, before.origin))) {
        *state = below;
        return;
    }
    state->origin = down.end;
    state->velocity.z = below.velocity.z;
    state->events |= MOVE_HIT | MOVE_STEPPED;
}

/* Keeps a walking player on the ground, down slopes and stairs. */
static void stay_on_ground(struct tick_move *move)
{
    const struct vec3f origin = move->state->origin;
    const struct vec3f above = sweep_hull(move, origin, raised(origin, GROUND_REACH)).end;
    const struct sweep down = sweep_hull(move, above, raised(origin, -STEP_HEIGHT));
    if (down.fraction > 0 && is_ground(&down) && !down.starts_inside &&
        fabsf(origin.z - down.end.z) > TRACE_MARGIN / 2)
        move->state->origin = down.end;
}

static void apply_friction(struct player_state *state, const struct movement_rules *rules)
{
    const float speed = vec3f_flat_length(state->velocity);
    if (speed < 0.1F)
        return;
    const float loss =
        greaterf(speed, rules->vars.stop_speed) * rules->vars.friction * rules->interval_seconds;
    state->velocity = vec3f_scale(state->velocity, greaterf(speed - loss, 0) / speed);
    if (speed > rules->vars.stop_speed)
        state->events |= MOVE_BY_FRICTION;
    else if (speed > loss)
        state->events |= MOVE_BY_STOP_SPEED;
}

static void ground_accelerate(struct tick_move *move, struct wish wish)
{
    struct player_state *state = move->state;
    const struct movement_rules *rules = move->rules;
    const bool is_boosted = (rules->fixes & FIX_DUCKED_ACCELERATION) && move->command->is_ducking;
    const float strength = is_boosted ? greaterf(wish.speed, 250 * DUCK_SLOWING) : wish.speed;
    const float most = rules->vars.acceleration * strength * rules->interval_seconds;
    const float room = room_along(state->velocity, wish, wish.speed);
    state->velocity = accelerate(state->velocity, wish, room, most);
    if (room > 0 && wish.speed > 0)
        state->events |= room > most ? MOVE_BY_ACCELERATION | MOVE_BY_MAX_SPEED : MOVE_BY_MAX_SPEED;

    const float speed = vec3f_flat_length(state->velocity);
    const float top_speed = rules->vars.max_speed * DUCK_SLOWING;
    if (is_boosted && speed > top_speed)
        state->velocity = vec3f_scale(state->velocity, top_speed / speed);
}

static void walk_move(struct tick_move *move, struct wish wish)
{
    struct player_state *state = move->state;
    const struct vec3f push = vec3f_flat(state->base_velocity);
    state->events |= MOVE_WALKED;
    state->velocity.z = 0;
    apply_friction(state, move->rules);
    ground_accelerate(move, wish);
    state->velocity = vec3f_add(state->velocity, push);
    if (vec3f_flat_length(state->velocity) < 1)
        state->velocity = (struct vec3f){0};

    const struct vec3f target =
        vec3f_advance(state->origin, move->rules->interval_seconds, state->velocity);
    const bool is_traced = move->trace && (state->velocity.x != 0 || state->velocity.y != 0);
    if (is_traced && sweep_hull(move, state->origin, target).fraction < 1)
        step_move(move);
    else
        state->origin = target;
    state->velocity = vec3f_sub(state->velocity, push);
    if (is_traced)
        stay_on_ground(move);
}

/* Servers stop such a tick short, since a hit would turn speed into a climb that the ground then
 * takes away. Returns whether this tick is one. */
static bool stop_at_contact(struct tick_move *move, struct vec3f target)
{
    struct player_state *state = move->state;
    if (!(move->rules->fixes & FIX_UPHILL) || state->velocity.z > MAX_GROUND_CLIMB)
        return false;
    const struct sweep hit = sweep_hull(move, state->origin, target);
    if (!is_ground(&hit))
        return false;
    state->origin = raised(hit.end, FIXED_CONTACT_RISE);
    state->events |= MOVE_HIT | MOVE_FIXED;
    return true;
}

static void air_move(struct tick_move *move, struct wish wish)
{
    struct player_state *state = move->state;
    const struct movement_rules *rules = move->rules;
    const float most = rules->vars.air_acceleration * rules->interval_seconds * wish.speed *
                       state->surface_friction;
    const float room = room_along(state->velocity, wish, lesserf(wish.speed, AIR_WISH_CAP));
    if (room > most)
        state->events |= MOVE_BY_AIR_ACCELERATION;
    const struct vec3f push = vec3f_flat(state->base_velocity);
    state->velocity = vec3f_add(accelerate(state->velocity, wish, room, most), push);

    const struct vec3f target =
        vec3f_advance(state->origin, rules->interval_seconds, state->velocity);
    if (!move->trace)
        state->origin = target;
    else if (!stop_at_contact(move, target))
        slide(move);
    state->velocity = vec3f_sub(state->velocity, push);
}

/* What the fixes do to the speed of a player who has just landed. */
static void fix_landing(struct tick_move *move, struct vec3f velocity_before)
{
    struct player_state *state = move->state;
    const uint32_t fixes = move->rules->fixes;
    struct vec3f better = state->velocity;
    if ((fixes & FIX_DOWNHILL) && !(state->events & MOVE_HIT))
        better = clip_velocity(state->velocity, move->ground_normal);
    else if ((fixes & FIX_MOMENTUM_SLOPES) && (move->command->buttons & BUTTON_JUMP))
        better = velocity_before;
    if (vec3f_flat_length(better) > vec3f_flat_length(state->velocity)) {
        state->velocity = better;
        state->events |= MOVE_FIXED;
    }
}

/* The buttons move the player along the view, pitch included, and whatever of that goes into the
 * ladder is turned into a climb. There is no gravity. */
static void ladder_move(struct tick_move *move)
{
    struct player_state *state = move->state;
    const struct user_command *command = move->command;
    const struct angle yaw = angle_of(command->yaw);
    const struct angle pitch = angle_of(command->pitch);
    const float speed = command->is_ducking ? LADDER_SPEED * DUCK_SLOWING : LADDER_SPEED;
    const float forward = speed * key_pair(command->buttons, BUTTON_FORWARD, BUTTON_BACK);
    const float side = speed * key_pair(command->buttons, BUTTON_STRAFE_RIGHT, BUTTON_STRAFE_LEFT);
    const struct vec3f wish = {forward * pitch.cosine * yaw.cosine + side * yaw.sine,
                               forward * pitch.cosine * yaw.sine - side * yaw.cosine,
                               -forward * pitch.sine};
    state->velocity =
        raised(clip_velocity(wish, state->ladder_normal), -vec3f_dot(wish, state->ladder_normal));
    if (move->trace)
        slide(move);
    else
        state->origin =
            vec3f_advance(state->origin, move->rules->interval_seconds, state->velocity);
}

/* The engine's FullWalkMove, which covers the air too. */
static void full_walk_move(struct tick_move *move, struct wish wish)
{
    struct player_state *state = move->state;
    const struct movement_rules *rules = move->rules;
    wish.speed = lesserf(wish.speed, rules->vars.max_speed);
    if (move->command->is_ducking)
        wish.speed *= DUCK_SLOWING;

    state->velocity.z -= half_gravity(rules);
    state->velocity.z += state->base_velocity.z * rules->interval_seconds;
    check_jump(move);
    limit_velocity(state, rules->vars.max_velocity);
    const struct vec3f velocity_before = state->velocity;
    const bool was_in_air = !state->on_ground;
    if (was_in_air)
        air_move(move, wish);
    else
        walk_move(move, wish);
    categorize_position(move);
    if (was_in_air && state->on_ground)
        fix_landing(move, velocity_before);
    state->velocity.z = state->on_ground ? 0 : state->velocity.z - half_gravity(rules);
}

void player_move_wishing(struct player_state *state, const struct user_command *command,
                         const struct wish *wish, const struct movement_rules *rules,
                         const struct tracer *trace)
{
    struct tick_move move = {state, command, rules, trace, {0, 0, 1}};
    const bool on_ladder = vec3f_dot(state->ladder_normal, state->ladder_normal) > 0;
    state->events = 0;
    duck(&move);
    if (on_ladder && !(command->buttons & BUTTON_JUMP)) {
        ladder_move(&move);
        return;
    }
    if (on_ladder) {
        state->velocity = vec3f_scale(state->ladder_normal, LADDER_JUMP_SPEED);
        state->ladder_normal = (struct vec3f){0};
    }
    full_walk_move(&move, *wish);
}

void player_move(struct player_state *state, const struct user_command *command,
                 const struct movement_rules *rules, const struct tracer *trace)
{
    const struct wish wish = command_wish(command);
    player_move_wishing(state, command, &wish, rules, trace);
}
