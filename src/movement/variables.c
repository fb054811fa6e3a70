#include "movement/variables.h"

#include <stddef.h>

enum { MAX_VALUES = 8, MAX_ROUNDS = 4 };

/* The values are those that the games and the timers' stock settings use. Each list ends in 0. */
static const struct {
    const char *name;
    size_t offset;
    uint32_t evidence;
    float values[MAX_VALUES];
} variables[VARIABLE_COUNT] = {
#define ROW(field) #field, offsetof(struct movement_vars, field)
    [VARIABLE_GRAVITY] = {ROW(gravity), SHOWS_GRAVITY, {0}},
    [VARIABLE_JUMP_IMPULSE] = {ROW(jump_impulse),
                               SHOWS_JUMP_IMPULSE,
                               {301.993377F, 268.328157F, 289, 290}},
    [VARIABLE_MAX_SPEED] = {ROW(max_speed), MOVE_BY_MAX_SPEED, {260, 250, 320, 240}},
    [VARIABLE_ACCELERATION] = {ROW(acceleration), MOVE_BY_ACCELERATION, {6.5F, 5.5F, 10, 5}},
    [VARIABLE_AIR_ACCELERATION] = {ROW(air_acceleration),
                                   MOVE_BY_AIR_ACCELERATION,
                                   {1000, 150, 100, 200, 2000, 12, 10}},
    [VARIABLE_FRICTION] = {ROW(friction), MOVE_BY_FRICTION, {4, 5, 5.2F}},
    [VARIABLE_STOP_SPEED] = {ROW(stop_speed), MOVE_BY_STOP_SPEED, {75, 80, 100}},
    [VARIABLE_MAX_VELOCITY] = {ROW(max_velocity), MOVE_BY_MAX_VELOCITY, {0}},
    [VARIABLE_AIR_DUCK_RISE] = {ROW(air_duck_rise), SHOWS_DUCK_RISE, {8.5F, 9, 20, 36}},
#undef ROW
};

const char *variable_name(enum movement_variable variable)
{
    return variables[variable].name;
}

static float *value_in(struct step_rules *rules, enum movement_variable variable)
{
    return (float *)(void *)((char *)&rules->movement.vars + variables[variable].offset);
}

struct variable_value variable_of(const struct movement_steps *steps, uint32_t given,
                                  enum movement_variable variable)
{
    struct step_rules rules = steps->rules;
    const enum variable_source found =
        steps->evidence & variables[variable].evidence ? VARIABLE_FITTED : VARIABLE_UNDETERMINED;
    return (struct variable_value){*value_in(&rules, variable),
                                   given >> variable & 1 ? VARIABLE_GIVEN : found};
}

/* Looks for the rules under which most of one kind of misfit become exact. Trying a dozen steps is
 * far cheaper than classing the run again, which is done only for rules that show promise. */
struct variable_search {
    const struct frame_index *frames;
    const struct misfits *misfits;
    uint32_t given;
    bool is_of_jumps;
    struct step_rules best;
    bool has_rival;
    size_t first_count, best_count; /* of the misfits that the first and the best rules explain */
};

static size_t sample_size(const struct misfits *misfits)
{
    return misfits->count < MAX_MISFITS ? misfits->count : MAX_MISFITS;
}

/* How many of the sampled misfits the rules explain. It stops once that cannot be above the best.
 */
static size_t count_explained(const struct variable_search *search, const struct step_rules *rules)
{
    const size_t sampled = sample_size(search->misfits);
    size_t count = 0;
    for (size_t i = 0; i < sampled && count + sampled - i > search->best_count; i++) {
        const size_t frame = search->misfits->frames[i];
        struct step_judge judge;
        judge_start(&judge, search->frames, rules, frame);
        struct judged_step step = judge_step(&judge, frame);
        /* A jump may start a little higher or lower, so it is the next step that shows its speed.
         */
        if (search->is_of_jumps && step.is_shifted_jump && frame + 1 < search->frames->rec->count)
            step = judge_step(&judge, frame + 1);
        count += search->is_of_jumps ? shows_jump_impulse(&step) : step.class == STEP_EXACT;
    }
    return count;
}

static bool are_same_rules(struct step_rules a, struct step_rules b)
{
    for (enum movement_variable variable = 0; variable < VARIABLE_COUNT; variable++)
        if (*value_in(&a, variable) != *value_in(&b, variable))
            return false;
    return a.key_lag == b.key_lag && a.view_lag == b.view_lag;
}

/* Usually every variable is known already, so the first rules are counted only if they have a
 * rival.
 */
static void try_rules(struct variable_search *search, const struct step_rules *rules)
{
    if (are_same_rules(*rules, search->best))
        return;
    if (!search->has_rival)
        search->first_count = search->best_count = count_explained(search, &search->best);
    search->has_rival = true;
    const size_t count = count_explained(search, rules);
    if (count > search->best_count) {
        search->best = *rules;
        search->best_count = count;
    }
}

/* Tries every combination of the listed variables' values. The list ends in VARIABLE_COUNT. */
static void try_values(struct variable_search *search, struct step_rules rules,
                       const enum movement_variable *list)
{
    if (*list == VARIABLE_COUNT) {
        try_rules(search, &rules);
    } else if (search->given >> *list & 1) {
        try_values(search, rules, list + 1);
    } else {
        for (const float *value = variables[*list].values; *value != 0; value++) {
            *value_in(&rules, *list) = *value;
            try_values(search, rules, list + 1);
        }
    }
}

