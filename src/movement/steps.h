/* Every step of a run, classed without a map, with the signs of editing that were met on the way.
 */
#ifndef TICKTRACE_MOVEMENT_STEPS_H
#define TICKTRACE_MOVEMENT_STEPS_H

#include "movement/movement_pass.h"
#include "movement/step_judge.h"

/* Honest runs have steps that nothing explains, such as boosters. These are the shapes that only an
 * edit is known to leave. */
enum signature_kind {
    SIGNATURE_CUT,    /* one step is several of its neighbours long, and in line with them */
    SIGNATURE_OFFSET, /* the position jumped, and the velocity did not */
    SIGNATURE_KICK,   /* the velocity jumped, other than upwards */
    SIGNATURE_CREEP,  /* a small horizontal gain in the middle of exact flight */
    SIGNATURE_HASTE, /* a long stretch falls too hard, and fits neither the keys nor a time scale */
};

struct signature {
    enum signature_kind kind;
    size_t frame;
    /* In ticks for a cut, units for an offset, a factor for haste, and otherwise units per second.
     */
    float size;
};

struct signatures {
    struct signature *items;
    size_t count, capacity;
};

/* The list must be in order of frame. */
static inline bool has_signature_at(const struct signatures *list, size_t frame)
{
    size_t i = 0;
    BISECT(i, list->count, list->items[i].frame < frame);
    return i < list->count && list->items[i].frame == frame;
}

/* A step of class STEP_TELEPORT that is no cut, and no booster's kick. */
struct teleport {
    size_t frame;
    /* How the velocity after it differs from the one before, per second; infinite if unknown. */
    float flat_change, climb_change;
};

/* Flight that keeps to another gravity or time scale than the run's. */
struct altered_stretch {
    struct span span;
    size_t steps;     /* that show it */
    float gravity;    /* as the player falls, by the run's clock */
    float time_scale; /* 0 unless the steering, too, is that of a time scale */
};

/* Steps that other variables might make exact, by what they would tell of. */
enum misfit_kind { MISFIT_STEERING, MISFIT_WALK, MISFIT_JUMP, MISFIT_DUCK, MISFIT_KIND_COUNT };
enum { MAX_MISFITS = 12 };

struct misfits {
    size_t frames[MAX_MISFITS]; /* a sample, spread over the run */
    size_t count;               /* of all that there were */
};

/* Evidence beyond the events of player_move. */
enum {
    SHOWS_GRAVITY = 1 << 16,
    SHOWS_JUMP_IMPULSE = 1 << 17,
    SHOWS_DUCK_RISE = 1 << 18,
    SHOWS_LANDING_FIX = 1 << 19,
    SHOWS_DOWNHILL_FIX = 1 << 20
};

struct movement_steps {
    struct step_rules rules;
    struct span span;
    uint8_t *classes; /* for each frame of the span */
    float *residuals; /* likewise, in units; NULL unless asked for, and NAN over unrecorded ticks */
    size_t counts[STEP_CLASS_COUNT];
    uint32_t evidence;            /* the events and SHOWS_ bits of all exact steps */
    struct signatures signatures; /* in order of frame, as are the next two */
    LIST(struct teleport) teleports;
    LIST(struct altered_stretch) stretches;
    size_t exact_walks;
    struct misfits misfits[MISFIT_KIND_COUNT];
};

struct step_request {
    const struct flight *flight;
    struct span span; /* not empty, and without frame 0 */
    struct step_rules rules;
    bool wants_residuals;
    const struct movement_pass *pass; /* over the span, for the fast pass; NULL to do without */
};

struct movement_steps classify_steps(const struct step_request *request, struct arena *arena);

static inline enum step_class class_at(const struct movement_steps *steps, size_t frame)
{
    return (enum step_class)steps->classes[frame - steps->span.first];
}

/* The steps must have been classed with `wants_residuals`. Frame 0 ends no step, and gives NAN. */
static inline double residual_at(const struct movement_steps *steps, size_t frame)
{
    return frame > 0 ? steps->residuals[frame - steps->span.first] : NAN;
}

#endif
