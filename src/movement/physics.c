#include "movement/physics.h"

#include <math.h>

/* A fall is put down to the map if it is under this share of the style's, and at least that share
 * of the flight falls normally. */
static const double max_gentle_fall = 0.9;
static const double min_normal_share = 0.25;

/* What is believed about the run while it is measured. */
struct physics_fit {
    const struct physics_request *request;
    struct span span;
    struct style_physics style;
    double rounding;
    uint8_t input_delay;
};

static double drop_of(struct style_physics style)
{
    return style.gravity * style.interval_seconds * style.interval_seconds;
}

/* Exact positions can lie on a grid by chance, so a grid is looked for only once something does not
 * fit. Returns whether one is newly found. */
static bool fit_rounding(struct physics_fit *fit)
{
    if (fit->rounding > 0)
        return false;
    fit->rounding = find_rounding(fit->request->flight, fit->span);
    return fit->rounding > 0;
}

static bool is_too_coarse(const struct physics_fit *fit)
{
    return fit->request->may_round_positions && 3 * fit->rounding > drop_of(fit->style);
}

/* Leaves in `fit` the gravity that the frames really have. */
static enum gravity_outcome fit_gravity(struct physics_fit *fit, struct measured_physics *out)
{
    const double expected = drop_of(fit->style);
    struct fall fall = measure_fall(fit->request->flight, fit->span, expected, 0);
    if (!is_same_fall(fall.drop, expected) && fit_rounding(fit))
        fall = measure_fall(fit->request->flight, fit->span, expected, fit->rounding);
    if (is_too_coarse(fit))
        return GRAVITY_NOT_MEASURED;
    if (fall.samples < MIN_FLIGHT_FRAMES / 2)
        return GRAVITY_NO_STEADY_FALL;

    out->gravity = fit->style.gravity * fall.drop / expected;
    if (fit->request->game_gravity > 0 && is_same_fall(out->gravity, fit->request->game_gravity))
        fit->style.gravity = fit->request->game_gravity;
    out->expected_gravity = fit->style.gravity;
    out->share_falling_normally = fall.share_near_expected;
    if (is_same_fall(out->gravity, fit->style.gravity))
        return GRAVITY_FITS;
    /* A long ramp or a map's own low-gravity room can outweigh the normal flight around it. That is
     * safe to excuse, since a raised tick rate or a hastened run makes the fall harder, not
     * gentler. */
    if (fall.drop < max_gentle_fall * expected && fall.share_near_expected >= min_normal_share)
        return GRAVITY_PARTLY_GENTLER;
    fit->style.gravity = out->gravity;
    return GRAVITY_DIFFERS;
}

static struct movement_pass pass_under(const struct physics_fit *fit, struct arena *arena)
{
    struct air_rules rules = air_rules_of(fit->request->flight, fit->style, fit->rounding);
    rules.input_delay = fit->input_delay;
    return pass_over(fit->request->flight, fit->request->sections, &rules, arena);
}

static double fitting_share(const struct movement_pass *pass, size_t frames, size_t *first_misfit)
{
    size_t fitting = 0;
    for (const struct pass_block *at = pass->blocks; at < pass->blocks + pass->count; at++) {
        const uint64_t predictable = at->inside & pass->flight->predictable[at->block];
        fitting += count_bits(predictable & at->motion.fits);
        if (*first_misfit == 0 && (predictable & ~at->motion.fits) != 0)
            *first_misfit = at->block * BLOCK_FRAMES + lowest_bit(predictable & ~at->motion.fits);
    }
    return (double)fitting / (double)frames;
}

static double share_under(const struct physics_fit *fit, struct measured_physics *out)
{
    struct arena arena = {0};
    const struct movement_pass pass = pass_under(fit, &arena);
    const double share = fitting_share(&pass, out->frames, &out->first_misfit);
    arena_free(&arena);
    return share;
}

/* Surf and KZ servers accelerate less than bunny-hop ones, down to the games' own 12 and 10. */
static double fit_air_acceleration(struct physics_fit fit, double share,
                                   struct measured_physics *out)
{
    static const double usual[] = {150, 100, 12, 10};
    if (share >= MIN_FITTING_SHARE || fit.style.air_acceleration > 0)
        return share;
    for (size_t i = 0; i < COUNT_OF(usual); i++) {
        fit.style.air_acceleration = usual[i];
        const double fitted = share_under(&fit, out);
        if (fitted > share && fitted >= MIN_FITTING_SHARE) {
            share = fitted;
            out->air_acceleration = usual[i];
        }
    }
    return share;
}

static double fit_steering(struct physics_fit *fit, struct measured_physics *out)
{
    double share = fitting_share(&out->pass, out->frames, &out->first_misfit);
    if (share < MIN_FITTING_SHARE && fit_rounding(fit))
        share = share_under(fit, out);
    share = fit_air_acceleration(*fit, share, out);
    if (share >= MIN_FITTING_SHARE || !fit->request->may_delay_positions)
        return share;
    /* A plugin that records as the player's command arrives sees the position before its move. */
    fit->input_delay = 1;
    const double delayed_share = fit_air_acceleration(*fit, share_under(fit, out), out);
    out->has_late_positions = delayed_share >= MIN_FITTING_SHARE;
    return out->has_late_positions ? delayed_share : share;
}

struct measured_physics measure_physics(const struct physics_request *request, struct arena *arena)
{
    const struct flight *flight = request->flight;
    struct physics_fit fit = {request, sections_span(request->sections), request->style, 0, 0};
    struct measured_physics out = {.frames = count_set(flight->predictable, fit.span),
                                   .gravity = NAN,
                                   .expected_gravity = NAN,
                                   .share = NAN};
    if (out.frames >= MIN_FLIGHT_FRAMES)
        out.fall = fit_gravity(&fit, &out);
    out.drop = drop_of(fit.style);
    out.is_too_coarse = is_too_coarse(&fit);
    out.pass = pass_under(&fit, arena);
    if (!out.is_too_coarse && out.frames >= MIN_FLIGHT_FRAMES && flight->has_moves &&
        flight->frames->rec->yaw)
        out.share = fit_steering(&fit, &out);
    if (out.has_late_positions) /* the gains depend on which step each input led to */
        out.pass = pass_under(&fit, arena);
    out.rounding = request->may_round_positions ? fit.rounding : 0;
    return out;
}
