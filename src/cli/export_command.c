#include "base/number.h"
#include "cli/complain.h"
#include "cli/examination.h"
#include "formats/replay/frames_csv.h"
#include "match/players.h"
#include "match/prepare.h"
#include "output/run_fields.h"

enum { FRAME_SCHEMA = 1, ROWS_AT_ONCE = 1024, RESIDUAL_DECIMALS = 5 };

struct export
{
    struct setup setup;
    size_t inputs;
    struct input_file file; /* the first */
    struct workspace workspace;
    struct error error;
    enum exit_status status;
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

/* The first frame ends no step, so it has neither a class nor a residual. */
static const char *class_word(const struct movement_steps *steps, size_t frame)
{
    return frame > 0 ? step_class_word(class_at(steps, frame)) : NULL;
}

/* Adds two cells to the line that was written last. */
static void add_cells(struct buffer *out, const char *first, const char *second)
{
    out->size--;
    buffer_format(out, ",%s,%s\n", first ? first : "", second);
}

/* `steps` may be NULL. */
static void write_csv(struct sink *out, const struct recording *rec,
                      const struct movement_steps *steps)
{
    const size_t at_once = steps ? 1 : ROWS_AT_ONCE;
    frames_csv_write_header(&out->pending, rec);
    if (steps)
        add_cells(&out->pending, "step_class", "step_residual");
    for (size_t i = 0; i < rec->count && sink_flush_if_full(out); i += at_once) {
        frames_csv_write_rows(&out->pending, rec, i,
                              rec->count - i < at_once ? rec->count - i : at_once);
        if (steps)
            add_cells(&out->pending, class_word(steps, i),
                      isnan(residual_at(steps, i))
                          ? ""
                          : trimmed(residual_at(steps, i), RESIDUAL_DECIMALS).text);
    }
}

static void write_json(struct sink *out, const struct recording *rec,
                       const struct movement_steps *steps, enum output_format format)
{
    struct emitter emitter;
    emit_start(&emitter, format, &out->pending);
    for (size_t i = 0; i < rec->count && sink_flush_if_full(out); i++) {
        const struct frame frame = recording_frame(rec, i);
        emit_record(&emitter, "frame", FRAME_SCHEMA);
        emit_frame_members(&emitter, i, &frame, rec->columns);
        if (steps) {
            emit_string(&emitter, "step_class", class_word(steps, i));
            emit_real(&emitter, "step_residual", residual_at(steps, i), RESIDUAL_DECIMALS);
        }
        emit_end(&emitter);
    }
    emit_finish(&emitter);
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
    const enum output_format format = setup->options->format;
    if (format == FORMAT_JSON || format == FORMAT_JSONL)
        write_json(&setup->out, &rec, steps, format);
    else
        write_csv(&setup->out, &rec, steps);
    return STATUS_FINE;
}

/* Nothing is written until the batch has shown that there is no second replay, so the first is read
 * into memory that outlasts the batch. */
static void *keep_item(void *context, const struct item *item, struct arena *arena)
{
    (void)arena;
    struct export *export = context;
    if (is_not_replay(item))
        return NULL;
    if (export->inputs++ == 0) {
        export->workspace = *item->workspace;
        *item->workspace = (struct workspace){0};
        export->error = *item->error;
        struct item kept = *item;
        kept.name = arena_string(&export->workspace.scratch, item->name);
        kept.workspace = &export->workspace;
        kept.error = &export->error;
        export->file = ticktrace_read(&export->setup.verify, &kept);
    }
    return export;
}

static bool is_only_input(void *context, void *outcome)
{
    (void)outcome;
    const struct export *export = context;
    if (export->inputs > 1)
        complain("%s: it holds several replays, and export takes one",
                 export->setup.options->operands.items[0]);
    return export->inputs == 1;
}

static enum exit_status run(const struct options *options)
{
    if (options->operands.count != 1)
        return refuse_usage(options->command, "export takes one file");
    struct options single = *options;
    single.jobs = 1;
    struct export export = {.status = STATUS_NEEDS_A_LOOK};
    if (!setup_open(&export.setup, &single, STAGES_OF_INFO))
        return STATUS_NOT_DONE;
    export.setup.verify.extra_columns = COLUMNS_FOR_EXPORT;
    const struct task task = {&export, keep_item, is_only_input};
    if (!setup_run(&export.setup, &task))
        export.status = STATUS_NOT_DONE;
    else if (export.inputs == 0)
        complain("%s: no replay was found", options->operands.items[0]);
    else
        export.status = export_file(&export.setup, &export.file, &export.workspace.scratch);
    workspace_free(&export.workspace);
    /* An export that failed must not leave an empty file. */
    const bool exported = export.status == STATUS_FINE;
    const enum exit_status closed =
        setup_close(&export.setup, exported ? STATUS_FINE : STATUS_NOT_DONE);
    return exported ? closed : export.status;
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
    .examples = "  ticktrace export -o run.csv run.replay\n"
                "  ticktrace export --player '#2' --format jsonl run.dem\n",
    .groups = OPTIONS_OUTPUT | OPTIONS_SETTINGS | OPTIONS_TICKS | OPTIONS_MAP | OPTIONS_RUN |
              OPTIONS_PHYSICS,
    .own_options = own_options,
    .run = run,
};
