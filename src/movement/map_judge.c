#include "movement/map_judge.h"

#include <float.h>

/* A sweep stops 1/32 short of a surface, but a move may also end inside that margin untouched. The
 * least error in the velocity can decide which, and so move the end by about twice the margin. */
static const float contact_slack = 0.07F;

/* The fixes that move the player, and those that only change the speed after a landing. */
enum {
    MOVING_FIXES = FIX_UPHILL | FIX_LANDING | FIX_MOMENTUM_JUMP | FIX_DUCKED_ACCELERATION,
    LANDING_FIXES = FIX_DOWNHILL | FIX_MOMENTUM_SLOPES,
};

/* One way in which a tick may have gone. */
struct tick_way {
    struct map_guess guess;
    struct user_command command;
    bool was_ducked;
    uint32_t fixes;
    struct vec3f ladder_normal;
    float slipperiness; /* the share of friction and acceleration that the floor takes away */
};

struct tick_outcome {
    struct tick_way way;
    struct player_state after;
    struct vec3f residual;
    float squared; /* the residual's length; infinite before any way was tried */
    bool has_met_slant;
};

/* The search for a way that leads from one guess to the recorded position. */
struct way_search {
    struct map_judge *judge;
    size_t frame;
    struct map_leeway leeway;
    float tolerance;
    struct tick_outcome best;
};

bool are_keys_in_doubt(const struct recording *rec, const struct step_rules *rules, size_t frame)
{
    enum { KEY_FRAMES = 3 };
    const uint32_t keys = BUTTON_FORWARD | BUTTON_BACK | BUTTON_STRAFE_LEFT | BUTTON_STRAFE_RIGHT;
    if (rules->has_moves || !rec->buttons)
        return !rules->has_moves;
    for (size_t i = frame > KEY_FRAMES ? frame - KEY_FRAMES : 0;
         i <= frame + KEY_FRAMES && i < rec->count; i++)
        if ((rec->buttons[i] ^ rec->buttons[frame]) & keys)
            return true;
    return false;
}

static struct sweep sweep_world(void *context, const struct box_move *move)
{
    struct map_judge *judge = context;
    const struct sweep sweep = sweep_box(&judge->sweeper, move);
    judge->has_met_slant |= sweep.fraction < 1 && fabsf(sweep.normal.z) < 1;
    return sweep;
}

static struct movement_rules rules_of_way(const struct map_judge *judge, const struct tick_way *way)
{
    struct movement_rules rules = judge->rules->movement;
    rules.fixes = way->fixes;
    rules.vars.friction *= 1 - way->slipperiness;
    rules.vars.acceleration *= 1 - way->slipperiness;
    rules.vars.gravity *= way->guess.gravity_scale;
    rules.interval_seconds *= way->guess.time_scale;
    if (is_past_max_velocity(&rules, way->guess.velocity))
        rules.vars.max_velocity = FLT_MAX;
    return rules;
}

static struct player_state simulate_way(struct map_judge *judge, size_t frame,
                                        const struct tick_way *way)
{
    const struct movement_rules rules = rules_of_way(judge, way);
    struct player_state state = {.origin = recorded_position(judge->frames->rec, frame - 1),
                                 .velocity = way->guess.velocity,
                                 .ladder_normal = way->ladder_normal,
                                 .surface_friction = way->guess.surface_friction,
                                 .on_ground = way->guess.on_ground,
                                 .ducked = way->was_ducked};
    judge->has_met_slant = false;
    player_move(&state, &way->command, &rules, &(struct tracer){sweep_world, judge});
    return state;
}

