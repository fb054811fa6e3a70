#include "movement/map_steps.h"

#include "movement/map_features.h"
#include "movement/signatures.h"
#include "timing/touch.h"

#include <string.h>

enum {
    /* A real step costs some tens of tests of a box or a plane, and a missed one some thousands. */
    WORK_PER_STEP = 20000,
    WORK_PER_RUN = 20000000,
    MAX_MISS_GAP = 10, /* steps between two misses that are one place */
    STEADY_STEPS = 3,  /* after this many reproduced steps, the velocity is known closely */
};

static const float least_miss = 0.1F; /* in units, while the velocity is not known closely */

#define KIND(feature) (UINT32_C(1) << (feature))

/* The features that can do anything at all to a player. */
static const uint32_t forceful_kinds = KIND(FEATURE_PUSH) | KIND(FEATURE_GRAVITY) |
                                       KIND(FEATURE_OUTPUT) | KIND(FEATURE_WATER) |
                                       KIND(FEATURE_LADDER) | KIND(FEATURE_PLATFORM);

struct map_walk {
    const struct map_request *request;
    const struct recording *rec;
    const struct movement_steps *steps;
    const enum teleport_cause *timer_causes;
    struct map_steps *out;
    struct arena *arena;
    struct map_judge judge;
    struct feature_watch watch;
    uint64_t max_work;
    size_t steady_steps;
    /* The frame on which the velocity was last lost. The next two steps may fail for that alone:
     * the first if it is a jump, and then the second. */
    size_t lost_frame;
    size_t next_stretch;
};

/* All that is known of a step that was not reproduced. */
struct failed_step {
    size_t frame;
    enum step_class class; /* without the map */
    struct map_attempt attempt;
    struct map_sequel sequel;
    struct judged_step unaided;
    uint32_t features;
    float climb_before; /* of the step before */
    bool is_marked;     /* as in struct map_miss */
    bool is_inside, touches_terrain;
};

static bool is_listed(const struct signatures *list, size_t frame)
{
    size_t i = 0;
    BISECT(i, list->count, list->items[i].frame < frame);
    return i < list->count && list->items[i].frame == frame;
}

/* `causes` has one for each of the run's teleports. */
static bool has_cause(const struct map_walk *walk, const enum teleport_cause *causes, size_t frame)
{
    const struct movement_steps *steps = walk->steps;
    size_t i = 0;
    BISECT(i, steps->teleports.count, steps->teleports.items[i].frame < frame);
    return i < steps->teleports.count && steps->teleports.items[i].frame == frame &&
           causes[i] != CAUSE_UNKNOWN;
}

/* Whether the player flies under another gravity or time scale here, as in a timer's own zone. */
static bool is_altered(struct map_walk *walk, size_t frame)
{
    const struct movement_steps *steps = walk->steps;
    while (walk->next_stretch < steps->stretches.count &&
           steps->stretches.items[walk->next_stretch].span.end + MAX_MISS_GAP < frame)
        walk->next_stretch++;
    return walk->next_stretch < steps->stretches.count &&
           steps->stretches.items[walk->next_stretch].span.first <= frame + MAX_MISS_GAP;
}

/* Timers cap the speed in the zones that begin a run or a stage. */
static bool is_in_timer_zone(const struct map_walk *walk, size_t frame)
{
    const struct track_zones *zones = walk->request->zones;
    bool is_in =
        frame < walk->out->span.first || (zones && brush_touched(zones, &zones->start, frame));
    for (size_t i = 0; zones && !is_in && i < zones->waypoints.count; i++)
        is_in = zones->waypoints.items[i].type == ZONE_STAGE &&
                brush_touched(zones, &zones->waypoints.items[i], frame);
    return is_in;
}

/* A walk up a stair or a slide round a corner is no straight line, so only a step of free flight is
 * followed all the way. Displacements are solid from the front alone. */
