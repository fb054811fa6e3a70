#include "verify/checklist.h"

#include "base/number.h"
#include "base/path.h"
#include "base/text.h"
#include "match/agreement.h"
#include "verify/check_record.h"
#include "verify/checks.h"

#include <string.h>

const char *const *check_words(void)
{
    static const char *const words[] = {"time",   "header", "movement",    "teleports", "map",
                                        "inputs", "style",  "leaderboard", NULL};
    return words;
}

const char *const *check_outcome_words(void)
{
    static const char *const words[] = {"not-checked", "passed", "flagged", NULL};
    return words;
}

/* A code that is not listed is about the time: the clock, the zones and how the run met them. */
static const enum check_kind kind_of_finding[FINDING_CODE_COUNT] = {
    [FINDING_HEADER_ARITHMETIC] = CHECK_HEADER,
    [FINDING_HASH_DIFFERS] = CHECK_HEADER,
    [FINDING_UNCOUNTED_FRAMES] = CHECK_HEADER,
    [FINDING_FRAMES_CUT] = CHECK_MOVEMENT,
    [FINDING_POSITION_JUMP] = CHECK_MOVEMENT,
    [FINDING_VELOCITY_JUMP] = CHECK_MOVEMENT,
    [FINDING_PHYSICS] = CHECK_MOVEMENT,
    [FINDING_NOCLIP] = CHECK_MOVEMENT,
    [FINDING_TELEPORT] = CHECK_TELEPORTS,
    [FINDING_TELEPORT_UNEXPLAINED] = CHECK_TELEPORTS,
    [FINDING_MAP_MISS] = CHECK_MAP,
    [FINDING_MAP_DIFFERS] = CHECK_MAP,
    [FINDING_STRAFE_TIMING] = CHECK_INPUTS,
    [FINDING_STRAFE_GAIN] = CHECK_INPUTS,
    [FINDING_IMPOSSIBLE_INPUT] = CHECK_INPUTS,
    [FINDING_STYLE_KEYS] = CHECK_STYLE,
    [FINDING_RECORD_DIFFERS] = CHECK_LEADERBOARD,
    [FINDING_RECORD_COUNTS] = CHECK_LEADERBOARD,
    [FINDING_RECORD_IDS_ROUNDED] = CHECK_LEADERBOARD,
};

static struct check_line passed(const char *detail)
{
    return (struct check_line){CHECK_PASSED, detail};
}

static struct check_line not_made(const char *detail)
{
    return (struct check_line){CHECK_NOT_MADE, detail};
}

static bool was_skipped(const struct result *result, const char *code)
{
    for (size_t i = 0; i < result->skipped.count; i++)
        if (strcmp(result->skipped.items[i].code, code) == 0)
            return true;
    return false;
}

/* For a check that had no run to look at. Where the file has frames and it is the zones that find
 * no run in them, another kind of file would not help. */
static struct check_line lacking(const struct run_context *context, const char *detail)
{
    const struct recording *rec = context->match.rec;
    const bool lacks_run =
        !context->movement && rec && rec->count > 0 && context->result->error == ERROR_NO_RUN;
    return not_made(lacks_run ? "it takes a run, and none was found in the frames" : detail);
}

static struct check_line time_line(const struct run_context *context)
{
    const struct result *result = context->result;
    if (!result->is_timed && (first_finding(result, FINDING_ZONES_DIFFER) ||
                              first_finding(result, FINDING_ZONES_INFERRED)))
        return not_made("these zones may not be the server's; give its own with --zones");
    if (result->error == ERROR_NO_ZONES)
        return not_made("give the map's zones with --zones or --published-zones");
    if (result->error == ERROR_NO_TICKRATE)
        return not_made("give the tick rate with --tickrate");
    if (result->error == ERROR_NO_FRAMES)
        return not_made("it takes a file that holds the player's positions");
    if (!result->is_timed && first_finding(result, FINDING_TRUNCATED))
        return not_made("it takes the whole file, and this one is cut short");
    if (result->error != ERROR_NONE || !result->is_timed)
        return not_made("it takes the whole run, and the server's own zones in --zones");
    if (isnan(result->claimed_time))
        return not_made("give the claimed time with --claim");
    if (result->verdict == VERDICT_UNVERIFIABLE)
        return not_made("give the server's own zones with --zones");
    if (is_counted(&result->run.start))
        return passed("counted by the timer between buttons, both within reach");
    const struct choice trigger = result->settings[SETTING_TRIGGER];
    return passed(arena_format(
        context->keep, "rebuilt from the zones in %.40s%s%s", path_name(result->zones),
        trigger.source == SOURCE_FITTED ? ", with trigger " : "",
        trigger.source == SOURCE_FITTED ? setting_word(SETTING_TRIGGER, trigger.value) : ""));
}

