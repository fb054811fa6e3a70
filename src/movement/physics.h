/* Free flight, recomputed from the recorded view angles and inputs: how hard the player falls, and
 * how many frames land where the keys put them. */
#ifndef TICKTRACE_MOVEMENT_PHYSICS_H
#define TICKTRACE_MOVEMENT_PHYSICS_H

#include "movement/movement_pass.h"

/* Honest runs have 65% of their flight or more land where predicted, and resampled ones about 10%.
 */
#define MIN_FITTING_SHARE 0.3

struct physics_request {
    const struct flight *flight;
    const struct run_sections *sections;
    struct style_physics style;
    double game_gravity; /* accepted beside the style's; 0 if the game has none of its own */
    /* What the recorder may have done. A timer's own replay shows that it did neither. */
    bool may_round_positions, may_delay_positions;
};

enum gravity_outcome {
    GRAVITY_NOT_MEASURED,
    GRAVITY_NO_STEADY_FALL,
    GRAVITY_FITS,
    GRAVITY_PARTLY_GENTLER, /* as on long ramps or in a low-gravity room, with normal flight too */
    GRAVITY_DIFFERS,
};

struct measured_physics {
    struct movement_pass pass;
    size_t frames;      /* in free flight, which can be predicted */
    double rounding;    /* the step to which positions were found to be rounded, or 0 */
    bool is_too_coarse; /* the positions are rounded by more than a tick's fall could show */

    enum gravity_outcome fall;
    double gravity, expected_gravity; /* NAN unless the fall was measured */
    double share_falling_normally;
    double drop; /* the gravity that the frames really have, in units per tick squared */

    double share;            /* of `frames` that land where predicted; NAN without move inputs */
    size_t first_misfit;     /* 0 if there is none */
    double air_acceleration; /* if it took another than the usual one to fit; otherwise 0 */
    bool has_late_positions; /* the flight fits only with each position a frame after its inputs */
};

struct measured_physics measure_physics(const struct physics_request *request, struct arena *arena);

#endif