static void look_at_solids(struct map_walk *walk, struct failed_step *step)
{
    const struct hull_size *hull = &walk->judge.rules->movement.hull;
    const struct vec3f from = recorded_position(walk->rec, step->frame - 1);
    const struct vec3f to = recorded_position(walk->rec, step->frame);
    const bool is_straight = step->class == STEP_EXACT &&
                             vec3f_length(step->unaided.residual) <= step->unaided.tolerance &&
                             !(step->unaided.events & MOVE_WALKED);
    struct box_move move = {is_straight ? from : to, to, player_box(hull, true, -1)};
    struct touched_solid touched;
    for (size_t cursor = 0; next_touched(&walk->judge.sweeper, &move, &cursor, &touched);)
        step->is_inside |= !touched.from_behind;
    move = (struct box_move){to, to, player_box(hull, false, GROUND_REACH + 1)};
    for (size_t cursor = 0; next_touched(&walk->judge.sweeper, &move, &cursor, &touched);)
        step->touches_terrain |= !touched.brush;
}

static bool is_slower(const struct map_walk *walk, const struct failed_step *step)
{
    const struct vec3f move = recorded_step(walk->rec, step->frame);
    return vec3f_flat_length(move) <=
           vec3f_flat_length(vec3f_sub(move, step->attempt.residual)) + step->attempt.tolerance;
}

/* A key may have been down for any part of a tick. That changes the step only along its wish. */
static bool may_be_keys(const struct map_walk *walk, const struct failed_step *step)
{
    const struct step_rules *rules = walk->judge.rules;
    const struct vec3f off = step->attempt.residual;
    if (fabsf(off.z) > step->attempt.tolerance || !are_keys_in_doubt(walk->rec, rules, step->frame))
        return false;
    const struct readings readings = readings_of(walk->rec, rules, step->frame);
    for (size_t i = 0; i < readings.count; i++) {
        const struct user_command *command = &readings.commands[i];
        const struct wish wish = wish_of(command->yaw, command->forwardmove, command->sidemove);
        if (wish.speed > 0 && fabsf(off.x * wish.y - off.y * wish.x) <= step->attempt.tolerance)
            return true;
    }
    return false;
}

/* A view that stops dead in the middle of a turn may not be the one that the tick was made with.
 * CS:GO stores the earlier one while the player shoots, and at times under lag. */
static bool may_be_view(const struct recording *rec, size_t frame)
{
    return has_stale_view(rec, frame) ||
           (rec->yaw && frame > 1 && rec->yaw[frame] == rec->yaw[frame - 1] &&
            rec->yaw[frame] != rec->yaw[frame - 2]);
}

/* A wall only takes speed away, and a ramp or slope that gives some changes the height too. */
static bool is_gain(const struct failed_step *step, struct vec3f move)
{
    const struct map_attempt *attempt = &step->attempt;
    if (fabsf(attempt->residual.z) <= attempt->tolerance)
        return vec3f_dot(attempt->residual, vec3f_flat(move)) >
               attempt->tolerance * vec3f_flat_length(move);
    return step->class == STEP_GAIN && attempt->is_in_flight &&
           !(step->unaided.events & (MOVE_JUMPED | MOVE_WALKED)) &&
           !is_flat_within(attempt->residual, 3 * attempt->tolerance);
}

/* The position jumped and the velocity did not. A floor at another height does that too, but only
 * upwards or downwards, or by ending the step early. */
static bool is_shift(const struct failed_step *step, struct vec3f move)
{
    const struct map_attempt *attempt = &step->attempt;
    const struct vec3f off = attempt->residual;
    if (!step->sequel.keeps_velocity || step->sequel.keeps_step)
        return false;
    const bool stops_short =
        vec3f_dot(vec3f_flat(off), move) < 0 &&
        fabsf(off.x * move.y - off.y * move.x) <= attempt->tolerance * vec3f_flat_length(move);
    const bool is_hop = off.z > 0 && (step->unaided.events & MOVE_JUMPED);
    return (attempt->is_in_flight && !is_hop) ||
           (!stops_short && !is_flat_within(off, 3 * attempt->tolerance));
}

