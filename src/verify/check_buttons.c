/* A run that the timer started or stopped by a button, against where the buttons are. */
#include "verify/checks.h"

#include "base/number.h"
#include "match/buttons.h"

/* For this long after a press, GOKZ lets a virtual button act without another. */
static const double press_lasts_seconds = 2;
/* A press this few frames before the finish is the finish, as the timer's count may be a tick out.
 */
enum { FINISH_SLACK_FRAMES = 2 };

static const char *reach_words(const struct matched_run *match, enum zone_type end,
                               struct arena *arena)
{
    const struct crossing *crossing = run_crossing(match->run, end);
    const char *name = zone_type_words()[end];
    if (crossing->by == BY_COUNT)
        return arena_format(arena, "%s the %s zone",
                            is_in_reach(match, end) ? "at the edge of" : "away from the edge of",
                            name);
    return arena_format(arena, "%s units from the %s button",
                        fixed(button_reach(match->zones, end, crossing->frame).distance, 1).text,
                        name);
}

const char *out_of_reach_words(const struct matched_run *match, enum zone_type end,
                               struct arena *arena)
{
    const struct crossing *crossing = run_crossing(match->run, end);
    const char *words = arena_format(arena, "the timer %s on frame %zu, with the player %s",
                                     end == ZONE_START ? "started" : "stopped", crossing->frame,
                                     reach_words(match, end, arena));
    if (crossing->by == BY_COUNT)
        return words;
    const double range = virtual_button_range(match->rec->category);
    const double beyond = button_reach(match->zones, end, crossing->frame).beyond - range;
    return arena_format(arena,
                        "%s, which is %s units out of reach, even with the %s that this mode's "
                        "virtual buttons add",
                        words, fixed(beyond, 1).text, trimmed(range, 0).text);
}

static bool was_pressed_lately(const struct recording *rec, size_t frame)
{
    for (size_t i = frame + 1; i-- > 0;) {
        if (seconds_between(rec, i, frame) > press_lasts_seconds)
            break;
        if (is_press(rec, i))
            return true;
    }
    return false;
}

static void check_end(const struct run_context *context, struct findings *out, enum zone_type end)
{
    const struct matched_run *match = &context->match;
    const bool is_start = end == ZONE_START;
    const struct crossing *crossing = run_crossing(match->run, end);
    if (!is_in_reach(match, end))
        report(out, is_start ? FINDING_START_DIFFERS : FINDING_END_DIFFERS, SEVERITY_ERROR,
               (int64_t)crossing->frame, "%s", out_of_reach_words(match, end, context->scratch));
    else if (crossing->by == BY_BUTTON && match->rec->buttons &&
             !was_pressed_lately(match->rec, crossing->frame))
        report(out, FINDING_BUTTON_PRESS, SEVERITY_NOTE, (int64_t)crossing->frame,
               "the timer %s with no press of the use key in the 2 s before; a player's option "
               "lets a virtual button work without one",
               is_start ? "started" : "stopped");
}

static void check_footing(const struct run_context *context, struct findings *out)
{
    const struct recording *rec = context->match.rec;
    const struct crossing *start = &context->match.run->start;
    /* A frame is stored after its move, which may be the jump. */
    const uint8_t state = rec->state[start->frame] | rec->state[start->frame - (start->frame > 0)];
    if (start->by == BY_BUTTON && (rec->columns & COLUMN_GROUND) && !(state & STATE_GROUND))
        report(out, FINDING_BUTTON_PRESS, SEVERITY_WARNING, (int64_t)start->frame,
               "the player is in the air at the start, but a button starts the timer only for one "
               "who is on the ground");
}

static void check_earlier_press(const struct run_context *context, struct findings *out)
{
    const struct matched_run *match = &context->match;
    const struct recording *rec = match->rec;
    const size_t finish = match->run->end.frame;
    for (size_t frame = match->span.first; frame + FINISH_SLACK_FRAMES < finish; frame++) {
        if (!is_press(rec, frame))
            continue;
        const struct button_reach reach = button_reach(match->zones, ZONE_END, frame);
        if (!reach.is_aimed || reach.beyond > 0)
            continue;
        report(out, FINDING_BUTTON_PRESS, SEVERITY_WARNING, (int64_t)frame,
               "the player pressed the end button here, aiming at it from %s units, yet the timer "
               "ran on for %s s",
               fixed(reach.distance, 1).text, fixed(seconds_between(rec, frame, finish), 6).text);
        return;
    }
}

void check_buttons(const struct run_context *context, struct findings *out)
{
    const struct matched_run *match = &context->match;
    if (!match->run || !is_counted(&match->run->start))
        return;
    assume(out, "buttons",
           "a run by buttons is checked, not re-timed: the time is the timer's own count from "
           "frame %zu, %s, to frame %zu, %s. Replays do not store virtual buttons, so any frame "
           "within their reach could have been the start or the finish",
           match->run->start.frame, reach_words(match, ZONE_START, context->scratch),
           match->run->end.frame, reach_words(match, ZONE_END, context->scratch));
    check_end(context, out, ZONE_START);
    check_end(context, out, ZONE_END);
    check_footing(context, out);
    if (match->rec->buttons)
        check_earlier_press(context, out);
    else if (context->options->stages.verify)
        skip_check(out, "buttons", "the file does not record the use key");
}
