/* What the classed steps say: the marks of an edit, teleports with no cause, and altered stretches.
 */
#include "verify/checks.h"

#include "base/number.h"
#include "base/text.h"

/* In units per second. A map's teleport keeps the climb, give or take the tick's gravity. */
enum { MAX_CLIMB_CHANGE = 20 };

static void report_flight_cut(const struct run_context *context, struct findings *out,
                              const struct signature *cut)
{
    const double missing = cut->size - 1;
    report(out, FINDING_FRAMES_CUT, SEVERITY_WARNING, (int64_t)cut->frame,
           "in this one step the player flies and falls as far as in %s ticks: %s frame%s missing "
           "here (%s s)",
           fixed(cut->size, 0).text, fixed(missing, 0).text, missing == 1 ? " is" : "s are",
           trimmed(missing * context->match.rec->interval_seconds, 4).text);
}

const char *why_movement_is_doubtful(const struct run_context *context)
{
    const struct rule_set *timer = rule_set_named(context->match.rec->rules);
    if (timer && timer->alters_movement)
        return ". This timer's plugins change the player's speed themselves, so honest runs show "
               "this too";
    return context->movement->has_exact_positions
               ? NULL
               : ". The positions are not exact on every tick, so honest runs show this too";
}

/* Why the signatures prove little in this recording, as the end of a message; or NULL if they do.
 */
static const char *why_only_notes(const struct run_context *context)
{
    if (!context->movement->steps.rules.has_moves)
        return ". The file does not record the player's moves, and honest runs of its kind show "
               "this too";
    return why_movement_is_doubtful(context);
}

/* The same for one signature, by what the map has in that place. Nothing in a map makes a step
 * several ticks long, or the clock run fast. */
static const char *map_excuse(const struct run_context *context, const struct signature *signature)
{
    if (outcome_at(context->map, signature->frame) != MAP_BOOSTED ||
        signature->kind == SIGNATURE_CUT || signature->kind == SIGNATURE_HASTE)
        return NULL;
    return ". The map has a booster or a moving part here, which may be the cause";
}

static void report_signature(const struct run_context *context, struct findings *out,
                             const struct signature *signature)
{
    const enum map_outcome outcome = outcome_at(context->map, signature->frame);
    if (outcome == MAP_REPRODUCED || outcome == MAP_TELEPORTED)
        return;
    const char *excuse = why_only_notes(context);
    excuse = excuse ? excuse : map_excuse(context, signature);
    const enum severity severity = excuse ? SEVERITY_NOTE : SEVERITY_WARNING;
    const int64_t frame = (int64_t)signature->frame;
    excuse = excuse ? excuse : "";
    switch (signature->kind) {
    case SIGNATURE_CUT:
        report(out, FINDING_FRAMES_CUT, severity, frame,
               "this one step is as long as %s of those around it, and in line with them: frames "
               "seem to be missing here%s",
               trimmed(signature->size, 1).text, excuse);
        break;
    case SIGNATURE_OFFSET:
        report(out, FINDING_POSITION_JUMP, severity, frame,
               "the player is moved %s units from where the view and keys lead, and goes on at the "
               "same velocity as before: the positions from here on seem to be shifted%s",
               trimmed(signature->size, 2).text, excuse);
        break;
    case SIGNATURE_KICK:
        report(out, FINDING_VELOCITY_JUMP, severity, frame,
               "the velocity changes by %s units per second in one tick, and neither the keys, a "
               "surface nor a push accounts for it: two pieces of play seem to be joined here, or "
               "the speed edited%s",
               trimmed(signature->size, 1).text, excuse);
        break;
    case SIGNATURE_CREEP:
        report(out, FINDING_VELOCITY_JUMP, severity, frame,
               "in free flight the player gains %s units per second more than the view and keys "
               "allow%s",
               trimmed(signature->size, 1).text, excuse);
        break;
    case SIGNATURE_HASTE:
        report(out, FINDING_VELOCITY_JUMP, severity, frame,
               "from here the player falls as if time ran %s%% faster, and the steps no longer "
               "follow the view and keys: this stretch seems to be resampled%s",
               fixed(100 * (signature->size - 1.0), 0).text, excuse);
        break;
    }
}

