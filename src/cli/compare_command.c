#include "cli/complain.h"
#include "cli/one_path.h"
#include "cli/option_values.h"
#include "output/comparison_view.h"
#include "output/html/compare_page.h"
#include "ticktrace.h"

enum { SIDES = 2 };

struct compare_job {
    struct setup setup;
    size_t side;                /* that is being read */
    int32_t wanted_runs[SIDES]; /* 0 for the fastest */
    struct compared_run runs[SIDES];
    struct sketch sketches[SIDES];
    enum exit_status refusal; /* the status if a run cannot be had */
    struct arena arena;
};

static void explain_absence(struct compare_job *job, const struct result *result)
{
    if (result->error == ERROR_NONE)
        complain("%s: it holds no run to compare", result->file);
    else
        complain("%s", result->error_message);
    if (result->error == ERROR_USAGE || result->error == ERROR_BAD_ZONE_FILE)
        job->refusal = STATUS_NOT_DONE;
}

static void take_run(void *context, const struct item *item)
{
    struct compare_job *job = context;
    struct verify_options verify = job->setup.verify;
    const char *own_player =
        option_value(job->setup.options, job->side == 0 ? "player-a" : "player-b");
    if (own_player)
        verify.player = own_player;
    const struct input_file file = ticktrace_read(&verify, item);
    /* --player applies to demos alone, so that one can be set against another player's replay. */
    if (!own_player &&
        (file.capture->recordings.count == 0 || !file.capture->recordings.items->is_session))
        verify.player = NULL;
    const struct examined_runs examined =
        ticktrace_examine(&verify, &file, &item->workspace->scratch, &job->arena);
    const int32_t wanted = job->wanted_runs[job->side];
    const size_t count = count_comparable(&examined);
    const struct run_context *chosen =
        wanted > 0 ? numbered_run(&examined, wanted) : fastest_run(&examined);
    if (count == 0) {
        explain_absence(job, examined.items[0].result);
    } else if (!chosen) {
        complain("%s: it has no run %d to compare; 'ticktrace time' numbers its runs", item->name,
                 (int)wanted);
        job->refusal = STATUS_NOT_DONE;
    }
    if (!chosen)
        return;
    job->runs[job->side] = compared_run_of(chosen, &job->arena);
    job->runs[job->side].fastest_of = wanted > 0 ? 0 : count;
    if (job->setup.options->format == FORMAT_HTML)
        job->sketches[job->side] = sketch_of(chosen, &job->arena);
}

static enum exit_status take_runs(struct compare_job *job)
{
    for (job->side = 0; job->side < SIDES; job->side++) {
        const char *path = job->setup.options->operands.items[job->side];
        const enum exit_status status =
            visit_only_replay(&job->setup, path, (struct replay_visitor){take_run, job});
        if (status != STATUS_FINE)
            return status;
        if (!job->runs[job->side].result)
            return job->refusal;
    }
    return STATUS_FINE;
}

static enum exit_status write_comparison(struct compare_job *job)
{
    const struct options *options = job->setup.options;
    struct buffer *out = &job->setup.out.pending;
    struct comparison comparison;
    struct error err;
    if (!compare_runs(&job->runs[0], &job->runs[1], &comparison, &job->arena, &err))
        return give_up(&err);
    if (options->format == FORMAT_TEXT) {
        show_comparison(&(struct screen){out, options->color, 0}, &comparison);
    } else if (options->format == FORMAT_HTML) {
        write_compare_page(out, &comparison, job->sketches);
    } else {
        struct emitter emitter;
        emit_start(&emitter, options->format, out);
        emit_comparison(&emitter, &comparison);
        emit_finish(&emitter);
    }
    return STATUS_FINE;
}

static enum exit_status run(const struct options *options)
{
    if (options->operands.count != SIDES)
        return refuse_usage(options->command,
                            "compare takes two files: the challenger, and then the record");
    struct compare_job job = {.refusal = STATUS_NEEDS_A_LOOK};
    struct error err;
    if (!option_integer(options, "run-a", 1, INT32_MAX, &job.wanted_runs[0], &err) ||
        !option_integer(options, "run-b", 1, INT32_MAX, &job.wanted_runs[1], &err))
        return refuse_usage(options->command, err.message);
    if (!setup_open(&job.setup, options, STAGES_OF_VERIFY))
        return STATUS_NOT_DONE;
    enum exit_status status = take_runs(&job);
    if (status == STATUS_FINE)
        status = write_comparison(&job);
    arena_free(&job.arena);
    return close_if_fine(&job.setup, status);
}

static const struct option_spec own_options[] = {
    {"player-a", 0, "WHO", "the player in A alone, in place of --player"},
    {"player-b", 0, "WHO", "the player in B alone"},
    {"run-a", 0, "N", "that run of A, in place of its fastest"},
    {"run-b", 0, "N", "that run of B"},
    {0},
};

const struct command compare_command = {
    .name = "compare",
    .summary = "show where one run gains on another",
    .operands = "A B",
    .description =
        "Sets a challenger, A, against the record, B, split by split and along the route, which is "
        "matched by position. The two may differ in format and tick rate. Of a file with several "
        "runs, the fastest is taken; without zones, its claimed frames. " GAP_SIGN_WORDS,
    .examples = "ticktrace compare --zones zones/ mine.replay record.replay\n"
                "ticktrace compare --format html -o gap.html mine.replay record.replay\n"
                "ticktrace compare -z map.yaml --player-a '#2' --player-b '#3' race.dem race.dem\n",
    .groups = OPTIONS_FOR_REPLAYS,
    .own_options = own_options,
    .has_html = true,
    .run = run,
};
