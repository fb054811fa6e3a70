#include "cli/complain.h"
#include "cli/examination.h"
#include "formats/replay/frames_csv.h"
#include "match/players.h"
#include "match/prepare.h"
#include "output/run_fields.h"

enum { FRAME_SCHEMA = 1, ROWS_AT_ONCE = 1024 };

struct export
{
    struct setup setup;
    size_t inputs;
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
                   : !rec->buttons && capture->recordings.count > 1)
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

static void write_csv(struct sink *out, const struct recording *rec)
{
    frames_csv_write_header(&out->pending, rec);
    for (size_t first = 0; first < rec->count && sink_flush_if_full(out); first += ROWS_AT_ONCE)
        frames_csv_write_rows(&out->pending, rec, first,
                              rec->count - first < ROWS_AT_ONCE ? rec->count - first
                                                                : ROWS_AT_ONCE);
}

static void write_json(struct sink *out, const struct recording *rec, enum output_format format)
{
    struct emitter emitter;
    emit_start(&emitter, format, &out->pending);
    for (size_t i = 0; i < rec->count && sink_flush_if_full(out); i++) {
        const struct frame frame = recording_frame(rec, i);
        emit_record(&emitter, "frame", FRAME_SCHEMA);
        emit_frame_members(&emitter, i, &frame, rec->columns);
        emit_end(&emitter);
    }
    emit_finish(&emitter);
}

static enum exit_status export_file(struct setup *setup, const struct input_file *file,
                                    struct arena *arena)
{
    struct error err;
    struct recording rec;
    if (file->failure || !take_recording(file, &setup->verify, &rec, arena, &err)) {
        if (file->failure)
            err = *file->failure;
        error_in_file(&err, file->input.name);
        complain("%s", err.message);
        return err.code == ERROR_USAGE ? STATUS_NOT_DONE : STATUS_NEEDS_A_LOOK;
    }
    const enum output_format format = setup->options->format;
    if (format == FORMAT_JSON || format == FORMAT_JSONL)
        write_json(&setup->out, &rec, format);
    else
        write_csv(&setup->out, &rec);
    return STATUS_FINE;
}

/* The frames are too many to hand over as an outcome, so the batch's one thread writes them. */
static void *export_item(void *context, const struct item *item, struct arena *arena)
{
    struct export *export = context;
    if (is_not_replay(item))
        return NULL;
    if (export->inputs++ == 0) {
        const struct input_file file = ticktrace_read(&export->setup.verify, item);
        export->status = export_file(&export->setup, &file, arena);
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
    export.setup.verify.extra_columns = COLUMNS_ALL;
    const struct task task = {&export, export_item, is_only_input};
    if (!setup_run(&export.setup, &task))
        export.status = STATUS_NOT_DONE;
    else if (export.inputs == 0)
        complain("%s: no replay was found", options->operands.items[0]);
    /* An export that failed must not leave an empty file. */
    const bool exported = export.status == STATUS_FINE;
    const enum exit_status closed =
        setup_close(&export.setup, exported ? STATUS_FINE : STATUS_NOT_DONE);
    return exported ? closed : export.status;
}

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
    .groups = OPTIONS_OUTPUT | OPTIONS_SETTINGS | OPTIONS_TICKS | OPTIONS_MAP | OPTIONS_RUN,
    .run = run,
};
