#include "cli/replay_batch.h"

#include "base/path.h"
#include "cli/complain.h"
#include "output/summary_view.h"

bool replay_batch_open(struct replay_batch *batch, const struct options *options,
                       struct stages stages)
{
    if (!stages.verify && filter_asks_about(&options->where, FILTER_VERDICT)) {
        refuse_usage(options->command, "--where verdict needs a command that gives verdicts");
        return false;
    }
    const char *map = options->verify.map;
    if (stages.verify && map && path_has_extension(map, (const char *const[]){"bsp", NULL}))
        complain("--map takes only a name; to check the movement against %s, give it with --maps",
                 map);
    batch->status = STATUS_FINE;
    if (!setup_open(&batch->setup, options, stages))
        return false;
    summary_start(&batch->summary, stages, batch->setup.verify.leaderboard);
    return true;
}

bool replay_batch_run(struct replay_batch *batch, const struct task *task)
{
    const struct pool_counts *counts = &batch->setup.counts;
    if (!setup_run(&batch->setup, task)) {
        batch->status = STATUS_NOT_DONE;
        return false;
    }
    if (counts->files + counts->older == 0) {
        complain("no replay was found");
        batch->status = STATUS_NEEDS_A_LOOK;
    }
    batch->summary.files = counts->files;
    batch->summary.skipped = counts->skipped;
    summary_finish(&batch->summary, &batch->setup.options->where);
    return true;
}

enum exit_status write_summary_file(const struct options *options,
                                    void (*emit)(struct emitter *, const void *),
                                    const void *summary, enum exit_status status)
{
    if (!option_value(options, "summary") || status == STATUS_NOT_DONE)
        return status;
    struct sink sink;
    struct error err;
    if (!output_open(&sink, options, "summary", &err))
        return give_up(&err);
    struct emitter emitter;
    emit_start(&emitter, FORMAT_JSONL, &sink.pending);
    emit(&emitter, summary);
    emit_finish(&emitter);
    return output_close(&sink, status);
}

static void emit_run_summary(struct emitter *emitter, const void *summary)
{
    emit_summary(emitter, summary);
}

enum exit_status replay_batch_close(struct replay_batch *batch)
{
    const enum exit_status status = sink_flush(&batch->setup.out)
                                        ? write_summary_file(batch->setup.options, emit_run_summary,
                                                             &batch->summary, batch->status)
                                        : STATUS_NOT_DONE;
    summary_free(&batch->summary);
    return setup_close(&batch->setup, status);
}

void judge_result(struct replay_batch *batch, const struct result *result)
{
    if (result_is_unreadable(result) || result->error == ERROR_USAGE ||
        result->error == ERROR_BAD_ZONE_FILE || result->error == ERROR_BAD_TRACK)
        setup_complain(&batch->setup, result->error_message);
    if (result->error == ERROR_BAD_ZONE_FILE)
        batch->status = STATUS_NOT_DONE;
    /* Where a command gives no verdicts, --fail-on takes any other error for `unverifiable`. */
    if (result->stages.verify || result_is_unreadable(result))
        count_verdict(batch->setup.options, verdict_words()[result->verdict], &batch->status);
    else if (result->error != ERROR_NONE)
        count_verdict(batch->setup.options, verdict_words()[VERDICT_UNVERIFIABLE], &batch->status);
}

struct examined_runs examine_replay(const struct verify_options *verify, const struct item *item,
                                    struct arena *keep)
{
    if (is_not_replay(item))
        return (struct examined_runs){0};
    const struct input_file file = ticktrace_read(verify, item);
    if (file.failure && file.failure->code == ERROR_UNKNOWN_FORMAT && item_may_be_skipped(item))
        return (struct examined_runs){0};
    struct arena *scratch = &item->workspace->scratch;
    return ticktrace_examine(verify, arena_copy(scratch, &file, 1, sizeof file), scratch, keep);
}
