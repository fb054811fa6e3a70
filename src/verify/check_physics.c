/* Free flight, recomputed from the recorded view angles and inputs. */
#include "verify/checks.h"

#include "base/number.h"
#include "base/text.h"
#include "verify/survey.h"

static const double gravity_tolerance = 0.01;
static const double min_fitting_share = 0.3;
/* What Half-Life 2 and Portal have, unless a server changes it. */
static const double half_life_gravity = 600;

struct inquiry {
    struct subject *subject;
    const struct flight *flight;
    struct style_physics physics;
    size_t frames; /* that can be predicted */
    double rounding;
};

static double drop_of(struct style_physics physics)
{
    return physics.gravity * physics.interval_seconds * physics.interval_seconds;
}

static bool is_near(double measured, double expected)
{
    return fabs(measured / expected - 1) <= gravity_tolerance;
}

/* Rounded positions are looked for only to excuse a misfit, since exact ones may lie on a grid. */
static bool excuse_rounding(struct inquiry *inquiry)
{
    if (inquiry->rounding > 0)
        return false;
    inquiry->rounding = find_rounding(inquiry->flight, inquiry->subject->span);
    return inquiry->rounding > 0;
}

static bool is_too_coarse(const struct inquiry *inquiry)
{
    /* A timer stores exact positions, so in its files coarse ones are no excuse. */
    const struct claim *claim = inquiry->subject->claim;
    return 3 * inquiry->rounding > drop_of(inquiry->physics) &&
           (!claim || claim->frames == FRAMES_ROUGH);
}

static void report_gravity(const struct inquiry *inquiry, double gravity)
{
    struct subject *subject = inquiry->subject;
    const double rate = 1 / subject->rec->interval_seconds;
    report(
        subject, FINDING_PHYSICS, SEVERITY_WARNING,
        (int64_t)first_set(inquiry->flight->predictable, subject->span),
        "at the stated %s ticks per second the player falls with a gravity of %s, not %s. Either "
        "the true rate is %s, or the run was resampled, or the style has its own gravity "
        "(--gravity %s would fit)",
        trimmed(rate, 2).text, fixed(gravity, 0).text, trimmed(inquiry->physics.gravity, 1).text,
        trimmed(rate * sqrt(inquiry->physics.gravity / gravity), 1).text, fixed(gravity, 0).text);
}

/* Leaves in `inquiry` the gravity that the frames really have. */
static void check_gravity(struct inquiry *inquiry)
{
    struct subject *subject = inquiry->subject;
    struct style_physics *physics = &inquiry->physics;
    const double expected = drop_of(*physics);
    struct fall fall = measure_fall(inquiry->flight, subject->span, expected, 0);
    if (!is_near(fall.drop, expected) && excuse_rounding(inquiry))
        fall = measure_fall(inquiry->flight, subject->span, expected, inquiry->rounding);
    if (is_too_coarse(inquiry))
        return;
    if (fall.samples < MIN_FLIGHT_FRAMES / 2) {
        skip_check(subject, "gravity", "too few frames of the run are in a steady fall");
        return;
    }
    const double gravity = physics->gravity * fall.drop / expected;
    const struct choice game = subject->result->settings[SETTING_GAME];
    if (game.value == GAME_HL2 && game.source != SOURCE_FITTED &&
        is_near(gravity, half_life_gravity))
        physics->gravity = half_life_gravity;
    subject->result->flight.expected_gravity = physics->gravity;
    subject->result->flight.gravity = gravity;
    if (is_near(gravity, physics->gravity))
        return;
    /* A long ramp or a map's own low-gravity room can outweigh the normal flight around it. Neither
     * a raised tick rate nor a hastened run makes the fall gentler. */
    if (fall.drop < 0.9 * expected && fall.share_near_expected >= 0.25) {
        subject->result->flight.gravity = physics->gravity;
        assume(subject, "gravity",
               "much of the flight falls as if gravity were %s, which is put down to a ramp or to "
               "the map, since %s%% of it falls normally",
               fixed(gravity, 0).text, fixed(100 * fall.share_near_expected, 0).text);
        return;
    }
    report_gravity(inquiry, gravity);
    physics->gravity = gravity;
}

