#include "movement/map_misses.h"

#include "movement/signatures.h"
#include "timing/touch.h"

enum { STEADY_STEPS = 3 }; /* after this many reproduced steps, the velocity is known closely */

static const float min_miss = 0.1F; /* in units, while the velocity is not known closely */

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
    const struct track_zones *zones = walk->movement->surroundings.zones;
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
        const struct wish wish = command_wish(command);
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
    return (off.z < -min_miss && move.z < step->climb_before) ||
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
    if (near & FORCEFUL_KINDS)
        return feature_words((enum feature_kind)lowest_bit(near & FORCEFUL_KINDS));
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

static bool is_inconclusive(const struct map_walk *walk, const struct failed_step *step)
{
    const float distance = vec3f_length(step->attempt.residual);
    if (step->class == STEP_REPEAT || has_cause(walk, walk->timer_causes, step->frame))
        return true;
    if (step->is_inside || step->is_marked)
        return false;
    if (fabsf(step->attempt.residual.z) <= step->attempt.tolerance &&
        step->class != STEP_TELEPORT && may_be_view(walk->rec, step->frame))
        return true;
    if (step->class < STEP_GAIN &&
        (step->frame <= walk->lost_frame + 2 || step->unaided.is_reduced_walk))
        return true;
    return distance <= min_miss && walk->steady_steps < STEADY_STEPS;
}

/* A teleport such as maps make, a push, or a booster's kick upwards. */
static bool wants_trigger(const struct map_walk *walk, const struct failed_step *step)
{
    return has_cause(walk, walk->movement->causes, step->frame) ||
           (walk->rec->state[step->frame] & STATE_PUSHED) ||
           (step->class == STEP_GAIN && step->sequel.keeps_step && step->attempt.residual.z > 0);
}

void diagnose_failure(struct map_walk *walk, struct failed_step *step)
{
    const size_t frame = step->frame;
    step->climb_before = frame > 1 ? recorded_step(walk->rec, frame - 1).z : 0;
    look_at_solids(walk, step);
    const bool has_signature =
        has_signature_at(&walk->steps->signatures, frame) && !may_be_keys(walk, step);
    step->is_marked = has_signature || has_signature_at(&walk->movement->flight_cuts, frame) ||
                      defies_any_map(walk, step);
    step->is_faster = !is_slower(walk, step);
    step->wants_trigger = !step->is_marked && wants_trigger(walk, step);
    step->is_inconclusive = is_inconclusive(walk, step);
    step->kind = kind_of(step);
    step->excuse = find_excuse(walk, step);
}
