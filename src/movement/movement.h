/* The movement stage without a map: every step of a run classed, under variables that fit it. */
#ifndef TICKTRACE_MOVEMENT_MOVEMENT_H
#define TICKTRACE_MOVEMENT_MOVEMENT_H

#include "model/style.h"
#include "movement/physics.h"
#include "movement/teleports.h"
#include "movement/variables.h"

struct movement_request {
    const struct measured_physics *physics;
    struct span span;
    struct style style;
    enum game game;
    bool is_game_known; /* otherwise it is only the default, and the moves may tell better */
    const struct track_zones *zones; /* or NULL */
    const struct claim *claim;       /* or NULL */
    bool wants_residuals;
};

struct run_movement {
    struct movement_steps steps;
    uint32_t given; /* a bit for each variable that the style or an option set */
    struct signatures flight_cuts;
    struct teleport_request surroundings; /* that its teleports were explained by */
    const enum teleport_cause *causes;    /* of the steps' teleports */
    bool has_exact_positions;             /* unrounded, and on every tick */
    bool is_simulated; /* most steps are single ticks, rounded finely enough to simulate */
};

struct run_movement measure_movement(const struct movement_request *request, struct arena *arena);

#endif
