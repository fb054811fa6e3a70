#include "cli/complain.h"
#include "cli/one_path.h"
#include "cli/option_values.h"
#include "cli/replay_batch.h"
#include "output/comparison_view.h"
#include "output/jump_view.h"
#include "output/run_fields.h"
#include "output/scene_view.h"

#include <string.h>

enum { SIDES = 2 };

struct scene_job {
    struct setup setup;
    struct emitter emitter;
    size_t side; /* that is being read: the run, and then its ghost */
    bool is_found;
    /* Results are counted, since those with no run, as of a demo's players, have no number. */
    int32_t results_seen, wanted_runs[SIDES];
    struct compared_run runs[SIDES]; /* each has no result unless it can be compared */
    struct arena arena;
};

static void emit_map(struct scene_job *job, const char *map)
{
    const struct world_lookup *worlds = &job->setup.verify.maps;
    struct error ignored; /* the run's result says why there is no map */
    const struct world *world = worlds->take ? worlds->take(worlds->context, map, &ignored) : NULL;
    if (!world)
        return;
    emit_solids(&job->emitter, world);
    worlds->release(worlds->context, world);
}

static void emit_run(struct scene_job *job, const struct run_context *run)
{
    const struct recording *rec = run->match.rec;
    const bool has_steps = run->match.frames && rec->count >= 2;
    emit_result(&job->emitter, run->result, false);
    emit_scene(&job->emitter, run,
               has_steps ? ticktrace_steps(run->options, rec, run->scratch) : NULL);
    if (job->side > 0 || !has_steps)
        return;
    if (run->inputs)
        emit_jumps(&job->emitter, run->result, jump_table_of(run->inputs, run->scratch));
    emit_map(job, run->result->map);
}

static void emit_if_wanted(void *context, const struct item *item)
{
    struct scene_job *job = context;
    const char *wanted_file =
        option_value(job->setup.options, job->side == 0 ? "file" : "ghost-file");
    if (job->is_found || (wanted_file && strcmp(item->name, wanted_file) != 0))
        return;
    const struct examined_runs examined = examine_replay(&job->setup.verify, item, &job->arena);
    for (size_t i = 0; i < examined.count && !job->is_found; i++) {
        const struct run_context *run = &examined.items[i];
        if (++job->results_seen != job->wanted_runs[job->side])
            continue;
        job->is_found = true;
        emit_run(job, run);
        if (numbered_run(&examined, run->result->number) == run)
            job->runs[job->side] = compared_run_of(run, &job->arena);
    }
}

static bool emit_runs(struct scene_job *job)
{
    const struct options *options = job->setup.options;
    for (job->side = 0; job->side < options->operands.count; job->side++) {
        const char *path = options->operands.items[job->side];
        job->is_found = false;
        job->results_seen = 0;
        if (!visit_replays(&job->setup, path, (struct replay_visitor){emit_if_wanted, job}))
            return false;
        if (!job->is_found) {
            complain("%s: it holds no such run; 'ticktrace verify' lists its runs", path);
            return false;
        }
    }
    return true;
}

static bool emit_gap(struct scene_job *job)
{
    struct comparison comparison;
    struct error err;
    if (!job->runs[0].result || !job->runs[1].result) {
        complain("the %s has no frames from a start to a finish to compare",
                 job->runs[0].result ? "ghost" : "run");
        return false;
    }
    if (!compare_runs(&job->runs[0], &job->runs[1], &comparison, &job->arena, &err)) {
        give_up(&err);
        return false;
    }
    emit_comparison(&job->emitter, &comparison);
    return true;
}

static enum exit_status run(const struct options *options)
{
    const size_t sides = options->operands.count;
    if (sides < 1 || sides > SIDES)
        return refuse_usage(options->command, "scene takes one path, and perhaps its ghost's");
    if (option_value(options, "format") && options->format != FORMAT_JSON &&
        options->format != FORMAT_JSONL)
        return refuse_usage(options->command, "scene writes json or jsonl");
    struct scene_job job = {.wanted_runs = {1, 1}};
    struct error err;
    if (!option_integer(options, "run", 1, INT32_MAX, &job.wanted_runs[0], &err) ||
        !option_integer(options, "ghost-run", 1, INT32_MAX, &job.wanted_runs[1], &err))
        return refuse_usage(options->command, err.message);
    if (!setup_open(&job.setup, options, STAGES_OF_VERIFY))
        return STATUS_NOT_DONE;
    job.setup.verify.extra_columns = COLUMNS_FOR_EXPORT;
    emit_start(&job.emitter, options->format == FORMAT_JSON ? FORMAT_JSON : FORMAT_JSONL,
               &job.setup.out.pending);
    const bool done = emit_runs(&job) && (sides == 1 || emit_gap(&job));
    emit_finish(&job.emitter);
    if (!done)
        job.setup.out.pending.size = 0;
    arena_free(&job.arena);
    return setup_close(&job.setup, done ? STATUS_FINE : STATUS_NOT_DONE);
}

static const struct option_spec own_options[] = {
    {"file", 0, "NAME", "that file of a folder or an archive, as results name it"},
    {"run", 0, "N", "the Nth of its results, in place of the first"},
    {"ghost-file", 0, "NAME", "the same for GHOST"},
    {"ghost-run", 0, "N", "the same for GHOST"},
    {0},
};

const struct command scene_command = {
    .name = "scene",
    .summary = "write all that a viewer needs to draw and play one run",
    .operands = "PATH [GHOST]",
    .description =
        "Verifies one run, and writes JSON Lines: its result, its frames with their speeds and "
        "step classes, the faces of its zones and of its map, the corner rays, its jumps and its "
        "strafe histograms. With GHOST, a second run and their comparison follow. The web page "
        "draws from this.",
    .examples = "ticktrace scene --zones zones/ --maps maps/ -o run.jsonl run.replay\n"
                "ticktrace scene --file runs.zip/a.replay runs.zip record.replay\n",
    .groups = OPTIONS_FOR_REPLAYS | OPTIONS_PHYSICS | OPTIONS_CLAIM | OPTIONS_RECORDS,
    .own_options = own_options,
    .format_help = "jsonl (the default) or json",
    .run = run,
};
