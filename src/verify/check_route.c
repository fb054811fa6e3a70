/* What the player's own frames show, with or without zones. */
#include "verify/checks.h"

#include "base/number.h"
#include "base/text.h"
#include "timing/touch.h"

#include <string.h>

void check_teleports(const struct run_context *context, struct findings *out)
{
    const struct track_zones *zones = context->match.zones;
    const bool must_be_listed = zones && zones->request.course->listed_teleports;
    const size_t origin = context->match.span.first - context->match.span.first % BLOCK_FRAMES;
    const uint64_t *listed = NULL;
    for (struct span rest = context->match.span; rest.first < rest.end; rest.first++) {
        const size_t frame = rest.first = first_set(context->match.frames->teleports, rest);
        if (frame == rest.end)
            break;
        if (must_be_listed && !listed)
            listed =
                landings_in(zones, &zones->destinations, context->match.span, context->scratch);
        const bool is_stray = must_be_listed && !is_set(listed, frame - origin);
        report(out, FINDING_TELEPORT, is_stray ? SEVERITY_WARNING : SEVERITY_NOTE, (int64_t)frame,
               "the player was teleported %s units%s",
               fixed(vec3_length(frame_step(context->match.rec, frame)), 0).text,
               is_stray ? ", to a place that is not one of the map's destinations" : "");
    }
}

void check_prespeed(const struct run_context *context, struct findings *out)
{
    const struct recording *rec = context->match.rec;
    const size_t frame = context->match.span.first;
    const bool start_is_known =
        context->match.run || (context->match.claim && context->match.claim->start_frame >= 0);
    if (frame >= context->match.span.end || !start_is_known ||
        is_set(context->match.frames->teleports, frame))
        return;
    const double speed = step_speed(rec, frame) * rec->interval_seconds / movement_interval(rec);
    /* A server caps the speed exactly, but positions are rounded to floats. */
    const double min_speed = speed - 0.5;
    const double limit = context->match.run ? context->match.run->start.zone->max_speed : 0;
    if (limit > 0 && min_speed > limit)
        report(out, FINDING_PRESPEED, SEVERITY_WARNING, (int64_t)frame - 1,
               "the player started at %s units per second, but this start zone allows %s",
               fixed(speed, 1).text, trimmed(limit, 1).text);
    else if (min_speed > MAX_PRESTRAFE_SPEED &&
             !game_info(context->result->settings[SETTING_GAME].value)->allows_any_prespeed)
        report(out, FINDING_PRESPEED, SEVERITY_NOTE, (int64_t)frame - 1,
               "the player started at %s units per second; many servers allow no more than %d",
               fixed(speed, 1).text, MAX_PRESTRAFE_SPEED);
}

void check_frozen(const struct run_context *context, struct findings *out)
{
    const struct recording *rec = context->match.rec;
    size_t count = 0;
    size_t first = 0;
    for (struct span rest = context->match.span; rest.first < rest.end; rest.first++) {
        const size_t frame = rest.first = first_set(context->match.frames->repeats, rest);
        if (frame == rest.end)
            break;
        const bool walks = frame_movetype(rec, frame) == MOVETYPE_WALK;
        if (walks && !(rec->state[frame] & STATE_GROUND) && count++ == 0)
            first = frame;
    }
    if (count > 0)
        report(
            out, FINDING_FROZEN, SEVERITY_NOTE, (int64_t)first,
            "the player hangs motionless in the air for %zu frame%s, the first of them here; lag "
            "is the usual cause",
            count, plural(count));
}

void check_noclip(const struct run_context *context, struct findings *out)
{
    const uint8_t *movetype = context->match.rec->movetype;
    const struct span span = context->match.span;
    if (!movetype && span.first < span.end)
        skip_check(out, "noclip", "the file does not record the move type");
    for (size_t at = span.first; movetype && at < span.end;) {
        const uint8_t *found = memchr(movetype + at, MOVETYPE_NOCLIP, span.end - at);
        if (!found)
            break;
        const size_t first = (size_t)(found - movetype);
        for (at = first; at < span.end && movetype[at] == MOVETYPE_NOCLIP;)
            at++;
        report(out, FINDING_NOCLIP, SEVERITY_WARNING, (int64_t)first,
               "the player was in noclip, free to fly through walls, for %zu frame%s", at - first,
               plural(at - first));
    }
}