/* The velocity jumped as the tick began. A surface can do that only to a player who is already on
 * it, which no one is on a ceiling, and the step is then square to the change. A jump or a booster
 * can do it upwards, and a jump from a slope sideways too. */
static bool is_impulse(const struct failed_step *step, struct vec3f move)
{
    const struct map_attempt *attempt = &step->attempt;
    const struct vec3f off = attempt->residual;
    if (!step->sequel.keeps_step || step->sequel.keeps_velocity)
        return false;
    const bool turns = !is_flat_within(off, 3 * attempt->tolerance);
    if (!attempt->is_in_flight)
        return turns && step->class > STEP_SLIDE && !step->unaided.could_be_slide;
    const bool is_square =
        fabsf(vec3f_dot(off, move)) <= attempt->tolerance * vec3f_length(vec3f_add(move, off));
    return (off.z < -least_miss && move.z < step->climb_before) ||
           (turns && !is_square && !(step->unaided.events & MOVE_JUMPED));
}

/* Whether the step changes the player's motion as no solid could, wherever it stood. The tick in
 * the map knows the velocity even through a landing or a jump, where the signatures have to hold
 * back. */
static bool defies_any_map(const struct map_walk *walk, const struct failed_step *step)
{
    const uint8_t *state = &walk->rec->state[step->frame];
    const struct vec3f move = recorded_step(walk->rec, step->frame);
    /* It flew on where the map has a floor. */
    const bool is_plain_flight = !step->attempt.is_in_flight && step->class <= STEP_SLIDE &&
                                 !(step->unaided.events & MOVE_JUMPED) &&
                                 vec3f_length(step->unaided.residual) <= step->unaided.tolerance;
    if (walk->steady_steps < STEADY_STEPS || step->attempt.has_met_slant || is_plain_flight ||
        step->class == STEP_TELEPORT || ((state[-1] | state[0]) & (STATE_PUSHED | STATE_WATER)) ||
        may_be_keys(walk, step) || may_be_view(walk->rec, step->frame))
        return false;
    return is_gain(step, move) || is_shift(step, move) || is_impulse(step, move);
}

/* What else than an edit could have caused the miss, or NULL. A feature excuses only what it can
 * do: bhop maps are paved with doors, and a prop's bounds may hold a whole room. */
static const char *find_excuse(struct map_walk *walk, const struct failed_step *step)
{
    const uint32_t near = step->features;
    if (near & forceful_kinds)
        return feature_words((enum feature_kind)lowest_bit(near & forceful_kinds));
    if (is_altered(walk, step->frame))
        return "a stretch under another gravity or time scale";
    if (step->class == STEP_TELEPORT)
        return NULL;
    const bool is_vertical = is_flat_within(step->attempt.residual, 3 * step->attempt.tolerance);
    if ((near & KIND(FEATURE_DOOR)) &&
        (is_vertical || (!step->is_marked && step->class != STEP_GAIN)))
        return feature_words(FEATURE_DOOR);
    if (!step->is_inside && !is_vertical && is_slower(walk, step) &&
        ((near & KIND(FEATURE_SPEED_LIMIT)) || is_in_timer_zone(walk, step->frame - 1) ||
         is_in_timer_zone(walk, step->frame > 1 ? step->frame - 2 : 0)))
        return feature_words(FEATURE_SPEED_LIMIT);
    if (step->is_marked)
        return NULL;
    if (near & KIND(FEATURE_SWITCHED))
        return feature_words(FEATURE_SWITCHED);
    if (step->is_inside)
        return NULL;
    if (near & KIND(FEATURE_PROP))
        return feature_words(FEATURE_PROP);
    if (step->touches_terrain)
        return "a displacement, whose edges the engine treats in ways of its own";
    if (step->attempt.has_met_slant && is_slower(walk, step))
        return "a wall or ramp, where the engine's rounding can cost speed";
    return may_be_keys(walk, step) ? "a change of keys, whose timing the file does not store"
                                   : NULL;
}

