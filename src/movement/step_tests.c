#include "movement/step_tests.h"

/* In units. Each has a little room for the traces' margin of 1/32. */
#define MAX_STAIR (STEP_HEIGHT + 0.1F)
#define MAX_JUMP_SHIFT (GROUND_REACH + 0.04F) /* by which the landing fix moves a jump's start */
#define MIN_TELEPORT 32.0F

/* Climbing with two keys adds them up, to 283 along the ladder and 400 up it. */
#define MAX_LADDER_SPEED 480.0F

struct step_facts facts_of_step(const struct step_judge *judge, size_t frame)
{
    const struct recording *rec = judge->frames->rec;
    const uint8_t *state = rec->state;
    const bool has_flags = rec->columns & COLUMN_GROUND;
    const uint8_t movetype = frame_movetype(rec, frame);
    const uint8_t earlier_movetype = frame_movetype(rec, frame - 1);
    const struct vec3f step = recorded_step(rec, frame);
    /* A strafe turns the velocity with the view, so an error in the yaw moves the step sideways. */
    const float swing =
        judge->rules->view_rounding > 0
            ? judge->rules->view_rounding * RADIANS_PER_DEGREE / 2 * vec3f_flat_length(step)
            : 0;
    return (struct step_facts){
        .step = step,
        .tolerance = judge->tolerance + lesserf(swing, 1),
        .interval_seconds = judge->rules->movement.interval_seconds,
        .half_gravity = half_gravity(&judge->rules->movement),
        .planes = judge->planes,
        .ends_on_ground = has_flags && (state[frame] & STATE_GROUND),
        .may_end_on_ground = !has_flags || (state[frame] & STATE_GROUND),
        .has_just_landed =
            has_flags && frame >= 3 && (state[frame - 1] & ~state[frame - 2] & STATE_GROUND),
        .landing_move = &judge->last_free_move,
        .follows_odd_step = judge->last_class > STEP_SLIDE,
        .changes_duck = (state[frame] ^ state[frame - 1]) & STATE_DUCKED,
        .is_by_ladder = movetype == MOVETYPE_LADDER || earlier_movetype == MOVETYPE_LADDER,
        .is_in_water = (state[frame] | state[frame - 1]) & STATE_WATER,
        .is_noclip = movetype == MOVETYPE_NOCLIP,
        .is_marked_teleport = state[frame] & STATE_TELEPORT,
    };
}

/* The uphill fix ends a tick part of the way along its move, and 0.1 higher. */
static bool is_stopped_at_contact(const struct attempt *attempt, float tolerance)
{
    const struct vec3f whole = attempt->after.origin;
    const struct vec3f made = {attempt->move.x, attempt->move.y,
                               attempt->move.z - FIXED_CONTACT_RISE};
    const float part = vec3f_dot(made, whole) / vec3f_dot(whole, whole);
    const struct vec3f off = vec3f_advance(made, -greaterf(lesserf(part, 1), 0), whole);
    return vec3f_dot(off, off) <= 2 * tolerance * tolerance;
}

static bool is_exact(struct attempt *attempt, const struct step_facts *facts, float tolerance)
{
    const uint32_t events = attempt->after.events;
    const float rise = attempt->residual.z;
    const bool is_level = is_flat_within(attempt->residual, tolerance);
    if (is_level && fabsf(rise) <= tolerance)
        return true;
    if (events & MOVE_JUMPED) {
        attempt->is_loose = is_level && fabsf(rise) <= MAX_JUMP_SHIFT;
        return attempt->is_loose;
    }
    if ((events & MOVE_WALKED) || !facts->may_end_on_ground)
        return false;
    /* A level floor cuts the fall short and leaves the rest of the move alone. */
    const bool is_cut_short = is_level && rise > 0 && attempt->move.z <= tolerance;
    attempt->stops_at_contact = !is_cut_short && is_stopped_at_contact(attempt, tolerance);
    attempt->has_landed = is_cut_short || attempt->stops_at_contact;
    attempt->is_loose = attempt->has_landed;
    return attempt->has_landed;
}

/* Short residuals have uncertain directions, so the angle that is allowed grows as they shrink. */
static bool is_along(struct vec3f residual, struct vec3f plane, float tolerance)
{
    if (!(vec3f_dot(residual, plane) > 0))
        return false;
    const float length = vec3f_length(residual);
    const float plane_length = vec3f_length(plane);
    const struct vec3f apart =
        vec3f_advance(vec3f_scale(residual, 1 / length), -1 / plane_length, plane);
    return vec3f_length(apart) <= 2 * tolerance / length + 2 * tolerance / plane_length + 0.002F;
}

/* Whether the walk is that of friction and any part of the acceleration, as while CS:GO's duck and
 * walk keys ease in. The residual then points back along the wish. */
