#include "verify/describe.h"

#include "match/zone_sets.h"

#include <math.h>
#include <string.h>

static void copy_header(const struct run_context *context, struct result *result)
{
    const struct capture *capture = context->file->capture;
    const struct recording *rec = context->match.rec;
    struct arena *keep = context->keep;
    result->format = capture->format;
    result->format_version = capture->format_version;
    for (size_t i = 0; result->stages.contents && i < capture->facts.count; i++)
        *LIST_ADD(keep, &result->facts) = (struct fact){
            capture->facts.items[i].name, arena_string(keep, capture->facts.items[i].value)};
    result->length_seconds = capture->length_seconds;
    if (!rec)
        return;
    result->map = arena_string(keep, rec->map);
    result->track = rec->track;
    result->stage = rec->stage;
    result->style = rec->style;
    result->style_name = style_of(context->options, rec).name;
    result->category = rec->category;
    result->category.mode = arena_string(keep, rec->category.mode);
    result->player = rec->player;
    result->player.name = arena_string(keep, rec->player.name);
    if (rec->interval_seconds > 0)
        result->interval_seconds = rec->interval_seconds;
    if (isnan(result->length_seconds) && rec->count > 0)
        result->length_seconds = (double)(frame_tick(rec, rec->count - 1) - frame_tick(rec, 0)) *
                                 result->interval_seconds;
}

static void copy_claim(const struct claim *claim, struct result *result, struct arena *keep)
{
    result->claimed_time = claim->time;
    result->stored = claim->statistics;
    for (size_t i = 0; i < claim->splits.count; i++) {
        const struct claim_split *split = &claim->splits.items[i];
        *LIST_ADD(keep, &result->claimed_splits) =
            (struct split_time){split->type, split->number, NULL, split->frame, split->time, NAN};
    }
}

/* The ticks that the timer had cut by the time the split was reached. */
static int64_t ticks_cut_before(const struct run_context *context, const struct split *split,
                                int64_t so_far)
{
    for (size_t i = 0; context->match.claim && i < context->match.claim->cuts.count; i++)
        if (split->type == ZONE_STAGE && context->match.claim->cuts.items[i].stage == split->number)
            return context->match.claim->cuts.items[i].ticks_so_far;
    return so_far;
}

static void copy_run(const struct run_context *context, struct result *result)
{
    const struct recording *rec = context->match.rec;
    const struct rule_set *rules = context->match.zones->request.rules;
    result->is_timed = true;
    result->run = *context->match.run;
    result->cut_ticks = rec->cut_ticks;

    int64_t cut_ticks = 0;
    for (size_t i = 0; i < context->match.splits.reached.count; i++) {
        const struct split *split = &context->match.splits.reached.items[i];
        cut_ticks = rules->adds_cut_ticks ? ticks_cut_before(context, split, cut_ticks) : 0;
        *LIST_ADD(context->keep, &result->splits) =
            (struct split_time){split->type,
                                split->number,
                                split->crossing.zone->name,
                                (int64_t)split->crossing.frame,
                                split->time + (double)cut_ticks * clock_interval(rules, rec),
                                split->exact_time};
    }
}

static void explain_no_run(const struct run_context *context)
{
    const struct runs *runs = &context->match.timings->chosen->runs;
    const struct recording *rec = context->match.rec;
    const size_t players = context->file->capture->recordings.count;
    const char *reason =
        "the timer announced a finish, but no run through these zones ends near it";
    if (context->match.run)
        reason = arena_format(context->scratch, "a stop zone cancelled it on frame %zu",
                              context->match.run->stop_frame);
    else if (runs->count > 0 && context->match.claim &&
             context->match.claim->end_frame >= (int64_t)rec->count)
        reason =
            "the recording stops before the timer's finish, so only its arithmetic can be checked";
    else if (runs->count == 0)
        reason = timing_why_no_run(context->match.timings, context->match.timings->chosen);
    const bool speaks_for_all = players > 1 && !context->match.claim && !context->options->player;
    struct error err;
    error_set(&err, ERROR_NO_RUN, "no run%s: %s%s", speaks_for_all ? " by any player" : "", reason,
              rec->truncated && !context->match.run ? "; the file is cut short" : "");
    result_fail(context->result, &err, context->keep);
}

