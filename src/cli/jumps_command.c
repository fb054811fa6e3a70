#include "cli/complain.h"
#include "cli/examination.h"
#include "output/html/inputs_sections.h"
#include "output/html/page.h"
#include "output/jump_view.h"

struct jumps_job {
    struct setup setup;
    struct summary summary;
    struct emitter emitter;
    size_t runs_shown;
    enum exit_status status;
};

struct run_jumps {
    const struct result *result;
    bool has_frames;
    struct jump_table jumps;
};

struct file_jumps {
    struct run_jumps *items;
    size_t count;
};

static void *measure_item(void *context, const struct item *item, struct arena *arena)
{
    const struct jumps_job *job = context;
    const struct examined_runs examined = examine_replay(&job->setup.verify, item, arena);
    if (examined.count == 0)
        return NULL;
    struct file_jumps *file = arena_new(arena, 1, sizeof *file);
    *file =
        (struct file_jumps){arena_new(arena, examined.count, sizeof *file->items), examined.count};
    for (size_t i = 0; i < examined.count; i++) {
        const struct run_context *run = &examined.items[i];
        file->items[i] = (struct run_jumps){run->result, run->inputs != NULL, {0}};
        if (run->inputs)
            file->items[i].jumps = jump_table_of(run->inputs, arena);
    }
    return file;
}

static void add_section(struct buffer *out, const struct run_jumps *run)
{
    struct arena arena = {0};
    section_open(out, jumps_words(run->result, run->jumps.count, &arena));
    html(out, "<p class=aside>%s</p>", run->result->file);
    if (run->jumps.count > 0)
        add_jumps(out, run->jumps, SIZE_MAX);
    html(out, "</section>");
    arena_free(&arena);
}

static void write_run(struct jumps_job *job, const struct run_jumps *run)
{
    const struct options *options = job->setup.options;
    struct screen screen = {&job->setup.out.pending, options->color, 0};
    if (options->format == FORMAT_HTML) {
        add_section(screen.out, run);
    } else if (options->format == FORMAT_TEXT) {
        if (job->runs_shown > 0)
            screen_line(&screen);
        show_jumps(&screen, run->result, run->jumps);
    } else {
        emit_jumps(&job->emitter, run->result, run->jumps);
    }
    job->runs_shown++;
}

/* No row can say that a file has no frames, so standard error does. */
static enum exit_status refuse_run(struct jumps_job *job, const struct result *result)
{
    if (result->error != ERROR_NONE)
        complain("%s", result->error_message);
    else
        complain("%s: %s", result->file,
                 result->skipped.count > 0 ? result->skipped.items->message
                                           : "it has no frames of a run to find jumps in");
    if (result->error == ERROR_BAD_ZONE_FILE)
        return STATUS_NOT_DONE;
    const enum verdict verdict =
        result_is_unreadable(result) ? VERDICT_UNREADABLE : VERDICT_UNVERIFIABLE;
    return verdict_set_has(job->setup.options->failing_verdicts, verdict_words()[verdict])
               ? STATUS_NEEDS_A_LOOK
               : STATUS_FINE;
}

static bool deliver(void *context, void *outcome)
{
    struct jumps_job *job = context;
    const struct file_jumps *file = outcome;
    for (const struct run_jumps *run = file->items; run < file->items + file->count; run++) {
        if (!summary_add(&job->summary, run->result, &job->setup.options->where))
            continue;
        const enum exit_status status = run->has_frames && run->result->error == ERROR_NONE
                                            ? STATUS_FINE
                                            : refuse_run(job, run->result);
        job->status = status > job->status ? status : job->status;
        if (run->has_frames)
            write_run(job, run);
    }
    return setup_flush(&job->setup);
}

static enum exit_status run(const struct options *options)
{
    struct jumps_job job = {.status = STATUS_FINE};
    struct setup *setup = &job.setup;
    if (filter_asks_about(&options->where, FILTER_VERDICT))
        return refuse_usage(options->command,
                            "--where verdict needs a command that gives verdicts");
    if (!setup_open(setup, options, STAGES_OF_INFO))
        return STATUS_NOT_DONE;
    summary_start(&job.summary, STAGES_OF_INFO, NULL);
    emit_start(&job.emitter, options->format, &setup->out.pending);
    if (options->format == FORMAT_HTML) {
        page_open(&setup->out.pending, "jumps", "Jump by jump", false);
        html(&setup->out.pending, "</header>");
    }

    const bool done = setup_run(setup, &(struct task){&job, measure_item, deliver});
    if (!done) /* an array that is closed would pass for a whole one */
        job.emitter.format = FORMAT_JSONL;
    emit_finish(&job.emitter);
    if (done && options->format == FORMAT_HTML)
        page_close(&setup->out.pending);
    enum exit_status status = done ? job.status : STATUS_NOT_DONE;
    if (done && setup->counts.files + setup->counts.older == 0) {
        complain("no replay was found");
        status = STATUS_NEEDS_A_LOOK;
    }
    job.summary.files = setup->counts.files;
    job.summary.skipped = setup->counts.skipped;
    summary_finish(&job.summary, &options->where);
    status = sink_flush(&setup->out) ? write_summary_file(options, &job.summary, status)
                                     : STATUS_NOT_DONE;
    summary_free(&job.summary);
    return setup_close(setup, status);
}

const struct command jumps_command = {
    .name = "jumps",
    .summary = "list each jump of a run, with its speed, strafes and gain",
    .operands = "PATH...",
    .description =
        "Gives one row for each jump of each run, as the SSJ plugins do: its frame, the speed at "
        "take-off, the speed and height gained, the air time, strafes, sync and gain, and the "
        "frames on the ground before it. No zones are needed.",
    .examples = "  ticktrace jumps run.replay\n"
                "  ticktrace jumps --format csv -o jumps.csv replays/\n",
    .groups = OPTIONS_FOR_REPLAYS | OPTIONS_BATCH | OPTIONS_PHYSICS | OPTIONS_CLAIM,
    .has_html = true,
    .run = run,
};
