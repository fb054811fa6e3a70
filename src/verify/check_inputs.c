/* What the keys and the mouse say about who played the run. These figures are evidence for a
 * person, so they give a warning at most. */
#include "verify/checks.h"

#include "base/number.h"
#include "base/text.h"

/* A note begins near what the best players reach, and a warning a little beyond where the BASH2
 * anti-cheat bans. ticktrace-inputs(7) has both. */
static const double note_deviation = 0.5;
static const double warning_deviation = 0.35;
enum { NOTE_STREAK = 15, WARNING_STREAK = 30 };
static const double note_strafes_per_jump = 4.7;
static const double warning_strafes_per_jump = 8;
static const double warning_gain = 0.95;

/* A strafing program exists to win speed. Real runs of any length have a gain of 19% or more. */
static const double min_useful_gain = 0.1;
/* The limits are in frames, and were measured at 66 ticks per second and more. In longer frames,
 * everybody's offsets are alike. */
static const double max_frame_seconds = 1.0 / 60;
/* A tick interval is a 32-bit float, so a figure that is on a limit may miss it by this much. */
static const double slack = 1e-6;

#define FROM_BUTTONS "the file records only the buttons, not the moves"

/* An excuse is a clause on why a figure beyond the limit of a warning draws only a note, or NULL.
 */
static void report_figure(const struct run_context *context, struct findings *out,
                          enum finding_code code, bool is_beyond, size_t frame, const char *message,
                          const char *excuse)
{
    const struct style *style = &context->inputs->style;
    if (context->inputs->figures.is_from_buttons)
        excuse = FROM_BUTTONS;
    if (is_beyond && excuse)
        report(out, code, SEVERITY_NOTE, (int64_t)frame, "%s. This is only a note, since %s",
               message, excuse);
    else if (is_beyond && style->number != 0 && style->source == STYLE_UNKNOWN)
        report(out, code, SEVERITY_WARNING, (int64_t)frame,
               "%s. If style %d allows tools, give the server's styles with --styles", message,
               (int)style->number);
    else
        report(out, code, is_beyond ? SEVERITY_WARNING : SEVERITY_NOTE, (int64_t)frame, "%s",
               message);
}

static bool holds_turn_key(const struct recording *rec, size_t frame)
{
    return rec->buttons && (rec->buttons[frame] & (BUTTON_TURN_LEFT | BUTTON_TURN_RIGHT));
}

/* A stretch of start offsets that is unusually even. */
struct even_stretch {
    bool is_noted, is_beyond;
    bool is_streak; /* rather than a window of low deviation */
    struct offset_figures figures;
    struct span span;
};

static struct even_stretch find_even_stretch(struct offsets offsets, struct offset_figures figures)
{
    struct even_stretch even = {.figures = figures};
    const bool is_tight = figures.least_deviation < warning_deviation;
    const bool is_long = figures.longest_streak >= WARNING_STREAK;
    even.is_beyond = is_tight || is_long;
    even.is_streak = !is_tight && (is_long || !(figures.least_deviation < note_deviation));
    even.is_noted = !even.is_streak || figures.longest_streak >= NOTE_STREAK;
    if (!even.is_noted)
        return even;
    const size_t first = even.is_streak ? figures.streak_index : figures.least_index;
    const size_t count = even.is_streak ? (size_t)figures.longest_streak : OFFSET_WINDOW;
    even.span =
        (struct span){offsets.items[first].frame, offsets.items[first + count - 1].frame + 1};
    return even;
}

/* Players bind a turn key and a strafe key together, and the offset is then always the same. */
static struct even_stretch even_by_mouse(const struct run_context *context)
{
    const struct offsets all = context->inputs->offsets[OFFSETS_START];
    struct offsets kept = {arena_new(context->scratch, all.count, sizeof *kept.items), 0};
    for (const struct offset *at = all.items; at < all.items + all.count; at++)
        if (!holds_turn_key(context->match.rec, at->frame) &&
            !holds_turn_key(context->match.rec, (size_t)((int64_t)at->frame - at->value)))
            kept.items[kept.count++] = *at;
    return find_even_stretch(kept, measure_offsets(kept));
}

static const char *timing_excuse(const struct run_context *context, struct span span)
{
    if (seconds_between(context->match.rec, span.first, span.end - 1) >
        max_frame_seconds * (double)(span.end - 1 - span.first) + slack)
        return "frames this far apart hide a person's unevenness";
    const double gain = measure_strafes(&context->inputs->strafes, span).gain;
    if (gain < min_useful_gain)
        return arena_format(context->scratch,
                            "these strafes win almost no speed: their gain is %s%%",
                            fixed(100 * gain, 1).text);
    return NULL;
}

