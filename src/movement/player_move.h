/* One tick of Source's player movement, in 32-bit floats and in the engine's own order. */
#ifndef TICKTRACE_MOVEMENT_PLAYER_MOVE_H
#define TICKTRACE_MOVEMENT_PLAYER_MOVE_H

#include "geometry/sweep.h"
#include "model/recording.h"
#include "movement/wish.h"

/* Changes that servers and Momentum Mod make to the engine's movement. */
enum movement_fix {
    /* A landing on a slope that hits nothing still turns the fall into speed, as a hit would. */
    FIX_DOWNHILL = 1 << 0,
    /* A tick that would hit ground ends just above the point of contact, with its speed kept. */
    FIX_UPHILL = 1 << 1,
    /* A jump starts 1.5 above the floor's plane, wherever the player was hovering. */
    FIX_LANDING = 1 << 2,
    /* Momentum: 1.5 above where the player would rest. */
    FIX_MOMENTUM_JUMP = 1 << 3,
    /* Momentum: eight sweeps to a slide; with jump held, an uphill hit keeps the horizontal speed.
     */
    FIX_MOMENTUM_SLOPES = 1 << 4,
    /* CS:GO: a ducked player accelerates as if wishing for at least 250, and is cut to top speed.
     */
    FIX_DUCKED_ACCELERATION = 1 << 5,
};

struct movement_rules {
    struct movement_vars vars;
    struct hull_size hull;
    float interval_seconds; /* of movement: the tick interval times any time scale */
    uint32_t fixes;
};

/* What a client sends for one tick. The engine's duck timers are not simulated: a recording shows
 * the tick on which the hull changed, so the command says it. */
struct user_command {
    float pitch, yaw, forwardmove, sidemove;
    uint32_t buttons; /* only the jump, and on a ladder the directions, are read */
    bool ducked;      /* the hull after this tick */
    /* The duck key is held, or the player is ducked or rising. That slows the wish to a third, and
     * makes a jump half a tick of gravity higher. */
    bool is_ducking;
};

/* What happened in a tick. */
enum move_event {
    MOVE_HIT = 1 << 0, /* a sweep of the move itself met a surface */
    MOVE_JUMPED = 1 << 1,
    MOVE_WALKED = 1 << 2,
    MOVE_STEPPED = 1 << 3, /* up a stair */
    MOVE_FIXED = 1 << 4,   /* a fix changed the outcome */
    /* These tell which variables had a say. */
    MOVE_BY_FRICTION = 1 << 5,
    MOVE_BY_STOP_SPEED = 1 << 6,
    MOVE_BY_MAX_SPEED = 1 << 7,
    MOVE_BY_ACCELERATION = 1 << 8,
    MOVE_BY_AIR_ACCELERATION = 1 << 9,
    MOVE_BY_MAX_VELOCITY = 1 << 10,
};

struct player_state {
    struct vec3f origin; /* the centre of the hull's floor */
    struct vec3f velocity;
    /* A push trigger's. The horizontal part carries the player without joining the velocity, and
     * the vertical part is an acceleration. The caller adds it to the velocity on leaving the
     * trigger. */
    struct vec3f base_velocity;
    struct vec3f ladder_normal; /* out of the ladder that is being climbed; zero if there is none */
    float surface_friction;     /* 1, or as air_surface_friction gives it */
    bool on_ground, ducked;
    uint32_t events; /* of the last tick */
};

struct tracer {
    struct sweep (*sweep)(void *world, const struct box_move *move);
    void *world;
};

/* One tick. With no world `trace` is NULL and nothing is hit: a player on the ground stays there
 * until a jump, and one in the air never lands. */
void player_move(struct player_state *state, const struct user_command *command,
                 const struct movement_rules *rules, const struct tracer *trace);

/* The same tick, for a caller that tries one command many times and has its wish already. */
void player_move_wishing(struct player_state *state, const struct user_command *command,
                         const struct wish *wish, const struct movement_rules *rules,
                         const struct tracer *trace);

static inline struct wish command_wish(const struct user_command *command)
{
    return wish_of(command->yaw, command->forwardmove, command->sidemove);
}

/* The engine's ClipVelocity: what is left of `velocity` after it meets a plane. */
static inline struct vec3f clip_velocity(struct vec3f velocity, struct vec3f normal)
{
    return vec3f_advance(velocity, -vec3f_dot(velocity, normal), normal);
}

/* Gravity acts in two halves, one before the move and one after it. */
static inline float half_gravity(const struct movement_rules *rules)
{
    return rules->vars.gravity * 0.5F * rules->interval_seconds;
}

/* The player's box, with each side moved out by `margin`. */
static inline struct boxf player_box(const struct hull_size *hull, bool ducked, float margin)
{
    const float half = (float)hull->width / 2;
    const float height = (float)(ducked ? hull->ducked : hull->standing);
    return boxf_grow((struct boxf){{-half, -half, 0}, {half, half, height}}, margin);
}

/* A player who is past the usual limit on an axis shows that the server has raised it. */
static inline bool is_past_max_velocity(const struct movement_rules *rules, struct vec3f v)
{
    return greaterf(greaterf(fabsf(v.x), fabsf(v.y)), fabsf(v.z) - 2 * half_gravity(rules)) >
           rules->vars.max_velocity + 1;
}

#define STEP_HEIGHT 18.0F  /* sv_stepsize */
#define GROUND_REACH 2.0F  /* ground is found this far below the feet */
#define DUCK_SLOWING 0.34F /* of the wish */
#define LADDER_SPEED 200.0F
/* Where FIX_UPHILL leaves the player, above the point of contact. */
#define FIXED_CONTACT_RISE 0.1F

#endif
