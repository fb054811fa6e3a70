#include "movement/step_judge.h"

#include "base/cursor.h"
#include "movement/step_tests.h"

#include <float.h>

/* Each way of simulating one step is an attempt: a guess, a reading of the inputs, a shift by
 * ducking, and one of these. */
enum tick_kind { TICK_AIR, TICK_JUMP, TICK_WALK, TICK_LADDER };

/* What the recorded flags leave open about a step. */
struct step_ways {
    enum tick_kind kinds[4];
    float shifts[3];
    size_t kind_count, shift_count;
    struct readings readings;
    struct wish wishes[MAX_READINGS]; /* of the first readings, as far as they have been tried */
    size_t wish_count;
};

float step_tolerance(const struct frame_index *frames, const struct step_rules *rules, size_t block)
{
    float largest = 1;
    for (size_t axis = 0; axis < 3; axis++)
        largest = greaterf(
            largest, greaterf(-frames->blocks[block].min[axis], frames->blocks[block].max[axis]));
    /* The exponent's bits alone are the power of two at or below the coordinate. */
    const float spacing = float_from_bits(float_bits(largest) & 0x7F800000) * FLT_EPSILON;
    return 0.002F + 2 * spacing + 3 * rules->rounding;
}

/* The shift that the duck flags call for, in the air. */
static float flagged_shift(const struct step_judge *judge, size_t frame)
{
    const uint8_t *state = judge->frames->rec->state;
    const int32_t change =
        ((state[frame] & STATE_DUCKED) != 0) - ((state[frame - 1] & STATE_DUCKED) != 0);
    return (float)change * judge->rules->movement.vars.air_duck_rise;
}

static void find_shifts(const struct step_judge *judge, size_t frame, struct step_ways *ways)
{
    const struct recording *rec = judge->frames->rec;
    const float rise = judge->rules->movement.vars.air_duck_rise;
    const float shift = flagged_shift(judge, frame);
    /* Without the engine's own flags, the moment of a duck is only roughly known. */
    if (!(rec->columns & COLUMN_GROUND)) {
        ways->shifts[ways->shift_count++] = 0;
        ways->shifts[ways->shift_count++] = rise;
        ways->shifts[ways->shift_count++] = -rise;
    } else if (rec->state[frame - 1] & STATE_GROUND) {
        ways->shifts[ways->shift_count++] = 0;
    } else {
        ways->shifts[ways->shift_count++] = shift;
        if (shift != 0)
            ways->shifts[ways->shift_count++] = 0;
    }
}

static void find_kinds(const struct step_judge *judge, size_t frame, struct step_ways *ways)
{
    const struct recording *rec = judge->frames->rec;
    const bool is_unknown = !(rec->columns & COLUMN_GROUND);
    const bool was_on_ground = rec->state[frame - 1] & STATE_GROUND;
    if (frame_movetype(rec, frame) == MOVETYPE_LADDER)
        ways->kinds[ways->kind_count++] = TICK_LADDER;
    if (is_unknown || !was_on_ground)
        ways->kinds[ways->kind_count++] = TICK_AIR;
    /* Standing up in the air can find the ground, and then allows a jump in the same tick. */
    const bool may_be_grounded = is_unknown && judge->guesses->velocity.z <= MAX_GROUND_CLIMB;
    if (may_be_grounded ||
        (was_on_ground ? !(rec->state[frame] & STATE_GROUND) : flagged_shift(judge, frame) < 0))
        ways->kinds[ways->kind_count++] = TICK_JUMP;
    if (may_be_grounded || was_on_ground || flagged_shift(judge, frame) < 0)
        ways->kinds[ways->kind_count++] = TICK_WALK;
}

/* The rules as they are under the guess. If they are not the judge's own, they are put in
 * `altered`. */
static const struct movement_rules *rules_under(const struct step_judge *judge,
                                                const struct velocity_guess *guess,
                                                struct movement_rules *altered)
{
    const struct movement_rules *rules = &judge->rules->movement;
    const bool is_past_limit = is_past_max_velocity(rules, guess->velocity);
    if (!is_past_limit && !(guess->origins & GUESS_PUSHED))
        return rules;
    *altered = *rules;
    if (guess->time_scale > 0)
        altered->interval_seconds *= guess->time_scale;
    else if (guess->gravity != 0)
        altered->vars.gravity = guess->gravity;
    if (is_past_limit)
        altered->vars.max_velocity = FLT_MAX;
    return altered;
}