static struct check_line header_line(const struct run_context *context)
{
    const struct claim *claim = context->match.claim;
    if (!claim || claim->frames == FRAMES_ROUGH || isnan(claim->time) ||
        context->match.rec->interval_seconds == 0)
        return not_made("it takes a timer's own replay that stores its count of ticks");
    if (was_skipped(context->result, "claim"))
        return not_made("it takes the frames, to tell lag from time that was taken off");
    if (first_finding(context->result, FINDING_UNCOUNTED_FRAMES))
        return passed("its count of ticks gives the claimed time, less frames lost to lag");
    return passed(isnan(claim->end_fraction)
                      ? "its count of ticks gives the claimed time"
                      : "its count of ticks and its fractions give the claimed time");
}

static struct check_line movement_line(const struct run_context *context)
{
    const struct movement_report *movement = context->result->movement;
    if (!movement)
        return lacking(context, "it takes a replay with an exact position for every tick");
    const size_t all = context->match.span.end - context->match.span.first;
    const struct digits explained =
        percent_of(movement->counts[STEP_EXACT] + movement->counts[STEP_SLIDE], all);
    if (why_movement_is_doubtful(context) || !context->movement->steps.rules.has_moves)
        return passed(arena_format(
            context->keep, "%s%% of steps fit; in such a file only cuts in flight are flagged",
            explained.text));
    const struct result *result = context->result;
    const bool has_marks = first_finding(result, FINDING_VELOCITY_JUMP) ||
                           first_finding(result, FINDING_POSITION_JUMP) ||
                           first_finding(result, FINDING_FRAMES_CUT);
    return passed(arena_format(
        context->keep, "%s%% of %zu steps follow the view and keys%s", explained.text, all,
        has_marks                                             ? "; some odd ones are noted"
        : first_finding(result, FINDING_TELEPORT_UNEXPLAINED) ? ""
                                                              : "; no sign of an edit"));
}

static struct check_line teleports_line(const struct run_context *context)
{
    if (!context->movement)
        return lacking(context, "it takes the frames of a run");
    const size_t count = context->movement->steps.teleports.count;
    if (!context->movement->has_exact_positions)
        return not_made("it takes a replay with an exact position for every tick");
    if (count == 0)
        return passed("none in the run");
    return passed(arena_format(context->keep,
                               count == 1 ? "%zu, and it has a cause" : "%zu, and each has a cause",
                               count));
}

static struct check_line map_line(const struct run_context *context)
{
    const struct movement_report *movement = context->result->movement;
    if (!movement)
        return lacking(context, "it takes the map, and an exact position for every tick");
    if (context->why_no_map)
        return not_made("--maps has no usable .bsp of this map; --explain says why");
    if (movement->reproduced == UNKNOWN)
        return not_made("give the map's .bsp with --maps");
    if (first_finding(context->result, FINDING_MAP_DIFFERS) || was_skipped(context->result, "map"))
        return not_made("give --maps the very build of the map that the server ran");
    const size_t all = context->match.span.end - context->match.span.first;
    return passed(arena_format(context->keep, "its walls and floors reproduce %s%% of the steps",
                               percent_of((size_t)movement->reproduced, all).text));
}

static struct check_line inputs_line(const struct run_context *context)
{
    const struct input_figures *inputs = context->result->inputs;
    if (!inputs || inputs->is_from_buttons)
        return lacking(context, "it takes a replay that records the player's moves");
    if (inputs->is_assisted)
        return not_made("it takes a style without tools or saved states");
    const int64_t strafes = context->result->statistics->strafes;
    if (strafes == 0)
        return passed("no impossible input; it has no strafes to judge");
    if (first_finding(context->result, FINDING_STRAFE_TIMING) ||
        first_finding(context->result, FINDING_STRAFE_GAIN))
        return passed(arena_format(context->keep,
                                   "%s strafes, at the edge of what the best players reach",
                                   whole(strafes).text));
    return passed(arena_format(context->keep, "%s strafe%s, with nothing beyond what players reach",
                               whole(strafes).text, plural((uint64_t)strafes)));
}