static void copy_settings(const struct run_context *context, struct result *result)
{
    const struct matched_run *match = &context->match;
    result->rules =
        match->fitted.rules ? match->fitted.rules : rules_for(context->options, match->rec);
    if (match->timings)
        memcpy(result->settings, match->timings->choices, sizeof result->settings);
    else if (result->rules)
        choose_settings(context->options, match->rec, NULL, result->settings);
    for (size_t i = 0; i < SETTING_COUNT; i++)
        if (match->fitted.changed.value[i] != SETTING_UNSET)
            result->settings[i] = (struct choice){match->fitted.changed.value[i], SOURCE_FITTED};

    const struct course *course = matched_course(match);
    if (course)
        result->zones = course->file;
    else if (match->trials && match->trials->nearest)
        result->zones = matched_course(match->trials->nearest)->file;
    if (course && match->zones) {
        result->track = match->timings->request.track;
        result->map = result->map ? result->map : course->map;
    }
}

/* Where no time is asked for, it is no error that there cannot be one. A faulty input still is. */
static void copy_error(const struct run_context *context, struct findings *out)
{
    const struct error *error = context->match.error;
    if (out->result->stages.time || error->code == ERROR_USAGE || error->code == ERROR_DAMAGED ||
        error->code == ERROR_BAD_ZONE_FILE)
        result_fail(out->result, error, context->keep);
    else if (error->code == ERROR_NO_FRAMES)
        skip_check(out, "statistics", error->message);
}

void describe_failure(const struct run_context *context, const struct error *failure)
{
    copy_header(context, context->result);
    result_fail(context->result, failure, context->keep);
}

void describe_match(const struct run_context *context, struct findings *out)
{
    const struct matched_run *match = &context->match;
    struct result *result = out->result;
    copy_header(context, result);
    result->frames =
        (int64_t)(match->rec->why_no_frames ? match->rec->header_frame_count : match->rec->count);
    if (match->claim)
        copy_claim(match->claim, result, context->keep);
    if (match->rate_assumption)
        assume(out, "tickrate", "%s", match->rate_assumption);
    if (match->error)
        copy_error(context, out);
    copy_settings(context, result);
    if (is_timed(match))
        copy_run(context, result);
    else if (match->zones && result->stages.time)
        explain_no_run(context);
    if (result->stages.time && has_span(match) && was_examined(result)) {
        result->route_hash = route_hash(match->rec, match->span);
        result->route_shape = route_shape_of(match->rec, match->span, match->claim);
    }
}

void describe_physics(const struct measured_physics *physics, struct result *result)
{
    const bool is_excused = physics->fall == GRAVITY_PARTLY_GENTLER;
    result->flight = (struct flight_report){
        (int64_t)physics->frames, physics->share,
        is_excused ? physics->expected_gravity : physics->gravity, physics->expected_gravity};
}

void describe_movement(const struct run_context *context)
{
    const struct movement_steps *steps = &context->movement->steps;
    if (!context->movement->is_simulated)
        return;
    struct movement_report *movement = arena_new(context->keep, 1, sizeof *movement);
    *movement = (struct movement_report){
        .reproduced = context->map ? (int64_t)context->map->reproduced : UNKNOWN,
        .key_lag = steps->rules.key_lag,
        .view_lag = steps->rules.view_lag,
        .evidence = steps->evidence};
    memcpy(movement->counts, steps->counts, sizeof movement->counts);
    for (enum movement_variable variable = 0; variable < VARIABLE_COUNT; variable++)
        movement->variables[variable] = variable_of(steps, context->movement->given, variable);
    context->result->movement = movement;
}

void describe_statistics(const struct run_statistics *statistics, struct result *result,
                         struct arena *keep)
{
    result->statistics = arena_copy(keep, &statistics->whole, 1, sizeof statistics->whole);
    for (size_t i = 0; i < statistics->sections.count; i++)
        *LIST_ADD(keep, &result->sections) = statistics->sections.items[i];
}