static const char *timing_words(const struct even_stretch *even, struct arena *arena)
{
    const struct offset_figures *figures = &even->figures;
    const char *what =
        even->is_streak
            ? arena_format(arena,
                           "%s strafes in a row, of %s, begin with the same offset between "
                           "key and mouse",
                           whole(figures->longest_streak).text, whole(figures->count).text)
            : arena_format(
                  arena,
                  "over %d strafes in a row, of %s, the offset between key and mouse has a "
                  "deviation of %s frames, and the longest streak of equal offsets is %s",
                  OFFSET_WINDOW, whole(figures->count).text,
                  fixed(figures->least_deviation, 3).text, whole(figures->longest_streak).text);
    return arena_format(arena,
                        "from frame %zu, %s. The strongest players reach a deviation of 0.47 and a "
                        "streak of 18",
                        even->span.first, what);
}

static void check_timing(const struct run_context *context, struct findings *out)
{
    const struct run_inputs *inputs = context->inputs;
    struct even_stretch even =
        find_even_stretch(inputs->offsets[OFFSETS_START], inputs->figures.offsets[OFFSETS_START]);
    if (!even.is_noted)
        return;
    const char *excuse = NULL;
    if (even.is_beyond) {
        const struct even_stretch by_mouse = even_by_mouse(context);
        even = by_mouse.is_beyond ? by_mouse : even;
        excuse = by_mouse.is_beyond ? timing_excuse(context, even.span)
                                    : "a turn key (+left or +right) makes these turns";
    }
    report_figure(context, out, FINDING_STRAFE_TIMING, even.is_beyond, even.span.first,
                  timing_words(&even, context->scratch), excuse);
}

static void check_strafe_rate(const struct run_context *context, struct findings *out)
{
    const struct six_jumps *six = &context->inputs->figures.busiest;
    if (six->strafes_per_jump < note_strafes_per_jump - slack)
        return;
    report_figure(
        context, out, FINDING_STRAFE_GAIN,
        six->strafes_per_jump >= warning_strafes_per_jump - slack, six->span.first,
        arena_format(context->scratch,
                     "from frame %zu, six jumps in a row hold %s strafes, which is %s per "
                     "jump, at a gain of %s%%. The strongest players reach 5.4 per jump",
                     six->span.first, whole(six->strafes).text,
                     fixed(six->strafes_per_jump, 1).text, fixed(100 * six->gain, 1).text),
        NULL);
}

/* Gain is worked out from the direction of the keys alone, so it is also perfect for a player who
 * pushes against a wall or a ramp, or who taps a key on a few frames. It speaks of the strafing
 * only if the speed really rises on most frames in the air. A perfect tick adds AIR_WISH_CAP
 * squared to the square of the speed; a third of that stands clear of the rounding of positions. */
static bool is_won_by_mouse(const struct run_context *context, struct span span)
{
    const struct recording *rec = context->match.rec;
    const double scale = context->inputs->style.speed * context->inputs->style.clock_scale;
    const double min_rise = AIR_WISH_CAP * AIR_WISH_CAP * scale * scale / 3;
    const uint64_t *airborne = context->inputs->flight->airborne;
    size_t rising = 0;
    double before = INFINITY;
    for (size_t frame = span.first; frame < span.end; frame++) {
        if (holds_turn_key(rec, frame))
            return false;
        const double speed = step_speed(rec, frame);
        rising += is_set(airborne, frame) && speed * speed - before * before > min_rise;
        before = speed;
    }
    return 2 * rising > count_set(airborne, span);
}

static void check_gain(const struct run_context *context, struct findings *out)
{
    const struct six_jumps_list list = context->inputs->six_jumps;
    const struct six_jumps *best = NULL;
    for (const struct six_jumps *six = list.items; six < list.items + list.count; six++)
        if (six->gain >= warning_gain && (!best || six->gain > best->gain) &&
            is_won_by_mouse(context, six->span))
            best = six;
    if (!best)
        return;
    report_figure(context, out, FINDING_STRAFE_GAIN, true, best->span.first,
                  arena_format(context->scratch,
                               "from frame %zu, six jumps in a row have a gain of %s%% over %zu "
                               "frames, with no turn key held. The strongest players reach 91%%",
                               best->span.first, fixed(100 * best->gain, 1).text,
                               best->span.end - best->span.first),
                  NULL);
}

