/* What the measured flight says: whether gravity and the steering are those of the style. */
#include "verify/checks.h"

#include "base/number.h"

#include <math.h>

static void report_gravity(const struct run_context *context, struct findings *out)
{
    const struct measured_physics *physics = context->physics;
    const double rate = 1 / context->match.rec->interval_seconds;
    const struct digits gravity = fixed(physics->gravity, 0);
    report(
        out, FINDING_PHYSICS, SEVERITY_WARNING,
        (int64_t)first_set(physics->pass.flight->predictable, context->match.span),
        "at the stated %s ticks per second the player falls with a gravity of %s, not %s. Either "
        "the true rate is %s, or the run was resampled, or the style has its own gravity "
        "(--gravity %s would fit)",
        trimmed(rate, 2).text, gravity.text, trimmed(physics->expected_gravity, 1).text,
        trimmed(rate * sqrt(physics->expected_gravity / physics->gravity), 1).text, gravity.text);
}

static void check_gravity(const struct run_context *context, struct findings *out)
{
    const struct measured_physics *physics = context->physics;
    if (physics->fall == GRAVITY_NO_STEADY_FALL)
        skip_check(out, "gravity", "too few frames of the run are in a steady fall");
    else if (physics->fall == GRAVITY_PARTLY_GENTLER)
        assume(out, "gravity",
               "much of the flight falls as if gravity were %s, which is put down to a ramp or to "
               "the map, since %s%% of it falls normally",
               fixed(physics->gravity, 0).text,
               fixed(100 * physics->share_falling_normally, 0).text);
    else if (physics->fall == GRAVITY_DIFFERS)
        report_gravity(context, out);
}

static void check_steering(const struct measured_physics *physics, struct findings *out)
{
    if (isnan(physics->share))
        skip_check(out, "steering", "the file holds no move inputs to recompute the steering from");
    if (physics->air_acceleration > 0)
        assume(out, "air-acceleration",
               "an air acceleration of %s is assumed because it reproduces the flight",
               trimmed(physics->air_acceleration, 0).text);
    if (physics->has_late_positions)
        assume(
            out, "late-positions",
            "each position is taken to be stored a frame after the view and keys that led to it, "
            "because that reproduces the flight");
    if (physics->share < MIN_FITTING_SHARE)
        report(out, FINDING_PHYSICS, SEVERITY_WARNING, (int64_t)physics->first_misfit,
               "only %s%% of the %zu frames in flight land where the recorded view and keys put "
               "them; an honest run has 65%% or more, and a resampled one about 10%%",
               fixed(100 * physics->share, 0).text, physics->frames);
}

void check_physics(const struct run_context *context, struct findings *out)
{
    const struct measured_physics *physics = context->physics;
    if (!physics) {
        skip_check(out, "physics", "there are no frames of a run to recompute");
        return;
    }
    check_gravity(context, out);
    if (physics->is_too_coarse)
        skip_check(out, "physics", "the positions are rounded too coarsely to recompute flight");
    else if (physics->frames >= MIN_FLIGHT_FRAMES)
        check_steering(physics, out);
    else
        skip_check(
            out, "physics",
            arena_format(
                context->scratch,
                "it takes %d frames of free flight on consecutive ticks, and the run has %zu",
                MIN_FLIGHT_FRAMES, physics->frames));
}