/* An upright ladder faces along x or y, and the player cannot move that way while on it. */
static struct vec3f ladder_facing(struct vec3f move, struct wish wish)
{
    const float sign = move.z < 0 ? 1 : -1;
    if (fabsf(move.x) < fabsf(move.y) ||
        (move.x == 0 && move.y == 0 && fabsf(wish.x) > fabsf(wish.y)))
        return (struct vec3f){copysignf(1, sign * wish.x), 0, 0};
    return (struct vec3f){0, copysignf(1, sign * wish.y), 0};
}

/* Runs the tick from the origin, so that `attempt->after` holds the unobstructed move. */
static void simulate(struct attempt *attempt, const struct user_command *reading,
                     const struct wish *wish, enum tick_kind kind, const struct step_facts *facts)
{
    const struct velocity_guess *guess = attempt->guess;
    struct player_state *state = &attempt->after;
    struct user_command jump;
    state->origin = state->ladder_normal = (struct vec3f){0};
    state->velocity = guess->velocity;
    state->base_velocity = guess->push;
    /* The last ground test came before half of gravity, unless a duck has just run another. */
    const float climb =
        guess->velocity.z + (facts->changes_duck ? 0 : half_gravity(attempt->rules));
    state->surface_friction = kind == TICK_AIR ? air_surface_friction(climb) : 1;
    state->on_ground = kind == TICK_JUMP || kind == TICK_WALK;
    state->ducked = reading->ducked;
    attempt->command = reading;
    if (state->on_ground)
        state->velocity.z = 0;
    if (kind == TICK_LADDER)
        state->ladder_normal = ladder_facing(facts->step, *wish);
    if (kind == TICK_JUMP) {
        jump = *reading;
        jump.buttons |= BUTTON_JUMP;
        reading = &jump;
    }
    player_move_wishing(state, reading, wish, attempt->rules, NULL);
}

/* A push that fits in all three axes is better evidence than a slide, which fits in one. */
static int32_t rank_of(enum step_class class)
{
    return class == STEP_PUSH ? 2 * STEP_SLIDE - 1 : 2 * (int32_t) class;
}

static inline bool is_better(const struct attempt *a, const struct attempt *b)
{
    if (a->class != b->class)
        return rank_of(a->class) < rank_of(b->class);
    /* A jump that starts at another height says nothing about which reading is right. */
    if (a->class == STEP_EXACT && a->is_loose && b->is_loose)
        return false;
    return vec3f_dot(a->residual, a->residual) < vec3f_dot(b->residual, b->residual);
}

/* Finds the best attempt from one guess, over every shift, kind and reading, of each of which there
 * is at least one. `longest` grows to the square of the longest unobstructed move that is met. The
 * first attempt is usually the only one, so it is made in place. */
static void try_guess(const struct step_facts *facts, struct step_ways *ways, struct attempt *best,
                      float *longest)
{
    struct attempt other;
    other.guess = best->guess;
    other.rules = best->rules;
    struct attempt *attempt = best;
    size_t reading = 0, kind = 0, shift = 0;
    do {
        const struct user_command *command = &ways->readings.commands[reading];
        if (reading == ways->wish_count)
            ways->wishes[ways->wish_count++] = command_wish(command);
        simulate(attempt, command, &ways->wishes[reading], ways->kinds[kind], facts);
        *longest = greaterf(*longest, vec3f_dot(attempt->after.origin, attempt->after.origin));
        class_attempt(attempt, facts, ways->shifts[shift]);
        if (attempt != best && is_better(attempt, best))
            *best = *attempt;
        if (best->class == STEP_EXACT && (!best->is_loose || best->has_landed))
            return;
        attempt = &other;
        shift = shift + 1 < ways->shift_count ? shift + 1 : 0;
        if (shift == 0)
            kind = kind + 1 < ways->kind_count ? kind + 1 : 0;
        reading += shift == 0 && kind == 0;
    } while (reading < ways->readings.count);
}

static bool is_same_guess(const struct velocity_guess *a, const struct velocity_guess *b,
                          float speed)
{
    const struct vec3f apart = vec3f_sub(a->velocity, b->velocity);
    return (a->origins & GUESS_PUSHED) == (b->origins & GUESS_PUSHED) &&
           (a->time_scale > 0) == (b->time_scale > 0) && vec3f_dot(apart, apart) <= speed * speed;
}

struct guess_list {
    struct velocity_guess items[MAX_GUESSES];
    size_t count;
    const struct step_facts *facts;
};

