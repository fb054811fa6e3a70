#include "movement/flight_cuts.h"

/* How many ticks the step that ends on `frame` really spans; 1 if it shows no cut. If it spans k,
 * the steps on its two sides are k + 1 ticks of gravity apart, and it is k times their mean. */
static double ticks_spanned(const struct recording *rec, size_t frame, double drop)
{
    const struct vec3 before = frame_step(rec, frame - 1);
    const struct vec3 step = frame_step(rec, frame);
    const struct vec3 after = frame_step(rec, frame + 1);
    const double ticks = rint((before.z - after.z) / drop) - 1;
    if (ticks < 2 || fabs(before.z - after.z - (ticks + 1) * drop) > 0.01)
        return 1;
    const struct vec3 expected = vec3_scale(vec3_add(before, after), ticks / 2);
    /* Strafing one way and then the other can bend the path by more than 15%, most of all at a low
     * speed. That is allowed for, as long as the step is nearer that many ticks than one. */
    const double length = vec3_flat_length(expected);
    const double bend = AIR_WISH_CAP * rec->interval_seconds * (ticks + 1) * (ticks + 1) / 2;
    const double leeway = greater(0.15 * length, lesser(bend, length * (ticks - 1) / (2 * ticks)));
    const bool fits = fabs(step.z - expected.z) <= 0.01 + 0.005 * ticks &&
                      vec3_flat_length(vec3_sub(step, expected)) <= leeway;
    return fits ? ticks : 1;
}

struct signatures find_flight_cuts(const struct measured_physics *physics,
                                   const struct movement_steps *steps, struct arena *arena)
{
    struct signatures cuts = {0};
    const struct movement_pass *pass = &physics->pass;
    const uint64_t *flying = pass->flight->flying;
    for (size_t i = 0; i < pass->count && !physics->is_too_coarse; i++) {
        const struct pass_block *at = &pass->blocks[i];
        /* A cut in flight shows on the step after it, as a sudden loss of climb. */
        uint64_t bits = at->inside & at->motion.may_follow_cut & flying[at->block] &
                        delayed(flying, at->block, 1) & delayed(flying, at->block, 2);
        for (; bits != 0; bits &= bits - 1) {
            const size_t frame = at->block * BLOCK_FRAMES + lowest_bit(bits) - 1;
            const double ticks = ticks_spanned(pass->flight->frames->rec, frame, physics->drop);
            /* A standing jump into a ceiling loses its climb too, but in a step that a plane
             * explains. */
            if (ticks > 1 && frame >= steps->span.first && class_at(steps, frame) > STEP_CLIP)
                *LIST_ADD(arena, &cuts) = (struct signature){SIGNATURE_CUT, frame, (float)ticks};
        }
    }
    return cuts;
}