/* "for 25 frames in a row from frame 300 (90 frames in 3 such stretches)" */
static const char *stretch_words(const struct odd_stretches *odd, struct arena *arena)
{
    const char *first = arena_format(arena, "for %zu frames in a row from frame %zu",
                                     odd->first.end - odd->first.first, odd->first.first);
    return odd->count == 1 ? first
                           : arena_format(arena, "%s (%zu frames in %zu such stretches)", first,
                                          odd->frames, odd->count);
}

static const char *move_words(const struct run_context *context, size_t frame)
{
    const struct flight *flight = context->inputs->flight;
    return arena_format(
        context->scratch, "forwardmove %s and sidemove %s",
        trimmed(forward_input(flight->frames->rec, frame, !flight->has_moves), 2).text,
        trimmed(side_input(context->match.rec, frame, !flight->has_moves), 2).text);
}

static void check_impossible(const struct run_context *context, struct findings *out)
{
    const struct odd_moves *moves = &context->inputs->odd_moves;
    const struct odd_stretches *odd = &moves->of[ODD_SIZE];
    if (odd->count > 0)
        report_figure(context, out, FINDING_IMPOSSIBLE_INPUT, true, odd->first.first,
                      arena_format(context->scratch,
                                   "%s, the move is no multiple of a quarter of a key's %s: it "
                                   "begins with %s. No keyboard player's record has such a frame, "
                                   "but a gamepad or an analogue keyboard sends them",
                                   stretch_words(odd, context->scratch),
                                   trimmed(moves->full_key, 0).text,
                                   move_words(context, odd->first.first)),
                      NULL);
    if (!moves->has_buttons && context->inputs->flight->has_moves)
        skip_check(out, "buttons", "the file holds no buttons to check the moves against");
    odd = &moves->of[ODD_BUTTON];
    if (odd->count > 0)
        report_figure(
            context, out, FINDING_IMPOSSIBLE_INPUT, true, odd->first.first,
            arena_format(context->scratch,
                         "%s, a move is sent whose button is not held: it begins with %s. "
                         "No keyboard player's record has such a frame",
                         stretch_words(odd, context->scratch),
                         move_words(context, odd->first.first)),
            NULL);
}

static const char *style_words(const struct style *style, struct arena *arena)
{
    return style->name ? arena_format(arena, "style %d (%.60s)", (int)style->number, style->name)
                       : arena_format(arena, "style %d", (int)style->number);
}

static void check_style_keys(const struct run_context *context, struct findings *out)
{
    const struct style *style = &context->inputs->style;
    const struct odd_stretches *odd = &context->inputs->odd_moves.of[ODD_FORBIDDEN];
    if (style->number != 0 && style->source != STYLE_GIVEN && style->source != STYLE_FIXED)
        skip_check(out, "style-keys",
                   arena_format(context->scratch,
                                "servers number their own styles, so it takes --styles to know "
                                "which keys style %d allows",
                                (int)style->number));
    else if (odd->count > 0)
        report_figure(context, out, FINDING_STYLE_KEYS, true, odd->first.first,
                      arena_format(context->scratch,
                                   "%s, the player makes a move in the air that %s forbids: it "
                                   "begins with %s. The timer lets no such move through, except in "
                                   "a freestyle zone",
                                   stretch_words(odd, context->scratch),
                                   style_words(style, context->scratch),
                                   move_words(context, odd->first.first)),
                      NULL);
}

void check_inputs(const struct run_context *context, struct findings *out)
{
    const struct run_inputs *inputs = context->inputs;
    if (!inputs)
        return;
    if (!inputs->has_figures) {
        skip_check(out, "inputs", "the file does not record the player's keys and view");
        return;
    }
    if (inputs->figures.is_from_buttons)
        skip_check(out, "inputs",
                   FROM_BUTTONS ", so the strafing is measured from those, and draws no warning");
    check_style_keys(context, out);
    if (inputs->figures.is_assisted)
        skip_check(out, "strafes",
                   arena_format(context->scratch, "%s is %s, so its strafing is not judged",
                                style_words(&inputs->style, context->scratch),
                                inputs->style.is_tool_assisted ? "tool-assisted" : "segmented"));
    else {
        check_timing(context, out);
        check_strafe_rate(context, out);
        check_gain(context, out);
    }
    /* The timer's own strafing tools send moves that no key does. */
    if (!inputs->style.is_tool_assisted)
        check_impossible(context, out);
}
