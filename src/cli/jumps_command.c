#include "cli/complain.h"
#include "cli/replay_batch.h"
#include "output/html/inputs_sections.h"
#include "output/html/page.h"
#include "output/jump_view.h"

struct jumps_job {
    struct replay_batch batch;
    struct emitter emitter;
    size_t runs_shown;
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
    const struct examined_runs examined = examine_replay(&job->batch.setup.verify, item, arena);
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
    const struct options *options = job->batch.setup.options;
    struct screen screen = {&job->batch.setup.out.pending, options->color, 0};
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
static void refuse_run(struct replay_batch *batch, const struct result *result)
{
    if (result->error != ERROR_NONE)
        complain("%s", result->error_message);
    else
        complain("%s: %s", result->file,
                 result->skipped.count > 0 ? result->skipped.items->message
                                           : "it has no frames of a run to find jumps in");
    if (result->error == ERROR_BAD_ZONE_FILE)
        batch->status = STATUS_NOT_DONE;
    const enum verdict verdict =
        result_is_unreadable(result) ? VERDICT_UNREADABLE : VERDICT_UNVERIFIABLE;
    count_verdict(batch->setup.options, verdict_words()[verdict], &batch->status);
}

static bool deliver(void *context, void *outcome)
{
    struct jumps_job *job = context;
    const struct file_jumps *file = outcome;
    for (const struct run_jumps *run = file->items; run < file->items + file->count; run++) {
        if (!summary_add(&job->batch.summary, run->result, &job->batch.setup.options->where))
            continue;
        if (!run->has_frames || run->result->error != ERROR_NONE)
            refuse_run(&job->batch, run->result);
        if (run->has_frames)
            write_run(job, run);
    }
    return setup_flush(&job->batch.setup);
}

static enum exit_status run(const struct options *options)
{
    struct jumps_job job = {0};
    if (!replay_batch_open(&job.batch, options, STAGES_OF_INFO))
        return STATUS_NOT_DONE;
    struct buffer *out = &job.batch.setup.out.pending;
    emit_start(&job.emitter, options->format, out);
    if (options->format == FORMAT_HTML) {
        page_open(out, "jumps", "Jump by jump", false);
        html(out, "</header>");
    }
    const bool done = replay_batch_run(&job.batch, &(struct task){&job, measure_item, deliver});
    (done ? emit_finish : emit_abandon)(&job.emitter);
    if (done && options->format == FORMAT_HTML)
        page_close(out);
    return replay_batch_close(&job.batch);
}

const struct command jumps_command = {
    .name = "jumps",
    .summary = "list each jump of a run, with its speed, strafes and gain",
    .operands = "PATH...",
    .description =
        "Gives one row for each jump of each run, as the SSJ plugins do: its frame, the speed at "
        "take-off, the speed and height gained, the air time, strafes, sync and gain, and the "
        "frames on the ground before it. No zones are needed.",
    .examples = "ticktrace jumps run.replay\n"
                "ticktrace jumps --format csv -o jumps.csv replays/\n",
    .groups = OPTIONS_FOR_REPLAYS | OPTIONS_BATCH | OPTIONS_PHYSICS | OPTIONS_CLAIM,
    .has_html = true,
    .run = run,
};
