/* What each game fixes about the player: the size of the hull, and the variables of movement. */
#ifndef TICKTRACE_MODEL_GAME_H
#define TICKTRACE_MODEL_GAME_H

#include "model/settings.h"

/* The player's box, in units. It is as wide as it is long, and never turns. */
struct hull_size {
    double width, standing, ducked;
};

/* Speeds are units per second. The names in the comments are the engine's console variables. */
struct movement_vars {
    float gravity;          /* sv_gravity */
    float jump_impulse;     /* the upward speed of a jump, before any gravity */
    float max_speed;        /* the cap on the speed that the keys wish for */
    float acceleration;     /* sv_accelerate */
    float air_acceleration; /* sv_airaccelerate */
    float friction;         /* sv_friction */
    float stop_speed;       /* sv_stopspeed: friction is never weaker than at this speed */
    float max_velocity;     /* sv_maxvelocity: the limit on each axis */
    float full_key;         /* cl_sidespeed: the move that one held key sends */
    float air_duck_rise;    /* units by which the feet rise on ducking in the air */
};

/* In the air, the keys can bring the speed along their own direction up to this and no further.
 * Strafing gains speed by keeping that direction nearly square to the velocity. */
enum { AIR_WISH_CAP = 30 };

/* The most that turning on the ground can give at a bunny-hop server's run speed of 260, and so
 * what timers and servers allow at the start. */
enum { MAX_PRESTRAFE_SPEED = 290 };

struct game_info {
    struct hull_size hull;
    struct movement_vars vars; /* as the game's speedrun servers usually set them */
    /* What bhoptimer's `height` trigger takes off a box's top and bottom: half of the standing
     * hull, but in TF2 as much as in CS:S. */
    double trigger_inset;
    bool allows_any_prespeed; /* as rocket jumping does */
};

const struct game_info *game_info(enum game game);

/* Those of a CS:S bunny-hop server, which stand wherever the game is not known. */
static inline const struct movement_vars *usual_movement_vars(void)
{
    return &game_info(GAME_CSS)->vars;
}

#endif