static enum miss_kind kind_of(const struct failed_step *step)
{
    if (step->class == STEP_TELEPORT)
        return MISS_TELEPORT;
    if (step->is_inside)
        return MISS_INSIDE;
    const bool is_collision = step->class <= STEP_SLIDE || step->class == STEP_CLIP;
    return is_collision && !step->is_marked ? MISS_NOTHING : MISS_MOTION;
}

/* A step that follows an excused one closely has its excuse, as it starts from a guessed velocity.
 */
static void add_miss(struct map_walk *walk, const struct failed_step *step)
{
    struct map_steps *out = walk->out;
    const char *excuse = find_excuse(walk, step);
    struct map_miss *miss =
        out->misses.count > 0 ? &out->misses.items[out->misses.count - 1] : NULL;
    const bool is_sequel = miss && step->frame < miss->span.end + MAX_MISS_GAP &&
                           (step->class == STEP_TELEPORT) == (miss->kind == MISS_TELEPORT) &&
                           (!miss->excuse || excuse ||
                            (!step->is_marked && !step->is_inside &&
                             step->frame == miss->span.end && miss->steps < 3));
    if (!is_sequel) {
        miss = LIST_ADD(walk->arena, &out->misses);
        *miss = (struct map_miss){.span.first = step->frame,
                                  .distance = vec3f_length(step->attempt.residual),
                                  .kind = kind_of(step),
                                  .excuse = excuse};
    }
    miss->span.end = step->frame + 1;
    miss->steps++;
    miss->wants_trigger |=
        !step->is_marked &&
        (has_cause(walk, walk->request->movement->causes, step->frame) ||
         (walk->rec->state[step->frame] & STATE_PUSHED) ||
         (step->class == STEP_GAIN && step->sequel.keeps_step && step->attempt.residual.z > 0));
    miss->is_marked |= step->is_marked && !excuse;
}

static bool is_walking(const struct recording *rec, size_t frame)
{
    return !rec->movetype || rec->movetype[frame] == MOVETYPE_WALK ||
           rec->movetype[frame] == MOVETYPE_LADDER;
}

/* Whether the failure shows nothing about the run. */
static bool is_inconclusive(const struct map_walk *walk, const struct failed_step *step)
{
    const float distance = vec3f_length(step->attempt.residual);
    if (step->is_inside || step->is_marked)
        return false;
    if (fabsf(step->attempt.residual.z) <= step->attempt.tolerance &&
        step->class != STEP_TELEPORT && may_be_view(walk->rec, step->frame))
        return true;
    if (step->class < STEP_GAIN &&
        (step->frame <= walk->lost_frame + 2 || step->unaided.is_reduced_walk))
        return true;
    return distance <= least_miss && walk->steady_steps < STEADY_STEPS;
}

static enum map_outcome judge_failure(struct map_walk *walk, struct failed_step *step)
{
    const size_t frame = step->frame;
    /* A dropped command leaves the player where they were, with their velocity. */
    if (is_set(walk->request->flight->frames->repeats, frame) && walk->steady_steps > 0)
        return MAP_UNJUDGED;
    step->climb_before = frame > 1 ? recorded_step(walk->rec, frame - 1).z : 0;
    step->sequel = map_judge_sequel(&walk->judge, frame, &step->attempt.after);
    step->unaided = map_judge_reseed(&walk->judge, frame, &step->attempt.after);
    step->is_marked = is_listed(&walk->steps->signatures, frame) ||
                      is_listed(&walk->request->movement->flight_cuts, frame) ||
                      defies_any_map(walk, step);
    look_at_solids(walk, step);
    enum map_outcome outcome = MAP_UNJUDGED;
    if (follows_map_teleport(&walk->watch, frame) && step->class > STEP_SLIDE) {
        outcome = MAP_TELEPORTED;
    } else if (step->class != STEP_REPEAT && !has_cause(walk, walk->timer_causes, frame) &&
               !is_inconclusive(walk, step)) {
        add_miss(walk, step);
        outcome = step->features & forceful_kinds ? MAP_BOOSTED : MAP_MISSED;
    }
    if (outcome == MAP_TELEPORTED || step->class == STEP_TELEPORT)
        walk->lost_frame = frame;
    walk->steady_steps = 0;
    return outcome;
}

