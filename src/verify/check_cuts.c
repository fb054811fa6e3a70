/* Steps that span several ticks, as where frames were removed. */
#include "verify/checks.h"

#include "base/number.h"

/* How many ticks the step that ends on `frame` really spans; 1 if it shows no cut. */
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

/* The same from the horizontal parts alone, for a step in flight or not. A map's short teleport can
 * look like this too. */
static double ticks_covered(const struct flight *flight, size_t frame)
{
    const struct recording *rec = flight->frames->rec;
    if (frame < 2 || frame + 1 >= rec->count)
        return 1;
    const struct vec3 before = frame_step(rec, frame - 1);
    const struct vec3 step = frame_step(rec, frame);
    const struct vec3 after = frame_step(rec, frame + 1);
    const struct vec3 usual = vec3_scale(vec3_add(before, after), 0.5);
    const double length = vec3_flat_length(usual);
    const double ticks = length >= 1 ? rint(vec3_flat_length(step) / length) : 1;
    for (size_t i = frame - 1; ticks >= 2 && i <= frame + 1; i++)
        if (!is_set(flight->adjacent, i) || is_set(flight->frames->teleports, i))
            return 1;
    const double most_turn = AIR_WISH_CAP * rec->interval_seconds * (ticks + 1);
    const bool fits =
        vec3_flat_length(vec3_sub(after, before)) <=
            lesser(0.15 * length + most_turn, 0.6 * length) &&
        vec3_flat_length(vec3_sub(step, vec3_scale(usual, ticks))) <= 0.15 * ticks * length;
    return fits ? ticks : 1;
}

static void note_long_steps(const struct run_context *context, struct findings *out,
                            struct span span)
{
    const struct flight *flight = context->physics->pass.flight;
    for (size_t frame = span.first; frame < span.end; frame++) {
        const double ticks = ticks_covered(flight, frame);
        if (ticks < 2)
            continue;
        const bool is_flying = is_set(flight->flying, frame - 1) && is_set(flight->flying, frame) &&
                               is_set(flight->flying, frame + 1);
        if (!is_flying || ticks_spanned(context->match.rec, frame, context->physics->drop) < 2)
            report(out, FINDING_LONG_STEP, SEVERITY_NOTE, (int64_t)frame,
                   "this one step is as long as %s of those around it: frames may be missing, or "
                   "the map moved the player",
                   fixed(ticks, 0).text);
    }
}

static void report_cut(const struct run_context *context, struct findings *out, size_t frame)
{
    const struct recording *rec = context->match.rec;
    const double missing = ticks_spanned(rec, frame, context->physics->drop) - 1;
    if (missing > 0 && frame >= context->match.span.first)
        report(out, FINDING_FRAMES_CUT, SEVERITY_WARNING, (int64_t)frame,
               "in this one step the player flies and falls as far as in %s ticks: %s frame%s "
               "missing here (%s s)",
               fixed(missing + 1, 0).text, fixed(missing, 0).text, missing == 1 ? " is" : "s are",
               trimmed(missing * rec->interval_seconds, 4).text);
}

void check_cuts(const struct run_context *context, struct findings *out)
{
    if (!context->physics || context->physics->is_too_coarse)
        return;
    const struct movement_pass *pass = &context->physics->pass;
    const uint64_t *flying = pass->flight->flying;
    for (const struct pass_block *at = pass->blocks; at < pass->blocks + pass->count; at++) {
        const size_t first = at->block * BLOCK_FRAMES;
        /* A cut in flight shows on the step after it, as a sudden loss of climb. */
        for (uint64_t bits = at->inside & at->motion.may_follow_cut & flying[at->block] &
                             delayed(flying, at->block, 1) & delayed(flying, at->block, 2);
             bits != 0; bits &= bits - 1)
            report_cut(context, out, first + lowest_bit(bits) - 1);
        /* Only a block with one step far longer than its mean is worth a closer look. */
        const size_t from = first + lowest_bit(at->inside);
        if (at->motion.longest_step * (float)count_bits(at->measured) > 1.6F * at->motion.step_sum)
            note_long_steps(context, out, (struct span){from, from + count_bits(at->inside)});
    }
}
