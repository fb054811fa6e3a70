/* Why a teleport happened, as far as that shows without the map. A long cut looks like a teleport,
 * but a real one has marks that a cut lacks. */
#ifndef TICKTRACE_MOVEMENT_TELEPORTS_H
#define TICKTRACE_MOVEMENT_TELEPORTS_H

#include "movement/steps.h"
#include "timing/track_zones.h"

struct teleport_request {
    const struct frame_index *frames;
    const struct track_zones *zones; /* or NULL */
    const struct claim *claim;       /* or NULL */
    bool allows_checkpoints;         /* by the format or the style */
};

enum teleport_cause {
    CAUSE_UNKNOWN,
    CAUSE_DESTINATION, /* it lands on coordinates such as a map stores */
    CAUSE_SEAMLESS,    /* the velocity carries through it */
    CAUSE_CHECKPOINT,  /* it lands exactly where the player was earlier in the run */
    CAUSE_TIMER,       /* it restarts a stage, or the file lists the cut */
};

/* One for each of the steps' teleports. */
const enum teleport_cause *explain_teleports(const struct teleport_request *request,
                                             const struct movement_steps *steps,
                                             struct arena *arena);
/* The same for a caller that has the map, and so needs no guess at its triggers: the causes are
 * only the checkpoints and the timer. */
const enum teleport_cause *explain_timer_teleports(const struct teleport_request *request,
                                                   const struct movement_steps *steps,
                                                   struct arena *arena);

#endif
