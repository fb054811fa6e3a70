#include "movement/signatures.h"

enum { HISTORY_STEPS = 8, MAX_CUT_TICKS = 16 };

/* Whether it is unchanged by being written with six significant digits. */
static bool has_six_digits(float coordinate)
{
    double scale = 1e6;
    for (int32_t size = 1; (float)size <= fabsf(coordinate) && size < 1000000; size *= 10)
        scale /= 10;
    return (float)(rint(coordinate * scale) / scale) == coordinate;
}

bool is_map_coordinate(const struct recording *rec, size_t frame)
{
    return has_six_digits(rec->x[frame]) && has_six_digits(rec->y[frame]);
}

static enum step_class class_before(const struct odd_step *odd, size_t steps_back)
{
    return (enum step_class)(odd->history >> 4 * (steps_back - 1) & 15);
}

/* A step, and the nearest on each side of it in which the player moved at all. */
struct neighbours {
    size_t before, frame, after;
};

static struct neighbours neighbours_of(const struct frame_index *frames, size_t frame)
{
    struct neighbours steps = {frame - 1, frame, frame + 1};
    while (steps.before > 0 && frame - steps.before < MAX_CUT_TICKS &&
           is_set(frames->repeats, steps.before))
        steps.before--;
    while (steps.after + 1 < frames->rec->count && steps.after - frame < MAX_CUT_TICKS &&
           is_set(frames->repeats, steps.after))
        steps.after++;
    return steps;
}

/* Pushes, water, ladders and gaps in the recording all make steps that prove nothing. */
static bool is_disturbed(const struct recording *rec, struct neighbours steps)
{
    if (steps.before == 0)
        return true;
    for (size_t i = steps.before - 1; i <= steps.after; i++) {
        if ((rec->state[i] & (STATE_PUSHED | STATE_WATER)) ||
            frame_movetype(rec, i) != MOVETYPE_WALK)
            return true;
        if (i >= steps.before && step_ticks(rec, i) != 1)
            return true;
    }
    return false;
}

/* How many ticks the step seems to span, from the steps on both sides of it; 0 if it is not like
 * several of them in a row. After lag a step may make up for the repeats beside it, but for no
 * more. */
static float ticks_if_cut(const struct recording *rec, const struct movement_rules *rules,
                          struct neighbours steps)
{
    const size_t frame = steps.frame;
    const float repeats = (float)(steps.after - steps.before - 2);
    const struct vec3f before = recorded_step(rec, steps.before);
    const struct vec3f step = recorded_step(rec, frame);
    const struct vec3f after = recorded_step(rec, steps.after);
    const float longer = greaterf(vec3f_flat_length(before), vec3f_flat_length(after));
    const float shorter = lesserf(vec3f_flat_length(before), vec3f_flat_length(after));
    if (shorter <= longer / 2 || shorter <= AIR_WISH_CAP * rules->interval_seconds)
        return 0;
    const float length = vec3f_flat_length(step);
    const float ticks = length / longer;
    const struct vec3f mean = vec3f_flat(vec3f_add(before, after));
    const float climb = rules->vars.jump_impulse * rules->interval_seconds +
                        greaterf(fabsf(before.z), fabsf(after.z));
    const bool is_cut = ticks >= 1.5F + repeats && ticks <= MAX_CUT_TICKS &&
                        vec3f_dot(step, mean) > 0.9F * length * vec3f_length(mean) &&
                        fabsf(step.z) <= STEP_HEIGHT + (ticks + 1) * climb;
    return is_cut ? 2 * length / (longer + shorter) : 0;
}

bool has_stale_view(const struct recording *rec, size_t frame)
{
    bool has_shot = false;
    for (size_t i = frame > 4 ? frame - 4 : 0; rec->buttons && i <= frame; i++)
        has_shot |= rec->buttons[i] & BUTTON_ATTACK;
    return has_shot && rec->yaw && rec->yaw[frame] == rec->yaw[frame - 1];
}

/* Whether the velocity before the step is known well enough to say that anything jumped. */
static bool is_velocity_known(const struct odd_step *odd)
{
    const enum step_class last = class_before(odd, 1);
    for (size_t i = 1; i <= HISTORY_STEPS; i++) {
        const enum step_class class = class_before(odd, i);
        if (class >= STEP_GAIN || class == STEP_PUSH ||
            (class == STEP_BOUNDED && last == STEP_SLIDE))
            return false;
    }
    return last <= STEP_SLIDE;
}

static float cosine_between(struct vec3f a, struct vec3f b)
{
    return vec3f_dot(a, b) / (vec3f_length(a) * vec3f_length(b));
}

static bool is_offset(const struct recording *rec, const struct odd_step *odd, float interval)
{
    const struct judged_step *step = &odd->step;
    const struct vec3f flat = vec3f_flat(step->residual);
    /* A server's fix can stop a landing short and leave its speed alone. */
    const bool is_short_landing =
        (rec->state[odd->frame] & ~rec->state[odd->frame - 1] & STATE_GROUND) &&
        cosine_between(flat, vec3f_flat(vec3f_sub(step->move, step->residual))) < -0.999F;
    return odd->next->fitting == GUESS_KEPT && vec3f_length(step->residual) > 0.25F &&
           vec3f_flat_length(step->move) > 60 * interval && !is_short_landing;
}

/* A map's player_speedmod changes the length of the steps and leaves their direction. It changes
 * the fall too, so it cannot be the cause where the flight is exact on both sides. */