static enum map_outcome reproduce_step(struct map_walk *walk, size_t frame)
{
    if (step_ticks(walk->rec, frame) != 1 || !is_walking(walk->rec, frame) ||
        !is_walking(walk->rec, frame - 1)) {
        walk->judge.guesses.count = 0;
        return MAP_UNJUDGED;
    }
    if (walk->judge.guesses.count == 0) {
        map_judge_reseed(&walk->judge, frame > 1 ? frame - 1 : 1, NULL);
        walk->lost_frame = frame - 1;
        walk->steady_steps = 0;
    }
    struct map_attempt attempt = map_judge_step(&walk->judge, frame, (struct map_leeway){0});
    if (!attempt.fits) {
        const uint32_t features = features_acting(&walk->watch, frame, walk->max_work);
        const struct map_leeway leeway = {features & KIND(FEATURE_LADDER),
                                          has_met_logic(&walk->watch)};
        if (leeway.has_ladder || leeway.has_factors)
            attempt = map_judge_step(&walk->judge, frame, leeway);
        if (!attempt.fits)
            return judge_failure(walk, &(struct failed_step){.frame = frame,
                                                             .class = class_at(walk->steps, frame),
                                                             .attempt = attempt,
                                                             .features = features});
    }
    walk->steady_steps++;
    return attempt.is_loose ? MAP_GRAZED : MAP_REPRODUCED;
}

static uint64_t work_done(const struct map_walk *walk)
{
    return walk->judge.sweeper.work + walk->watch.regions.work + walk->watch.destinations.work;
}

struct map_steps reproduce_steps(const struct map_request *request, struct arena *arena)
{
    const struct frame_index *frames = request->flight->frames;
    const struct step_rules *rules = &request->movement->steps.rules;
    const struct span span = request->movement->steps.span;
    const struct teleport_request teleports = {frames, &request->movement->steps, request->zones,
                                               request->claim, request->allows_checkpoints};
    struct map_steps out = {.file = arena_string(arena, request->world->file),
                            .lacks_entities = !request->world->has_entities,
                            .span = span,
                            .outcomes = arena_new(arena, span.end - span.first, 1)};
    struct map_walk walk = {.request = request,
                            .rec = frames->rec,
                            .steps = &request->movement->steps,
                            .timer_causes = explain_timer_teleports(&teleports, arena),
                            .out = &out,
                            .arena = arena,
                            .judge = {.frames = frames,
                                      .rules = rules,
                                      .world = request->world,
                                      .sweeper.solids = &request->world->solids,
                                      .fixes = rules->movement.fixes},
                            .max_work =
                                WORK_PER_RUN + WORK_PER_STEP * (uint64_t)(span.end - span.first)};
    feature_watch_start(&walk.watch, frames, &rules->movement.hull, request->world, span.first);
    for (size_t frame = span.first; frame < span.end; frame++) {
        if (work_done(&walk) > walk.max_work) {
            out.abandoned_at = frame;
            memset(out.outcomes + (frame - span.first), MAP_UNJUDGED, span.end - frame);
            break;
        }
        const enum map_outcome outcome = reproduce_step(&walk, frame);
        out.outcomes[frame - span.first] = (uint8_t)outcome;
        out.reproduced += outcome <= MAP_GRAZED;
    }
    feature_watch_end(&walk.watch);
    sweeper_free(&walk.judge.sweeper);
    return out;
}