/* This and the functions that call it return whether a way has fitted, which ends the search. */
static bool try_way(struct way_search *search, const struct tick_way *way)
{
    struct map_judge *judge = search->judge;
    if (judge->sweeper.work > judge->max_work)
        return false;
    const struct player_state after = simulate_way(judge, search->frame, way);
    const struct vec3f residual =
        vec3f_sub(recorded_position(judge->frames->rec, search->frame), after.origin);
    const float squared = vec3f_dot(residual, residual);
    if (squared < search->best.squared)
        search->best = (struct tick_outcome){*way, after, residual, squared, judge->has_met_slant};
    /* Later builds of Momentum lift a player who lands inside the floor's margin out of it. */
    const bool lands = after.on_ground && !way->guess.on_ground;
    return is_flat_within(residual, search->tolerance) &&
           fabsf(residual.z) <= search->tolerance + (lands ? contact_slack / 2 : 0);
}

static bool try_readings(struct way_search *search, struct tick_way way,
                         const struct readings *readings)
{
    const struct user_command given = way.command;
    /* Standing up in the air can find the ground, and then allows a jump in the same tick. */
    const bool may_jump = way.guess.on_ground || (way.was_ducked && !given.ducked) ||
                          vec3f_dot(way.ladder_normal, way.ladder_normal) > 0;
    const bool rises = recorded_step(search->judge->frames->rec, search->frame).z > 0;
    for (size_t turn = 0; turn < (may_jump ? 2U : 1U); turn++) {
        for (size_t i = 0; i < readings->count; i++) {
            way.command = readings->commands[i];
            way.command.ducked = given.ducked;
            way.command.buttons |= may_jump && rises == (turn == 0) ? BUTTON_JUMP : 0U;
            if (try_way(search, &way))
                return true;
        }
    }
    return false;
}

static bool try_fixes(struct way_search *search, struct tick_way way,
                      const struct readings *readings)
{
    static const uint32_t toggles[] = {0, FIX_UPHILL, FIX_LANDING, FIX_MOMENTUM_JUMP,
                                       FIX_DUCKED_ACCELERATION};
    const uint32_t usual = way.fixes;
    for (size_t i = 0; i < COUNT_OF(toggles); i++) {
        way.fixes = usual ^ toggles[i];
        if (toggles[i] == FIX_LANDING)
            way.fixes &= ~(uint32_t)FIX_MOMENTUM_JUMP;
        if (try_readings(search, way, readings))
            return true;
    }
    way.fixes = usual & ~(uint32_t)MOVING_FIXES;
    return way.fixes != usual && try_readings(search, way, readings);
}

/* Without the engine's own flags, the moment of a duck is only roughly known. */
static bool try_ducks(struct way_search *search, struct tick_way way,
                      const struct readings *readings)
{
    const bool has_flags = search->judge->frames->rec->columns & COLUMN_GROUND;
    const bool before = way.was_ducked;
    const bool after = way.command.ducked;
    for (uint32_t flips = 0; flips < 4; flips++) {
        way.was_ducked = before ^ (flips & 1);
        way.command.ducked = after ^ (flips >> 1);
        /* A flag can also change with no shift, as when a duck begun on the ground ends. */
        const bool is_possible = flips == 0 || !has_flags || (flips == 1 && before != after);
        if (is_possible && try_fixes(search, way, readings))
            return true;
    }
    return false;
}

/* Buttons do not say which of two opposite keys won, and may be a frame or two out. */
static bool try_any_keys(struct way_search *search, struct tick_way way)
{
    const struct map_judge *judge = search->judge;
    const float key = judge->rules->movement.vars.full_key;
    struct readings readings = {.count = 0};
    if (!are_keys_in_doubt(judge->frames->rec, judge->rules, search->frame))
        return false;
    for (int32_t forward = -1; forward <= 1; forward++) {
        for (int32_t side = -1; side <= 1; side++) {
            way.command.forwardmove = key * (float)forward;
            way.command.sidemove = key * (float)side;
            readings.commands[readings.count++] = way.command;
        }
    }
    return try_ducks(search, way, &readings);
}