static struct check_line style_line(const struct run_context *context)
{
    const struct result *result = context->result;
    if (!context->physics || isnan(result->flight.gravity))
        return lacking(context, "it takes a run with free flight, and a position for every tick");
    if (context->physics->fall == GRAVITY_DIFFERS)
        return (struct check_line){CHECK_FLAGGED,
                                   "the fall is not the style's; if it has its own, give --styles"};
    if (result->style > 0 && (!result->inputs || result->inputs->is_from_buttons))
        return not_made("its keys can be checked only where the moves are recorded");
    if (was_skipped(result, "style-keys"))
        return not_made(arena_format(context->keep,
                                     "give --styles, to know which keys style %d allows",
                                     (int)result->style));
    if (first_finding(result, FINDING_GRAVITY_CHANGED) ||
        first_finding(result, FINDING_TIME_SCALE_CHANGED))
        return passed("but in places the gravity or speed differs, as a map can make it");
    return passed(result->style > 0 ? "the gravity, speed and keys are the style's"
                                    : "the gravity and speed are the normal ones");
}

static const char *placing_words(const struct result *result, double time, const char *verb,
                                 struct arena *arena)
{
    const struct placing *placing = &result->placing;
    const char *place = arena_format(arena, "%s place %s of %s", verb, whole(placing->place).text,
                                     whole(placing->of).text);
    if (!placing->best)
        return place;
    const double ahead = placing->best->time - time;
    if (fabs(ahead) <= time_precision(time, 0))
        return arena_format(arena, "%s, equal to the record", place);
    return arena_format(arena, "%s, %s s %s the %s", place,
                        fixed(fabs(ahead), fabs(ahead) < 0.001 ? 6 : 3).text,
                        ahead > 0 ? "faster than" : "behind",
                        ahead > 0 && result_stands_for_record(result) ? "next" : "record");
}

static struct check_line leaderboard_line(const struct run_context *context)
{
    const struct result *result = context->result;
    const double time = claimed_or_rebuilt_time(result);
    if (!context->options->leaderboard)
        return not_made("give the server's times with --records");
    if (result->placing.place == UNKNOWN)
        return not_made("it takes a run with a map and a time");
    /* Another server's database, or another timer's, looks just like this. */
    if (!result->record && !result->placing.best)
        return not_made("--records has no time on this board; it would take place 1 of 1");
    if (!result->record)
        return passed(placing_words(result, time, "no row yet; it would take", context->keep));
    return passed(placing_words(result, time,
                                result_stands_for_record(result)
                                    ? "its row agrees; it holds"
                                    : "its row is later; it would take",
                                context->keep));
}

static bool lacks_its_end(const struct run_context *context)
{
    const struct matched_run *match = &context->match;
    return match->rec && match->rec->truncated && !context->result->is_timed &&
           match->span.end >= match->rec->count;
}

/* The frames that are there can be flagged, but they cannot clear the run. */
static void withhold_passes(struct check_line *lines)
{
    for (size_t kind = CHECK_MOVEMENT; kind <= CHECK_STYLE; kind++)
        if (lines[kind].outcome == CHECK_PASSED)
            lines[kind] = not_made("it takes the whole file; the part that is there shows nothing");
}

/* A warning or an error overrules whatever else there is to say of its check. */
static void flag(struct check_line *lines, const struct result *result, struct arena *arena)
{
    for (size_t i = result->findings.count; i-- > 0;) {
        const struct finding *finding = &result->findings.items[i];
        struct check_line *line = &lines[kind_of_finding[finding->code]];
        const char *code = finding_words()[finding->code];
        if (finding->is_accepted && line->outcome != CHECK_FLAGGED)
            line->detail = arena_format(arena, "%s, which the profile accepts", code);
        else if (finding->severity != SEVERITY_NOTE)
            *line =
                (struct check_line){CHECK_FLAGGED, finding->frame == UNKNOWN
                                                       ? code
                                                       : arena_format(arena, "%s on frame %s", code,
                                                                      whole(finding->frame).text)};
    }
}

void make_checklist(const struct run_context *context)
{
    static struct check_line (*const makers[CHECK_KIND_COUNT])(const struct run_context *) = {
        time_line, header_line, movement_line, teleports_line,
        map_line,  inputs_line, style_line,    leaderboard_line};
    struct result *result = context->result;
    const struct claim *claim = context->match.claim;
    struct check_line *lines = arena_new(context->keep, CHECK_KIND_COUNT, sizeof *lines);
    for (size_t kind = 0; kind < CHECK_KIND_COUNT; kind++)
        lines[kind] = was_examined(result) ? makers[kind](context)
                                           : not_made(result->error == ERROR_USAGE
                                                          ? "it takes options that fit the file"
                                                          : "it takes a file that can be read");
    if (lacks_its_end(context))
        withhold_passes(lines);
    flag(lines, result, context->keep);
    result->checks = lines;
    result->is_trigger_confirmed =
        lines[CHECK_TIME].outcome == CHECK_PASSED && claim && !isnan(claim->end_fraction);
}