/* Guesses that the next step could not tell apart become one. */
static inline void add_guess(struct guess_list *list, struct velocity_guess guess)
{
    if (list->facts->ends_on_ground)
        guess.velocity.z = 0;
    for (size_t i = 0; i < list->count; i++) {
        if (is_same_guess(&list->items[i], &guess,
                          list->facts->tolerance / list->facts->interval_seconds)) {
            list->items[i].origins |= guess.origins;
            list->items[i].slack = greaterf(list->items[i].slack, guess.slack);
            return;
        }
    }
    if (list->count < MAX_GUESSES)
        list->items[list->count++] = guess;
}

/* The velocity at the end of a tick whose whole move was made at one speed. */
static struct velocity_guess guess_from_move(struct vec3f move, const struct movement_rules *rules,
                                             uint8_t origin)
{
    struct velocity_guess guess = {.velocity = vec3f_scale(move, 1 / rules->interval_seconds),
                                   .origins = origin,
                                   .fitting_steps = 1};
    guess.velocity.z -= half_gravity(rules);
    return guess;
}

/* The guess as the attempt's tick left it. */
static inline struct velocity_guess guess_after(const struct attempt *attempt,
                                                const struct movement_rules *rules, uint8_t origin)
{
    struct velocity_guess guess = *attempt->guess;
    guess.velocity = attempt->after.velocity;
    if (attempt->after.on_ground) /* it may have walked off an edge */
        guess.velocity.z = -half_gravity(rules);
    guess.origins = (uint8_t)(origin | (guess.origins & GUESS_PUSHED));
    guess.slack = 0;
    guess.is_from_jump = false;
    guess.is_rough = true;
    guess.fitting_steps = 0;
    return guess;
}

/* A jump from another height may be a plain one, a ducked one, or one that stamina has lowered.
 * Only the next step tells. */
static void add_after_shifted_jump(struct guess_list *list, const struct attempt *attempt,
                                   struct velocity_guess guess)
{
    const float half = half_gravity(attempt->rules);
    guess.is_from_jump = guess.is_rough = true;
    guess.velocity.z = attempt->after.velocity.z;
    add_guess(list, guess);
    guess.velocity.z += attempt->command->is_ducking ? -half : half;
    add_guess(list, guess);
    guess.velocity.z = attempt->move.z / attempt->rules->interval_seconds - half;
    guess.is_from_jump = false;
    add_guess(list, guess);
}

static void add_after_exact(struct guess_list *list, const struct attempt *attempt, size_t frame)
{
    const struct movement_rules *rules = attempt->rules;
    const bool has_jumped = attempt->after.events & MOVE_JUMPED;
    struct velocity_guess guess = guess_after(attempt, rules, GUESS_COMPUTED);
    const bool is_shifted = attempt->move.z != list->facts->step.z && !attempt->after.on_ground;
    const bool starts_afresh =
        attempt->guess->is_rough || has_jumped || is_shifted || (guess.origins & GUESS_PUSHED);
    const float interval = rules->interval_seconds;
    const float pull = starts_afresh ? 1 : pull_at(frame);
    const float per_second = pull / interval;
    guess.is_rough = is_shifted;
    guess.fitting_steps =
        (uint8_t)(attempt->guess->fitting_steps + (attempt->guess->fitting_steps < UINT8_MAX));
    if (!attempt->stops_at_contact) {
        guess.velocity.x = guess.velocity.x * (1 - pull) +
                           (attempt->move.x - guess.push.x * interval) * per_second;
        guess.velocity.y = guess.velocity.y * (1 - pull) +
                           (attempt->move.y - guess.push.y * interval) * per_second;
        guess.velocity.z = guess.velocity.z * (1 - pull) +
                           (attempt->move.z * per_second - half_gravity(rules) * pull);
    }
    if (guess.gravity != 0 && !attempt->is_loose && !has_jumped)
        guess.gravity -=
            attempt->residual.z /
            (interval * interval * lesserf((float)guess.fitting_steps + 1, MAX_AVERAGED_STEPS));

    if (has_jumped && attempt->is_loose) {
        add_after_shifted_jump(list, attempt, guess);
        return;
    }
    /* Without a ground flag, what looks like a landing may be a ramp. */
    if (attempt->has_landed && !list->facts->ends_on_ground)
        add_guess(list, guess_from_move(attempt->move, rules, GUESS_FRESH));
    if (attempt->has_landed)
        guess.velocity.z = 0;
    add_guess(list, guess);
}

/* The plane's normal is along the residual. The move lost all of its part along that normal from
 * the moment of the hit, and the velocity loses all of it. */