static bool try_ladders(struct way_search *search, struct tick_way way,
                        const struct readings *readings)
{
    static const struct vec3f normals[] = {{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}};
    for (size_t i = 0; search->leeway.has_ladder && i < COUNT_OF(normals); i++) {
        way.ladder_normal = normals[i];
        if (try_readings(search, way, readings))
            return true;
    }
    return false;
}

/* Materials are not in the map. The engine scales friction and acceleration by 1.25 times the
 * material's friction, up to 1, and these are the stock values below 0.8: ice, snow, glass and so
 * on. */
static bool try_materials(struct way_search *search, struct tick_way way,
                          const struct readings *readings)
{
    static const float frictions[] = {0.1F, 0.2F, 0.3F, 0.35F, 0.4F, 0.45F, 0.5F, 0.6F, 0.7F};
    for (size_t i = 0; way.guess.on_ground && i < COUNT_OF(frictions); i++) {
        way.slipperiness = 1 - 1.25F * frictions[i];
        if (try_readings(search, way, readings))
            return true;
    }
    return false;
}

/* The map's factors in turn, and after them 1. */
static float factor_at(const struct map_factors *factors, size_t index)
{
    return index < factors->count ? factors->values[index] : 1;
}

static bool try_factors(struct way_search *search, struct tick_way way,
                        const struct readings *readings)
{
    const struct world *world = search->judge->world;
    const struct map_guess guess = way.guess;
    if (!search->leeway.has_factors)
        return false;
    for (size_t i = 0; i <= world->gravities.count; i++) {
        way.guess.gravity_scale = factor_at(&world->gravities, i);
        if (way.guess.gravity_scale != guess.gravity_scale && try_readings(search, way, readings))
            return true;
    }
    way.guess = guess;
    for (size_t i = 0; i <= world->timescales.count; i++) {
        way.guess.time_scale = factor_at(&world->timescales, i);
        if (way.guess.time_scale != guess.time_scale && try_readings(search, way, readings))
            return true;
    }
    return false;
}

/* Whether the player, as recorded, has ground within `reach` of their feet. */
static bool has_ground(struct map_judge *judge, size_t frame, float reach)
{
    const struct vec3f at = recorded_position(judge->frames->rec, frame);
    const struct box_move down = {
        at, {at.x, at.y, at.z - reach}, player_box(&judge->rules->movement.hull, true, 0)};
    const struct sweep sweep = sweep_box(&judge->sweeper, &down);
    return sweep.fraction < 1 && sweep.normal.z > 0;
}

static struct tick_way first_way(const struct map_judge *judge, size_t frame,
                                 const struct map_guess *guess)
{
    const struct recording *rec = judge->frames->rec;
    return (struct tick_way){.guess = *guess,
                             .command = first_reading(rec, judge->rules, frame),
                             .was_ducked = rec->state[frame - 1] & STATE_DUCKED,
                             .fixes = judge->fixes};
}

/* The guess says whether the simulated tick ended on the ground. Where the ground is at the very
 * limit of the ground test's reach, the recorded one may have ended otherwise. */
static bool try_other_footing(struct way_search *search, struct tick_way way,
                              const struct readings *readings)
{
    if (!has_ground(search->judge, search->frame - 1, GROUND_REACH + contact_slack) ||
        has_ground(search->judge, search->frame - 1, GROUND_REACH - contact_slack))
        return false;
    way.guess.on_ground = !way.guess.on_ground;
    way.guess.surface_friction = 1;
    if (way.guess.on_ground)
        way.guess.velocity.z = 0;
    return try_ducks(search, way, readings);
}