static void try_lags(struct variable_search *search, struct step_rules rules)
{
    static const int32_t lags[][2] = {{0, 0}, {1, 0}, {1, 1}, {-1, 0}, {0, 1}};
    for (size_t i = 0; i < COUNT_OF(lags); i++) {
        rules.key_lag = lags[i][0];
        rules.view_lag = lags[i][1];
        try_rules(search, &rules);
    }
}

/* In the air the variables change only how far a step goes along the wish. So no value can explain
 * a step that goes off to the side, as on brushing a wall, or one that is wrong only in height. */
static bool is_off_along_wish(const struct variable_search *search, size_t frame)
{
    const struct step_rules *rules = &search->best;
    struct step_judge judge;
    judge_start(&judge, search->frames, rules, frame);
    const struct judged_step step = judge_step(&judge, frame);
    if (is_flat_within(step.residual, step.tolerance))
        return false;
    const struct vec3f change =
        vec3f_advance(step.move, -rules->movement.interval_seconds, step.guess.velocity);
    const struct readings readings = readings_of(search->frames->rec, rules, frame);
    for (size_t i = 0; i < readings.count; i++) {
        const struct wish wish = command_wish(&readings.commands[i]);
        if (wish.speed > 0 && fabsf(change.x * wish.y - change.y * wish.x) <= 2 * step.tolerance)
            return true;
    }
    return false;
}

static bool is_any_off_along_wish(const struct variable_search *search)
{
    for (size_t i = 0; i < sample_size(search->misfits); i++)
        if (is_off_along_wish(search, search->misfits->frames[i]))
            return true;
    return false;
}

/* Returns whether it found rules that are worth classing the run under. */
static bool search_rules(const struct step_request *request, const struct movement_steps *steps,
                         enum misfit_kind kind, uint32_t given, struct step_rules *found)
{
    static const enum movement_variable lists[MISFIT_KIND_COUNT][2][4] = {
        [MISFIT_STEERING] = {{VARIABLE_AIR_ACCELERATION, VARIABLE_COUNT},
                             {VARIABLE_MAX_SPEED, VARIABLE_AIR_ACCELERATION, VARIABLE_COUNT}},
        [MISFIT_WALK] = {{VARIABLE_STOP_SPEED, VARIABLE_COUNT},
                         {VARIABLE_FRICTION, VARIABLE_ACCELERATION, VARIABLE_MAX_SPEED,
                          VARIABLE_COUNT}},
        [MISFIT_JUMP] = {{VARIABLE_JUMP_IMPULSE, VARIABLE_COUNT}, {VARIABLE_COUNT}},
        [MISFIT_DUCK] = {{VARIABLE_AIR_DUCK_RISE, VARIABLE_COUNT}, {VARIABLE_COUNT}},
    };
    const struct misfits *misfits = &steps->misfits[kind];
    /* Variables that the exact steps have confirmed need no search, unless many others speak
     * against. */
    const bool is_doubtful =
        kind == MISFIT_WALK
            ? 4 * misfits->count > steps->exact_walks
            : kind == MISFIT_STEERING && 20 * misfits->count > steps->counts[STEP_EXACT];
    for (enum movement_variable variable = 0; variable < VARIABLE_COUNT && !is_doubtful; variable++)
        if (steps->evidence & variables[variable].evidence)
            given |= 1U << variable;
    struct variable_search search = {.frames = request->flight->frames,
                                     .misfits = misfits,
                                     .given = given,
                                     .is_of_jumps = kind == MISFIT_JUMP,
                                     .best = steps->rules};
    if (misfits->count == 0)
        return false;
    if (kind == MISFIT_STEERING && (!steps->rules.has_moves || is_doubtful))
        try_lags(&search, steps->rules);
    const bool may_explain = kind != MISFIT_STEERING || is_any_off_along_wish(&search);
    for (size_t i = 0; i < 2 && may_explain; i++)
        try_values(&search, search.best, lists[kind][i]);
    *found = search.best;
    return search.best_count >= search.first_count + (misfits->count > 2 ? 2 : 1);
}

/* An exact step counts double, so that a setting does not win by turning exact steps into slides.
 */
static size_t score_of(const struct movement_steps *steps)
{
    return 2 * steps->counts[STEP_EXACT] + steps->counts[STEP_SLIDE] +
           ((steps->evidence & SHOWS_JUMP_IMPULSE) != 0);
}

struct movement_steps fit_steps(const struct step_request *request, uint32_t given,
                                struct arena *arena)
{
    struct step_request trial = *request;
    struct movement_steps best = classify_steps(request, arena);
    bool has_improved = true;
    for (size_t round = 0; round < MAX_ROUNDS && has_improved; round++) {
        has_improved = false;
        for (enum misfit_kind kind = 0; kind < MISFIT_KIND_COUNT; kind++) {
            if (!search_rules(request, &best, kind, given, &trial.rules))
                continue;
            const struct movement_steps steps = classify_steps(&trial, arena);
            if (score_of(&steps) > score_of(&best)) {
                best = steps;
                has_improved = true;
            }
        }
    }
    return best;
}
