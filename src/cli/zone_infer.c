#include "cli/zone_infer.h"

#include "base/text.h"
#include "cli/complain.h"
#include "cli/replay_batch.h"
#include "output/draft_view.h"
#include "output/zone_view.h"

#include <string.h>

struct inference {
    struct setup setup;
    struct zone_import *import;
    LIST(struct sighted_run) runs;
    struct emitter emitter;
    struct screen screen;
    enum exit_status status;
    struct arena arena;
};

/* One run of a file: sighted, or else with the reason. */
struct run_outcome {
    const char *name, *refusal;
    bool is_faulty;
    struct sighted_run run;
};

struct run_outcomes {
    struct run_outcome *items;
    size_t count, capacity;
};

static void *sight_item(void *context, const struct item *item, struct arena *arena)
{
    const struct inference *inference = context;
    const struct examined_runs examined = examine_replay(&inference->setup.verify, item, arena);
    if (examined.count == 0)
        return NULL;
    struct run_outcomes *outcomes = arena_new(arena, 1, sizeof *outcomes);
    for (size_t i = 0; i < examined.count; i++) {
        const struct result *result = examined.items[i].result;
        struct run_outcome *outcome = LIST_ADD(arena, outcomes);
        outcome->name = examined.count == 1
                            ? result->file
                            : arena_format(arena, "%s, run %d", result->file, (int)result->number);
        outcome->is_faulty = result->verdict >= VERDICT_MISMATCH;
        outcome->refusal = sight_run(&examined.items[i], &outcome->run, arena);
    }
    return outcomes;
}

static void raise_status(struct inference *inference, enum exit_status status)
{
    if (status > inference->status)
        inference->status = status;
}

static bool keep_runs(void *context, void *delivered)
{
    struct inference *inference = context;
    struct arena *arena = &inference->arena;
    const struct run_outcomes *outcomes = delivered;
    for (size_t i = 0; i < outcomes->count; i++) {
        const struct run_outcome *outcome = &outcomes->items[i];
        if (outcome->refusal) {
            progress_hide(&inference->setup.progress);
            complain("%s is not used: %s", outcome->name, outcome->refusal);
            raise_status(inference, outcome->is_faulty ? STATUS_NEEDS_A_LOOK : STATUS_FINE);
            continue;
        }
        struct sighted_run *run = LIST_ADD(arena, &inference->runs);
        *run = outcome->run;
        run->name = arena_string(arena, outcome->name);
        run->map = arena_string(arena, run->map);
        for (struct sighting *end = run->ends; end < run->ends + COUNT_OF(run->ends); end++)
            end->outside.items = arena_copy(arena, end->outside.items, end->outside.count,
                                            sizeof *end->outside.items);
    }
    return true;
}

static void write_draft(struct inference *inference, struct draft *draft)
{
    struct buffer comments = {0};
    struct error err;
    const char *note = NULL;
    struct zone_report report = {.file = draft->course.file, .course = &draft->course};
    write_draft_comments(draft, &comments);
    if (!zone_import_write(inference->import, &draft->course, buffer_text(&comments),
                           &report.output, &note, &err)) {
        report.error = &err;
        complain("%s", err.message);
    }
    buffer_free(&comments);
    if (note)
        *LIST_ADD(&inference->arena, &draft->notes) = note;
    report.notes = draft->notes.items;
    report.note_count = draft->notes.count;
    if (report.error || report.note_count > 0)
        raise_status(inference, report.error ? STATUS_NOT_DONE : STATUS_NEEDS_A_LOOK);
    if (inference->setup.options->format == FORMAT_TEXT)
        show_draft(&inference->screen, draft, report.output);
    else
        emit_zone_report(&inference->emitter, &report, true);
}

static void write_drafts(struct inference *inference)
{
    const struct options *options = inference->setup.options;
    struct buffer *pending = &inference->setup.out.pending;
    inference->screen = (struct screen){.out = pending, .color = options->color};
    if (options->format != FORMAT_TEXT)
        emit_start(&inference->emitter, options->format, pending);
    const struct drafts drafts =
        draft_courses(inference->runs.items, inference->runs.count, &inference->arena);
    for (size_t i = 0; i < drafts.count; i++)
        write_draft(inference, &drafts.items[i]);
    if (options->format != FORMAT_TEXT)
        emit_finish(&inference->emitter);
    if (drafts.count == 0) {
        complain("found no run to infer zones from");
        raise_status(inference, STATUS_NEEDS_A_LOOK);
    }
}

/* The options as a command that reads replays has them: with no action among the paths, and with
 * its report on standard output, since -o names the folder. */
static struct options as_batch(const struct options *options, struct arena *arena)
{
    struct options batch = *options;
    batch.operands.items++;
    batch.operands.count--;
    memset(&batch.given, 0, sizeof batch.given);
    for (size_t i = 0; i < options->given.count; i++)
        if (!equal_nocase(options->given.items[i].name, "output"))
            *LIST_ADD(arena, &batch.given) = options->given.items[i];
    return batch;
}

enum exit_status infer_zones(const struct options *options, struct zone_import *import)
{
    struct inference inference = {.import = import};
    const struct options batch = as_batch(options, &import->arena);
    if (!setup_open(&inference.setup, &batch, STAGES_OF_VERIFY))
        return STATUS_NOT_DONE;
    inference.setup.verify.keeps_bytes = true;
    struct error err;
    if (!setup_run(&inference.setup, &(struct task){&inference, sight_item, keep_runs}))
        inference.status = STATUS_NOT_DONE;
    else if (!os_make_folder(import->folder, &err))
        inference.status = give_up(&err);
    else
        write_drafts(&inference);
    arena_free(&inference.arena);
    return setup_close(&inference.setup, inference.status);
}
