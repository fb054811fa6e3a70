/* Cuts in free flight, which show in the fall alone, and so need no inputs. */
#ifndef TICKTRACE_MOVEMENT_FLIGHT_CUTS_H
#define TICKTRACE_MOVEMENT_FLIGHT_CUTS_H

#include "movement/physics.h"
#include "movement/steps.h"

/* In order of frame. Each has the kind SIGNATURE_CUT, and a whole number of ticks as its size. */
struct signatures find_flight_cuts(const struct measured_physics *physics,
                                   const struct movement_steps *steps, struct arena *arena);

#endif
