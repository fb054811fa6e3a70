/* The test for each class of step, on one attempt to simulate it. Only the judge uses this. */
#ifndef TICKTRACE_MOVEMENT_STEP_TESTS_H
#define TICKTRACE_MOVEMENT_STEP_TESTS_H

#include "movement/step_judge.h"

/* What is known of a step before any attempt. */
struct step_facts {
    struct vec3f step;
    float tolerance, interval_seconds;
    float half_gravity;
    const struct vec3f *planes;       /* the judge's two */
    bool ends_on_ground;              /* by a recorded flag */
    bool may_end_on_ground;           /* that, or no flag was recorded */
    bool has_just_landed;             /* on the frame before */
    const struct vec3f *landing_move; /* the whole of the move that the landing cut short */
    bool follows_odd_step;            /* one that was neither exact nor a slide */
    bool changes_duck, is_by_ladder, is_in_water, is_noclip, is_marked_teleport;
};

struct step_facts facts_of_step(const struct step_judge *judge, size_t frame);

struct attempt {
    const struct velocity_guess *guess;
    const struct user_command *command;
    const struct movement_rules *rules;
    struct player_state after; /* it began at the origin, so this holds the unobstructed move */

    /* Set by class_attempt. */
    struct vec3f move, residual;
    enum step_class class; /* STEP_GAIN for all that only class_of_step can judge */
    bool is_loose;         /* exact, though its height was not the computed one */
    bool has_landed, stops_at_contact;
    bool is_reduced_walk, could_be_slide;
};

/* Classes a simulated attempt against the step less `duck_shift`. The residual of a walk loses its
 * vertical part, since stairs and slopes may lie under it. */
void class_attempt(struct attempt *attempt, const struct step_facts *facts, float duck_shift);

/* The class of the step whose best attempt this is, given the square of the longest move that any
 * attempt made. */
enum step_class class_of_step(const struct attempt *best, const struct step_facts *facts,
                              float longest_squared);

#endif
