#include "cli/complain.h"
#include "cli/one_path.h"
#include "match/players.h"
#include "match/prepare.h"
#include "output/frames_view.h"
#include "ticktrace.h"

struct export_job {
    struct setup setup;
    struct input_file file;
    struct workspace workspace; /* these two are what `file` points into */
    struct error error;
};

static const struct recording *choose_recording(const struct input_file *file, const char *wanted,
                                                struct arena *arena, struct error *err)
{
    const struct capture *capture = file->capture;
    if (!check_player(capture, wanted, err))
        return NULL;
    /* Without --player, it is the player who made the recording. */
    const struct recording *best = NULL;
    size_t matches = 0;
    for (size_t i = 0; i < capture->recordings.count; i++) {
        const struct recording *rec = &capture->recordings.items[i];
        if (wanted ? !player_matches(&rec->player, wanted)
                   : !rec->is_recorder && capture->recordings.count > 1)
            continue;
        matches++;
        if (!best || rec->count > best->count)
            best = rec;
    }
    if (matches > 1)
        complain("%s: %zu recordings fit, as after a change of level or of player; the longest is "
                 "exported",
                 file->input.name, matches);
    if (!best)
        error_set(err, ERROR_USAGE, "it holds several players, so choose one with --player: %s",
                  player_list(capture, arena));
    return best;
}

/* Fills `rec` with the chosen recording, and with all that the options add to it. */
static bool take_recording(const struct input_file *file, const struct verify_options *verify,
                           struct recording *rec, struct arena *arena, struct error *err)
{
    const struct recording *chosen = choose_recording(file, verify->player, arena, err);
    const char *assumption = NULL;
    if (!chosen)
        return false;
    *rec = *chosen;
    if (rec->why_no_frames)
        return error_set(err, ERROR_NO_FRAMES, "it has no frames to export: %s",
                         rec->why_no_frames);
    if (!prepare_recording(verify, rec, arena, &assumption, err))
        return false;
    if (assumption)
        complain("%s: %s", file->input.name, assumption);
    if (rec->truncated)
        complain("%s: the file ends early, and is exported as far as it goes", file->input.name);
    if (file->capture->damage)
        complain("%s: part of it was passed over: %s", file->input.name, file->capture->damage);
    for (size_t i = 0; i < SETTING_COUNT; i++)
        if (verify->settings.value[i] != SETTING_UNSET)
            rec->settings.value[i] = verify->settings.value[i];
    if (verify->rules)
        rec->rules = verify->rules->name;
    return true;
}

static bool check_steps(const struct recording *rec, struct error *err)
{
    if (rec->count < 2)
        return error_set(err, ERROR_NO_FRAMES, "it has no steps: that takes two frames");
    return rec->interval_seconds > 0 ||
           error_set(err, ERROR_NO_TICKRATE,
                     "--steps needs a tick rate, and the file shows none: give --tickrate");
}

static enum exit_status export_file(struct setup *setup, const struct input_file *file,
                                    struct arena *arena)
{
    struct error err;
    struct recording rec;
    const bool wants_steps = option_value(setup->options, "steps") != NULL;
    if (file->failure || !take_recording(file, &setup->verify, &rec, arena, &err) ||
        (wants_steps && !check_steps(&rec, &err))) {
        if (file->failure)
            err = *file->failure;
        error_in_file(&err, file->input.name);
        complain("%s", err.message);
        return err.code == ERROR_USAGE ? STATUS_NOT_DONE : STATUS_NEEDS_A_LOOK;
    }
    const struct movement_steps *steps =
        wants_steps ? ticktrace_steps(&setup->verify, &rec, arena) : NULL;
    write_frames(&setup->out, &rec, steps, setup->options->format);
    return STATUS_FINE;
}

/* Nothing is written until it is known that there is no second replay, so the first is read into
 * memory that outlasts its item. */
static void keep_replay(void *context, const struct item *item)
{
    struct export_job *job = context;
    job->workspace = *item->workspace;
    *item->workspace = (struct workspace){0};
    job->error = *item->error;
    struct item kept = *item;
    kept.name = arena_string(&job->workspace.scratch, item->name);
    kept.workspace = &job->workspace;
    kept.error = &job->error;
    job->file = ticktrace_read(&job->setup.verify, &kept);
}

static enum exit_status run(const struct options *options)
{
    if (options->operands.count != 1)
        return refuse_usage(options->command, "export takes one file");
    struct export_job job = {0};
    if (!setup_open(&job.setup, options, STAGES_OF_INFO))
        return STATUS_NOT_DONE;
    job.setup.verify.extra_columns = COLUMNS_FOR_EXPORT;
    enum exit_status status = visit_only_replay(&job.setup, options->operands.items[0],
                                                (struct replay_visitor){keep_replay, &job});
    if (status == STATUS_FINE)
        status = export_file(&job.setup, &job.file, &job.workspace.scratch);
    workspace_free(&job.workspace);
    return close_if_fine(&job.setup, status);
}

static const struct option_spec own_options[] = {
    {"steps", 0, NULL, "add the class and the residual of the step that ends on each frame"},
    {0},
};

const struct command export_command = {
    .name = "export",
    .summary = "write a recording's frames as a frames CSV",
    .operands = "FILE",
    .description =
        "Writes the frames of one replay, or of one player in a demo, in the open format "
        "of ticktrace-frames(5). Timing the export gives the same time. Any settings that "
        "are given are stored in it. The formats json and jsonl give one object for each "
        "frame.",
    .examples = "ticktrace export -o run.csv run.replay\n"
                "ticktrace export --player '#2' --format jsonl run.dem\n",
    .groups = OPTIONS_OUTPUT | OPTIONS_SETTINGS | OPTIONS_TICKS | OPTIONS_MAP | OPTIONS_RUN |
              OPTIONS_PHYSICS,
    .own_options = own_options,
    .format_help = "csv (the default), json or jsonl",
    .run = run,
};