/* `is_thorough` adds the rarer ways to the likeliest few. */
static bool search_ways(struct way_search *search, const struct map_guess *guess, bool is_thorough)
{
    const struct map_judge *judge = search->judge;
    const struct tick_way way = first_way(judge, search->frame, guess);
    if (!is_thorough && !guess->on_ground && try_way(search, &way))
        return true;
    const struct readings readings = readings_of(judge->frames->rec, judge->rules, search->frame);
    if (!is_thorough)
        return try_readings(search, way, &readings);
    return try_ducks(search, way, &readings) || try_other_footing(search, way, &readings) ||
           try_any_keys(search, way) || try_ladders(search, way, &readings) ||
           try_factors(search, way, &readings) || try_materials(search, way, &readings);
}

/* Guesses that the next step could not tell apart become one. */
static void add_map_guess(struct map_guesses *list, struct map_guess guess)
{
    const float same_speed = 0.02F;
    for (size_t i = 0; i < list->count; i++) {
        const struct map_guess *other = &list->items[i];
        const struct vec3f apart = vec3f_sub(other->velocity, guess.velocity);
        if (other->on_ground == guess.on_ground && other->gravity_scale == guess.gravity_scale &&
            other->time_scale == guess.time_scale && other->slack >= guess.slack &&
            vec3f_dot(apart, apart) <= same_speed * same_speed)
            return;
    }
    if (list->count < MAX_MAP_GUESSES)
        list->items[list->count++] = guess;
}

static struct map_guess guess_after_tick(const struct tick_way *way,
                                         const struct player_state *after)
{
    struct map_guess guess = way->guess;
    guess.velocity = after->velocity;
    guess.surface_friction = after->surface_friction;
    guess.on_ground = after->on_ground;
    guess.slack = 0;
    return guess;
}

/* Rounding makes a computed velocity wander, so each step that fits closely pulls it a little
 * towards the recorded one. Taking the recorded one outright would hide a gradual gain. */
static struct map_guess pulled_guess(const struct map_judge *judge,
                                     const struct tick_outcome *outcome)
{
    struct map_guess guess = guess_after_tick(&outcome->way, &outcome->after);
    if (outcome->way.guess.slack > 0 || judge->rules->view_rounding > 0)
        guess.fitting_steps = 0;
    if (guess.fitting_steps < MAX_AVERAGED_STEPS)
        guess.fitting_steps++;
    const float seconds =
        judge->rules->movement.interval_seconds * guess.time_scale * (float)guess.fitting_steps;
    guess.velocity = vec3f_advance(guess.velocity, 1 / seconds,
                                   guess.on_ground || (outcome->after.events & MOVE_JUMPED)
                                       ? vec3f_flat(outcome->residual)
                                       : outcome->residual);
    return guess;
}

/* A landing on a slope leaves another speed under each of the servers' fixes, in the same place. */
static void add_other_landings(struct map_judge *judge, size_t frame,
                               const struct tick_outcome *outcome, struct map_guesses *next)
{
    static const uint32_t fixes[] = {0, FIX_DOWNHILL, FIX_MOMENTUM_SLOPES};
    if (outcome->way.guess.on_ground || !outcome->after.on_ground || !outcome->has_met_slant)
        return;
    for (size_t i = 0; i < COUNT_OF(fixes); i++) {
        struct tick_way way = outcome->way;
        way.fixes = (way.fixes & ~(uint32_t)LANDING_FIXES) | fixes[i];
        way.command.buttons |= way.was_ducked == way.command.ducked ? BUTTON_JUMP : 0U;
        const struct player_state after = simulate_way(judge, frame, &way);
        add_map_guess(next, guess_after_tick(&way, &after));
    }
}

/* The guess with the velocity that the step shows, if all of it was made at one speed. */
static struct map_guess fresh_guess(const struct map_judge *judge, size_t frame,
                                    struct map_guess guess)
{
    const struct movement_rules rules = rules_of_way(judge, &(struct tick_way){.guess = guess});
    guess.velocity =
        vec3f_scale(recorded_step(judge->frames->rec, frame), 1 / rules.interval_seconds);
    guess.velocity.z = guess.on_ground ? 0 : guess.velocity.z - half_gravity(&rules);
    guess.fitting_steps = 1;
    return guess;
}