static void note_stretch(const struct run_context *context, struct findings *out,
                         const struct altered_stretch *stretch)
{
    const int64_t first = (int64_t)stretch->span.first;
    const size_t last = stretch->span.end - 1;
    const struct digits seconds = fixed((double)(stretch->span.end - stretch->span.first) *
                                            context->match.rec->interval_seconds,
                                        2);
    if (stretch->time_scale > 0)
        report(out, FINDING_TIME_SCALE_CHANGED, SEVERITY_NOTE, first,
               "from here to frame %zu (%s s) the player moves at a time scale of %s, as under a "
               "map's player_speedmod or after a change of style",
               last, seconds.text, fixed(stretch->time_scale, 2).text);
    else
        report(out, FINDING_GRAVITY_CHANGED, SEVERITY_NOTE, first,
               "from here to frame %zu (%s s) the player falls with a gravity of %s, not %s, as in "
               "a map's gravity trigger or after a change of style",
               last, seconds.text, fixed(stretch->gravity, 0).text,
               fixed(context->movement->steps.rules.movement.vars.gravity, 0).text);
}

void check_movement(const struct run_context *context, struct findings *out)
{
    const struct run_movement *movement = context->movement;
    if (!movement)
        return;
    for (size_t i = 0; i < movement->flight_cuts.count; i++)
        if (outcome_at(context->map, movement->flight_cuts.items[i].frame) != MAP_TELEPORTED)
            report_flight_cut(context, out, &movement->flight_cuts.items[i]);
    if (!movement->is_simulated) {
        skip_check(out, "movement",
                   "the file does not hold an exact position for most ticks, so its steps cannot "
                   "be simulated");
        return;
    }
    for (size_t i = 0; i < movement->steps.signatures.count; i++)
        if (!has_signature_at(&movement->flight_cuts, movement->steps.signatures.items[i].frame))
            report_signature(context, out, &movement->steps.signatures.items[i]);
    for (size_t i = 0; i < movement->steps.stretches.count; i++)
        note_stretch(context, out, &movement->steps.stretches.items[i]);
}

/* Failed attempts that are cut out between two teleports to one destination leave only this trace.
 */
static void check_climb(const struct run_context *context, struct findings *out,
                        const struct teleport *teleport)
{
    const struct recording *rec = context->match.rec;
    const size_t frame = teleport->frame;
    const double climb =
        frame + 1 < rec->count ? frame_step(rec, frame + 1).z / rec->interval_seconds : 0;
    const bool flies_on = fabs(climb) > MAX_CLIMB_CHANGE &&
                          !((rec->state[frame - 1] | rec->state[frame] | rec->state[frame + 1]) &
                            (STATE_GROUND | STATE_PUSHED));
    if (flies_on && isfinite(teleport->flat_change) && teleport->climb_change > MAX_CLIMB_CHANGE)
        report(out, FINDING_VELOCITY_JUMP, SEVERITY_NOTE, (int64_t)frame,
               "the vertical speed changes by %s units per second across this teleport, which a "
               "map's teleport seldom does; failed attempts may have been cut out",
               fixed(teleport->climb_change, 0).text);
}

void check_teleport_causes(const struct run_context *context, struct findings *out)
{
    const struct run_movement *movement = context->movement;
    const struct recording *rec = context->match.rec;
    int64_t checkpoints = 0;
    for (size_t i = 0; movement && i < movement->steps.teleports.count; i++) {
        const struct teleport *teleport = &movement->steps.teleports.items[i];
        const enum map_outcome outcome = outcome_at(context->map, teleport->frame);
        const enum teleport_cause cause =
            outcome == MAP_TELEPORTED ? CAUSE_DESTINATION : movement->causes[i];
        const int64_t frame = (int64_t)teleport->frame;
        const enum severity severity =
            movement->has_exact_positions ? SEVERITY_WARNING : SEVERITY_NOTE;
        if (cause == CAUSE_DESTINATION && !why_only_notes(context))
            check_climb(context, out, teleport);
        else if (cause == CAUSE_CHECKPOINT && checkpoints++ == rec->stated_teleports)
            report(out, FINDING_TELEPORT_UNEXPLAINED, severity, frame,
                   "the player returns to a checkpoint here, but the header counts only %s such "
                   "teleport%s",
                   whole(rec->stated_teleports).text, plural((uint64_t)rec->stated_teleports));
        else if (cause == CAUSE_UNKNOWN &&
                 !has_signature_at(&movement->flight_cuts, teleport->frame))
            report(out, FINDING_TELEPORT_UNEXPLAINED, severity, frame,
                   "the player moves %s units in one step, to a place that is not like a map's "
                   "teleport destination, a checkpoint or a stage's start: a stretch of the run "
                   "may have been cut out",
                   fixed(vec3_length(frame_step(rec, teleport->frame)), 0).text);
    }
}
