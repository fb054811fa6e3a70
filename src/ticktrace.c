#include "ticktrace.h"

#include "formats/demo/finish_line.h"
#include "match/players.h"
#include "match/zone_sets.h"
#include "verify/checklist.h"
#include "verify/checks.h"
#include "verify/describe.h"
#include "verify/evidence.h"

/* Assumptions and skipped checks are listed in this order. Each list ends in NULL. */
static check_function *const checks_of_time[] = {
    check_zone_source, check_settings,  check_buttons, check_teleports, check_prespeed,
    check_waypoints,   check_stop_zone, check_tunnels, check_corners,   NULL};
static check_function *const checks_of_verify[] = {check_claim,
                                                   check_leaderboard,
                                                   check_hashes,
                                                   check_server_changes,
                                                   check_noclip,
                                                   check_frozen,
                                                   check_physics,
                                                   check_movement,
                                                   check_teleport_causes,
                                                   check_map,
                                                   check_inputs,
                                                   check_zone_blame,
                                                   NULL};

uint32_t ticktrace_columns(const struct verify_options *options)
{
    if (options->wants_evidence)
        return COLUMNS_FOR_EXPORT;
    const bool needs_inputs = options->stages.fit || options->stages.statistics;
    return options->extra_columns | (needs_inputs ? COLUMNS_FOR_PHYSICS : COLUMNS_FOR_TIMING);
}

struct input_file ticktrace_read(const struct verify_options *options, const struct item *item)
{
    struct capture *capture = &item->workspace->capture;
    struct input_file file = {.modified = item->stream ? item->stream->modified : 0,
                              .capture = capture};
    const bool may_be_hashed =
        options->wants_evidence || options->keeps_bytes || options->profile->accepted.count > 0;
    if (!item_read_capture(item, ticktrace_columns(options), may_be_hashed, &file.input))
        file.failure = item->error;
    else if (options->finish_lines)
        claim_finish_lines(options->finish_lines, capture, options->player);
    return file;
}

static const struct measured_physics *physics_stage(const struct run_context *context,
                                                    const struct flight *flight,
                                                    const struct run_sections *sections)
{
    const struct claim *claim = context->match.claim;
    const struct choice game = context->result->settings[SETTING_GAME];
    const double game_gravity = game_info((enum game)game.value)->vars.gravity;
    const bool has_own_gravity =
        game.source != SOURCE_FITTED && game_gravity != usual_movement_vars()->gravity;
    const struct physics_request request = {
        .flight = flight,
        .sections = sections,
        .style = physics_of(context->options, context->match.rec),
        .game_gravity = has_own_gravity ? game_gravity : 0,
        .may_round_positions = !claim || claim->frames == FRAMES_ROUGH,
        .may_delay_positions = !claim || claim->frames != FRAMES_EXACT};
    const struct measured_physics physics = measure_physics(&request, context->scratch);
    return arena_copy(context->scratch, &physics, 1, sizeof physics);
}

static const struct run_movement *movement_stage(const struct run_context *context,
                                                 bool wants_residuals)
{
    const struct matched_run *match = &context->match;
    const struct choice game = context->result->settings[SETTING_GAME];
    const struct movement_request request = {.physics = context->physics,
                                             .span = match->span,
                                             .style = style_of(context->options, match->rec),
                                             .game = (enum game)game.value,
                                             .is_game_known = game.source != SOURCE_DEFAULT,
                                             .zones = match->zones,
                                             .claim = match->claim,
                                             .wants_residuals = wants_residuals};
    const struct run_movement movement = measure_movement(&request, context->scratch);
    return arena_copy(context->scratch, &movement, 1, sizeof movement);
}

static void map_stage(struct run_context *context)
{
    const struct world_lookup maps = context->options->maps;
    struct error err;
    const struct world *world = maps.take(maps.context, context->match.rec->map, &err);
    if (!world) {
        context->why_no_map = arena_string(context->keep, err.message);
        return;
    }
    const struct map_steps map = reproduce_steps(context->movement, world, context->scratch);
    maps.release(maps.context, world);
    context->map = arena_copy(context->scratch, &map, 1, sizeof map);
}