/* A strafe changes the velocity by its length times the angle turned, so a rounded view leaves the
 * step uncertain by as much. */
static float tolerance_at(const struct map_judge *judge, size_t frame)
{
    const float angle = judge->rules->view_rounding * RADIANS_PER_DEGREE;
    const float tolerance = step_tolerance(judge->frames, judge->rules, frame / BLOCK_FRAMES);
    if (angle == 0)
        return tolerance;
    const float longest =
        judge->rules->movement.vars.max_velocity * judge->rules->movement.interval_seconds;
    return tolerance +
           angle * lesserf(vec3f_flat_length(recorded_step(judge->frames->rec, frame)), longest);
}

/* Returns whether any guess fits, closely or within the slack of a contact. */
static bool try_guesses(struct way_search *search, bool is_thorough, struct map_guesses *next)
{
    struct map_judge *judge = search->judge;
    struct tick_outcome best = search->best;
    const float tolerance = search->tolerance;
    for (size_t i = 0; i < judge->guesses.count; i++) {
        search->best.squared = INFINITY;
        search->tolerance = tolerance + judge->guesses.items[i].slack;
        if (search_ways(search, &judge->guesses.items[i], is_thorough)) {
            add_map_guess(next, pulled_guess(judge, &search->best));
            add_other_landings(judge, search->frame, &search->best, next);
        }
        if (search->best.squared < best.squared)
            best = search->best;
    }
    search->best = best;
    search->tolerance = tolerance;
    return next->count > 0;
}

struct map_attempt map_judge_step(struct map_judge *judge, size_t frame, struct map_leeway leeway)
{
    struct way_search search = {.judge = judge,
                                .frame = frame,
                                .leeway = leeway,
                                .tolerance = tolerance_at(judge, frame),
                                .best.squared = INFINITY};
    struct map_guesses next;
    next.count = 0;
    const struct tick_outcome *best = &search.best;
    const bool fits_closely =
        try_guesses(&search, false, &next) || try_guesses(&search, true, &next);
    const bool has_hit = best->after.events & MOVE_HIT;
    const bool has_contact = has_hit || judge->has_just_hit;
    /* A level floor or ceiling leaves only the height in doubt. */
    const bool has_slant = has_contact && (best->has_met_slant || judge->has_just_met_slant);
    const float t = search.tolerance;
    const bool fits =
        fits_closely || (is_flat_within(best->residual, t + (has_slant ? contact_slack : t)) &&
                         fabsf(best->residual.z) <= t + (has_contact ? contact_slack : t));
    if (fits && !fits_closely) {
        add_map_guess(&next, guess_after_tick(&best->way, &best->after));
        /* The real tick may not have hit what the simulated one did. */
        if (has_contact)
            add_map_guess(&next,
                          fresh_guess(judge, frame, guess_after_tick(&best->way, &best->after)));
        add_other_landings(judge, frame, best, &next);
    }
    if (fits) {
        for (size_t i = 0; i < next.count; i++)
            judge->guesses.items[i] = next.items[i];
        judge->guesses.count = next.count;
        judge->fixes = best->way.fixes;
    }
    judge->has_just_hit = has_hit;
    judge->has_just_met_slant = best->has_met_slant;
    return (struct map_attempt){.fits = fits,
                                .is_loose = !fits_closely || best->way.slipperiness > 0,
                                .residual = best->residual,
                                .tolerance = search.tolerance,
                                .has_met_slant = best->has_met_slant,
                                .is_in_flight = !has_hit && !best->way.guess.on_ground &&
                                                !best->after.on_ground,
                                .after = guess_after_tick(&best->way, &best->after)};
}