static double share_under(const struct inquiry *inquiry, struct style_physics physics)
{
    const struct air_rules rules = air_rules_of(inquiry->flight, physics, inquiry->rounding);
    const struct survey survey = survey_span(inquiry->flight, inquiry->subject->span, &rules,
                                             inquiry->subject->submission->scratch);
    return (double)survey.fitting / (double)inquiry->frames;
}

/* Servers for other modes accelerate less, down to the games' own 10 and 12. */
static double fit_air_acceleration(const struct inquiry *inquiry, double share)
{
    static const double usual[] = {150, 100, 12, 10};
    struct style_physics physics = inquiry->physics;
    double best = 0;
    for (size_t i = 0; i < COUNT_OF(usual) && inquiry->physics.air_acceleration == 0; i++) {
        physics.air_acceleration = usual[i];
        const double fitted = share_under(inquiry, physics);
        if (fitted > share && fitted >= min_fitting_share) {
            share = fitted;
            best = usual[i];
        }
    }
    if (best > 0)
        assume(inquiry->subject, "air-acceleration",
               "an air acceleration of %s is assumed because it reproduces the flight",
               trimmed(best, 0).text);
    return share;
}

/* A plugin that records as the player's command arrives sees the position before that command's
 * move. A timer that numbers its frames exactly is known not to. */
static double fit_late_positions(const struct inquiry *inquiry, double share)
{
    struct subject *subject = inquiry->subject;
    if (subject->claim && subject->claim->frames == FRAMES_EXACT)
        return share;
    struct inquiry late = *inquiry;
    late.flight = late_flight_for(subject);
    double fitted = share_under(&late, late.physics);
    if (fitted < min_fitting_share)
        fitted = fit_air_acceleration(&late, fitted);
    if (fitted < min_fitting_share)
        return share;
    assume(subject, "late-positions",
           "each position is taken to be stored a frame after the view and keys that led to it, "
           "because that reproduces the flight");
    return fitted;
}

static void check_steering(struct inquiry *inquiry, const struct survey *survey)
{
    struct subject *subject = inquiry->subject;
    if (!inquiry->flight->has_moves || !subject->rec->yaw) {
        skip_check(subject, "steering",
                   "the file holds no move inputs to recompute the steering from");
        return;
    }
    double share = (double)survey->fitting / (double)inquiry->frames;
    if (share < min_fitting_share && excuse_rounding(inquiry))
        share = share_under(inquiry, inquiry->physics);
    if (share < min_fitting_share)
        share = fit_air_acceleration(inquiry, share);
    if (share < min_fitting_share)
        share = fit_late_positions(inquiry, share);
    subject->result->flight.share = share;
    if (share < min_fitting_share)
        report(subject, FINDING_PHYSICS, SEVERITY_WARNING, (int64_t)survey->first_misfit,
               "only %s%% of the %zu frames in flight land where the recorded view and keys put "
               "them; an honest run has 65%% or more, and a resampled one about 10%%",
               fixed(100 * share, 0).text, inquiry->frames);
}

void check_physics(struct subject *subject)
{
    if (subject->span.first >= subject->span.end) {
        skip_check(subject, "physics", "there are no frames of a run to recompute");
        return;
    }
    struct inquiry inquiry = {subject, flight_for(subject), physics_of(subject), 0, 0};
    inquiry.frames = count_set(inquiry.flight->predictable, subject->span);
    subject->result->flight.frames = (int64_t)inquiry.frames;
    if (inquiry.frames >= MIN_FLIGHT_FRAMES)
        check_gravity(&inquiry);
    const struct air_rules rules = air_rules_of(inquiry.flight, inquiry.physics, inquiry.rounding);
    const struct survey survey = survey_run(subject, &rules);
    if (is_too_coarse(&inquiry)) {
        skip_check(subject, "physics",
                   "the positions are rounded too coarsely to recompute flight");
        return;
    }
    report_cuts(subject, &survey, drop_of(inquiry.physics));
    if (inquiry.frames >= MIN_FLIGHT_FRAMES)
        check_steering(&inquiry, &survey);
    else
        skip_check(
            subject, "physics",
            arena_format(subject->submission->scratch,
                         "it takes 20 frames of free flight on consecutive ticks, and the run "
                         "has %zu",
                         inquiry.frames));
}
