/* Finding the server's movement variables from the run itself. */
#ifndef TICKTRACE_MOVEMENT_VARIABLES_H
#define TICKTRACE_MOVEMENT_VARIABLES_H

#include "movement/steps.h"

enum movement_variable {
    VARIABLE_GRAVITY,
    VARIABLE_JUMP_IMPULSE,
    VARIABLE_MAX_SPEED,
    VARIABLE_ACCELERATION,
    VARIABLE_AIR_ACCELERATION,
    VARIABLE_FRICTION,
    VARIABLE_STOP_SPEED,
    VARIABLE_MAX_VELOCITY,
    VARIABLE_AIR_DUCK_RISE,
    VARIABLE_COUNT,
};

enum variable_source {
    VARIABLE_UNDETERMINED, /* no step depends on it, so its value is only the usual one */
    VARIABLE_FITTED,       /* some steps are exact because of this value */
    VARIABLE_GIVEN,        /* by an option or the style */
};

struct variable_value {
    float value;
    enum variable_source source;
};

/* Its name in results, such as "air_acceleration". */
const char *variable_name(enum movement_variable variable);

/* Classes the steps under the request's rules, and under others wherever those leave steps
 * unexplained that one setting for the whole run would explain. Bit N of `given` keeps variable N
 * as it is. Gravity is always kept, since the physics stage measures it. */
struct movement_steps fit_steps(const struct step_request *request, uint32_t given,
                                struct arena *arena);

struct variable_value variable_of(const struct movement_steps *steps, uint32_t given,
                                  enum movement_variable variable);

#endif
