#include "movement/stretches.h"

enum {
    MAX_GAP_STEPS = 24, /* a stretch goes on over a landing, a hop and a brush with a wall */
    MIN_ALTERED_STEPS = 20,
    MIN_HASTENED_STEPS = 40,
};

static void extend(struct altered_stretch *stretch, size_t frame, float gravity)
{
    if (stretch->steps++ == 0)
        *stretch = (struct altered_stretch){.span.first = frame, .steps = 1};
    stretch->span.end = frame + 1;
    stretch->gravity += (gravity - stretch->gravity) / (float)stretch->steps;
}

/* A player who falls upwards is in a push trigger, which needs no note. */
static void close_altered(struct stretch_watch *watch)
{
    struct altered_stretch stretch = watch->altered;
    if (stretch.steps >= MIN_ALTERED_STEPS && stretch.gravity > 0) {
        const float ratio = stretch.gravity / watch->out->rules.movement.vars.gravity;
        stretch.time_scale = watch->scale_votes > 0 ? sqrtf(ratio) : 0;
        *LIST_ADD(watch->arena, &watch->out->stretches) = stretch;
    }
    watch->altered.steps = 0;
    watch->scale_votes = 0;
}

/* Resampling a run to play it faster makes it fall harder, as a map's time scale does. But the
 * map's leaves every step true to its keys, and those steps are classed as pushes. */
static void close_hastened(struct stretch_watch *watch)
{
    const struct altered_stretch *stretch = &watch->hastened;
    if (stretch->steps >= MIN_HASTENED_STEPS && stretch->steps > 2 * watch->pushes)
        *LIST_ADD(watch->arena, &watch->out->signatures) =
            (struct signature){SIGNATURE_HASTE, stretch->span.first,
                               sqrtf(stretch->gravity / watch->out->rules.movement.vars.gravity)};
    watch->hastened.steps = watch->pushes = 0;
}

void watch_stretches(struct stretch_watch *watch, const struct judged_step *step,
                     const struct recording *rec, size_t frame)
{
    const struct movement_rules *rules = &watch->out->rules.movement;
    const uint8_t state = rec->state[frame] | rec->state[frame - 1];
    if ((step->events & (MOVE_WALKED | MOVE_JUMPED)) ||
        (state & (STATE_GROUND | STATE_PUSHED | STATE_WATER)) ||
        frame_movetype(rec, frame) != MOVETYPE_WALK || step->class == STEP_REPEAT ||
        step->class == STEP_TELEPORT || isnan(step->residual.z))
        return;
    const float normal = rules->vars.gravity;
    const float squared = rules->interval_seconds * rules->interval_seconds;
    const float scale = step->guess.time_scale;
    const float unscaled = step->guess.gravity != 0 ? step->guess.gravity : normal;
    const float gravity =
        (scale > 0 ? normal * scale * scale : unscaled) - step->residual.z / squared;
    if (frame > watch->hastened.span.end + MAX_GAP_STEPS)
        close_hastened(watch);
    if (step->class != STEP_PUSH) {
        /* Ramps only ever soften the fall. An overhang hardens it, but by slides along one plane,
         * so those keep a stretch open without counting towards it. */
        const bool falls_harder =
            (gravity - normal) * squared > step->tolerance && gravity < 1.5F * normal;
        if (falls_harder && step->class != STEP_SLIDE)
            extend(&watch->hastened, frame, gravity);
        else if (falls_harder)
            watch->hastened.span.end = frame + 1;
        return;
    }
    watch->pushes++;
    if (frame > watch->altered.span.end + MAX_GAP_STEPS ||
        fabsf(gravity - watch->altered.gravity) > normal / 8)
        close_altered(watch);
    extend(&watch->altered, frame, gravity);
    watch->scale_votes += (int64_t)step->fits_time_scale - (int64_t)step->fits_gravity;
}

void close_stretches(struct stretch_watch *watch)
{
    close_altered(watch);
    close_hastened(watch);
}
