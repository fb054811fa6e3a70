/* Judging one step against the map.
 *
 * As without a map, the judge carries a few guesses at the player's velocity, and simulates each
 * tick from the recorded position. But here the tick is swept through the world, so a landing, a
 * wall or a ramp has to be where the map has one. */
#ifndef TICKTRACE_MOVEMENT_MAP_JUDGE_H
#define TICKTRACE_MOVEMENT_MAP_JUDGE_H

#include "model/world.h"
#include "movement/step_judge.h"

struct map_guess {
    struct vec3f velocity;
    float surface_friction;
    float gravity_scale, time_scale; /* 1, or a factor that the map's entities name */
    float slack;                     /* units by which the next step's tolerance is wider */
    uint8_t fitting_steps;           /* in a row, up to MAX_AVERAGED_STEPS */
    bool on_ground;
};

enum { MAX_MAP_GUESSES = 16 };

struct map_guesses {
    struct map_guess items[MAX_MAP_GUESSES];
    size_t count;
};

/* Set the first four members and `sweeper.solids`, call map_judge_reseed, and in the end
 * sweeper_free. */
struct map_judge {
    const struct frame_index *frames;
    const struct step_rules *rules;
    const struct world *world;
    uint64_t max_work; /* of the sweeper; beyond it nothing is simulated, and no step fits */
    struct sweeper sweeper;
    struct map_guesses guesses;
    uint32_t fixes;          /* that the server seems to have, which are tried first */
    bool has_just_hit;       /* the last step met a surface */
    bool has_just_met_slant; /* as `has_met_slant`, for the last step */
    bool has_met_slant; /* some sweep of the tick being simulated met a surface that is not level */
};

/* What the map's features allow for a step, beyond plain movement. */
struct map_leeway {
    bool has_ladder;  /* one is within reach */
    bool has_factors; /* the map's logic may have set one of its gravities or time scales */
};

struct map_attempt {
    bool fits;
    bool is_loose; /* it fits only within twice the tolerance, or the slack of a contact, or on a
                      slippery floor */
    struct vec3f residual; /* the recorded position less the nearest simulated one */
    float tolerance;
    bool has_met_slant; /* in that simulated tick: a wall, a ramp or a slope */
    bool is_in_flight;  /* that tick met nothing, and began and ended in the air */
    struct map_guess after;
};

/* Judges the step that ends on `frame`. If it fits, the guesses move on; otherwise they stay. */
struct map_attempt map_judge_step(struct map_judge *judge, size_t frame, struct map_leeway leeway);

/* Which velocity the step after a missed one goes on with. */
struct map_sequel {
    bool keeps_velocity; /* the one that the simulated tick left: only the position jumped */
    bool keeps_step;     /* the one that the missed step shows: the velocity jumped */
};

/* `kept` is from the attempt at `frame`. The judge must be reseeded afterwards. */
struct map_sequel map_judge_sequel(struct map_judge *judge, size_t frame,
                                   const struct map_guess *kept);

/* Replaces the guesses with those that the steps up to `frame` suggest without a map, and with
 * `kept` unless that is NULL. Returns how the step to `frame`, which is at least 1, was judged. */
struct judged_step map_judge_reseed(struct map_judge *judge, size_t frame,
                                    const struct map_guess *kept);

/* Whether the moves are not recorded, and the buttons leave them open about this frame. */
bool are_keys_in_doubt(const struct recording *rec, const struct step_rules *rules, size_t frame);

#endif