static void add_seed(struct map_judge *judge, struct map_guess guess, bool has_ground_below)
{
    const float climb = guess.velocity.z + half_gravity(&judge->rules->movement);
    if (has_ground_below && climb <= MAX_GROUND_CLIMB) {
        struct map_guess standing = guess;
        standing.on_ground = true;
        standing.velocity.z = 0;
        standing.surface_friction = 1;
        add_map_guess(&judge->guesses, standing);
    }
    guess.on_ground = false;
    guess.surface_friction = air_surface_friction(climb);
    add_map_guess(&judge->guesses, guess);
}

/* A teleport keeps the velocity, stops the player, or turns the velocity with the view. It also
 * overwrites the view that its tick was made with, so that tick's strafe is not known. */
static void add_arrivals(struct map_judge *judge, size_t frame, struct map_guess seed,
                         bool has_ground_below)
{
    const struct recording *rec = judge->frames->rec;
    const struct angle view = angle_of(rec->yaw ? rec->yaw[frame] : 0);
    const struct vec3f v = seed.velocity;
    const float speed = vec3f_flat_length(v);
    const struct vec3f velocities[] = {v, {speed * view.cosine, speed * view.sine, v.z}, {0, 0, 0}};
    seed.slack = 2 * AIR_WISH_CAP * judge->rules->movement.interval_seconds;
    for (size_t i = 0; i < COUNT_OF(velocities); i++) {
        seed.velocity = velocities[i];
        add_seed(judge, seed, has_ground_below);
    }
}

struct judged_step map_judge_reseed(struct map_judge *judge, size_t frame,
                                    const struct map_guess *kept)
{
    enum { LEAD_IN_STEPS = 3 };
    struct step_judge unaided;
    size_t next = frame > LEAD_IN_STEPS ? frame - LEAD_IN_STEPS : 1;
    judge_start(&unaided, judge->frames, judge->rules, next);
    for (; next < frame; next++)
        judge_step(&unaided, next);
    const struct judged_step step = judge_step(&unaided, frame);

    const bool has_ground_below = has_ground(judge, frame, GROUND_REACH + contact_slack);
    struct map_guess seed = kept ? *kept : (struct map_guess){.gravity_scale = 1, .time_scale = 1};
    judge->guesses.count = 0;
    if (kept)
        add_seed(judge, seed, has_ground_below);
    if (kept && step.class == STEP_TELEPORT)
        add_arrivals(judge, frame, seed, has_ground_below);
    add_seed(judge, fresh_guess(judge, frame, seed), has_ground_below);
    for (size_t i = 0; i < unaided.guess_count; i++) {
        const struct velocity_guess *guess = &unaided.guesses[i];
        seed.velocity = vec3f_scale(guess->velocity, 1 / seed.time_scale);
        seed.slack = guess->slack;
        seed.fitting_steps = 1;
        if (!(guess->origins & GUESS_PUSHED))
            add_seed(judge, seed, has_ground_below);
    }
    return step;
}

/* Whether the step after `frame` fits closely from one of the judge's guesses. */
static bool leads_on(struct map_judge *judge, size_t frame)
{
    if (frame + 1 >= judge->frames->rec->count)
        return false;
    struct way_search search = {.judge = judge,
                                .frame = frame + 1,
                                .tolerance = tolerance_at(judge, frame + 1),
                                .best.squared = INFINITY};
    struct map_guesses ignored = {.count = 0};
    return try_guesses(&search, true, &ignored);
}

struct map_sequel map_judge_sequel(struct map_judge *judge, size_t frame,
                                   const struct map_guess *kept)
{
    struct map_sequel sequel;
    judge->guesses = (struct map_guesses){{*kept}, 1};
    sequel.keeps_velocity = leads_on(judge, frame);
    struct map_guess flying = *kept;
    flying.on_ground = false;
    judge->guesses.count = 0;
    add_seed(judge, fresh_guess(judge, frame, flying),
             has_ground(judge, frame, GROUND_REACH + contact_slack));
    sequel.keeps_step = leads_on(judge, frame);
    return sequel;
}