static bool is_reduced_walk(const struct attempt *attempt, float tolerance)
{
    const struct movement_rules *rules = attempt->rules;
    const struct wish wish = command_wish(attempt->command);
    const float lost = room_along(attempt->residual, wish, 0);
    const float most = rules->vars.acceleration * rules->vars.max_speed * rules->interval_seconds *
                       rules->interval_seconds;
    return lost > 0 && lost <= most + tolerance && fabsf(attempt->residual.z) <= tolerance &&
           fabsf(attempt->residual.x * wish.y - attempt->residual.y * wish.x) <= tolerance;
}

void class_attempt(struct attempt *attempt, const struct step_facts *facts, float duck_shift)
{
    attempt->move = (struct vec3f){facts->step.x, facts->step.y, facts->step.z - duck_shift};
    attempt->residual = vec3f_sub(attempt->move, attempt->after.origin);
    attempt->is_loose = attempt->has_landed = attempt->stops_at_contact = false;
    attempt->is_reduced_walk = attempt->could_be_slide = false;

    const bool is_pushed = attempt->guess->origins & GUESS_PUSHED;
    const bool walks = attempt->after.events & MOVE_WALKED;
    const float strict = facts->tolerance * (is_pushed ? 2.0F : 1.0F);
    const float tolerance = strict + attempt->guess->slack;
    /* Without ground flags, only a level step is taken for a walk. */
    if (walks &&
        fabsf(attempt->move.z) <=
            (facts->may_end_on_ground && !facts->ends_on_ground ? GROUND_REACH : MAX_STAIR)) {
        attempt->is_loose = fabsf(attempt->move.z) > tolerance;
        attempt->move.z = attempt->residual.z = 0;
    }
    if (is_exact(attempt, facts, strict)) {
        attempt->class = is_pushed ? STEP_PUSH : STEP_EXACT;
        return;
    }
    /* A plane takes away only the part of the move along its normal. What is left is square to the
     * residual if the plane was touched all the tick, and leans away from it if it was hit later.
     */
    const float along = vec3f_dot(attempt->residual, attempt->move);
    const float allowed = tolerance * vec3f_length(vec3f_add(attempt->move, attempt->residual));
    attempt->could_be_slide = fabsf(along) <= allowed;
    attempt->is_reduced_walk = walks && is_reduced_walk(attempt, tolerance);
    if (attempt->could_be_slide && !is_pushed &&
        (is_along(attempt->residual, facts->planes[0], tolerance) ||
         is_along(attempt->residual, facts->planes[1], tolerance)))
        attempt->class = STEP_SLIDE;
    else if (!is_pushed && is_flat_within(attempt->residual, tolerance) &&
             fabsf(attempt->residual.z) <= tolerance)
        attempt->class = STEP_EXACT;
    else if (attempt->is_reduced_walk)
        attempt->class = STEP_BOUNDED;
    else
        attempt->class = along <= allowed ? STEP_CLIP : STEP_GAIN;
}

static bool is_bounded(const struct attempt *best, const struct step_facts *facts,
                       float longest_squared)
{
    const float interval = facts->interval_seconds;
    float longest = sqrtf(longest_squared) + facts->tolerance;
    /* The guesses may then be a tick of gravity and of strafing behind. */
    if (facts->follows_odd_step)
        longest += (2 * facts->half_gravity + AIR_WISH_CAP) * interval;
    if (facts->is_by_ladder)
        longest = greaterf(longest, MAX_LADDER_SPEED * interval) + MAX_STAIR / 2;
    struct vec3f move = best->move;
    if (facts->ends_on_ground && fabsf(move.z) <= MAX_STAIR)
        move.z = 0;
    /* The downhill fix can turn all of a fall into horizontal speed. */
    if (facts->has_just_landed &&
        vec3f_flat_length(move) <= vec3f_length(*facts->landing_move) + AIR_WISH_CAP * interval &&
        move.z <= best->after.origin.z + MAX_JUMP_SHIFT)
        return true;
    return vec3f_length(move) <= longest;
}

enum step_class class_of_step(const struct attempt *best, const struct step_facts *facts,
                              float longest_squared)
{
    const bool has_moved = facts->step.x != 0 || facts->step.y != 0 || facts->step.z != 0;
    if (best->class != STEP_EXACT && !has_moved)
        return STEP_REPEAT;
    const bool is_far = vec3f_dot(best->residual, best->residual) > MIN_TELEPORT * MIN_TELEPORT;
    if (facts->is_marked_teleport && best->class > STEP_SLIDE)
        return STEP_TELEPORT;
    if (best->class != STEP_GAIN)
        return best->class;
    if (facts->is_noclip)
        return STEP_GAIN;
    if (is_bounded(best, facts, longest_squared) || (facts->is_in_water && !is_far))
        return STEP_BOUNDED;
    return is_far ? STEP_TELEPORT : STEP_GAIN;
}
