#include "tests/support/movement.h"

/* Counter-Strike: Source's values, in units and seconds. */
static const float max_speed = 260;
static const float ground_accelerate = 5;
static const float friction = 4;
static const float stop_speed = 75;
static const float air_wish_cap = 30;
static const float jump_speed = 301.993377f; /* rises 57 units under a gravity of 800 */
static const float duck_lift = 8.5f;         /* half of what the hull loses in height */
static const float landing_reach = 2;

struct wish {
    float x, y; /* a unit vector, or zero */
    float speed;
};

struct body body_standing_at(float x, float y)
{
    return (struct body){.x = x, .y = y, .z = MOVEMENT_FLOOR, .on_ground = true};
}

float body_flat_speed(const struct body *body)
{
    return sqrtf(body->speed_x * body->speed_x + body->speed_y * body->speed_y);
}

static struct wish wish_of(const struct command *command)
{
    const double yaw = command->yaw * (M_PI / 180);
    const float cosine = (float)cos(yaw);
    const float sine = (float)sin(yaw);
    const float x = command->forwardmove * cosine + command->sidemove * sine;
    const float y = command->forwardmove * sine - command->sidemove * cosine;
    const float length = sqrtf(x * x + y * y);
    if (length == 0)
        return (struct wish){0};
    return (struct wish){x / length, y / length, fminf(length, max_speed)};
}

/* Only the speed along the wish is capped, which is why strafing gains speed. */
static void accelerate(struct body *body, struct wish wish, float cap, float most)
{
    const float room = cap - (body->speed_x * wish.x + body->speed_y * wish.y);
    const float gain = fmaxf(0, fminf(room, most));
    body->speed_x += gain * wish.x;
    body->speed_y += gain * wish.y;
}

static void apply_friction(struct body *body, float dt)
{
    const float speed = body_flat_speed(body);
    const float drop = fmaxf(speed, stop_speed) * friction * dt;
    const float kept = speed > drop ? (speed - drop) / speed : 0;
    body->speed_x *= kept;
    body->speed_y *= kept;
}

/* In the air the hull shrinks about its middle, so the feet move. Standing up needs room below. */
static void duck(struct body *body, bool wanted)
{
    if (wanted == body->ducked)
        return;
    if (!body->on_ground) {
        const float z = wanted ? body->z + duck_lift : body->z - duck_lift;
        if (z < MOVEMENT_FLOOR)
            return;
        body->z = z;
    }
    body->ducked = wanted;
}

static void fly(struct body *body, const struct physics *physics)
{
    const float half_gravity = physics->gravity * 0.5f * physics->interval_seconds;
    body->speed_z -= half_gravity;
    body->z += body->speed_z * physics->interval_seconds;
    body->speed_z -= half_gravity;
    if (body->speed_z < 0 && body->z <= MOVEMENT_FLOOR + landing_reach) {
        body->z = MOVEMENT_FLOOR;
        body->speed_z = 0;
        body->on_ground = true;
    }
}

struct frame movement_tick(struct body *body, const struct command *command,
                           const struct physics *physics)
{
    const float dt = physics->interval_seconds;
    const struct wish wish = wish_of(command);
    duck(body, command->buttons & BUTTON_DUCK);
    /* The jump comes before friction, so a hop on the first tick loses no speed. It also costs an
     * extra half tick of gravity. */
    if (body->on_ground && (command->buttons & BUTTON_JUMP)) {
        body->on_ground = false;
        body->speed_z = jump_speed - physics->gravity * 0.5f * dt;
    }
    if (body->on_ground) {
        apply_friction(body, dt);
        accelerate(body, wish, wish.speed, ground_accelerate * wish.speed * dt);
    } else {
        accelerate(body, wish, fminf(wish.speed, air_wish_cap),
                   physics->air_accelerate * wish.speed * dt);
        fly(body, physics);
    }
    body->x += body->speed_x * dt;
    body->y += body->speed_y * dt;
    return (struct frame){
        .x = body->x,
        .y = body->y,
        .z = body->z,
        .pitch = command->pitch,
        .yaw = command->yaw,
        .forwardmove = command->forwardmove,
        .sidemove = command->sidemove,
        .buttons = command->buttons,
        .flags = (body->on_ground ? STATE_GROUND : 0U) | (body->ducked ? STATE_DUCKED : 0U),
        .movetype = MOVETYPE_WALK,
    };
}