static bool is_time_scale_change(const struct recording *rec, const struct odd_step *odd)
{
    const struct vec3f before = recorded_step(rec, odd->frame - 1);
    const uint8_t *state = &rec->state[odd->frame];
    const bool flies_on = !((state[-1] | state[0] | state[1]) & STATE_GROUND) &&
                          odd->next->class == STEP_EXACT && class_before(odd, 1) == STEP_EXACT &&
                          class_before(odd, 2) == STEP_EXACT;
    return !flies_on && cosine_between(before, odd->step.move) > 0.995F &&
           fabsf(vec3f_length(odd->step.move) / vec3f_length(before) - 1) > 0.09F;
}

static bool is_kick(const struct recording *rec, const struct odd_step *odd)
{
    const struct judged_step *step = &odd->step;
    const bool is_gain = step->class == STEP_GAIN;
    const bool is_by_ground = (rec->state[odd->frame] | rec->state[odd->frame - 1]) & STATE_GROUND;
    /* Speed can be lost in any direction by a player on one plane who meets another, as on a curved
     * ramp or when walking into a wall. A slide after the step shows that a plane was met. */
    const bool may_be_crease = class_before(odd, 1) == STEP_SLIDE;
    if (!(odd->next->fitting & GUESS_FRESH) ||
        (!is_gain && (is_by_ground || may_be_crease || odd->next->class == STEP_SLIDE)))
        return false;
    /* Upward kicks are boosters. Beside a wall, the wall adds a little that is horizontal. */
    if (may_be_crease && step->residual.z > vec3f_flat_length(step->residual))
        return false;
    return !is_flat_within(step->residual, 3 * step->tolerance) ||
           step->residual.z < (is_gain ? -3 * step->tolerance : -0.1F);
}

static bool is_creep(const struct recording *rec, const struct odd_step *odd, float interval)
{
    const struct judged_step *step = &odd->step;
    const uint8_t *state = &rec->state[odd->frame];
    return step->class == STEP_GAIN && fabsf(step->residual.z) <= step->tolerance &&
           is_flat_within(step->residual, 50 * interval) &&
           !((state[0] | state[-1] | state[-2]) & STATE_GROUND) &&
           class_before(odd, 1) == STEP_EXACT && class_before(odd, 2) == STEP_EXACT;
}

/* Returns whether the step has a signature, and then fills `out`. */
static bool find_signature(const struct frame_index *frames, const struct movement_rules *rules,
                           const struct odd_step *odd, struct signature *out)
{
    const struct recording *rec = frames->rec;
    const struct judged_step *step = &odd->step;
    const float interval = rules->interval_seconds;
    if (!odd->next || is_set(frames->repeats, odd->frame) ||
        (rec->state[odd->frame] & STATE_TELEPORT))
        return false;
    const struct neighbours steps = neighbours_of(frames, odd->frame);
    if (is_disturbed(rec, steps))
        return false;
    const bool is_beside_lag = steps.after - steps.before > 2;
    *out = (struct signature){
        SIGNATURE_CUT, odd->frame,
        step->class >= STEP_GAIN || is_beside_lag ? ticks_if_cut(rec, rules, steps) : 0};
    if (out->size > 0)
        return true;
    if (is_beside_lag || step->class == STEP_TELEPORT || step->class == STEP_PUSH ||
        step->is_reduced_walk || !is_velocity_known(odd) || has_stale_view(rec, odd->frame))
        return false;
    *out = (struct signature){SIGNATURE_OFFSET, odd->frame, vec3f_length(step->residual)};
    if (is_offset(rec, odd, interval))
        return true;
    const bool hit_a_plane = step->class == STEP_CLIP && (odd->next->fitting & GUESS_CLIPPED);
    if (step->could_be_slide || hit_a_plane || is_time_scale_change(rec, odd))
        return false;
    out->size /= interval;
    out->kind = is_kick(rec, odd) ? SIGNATURE_KICK : SIGNATURE_CREEP;
    return out->kind == SIGNATURE_KICK || is_creep(rec, odd, interval);
}

/* A strong booster can add over 32 units to one step. The step after it is then much the same. */
static bool is_boost(const struct frame_index *frames, const struct odd_step *odd)
{
    if (!odd->next || is_set(frames->teleports, odd->frame))
        return false;
    return vec3f_length(vec3f_sub(odd->next->move, odd->step.move)) <
           vec3f_length(odd->step.residual) / 2;
}

void examine_odd_step(const struct frame_index *frames, const struct odd_step *odd,
                      struct movement_steps *out, struct arena *arena)
{
    const struct movement_rules *rules = &out->rules.movement;
    struct signature signature;
    /* A map can teleport a player by a few units, or straight ahead, and that is no edit. */
    if (find_signature(frames, rules, odd, &signature) &&
        (signature.kind > SIGNATURE_OFFSET || !is_map_coordinate(frames->rec, odd->frame))) {
        *LIST_ADD(arena, &out->signatures) = signature;
    } else if (odd->step.class == STEP_TELEPORT && !is_boost(frames, odd)) {
        const struct vec3f kept =
            odd->next ? odd->next->kept_residual : (struct vec3f){INFINITY, 0, 0};
        *LIST_ADD(arena, &out->teleports) =
            (struct teleport){odd->frame, vec3f_flat_length(kept) / rules->interval_seconds,
                              fabsf(kept.z) / rules->interval_seconds};
    }
}