static void add_clipped(struct guess_list *list, const struct attempt *attempt,
                        const struct movement_rules *rules)
{
    const float length = vec3f_length(attempt->residual);
    if (!(length > 0))
        return;
    const struct vec3f clipped =
        clip_velocity(attempt->after.origin, vec3f_scale(attempt->residual, 1 / length));
    struct velocity_guess guess = guess_from_move(clipped, rules, GUESS_CLIPPED);
    guess.is_rough = true;
    guess.slack =
        lesserf(0.25F, list->facts->tolerance * vec3f_length(attempt->after.origin) / length);
    add_guess(list, guess);
}

/* Takes the residual as a push that will act on the next step too. */
static void add_pushed(struct guess_list *list, const struct step_judge *judge, size_t frame,
                       const struct attempt *best)
{
    const struct recording *rec = judge->frames->rec;
    const struct movement_rules *rules = &judge->rules->movement;
    const float interval = rules->interval_seconds;
    const bool flies = frame >= 2 && !(best->after.events & (MOVE_WALKED | MOVE_JUMPED)) &&
                       !list->facts->ends_on_ground;
    const float earlier =
        flies ? recorded_step(rec, frame - 1).z - flagged_shift(judge, frame - 1) : 0;
    const float gravity =
        flies ? (earlier - best->move.z) / (interval * interval) : rules->vars.gravity;
    const bool falls_otherwise =
        fabsf(gravity - rules->vars.gravity) * interval * interval > list->facts->tolerance;

    struct movement_rules altered = *rules;
    altered.vars.gravity = gravity;
    struct velocity_guess guess = guess_from_move(best->move, &altered, GUESS_PUSHED);
    /* A `gravity` of 0 means the usual one, so weightlessness is stored as the least float. */
    guess.gravity = falls_otherwise ? gravity + FLT_MIN : 0;
    if (falls_otherwise)
        add_guess(list, guess);
    if (rec->state[frame] & STATE_PUSHED) {
        guess.push = vec3f_advance(best->guess->push, 1 / interval, vec3f_flat(best->residual));
        guess.velocity = vec3f_sub(guess.velocity, guess.push);
        add_guess(list, guess);
    } else if (falls_otherwise && gravity > 0 && gravity < 16 * rules->vars.gravity) {
        /* A time scale shrinks the steps by its factor, and so the fall by the factor's square. */
        altered = *rules;
        const float scale = sqrtf(gravity / rules->vars.gravity);
        altered.interval_seconds *= scale;
        guess = guess_from_move(best->move, &altered, GUESS_PUSHED);
        guess.time_scale = scale;
        add_guess(list, guess);
    }
}

static void add_after_odd_step(struct guess_list *list, const struct step_judge *judge,
                               size_t frame, const struct attempt *attempts,
                               const struct attempt *best, enum step_class class)
{
    const struct movement_rules *rules = &judge->rules->movement;
    add_guess(list, guess_from_move(class == STEP_TELEPORT ? (struct vec3f){0} : best->move, rules,
                                    GUESS_FRESH));
    if (class == STEP_SLIDE)
        return;
    if (class == STEP_CLIP)
        add_clipped(list, best, rules);
    add_guess(list, guess_after(best, rules, GUESS_KEPT));
    if (class != STEP_TELEPORT)
        add_pushed(list, judge, frame, best);
    if (attempts != best)
        add_guess(list, guess_after(attempts, rules, GUESS_KEPT));
}

static void move_guesses_on(struct step_judge *judge, size_t frame, const struct step_facts *facts,
                            const struct attempt *attempts, const struct attempt *best,
                            enum step_class class)
{
    struct guess_list list;
    list.count = 0;
    list.facts = facts;
    for (size_t i = 0; i < judge->guess_count; i++) {
        const struct attempt *attempt = &attempts[i];
        if (class == STEP_REPEAT) {
            add_guess(&list, judge->guesses[i]);
        } else if (attempt->class == class && (class == STEP_EXACT || class == STEP_PUSH)) {
            add_after_exact(&list, attempt, frame);
        }
    }
    if (class == STEP_PUSH || class == STEP_REPEAT)
        add_guess(&list, guess_from_move(best->move, &judge->rules->movement, GUESS_FRESH));
    else if (class != STEP_EXACT)
        add_after_odd_step(&list, judge, frame, attempts, best, class);
    judge->guesses[0] = list.items[0]; /* there is always one, and seldom another */
    for (size_t i = 1; i < list.count; i++)
        judge->guesses[i] = list.items[i];
    judge->guess_count = list.count;

    judge->planes[0] =
        class == STEP_SLIDE || class == STEP_CLIP ? best->residual : (struct vec3f){0};
    if (class == STEP_SLIDE || class == STEP_EXACT)
        judge->planes[1] = judge->planes[0];
    judge->last_class = class;
    judge->last_free_move = best->after.origin;
}

