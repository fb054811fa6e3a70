/* Judging one step without a map.
 *
 * A replay stores no velocity, so the judge carries a few guesses at it from step to step. From
 * each it simulates the tick with nothing in the way, always starting at the recorded position, and
 * sees how the recorded step differs. That difference is the residual. */
#ifndef TICKTRACE_MOVEMENT_STEP_JUDGE_H
#define TICKTRACE_MOVEMENT_STEP_JUDGE_H

#include "movement/readings.h"
#include "movement/step_class.h"
#include "timing/frame_index.h"

/* Where a guess came from. After an odd step, which of them fits the next one tells what happened:
 * with FRESH the velocity changed, and with KEPT only the position did. */
enum guess_origin {
    GUESS_COMPUTED = 1 << 0, /* by a step that was explained */
    GUESS_FRESH = 1 << 1,    /* the last step over the interval */
    GUESS_KEPT = 1 << 2,     /* as if nothing had disturbed the last step */
    GUESS_CLIPPED = 1 << 3,  /* by the plane that the last step may have hit */
    GUESS_PUSHED = 1 << 4,   /* under a push, or another gravity or time scale */
};

struct velocity_guess {
    struct vec3f velocity;
    struct vec3f push;         /* horizontal */
    float gravity, time_scale; /* in place of the rules' own; 0 and 0 if those hold */
    float slack;               /* units by which the next step's tolerance is wider */
    uint8_t origins;
    uint8_t fitting_steps; /* in a row, up to 255 */
    bool is_rough;         /* if the next step fits, that step tells the velocity better */
    bool is_from_jump;     /* its climb is the jump impulse, not yet confirmed */
};

enum { MAX_GUESSES = 8 };

struct step_judge {
    const struct frame_index *frames;
    const struct step_rules *rules;
    struct velocity_guess guesses[MAX_GUESSES];
    size_t guess_count;
    size_t block; /* that `tolerance` is for */
    float tolerance;
    enum step_class last_class;
    struct vec3f last_free_move; /* the last step, had nothing been in its way */
    /* The residuals of the last step and of the last slide, which point out of any plane that is
     * being slid along; or zero. */
    struct vec3f planes[2];
};

struct judged_step {
    enum step_class class;
    struct vec3f move;           /* as recorded, less any shift by ducking */
    struct vec3f residual;       /* that less the unobstructed move, under the best reading */
    struct velocity_guess guess; /* that gave the best reading */
    float tolerance;
    uint32_t events;      /* of that reading's tick */
    uint8_t fitting;      /* the origins of all guesses that make it exact or a slide */
    bool is_reduced_walk; /* a walk with less acceleration than the keys ask for */
    bool could_be_slide;  /* the residual is square to the move */
    bool is_shifted_jump; /* the jump did not start from the recorded height */
    bool fits_gravity, fits_time_scale; /* a guess with such an alteration makes it a push */
    struct vec3f kept_residual; /* the least under a KEPT guess; infinite if there was none */
};

/* Ready to judge the step that ends on `frame`, knowing only the step before it. */
void judge_start(struct step_judge *judge, const struct frame_index *frames,
                 const struct step_rules *rules, size_t frame);

/* Judges the step that ends on `frame`, and moves the guesses on. Frames must come in order. */
struct judged_step judge_step(struct step_judge *judge, size_t frame);

/* Whether the step is exact because the jump impulse is right. */
static inline bool shows_jump_impulse(const struct judged_step *step)
{
    return step->class == STEP_EXACT &&
           (step->events & MOVE_JUMPED ? !step->is_shifted_jump : step->guess.is_from_jump);
}

/* In units. It grows with the spacing of floats at the block's largest coordinate. */
float step_tolerance(const struct frame_index *frames, const struct step_rules *rules,
                     size_t block);

static inline struct vec3f recorded_position(const struct recording *rec, size_t frame)
{
    return (struct vec3f){rec->x[frame], rec->y[frame], rec->z[frame]};
}

static inline struct vec3f recorded_step(const struct recording *rec, size_t frame)
{
    return (struct vec3f){rec->x[frame] - rec->x[frame - 1], rec->y[frame] - rec->y[frame - 1],
                          rec->z[frame] - rec->z[frame - 1]};
}

static inline bool is_flat_within(struct vec3f residual, float tolerance)
{
    return residual.x * residual.x + residual.y * residual.y <= tolerance * tolerance;
}

/* Rounding makes a computed velocity wander, so each exact step pulls it a little towards the
 * recorded one. Taking the recorded one outright at every step would hide a gradual gain, so that
 * is done only on the last frame of each segment, and the nth step from there pulls by 1/n.
 * Segments thus owe nothing to each other, and the fast pass can work through several at once. */
enum { SEGMENT_FRAMES = 16, MAX_AVERAGED_STEPS = 12 };

static inline float pull_at(size_t frame)
{
    const size_t steps = (frame + 1) % SEGMENT_FRAMES + 1;
    return 1.0F / (float)(steps < MAX_AVERAGED_STEPS ? steps : MAX_AVERAGED_STEPS);
}

#endif
