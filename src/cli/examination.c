#include "cli/examination.h"

#include "cli/complain.h"
#include "cli/listing.h"
#include "output/html/report_folder.h"
#include "output/html/run_page.h"
#include "output/summary_view.h"
#include "verify/evidence.h"

#include <stdatomic.h>

struct examination {
    struct setup setup;
    struct listing listing;
    struct summary summary;
    struct reports reports;
    enum exit_status status;
    /* HTML is asked for and no result is listed yet, so the next could be the only one. */
    atomic_bool wants_page;
};

/* One file's results. */
struct file_results {
    LIST(const struct result *) results;
    LIST(const char *) reports; /* for each result, its page for --reports, or NULL */
    bool was_found;
    const char *page; /* for its one wanted result, or NULL */
};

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

static const char *page_of(const struct run_context *context, struct arena *arena)
{
    if (context->match.frames && !context->result->evidence)
        gather_evidence(context);
    struct buffer page = {0};
    open_run_page(&page, context);
    const char *text = arena_string(arena, buffer_text(&page));
    buffer_free(&page);
    return text;
}

/* The page of the file's one wanted run, or NULL if it has more or fewer. */
static const char *only_page(const struct examined_runs *examined, const struct filter *where,
                             struct arena *arena)
{
    const struct run_context *only = NULL;
    for (size_t i = 0; i < examined->count; i++) {
        if (!is_wanted(examined->items[i].result, where))
            continue;
        if (only)
            return NULL;
        only = &examined->items[i];
    }
    return only ? page_of(only, arena) : NULL;
}

/* A run needs a look if its verdict is one that fails the command. --fail-on none hides no run. */
static bool needs_report(const struct examination *examination, const struct result *result)
{
    const struct options *options = examination->setup.options;
    const uint32_t failing =
        options->failing_verdicts != 0 ? options->failing_verdicts : default_failing_verdicts();
    return examination->reports.folder && is_wanted(result, &options->where) &&
           verdict_set_has(failing, verdict_words()[result->verdict]);
}

static void *examine_item(void *context, const struct item *item, struct arena *arena)
{
    struct examination *examination = context;
    const bool wants_page = atomic_load(&examination->wants_page);
    struct verify_options verify = examination->setup.verify;
    verify.keeps_bytes = wants_page || examination->reports.folder;

    const struct examined_runs examined = examine_replay(&verify, item, arena);
    if (examined.count == 0)
        return NULL;
    struct file_results *outcome = arena_new(arena, 1, sizeof *outcome);
    outcome->was_found = item->was_found;
    if (wants_page)
        outcome->page = only_page(&examined, &examination->setup.options->where, arena);
    for (size_t i = 0; i < examined.count; i++) {
        const struct run_context *run = &examined.items[i];
        const struct evidence *asked_for = run->result->evidence;
        *LIST_ADD(arena, &outcome->results) = run->result;
        *LIST_ADD(arena, &outcome->reports) =
            needs_report(examination, run->result) ? page_of(run, arena) : NULL;
        run->result->evidence =
            asked_for; /* a page gathers its own, which the other views must not show */
    }
    return outcome;
}

enum exit_status judge_result(struct setup *setup, const struct result *result)
{
    const bool is_fault = result_is_unreadable(result) || result->error == ERROR_USAGE ||
                          result->error == ERROR_BAD_ZONE_FILE || result->error == ERROR_BAD_TRACK;
    if (is_fault)
        setup_complain(setup, result->error_message);
    if (result->error == ERROR_BAD_ZONE_FILE)
        return STATUS_NOT_DONE;
    const uint32_t failing = setup->options->failing_verdicts;
    if (result->stages.verify || result->error != ERROR_NONE) {
        const enum verdict verdict = result->stages.verify || result_is_unreadable(result)
                                         ? result->verdict
                                         : VERDICT_UNVERIFIABLE;
        return verdict_set_has(failing, verdict_words()[verdict]) ? STATUS_NEEDS_A_LOOK
                                                                  : STATUS_FINE;
    }
    return STATUS_FINE;
}

static bool deliver(void *context, void *delivered)
{
    struct examination *examination = context;
    const struct file_results *outcome = delivered;
    for (size_t i = 0; i < outcome->results.count; i++) {
        const struct result *result = outcome->results.items[i];
        if (!summary_add(&examination->summary, result, &examination->setup.options->where))
            continue;
        const enum exit_status status = judge_result(&examination->setup, result);
        if (status > examination->status)
            examination->status = status;
        if (outcome->page)
            listing_offer_page(&examination->listing, outcome->page);
        atomic_store(&examination->wants_page, false);
        const char *link = NULL;
        struct error err;
        if (outcome->reports.items[i] &&
            !reports_write(&examination->reports, result, outcome->reports.items[i], &link, &err)) {
            progress_hide(&examination->setup.progress);
            give_up(&err);
            return false;
        }
        listing_add(&examination->listing, result, outcome->was_found, link);
    }
    return setup_flush(&examination->setup);
}

enum exit_status write_any_summary(const struct options *options,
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

enum exit_status write_summary_file(const struct options *options, const struct summary *summary,
                                    enum exit_status status)
{
    return write_any_summary(options, emit_run_summary, summary, status);
}

enum exit_status run_examination(const struct options *options, struct stages stages)
{
    struct examination examination = {.status = STATUS_FINE};
    struct setup *setup = &examination.setup;
    struct summary *summary = &examination.summary;
    if (!stages.verify && filter_asks_about(&options->where, FILTER_VERDICT))
        return refuse_usage(options->command,
                            "--where verdict needs a command that gives verdicts");
    if (!setup_open(setup, options, stages))
        return STATUS_NOT_DONE;
    setup->verify.wants_evidence = option_value(options, "evidence") != NULL;
    atomic_init(&examination.wants_page, options->format == FORMAT_HTML);
    summary_start(summary, stages, setup->verify.leaderboard);
    listing_start(&examination.listing, setup);

    const struct task task = {&examination, examine_item, deliver};
    struct error err;
    const bool has_reports = reports_open(&examination.reports, option_value(options, "reports"),
                                          option_value(options, "output"), &err);
    if (!has_reports)
        give_up(&err);
    const bool done = has_reports && setup_run(setup, &task);
    enum exit_status status = done ? examination.status : STATUS_NOT_DONE;
    if (done && setup->counts.files + setup->counts.older == 0) {
        complain("no replay was found");
        status = STATUS_NEEDS_A_LOOK;
    }
    summary->files = setup->counts.files;
    summary->skipped = setup->counts.skipped;
    summary_finish(summary, &options->where);
    listing_finish(&examination.listing, done ? summary : NULL);
    status =
        sink_flush(&setup->out) ? write_summary_file(options, summary, status) : STATUS_NOT_DONE;
    summary_free(summary);
    reports_free(&examination.reports);
    return setup_close(setup, status);
}