void judge_start(struct step_judge *judge, const struct frame_index *frames,
                 const struct step_rules *rules, size_t frame)
{
    *judge = (struct step_judge){.frames = frames,
                                 .rules = rules,
                                 .guess_count = 1,
                                 .block = SIZE_MAX,
                                 .last_class = STEP_BOUNDED};
    /* With no step before it, the step itself is the best guess. */
    const size_t known = frame > 1 && !is_set(frames->teleports, frame - 1) ? frame - 1 : frame;
    struct vec3f move = recorded_step(frames->rec, known);
    if (!(frames->rec->state[known - 1] & STATE_GROUND))
        move.z -= flagged_shift(judge, known);
    judge->guesses[0] = guess_from_move(is_set(frames->teleports, known) ? (struct vec3f){0} : move,
                                        &rules->movement, GUESS_FRESH);
}

/* Several ticks in one step, as in most demos, cannot be simulated. */
static struct judged_step judge_gap(struct step_judge *judge, size_t frame,
                                    const struct step_facts *facts)
{
    const bool is_teleport = is_set(judge->frames->teleports, frame);
    const struct vec3f per_tick = vec3f_scale(
        facts->step, is_teleport ? 0 : 1 / (float)step_ticks(judge->frames->rec, frame));
    judge->guesses[0] = guess_from_move(per_tick, &judge->rules->movement, GUESS_FRESH);
    judge->guess_count = 1;
    judge->last_class = is_teleport ? STEP_TELEPORT : STEP_BOUNDED;
    return (struct judged_step){.class = judge->last_class,
                                .move = facts->step,
                                .residual = {NAN, NAN, NAN},
                                .tolerance = facts->tolerance,
                                .kept_residual = {INFINITY, 0, 0}};
}

struct judged_step judge_step(struct step_judge *judge, size_t frame)
{
    if (judge->block != frame / BLOCK_FRAMES) {
        judge->block = frame / BLOCK_FRAMES;
        judge->tolerance = step_tolerance(judge->frames, judge->rules, judge->block);
    }
    const struct step_facts facts = facts_of_step(judge, frame);
    if (step_ticks(judge->frames->rec, frame) != 1)
        return judge_gap(judge, frame, &facts);
    struct step_ways ways;
    ways.kind_count = ways.shift_count = ways.wish_count = 0;
    fill_readings(judge->frames->rec, judge->rules, frame, &ways.readings);
    find_kinds(judge, frame, &ways);
    find_shifts(judge, frame, &ways);

    struct attempt attempts[MAX_GUESSES];
    struct movement_rules altered[MAX_GUESSES];
    const struct attempt *best = attempts;
    struct vec3f kept_residual = {INFINITY, 0, 0};
    uint8_t fitting = 0;
    bool fits_gravity = false, fits_time_scale = false;
    float longest_squared = 0;
    size_t i = 0;
    do {
        const struct velocity_guess *guess = &judge->guesses[i];
        attempts[i].guess = guess;
        attempts[i].rules = rules_under(judge, guess, &altered[i]);
        try_guess(&facts, &ways, &attempts[i], &longest_squared);
        if (i > 0 && is_better(&attempts[i], best))
            best = &attempts[i];
        if (attempts[i].class <= STEP_SLIDE)
            fitting |= guess->origins;
        fits_gravity |= attempts[i].class == STEP_PUSH && guess->gravity != 0;
        fits_time_scale |= attempts[i].class == STEP_PUSH && guess->time_scale > 0;
        if ((guess->origins & GUESS_KEPT) &&
            vec3f_flat_length(attempts[i].residual) < vec3f_flat_length(kept_residual))
            kept_residual = attempts[i].residual;
    } while (++i < judge->guess_count);

    const enum step_class class = class_of_step(best, &facts, longest_squared);
    const struct velocity_guess guess = *best->guess;
    move_guesses_on(judge, frame, &facts, attempts, best, class);
    return (struct judged_step){
        .class = class,
        .move = best->move,
        .residual = best->residual,
        .guess = guess,
        .tolerance = facts.tolerance,
        .events = best->after.events | (best->stops_at_contact ? MOVE_FIXED : 0U),
        .fitting = fitting,
        .is_reduced_walk = best->is_reduced_walk,
        .could_be_slide = best->could_be_slide,
        .is_shifted_jump = best->is_loose && (best->after.events & MOVE_JUMPED),
        .fits_gravity = fits_gravity,
        .fits_time_scale = fits_time_scale,
        .kept_residual = kept_residual};
}
