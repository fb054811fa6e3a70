#include "movement/movement.h"

#include "movement/flight_cuts.h"

/* The moves give away CS:GO, whose keys send 450 where those of CS:S send 400. */
static enum game likely_game(const struct movement_request *request, const struct flight *flight)
{
    const struct recording *rec = flight->frames->rec;
    for (size_t i = request->span.first;
         !request->is_game_known && flight->has_moves && i < request->span.end; i++) {
        const float move = greaterf(fabsf(rec->forwardmove[i]), fabsf(rec->sidemove[i]));
        if (move == game_info(GAME_CSGO)->vars.full_key)
            return GAME_CSGO;
        if (move == game_info(request->game)->vars.full_key)
            break;
    }
    return request->game;
}

/* The engine sends a player's view to others in 11 bits, and a recording of that has no finer yaw.
 * Returns that step if every yaw lies on it, and otherwise 0. */
static float view_rounding_of(const struct flight *flight, struct span span)
{
    const float step = 360.0F / 2048;
    const float *yaw = flight->frames->rec->yaw;
    if (!yaw || flight->has_moves)
        return 0;
    for (size_t i = span.first; i < span.end; i++)
        if (fabsf(yaw[i] - step * rintf(yaw[i] / step)) > 0.001F)
            return 0;
    return step;
}

/* Sets the variable to the style's value, if it has one. */
static uint32_t give(float *value, double given, enum movement_variable variable)
{
    *value = given > 0 ? (float)given : *value;
    return given > 0 ? 1U << variable : 0;
}

static struct step_rules first_rules(const struct movement_request *request,
                                     const struct flight *flight, uint32_t *given)
{
    const struct measured_physics *physics = request->physics;
    const struct style *style = &request->style;
    const struct game_info *game = game_info(likely_game(request, flight));
    const double interval =
        flight->frames->rec->interval_seconds * style->speed * style->clock_scale;
    struct step_rules rules = {.movement = {game->vars, game->hull, (float)interval, 0},
                               .key_lag = physics->has_late_positions,
                               .view_lag = physics->has_late_positions,
                               .has_moves = flight->has_moves,
                               .rounding = (float)physics->rounding,
                               .view_rounding = view_rounding_of(flight, request->span)};
    struct movement_vars *vars = &rules.movement.vars;
    /* Where the fall is not the style's, the physics check says so, and the steps are judged by the
     * fall that they have. */
    vars->gravity = (float)(physics->drop / (interval * interval));
    if (physics->air_acceleration > 0)
        vars->air_acceleration = (float)physics->air_acceleration;
    const bool has_own_gravity =
        style->gravity != usual_movement_vars()->gravity && physics->fall != GRAVITY_DIFFERS;
    *given = (has_own_gravity ? 1U << VARIABLE_GRAVITY : 0) |
             give(&vars->air_acceleration, style->air_acceleration, VARIABLE_AIR_ACCELERATION) |
             give(&vars->max_speed, style->run_speed, VARIABLE_MAX_SPEED);
    return rules;
}

struct run_movement measure_movement(const struct movement_request *request, struct arena *arena)
{
    const struct flight *flight = request->physics->pass.flight;
    const struct recording *rec = flight->frames->rec;
    const size_t count = request->span.end - request->span.first;
    const size_t single_ticks = count_set(flight->adjacent, request->span);
    struct run_movement out = {
        .has_exact_positions =
            single_ticks == count && request->physics->rounding == 0 && !rec->server_tick,
        .is_simulated = 2 * single_ticks > count && !request->physics->is_too_coarse};
    const struct step_request steps = {.flight = flight,
                                       .span = request->span,
                                       .rules = first_rules(request, flight, &out.given),
                                       .wants_residuals = request->wants_residuals,
                                       .pass = &request->physics->pass};
    out.steps = fit_steps(&steps, out.given, arena);
    out.flight_cuts = find_flight_cuts(request->physics, &out.steps, arena);
    out.surroundings =
        (struct teleport_request){flight->frames, request->zones, request->claim,
                                  rec->allows_checkpoints || request->style.allows_teleports};
    out.causes = explain_teleports(&out.surroundings, &out.steps, arena);
    return out;
}