/* `flight` is kept from one run of a recording to the next. */
static void measure_frames(struct run_context *context, struct flight *flight)
{
    const struct matched_run *match = &context->match;
    const struct stages stages = context->options->stages;
    if (flight->frames != match->frames)
        *flight = flight_of(match->frames, context->scratch);
    flight = arena_copy(context->scratch, flight, 1, sizeof *flight);
    const struct run_sections sections = sections_of(match, context->scratch);
    context->physics = physics_stage(context, flight, &sections);
    if (stages.verify) {
        context->movement = movement_stage(context, false);
        if (context->options->maps.take && context->movement->is_simulated)
            map_stage(context);
        describe_physics(context->physics, context->result);
        describe_movement(context);
    }
    if (stages.statistics) {
        const struct movement_pass *pass = &context->physics->pass;
        const struct run_statistics statistics =
            measure_statistics(pass, &sections, context->scratch);
        describe_statistics(&statistics, context->result, context->keep);
        context->inputs = measure_inputs(pass, match->span, style_of(context->options, match->rec),
                                         context->scratch);
        if (context->inputs->has_figures)
            context->result->inputs = arena_copy(context->keep, &context->inputs->figures, 1,
                                                 sizeof(struct input_figures));
    }
}

static void run_checks(check_function *const *checks, const struct run_context *context,
                       struct findings *out)
{
    for (; *checks; checks++)
        (*checks)(context, out);
}

static void examine_run(struct run_context *context, struct flight *flight, struct findings *out)
{
    const struct stages stages = context->options->stages;
    if (has_span(&context->match) && (stages.verify || stages.statistics))
        measure_frames(context, flight);
    check_truncation(context, out);
    if (stages.time)
        run_checks(checks_of_time, context, out);
    if (stages.verify)
        run_checks(checks_of_verify, context, out);
    if (context->options->wants_evidence)
        gather_evidence(context);
}

struct examined_runs ticktrace_examine(const struct verify_options *options,
                                       const struct input_file *file, struct arena *scratch,
                                       struct arena *keep)
{
    const struct capture *capture = file->capture;
    const struct error *failure = file->failure;
    struct error no_player;
    if (!failure && !check_player(capture, options->player, &no_player))
        failure = &no_player;

    struct matched_run unread = {.rec = capture->recordings.count > 0 ? capture->recordings.items
                                                                      : NULL};
    const struct matched_runs matches =
        failure ? (struct matched_runs){&unread, 1, 1}
                : match_zone_sets(&(struct match_request){capture, options, options->stages.fit,
                                                          options->stages.contents, scratch});
    struct run_context *contexts = arena_new(scratch, matches.count, sizeof *contexts);
    struct digest *sha256 = arena_new(scratch, 1, sizeof *sha256);
    struct flight flight = {0};
    int32_t number = 0;
    for (size_t i = 0; i < matches.count; i++) {
        struct result *result = result_new(file->input.name, options->stages, keep);
        struct run_context *context = &contexts[i];
        *context = (struct run_context){.options = options,
                                        .file = file,
                                        .sha256 = sha256,
                                        .match = matches.items[i],
                                        .result = result,
                                        .scratch = scratch,
                                        .keep = keep};
        struct findings findings = {.result = result, .arena = keep, .match = &context->match};
        if (failure)
            describe_failure(context, failure);
        else
            describe_match(context, &findings);
        if (context->match.run || context->match.claim)
            result->number = ++number;
        if (!failure && was_examined(result))
            examine_run(context, &flight, &findings);
        close_findings(context, &findings);
        if (options->stages.verify)
            make_checklist(context);
    }
    return (struct examined_runs){contexts, matches.count};
}

const struct movement_steps *ticktrace_steps(const struct verify_options *options,
                                             const struct recording *rec, struct arena *arena)
{
    const struct frame_index frames = frame_index_build(rec, arena);
    const struct flight flight = flight_of(&frames, arena);
    struct result result = {0};
    choose_settings(options, rec, NULL, result.settings);
    struct run_context context = {
        .options = options,
        .result = &result,
        .scratch = arena,
        .match = {.rec = rec,
                  .frames = &frames,
                  .claim = rec->claims.count == 1 ? rec->claims.items : NULL,
                  .span = {1, rec->count}}};
    const struct run_sections sections = sections_of(&context.match, arena);
    context.physics = physics_stage(&context, &flight, &sections);
    return &movement_stage(&context, true)->steps;
}
