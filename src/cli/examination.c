#include "cli/examination.h"

#include "cli/complain.h"
#include "cli/identity.h"
#include "cli/listing.h"
#include "cli/replay_batch.h"
#include "output/html/report_folder.h"
#include "output/html/run_page.h"
#include "verify/evidence.h"

#include <stdatomic.h>

struct examination {
    struct replay_batch batch;
    struct listing listing;
    struct reports reports;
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

static const char *page_of(const struct run_context *context, struct arena *arena)
{
    /* A page always has the evidence, which the other views show only if it was asked for. */
    const struct evidence *asked_for = context->result->evidence;
    if (context->match.frames && !asked_for)
        gather_evidence(context);
    struct buffer page = {0};
    open_run_page(&page, context);
    context->result->evidence = asked_for;
    const char *text = arena_string(arena, buffer_text(&page));
    buffer_free(&page);
    return text;
}

/* The file's one wanted run, or NULL if it has more or fewer. */
static const struct run_context *only_wanted(const struct examined_runs *examined,
                                             const struct filter *where)
{
    const struct run_context *only = NULL;
    for (size_t i = 0; i < examined->count; i++) {
        if (!is_wanted(examined->items[i].result, where))
            continue;
        if (only)
            return NULL;
        only = &examined->items[i];
    }
    return only;
}

/* A run needs a look if its verdict is one that fails the command. --fail-on none hides no run. */
static bool needs_report(const struct examination *examination, const struct result *result)
{
    const struct options *options = examination->batch.setup.options;
    const uint32_t failing =
        options->failing_verdicts != 0 ? options->failing_verdicts : default_failing_verdicts();
    return examination->reports.folder && is_wanted(result, &options->where) &&
           verdict_set_has(failing, verdict_words()[result->verdict]);
}

static void *examine_item(void *context, const struct item *item, struct arena *arena)
{
    struct examination *examination = context;
    const bool wants_page = atomic_load(&examination->wants_page);
    struct verify_options verify = examination->batch.setup.verify;
    verify.keeps_bytes = wants_page || examination->reports.folder;

    const struct examined_runs examined = examine_replay(&verify, item, arena);
    if (examined.count == 0)
        return NULL;
    struct file_results *outcome = arena_new(arena, 1, sizeof *outcome);
    outcome->was_found = item->was_found;
    const struct filter *where = &examination->batch.setup.options->where;
    const struct run_context *only = wants_page ? only_wanted(&examined, where) : NULL;
    outcome->page = only ? page_of(only, arena) : NULL;
    for (size_t i = 0; i < examined.count; i++) {
        const struct run_context *run = &examined.items[i];
        const char *report = NULL;
        if (needs_report(examination, run->result))
            report = run == only ? outcome->page : page_of(run, arena);
        *LIST_ADD(arena, &outcome->results) = run->result;
        *LIST_ADD(arena, &outcome->reports) = report;
    }
    return outcome;
}

/* Zones, a map or a leaderboard among the paths was probably meant for an option. */
static void hint_at_option(struct setup *setup, const char *path)
{
    const char *option = option_for_file(path, setup->options->max_size);
    if (!option || !command_option_named(setup->options->command, option))
        return;
    progress_hide(&setup->progress);
    complain("did you mean --%s %s?", option, path);
}

static bool deliver(void *context, void *delivered)
{
    struct examination *examination = context;
    struct replay_batch *batch = &examination->batch;
    const struct options *options = batch->setup.options;
    const struct file_results *outcome = delivered;
    for (size_t i = 0; i < outcome->results.count; i++) {
        const struct result *result = outcome->results.items[i];
        if (!summary_add(&batch->summary, result, &options->where))
            continue;
        summary_count_unmade_checks(&batch->summary, result);
        judge_result(batch, result);
        if (result->error == ERROR_UNKNOWN_FORMAT && is_typed(options, outcome->was_found))
            hint_at_option(&batch->setup, result->file);
        if (outcome->page)
            listing_offer_page(&examination->listing, outcome->page);
        atomic_store(&examination->wants_page, false);
        const char *link = NULL;
        struct error err;
        if (outcome->reports.items[i] &&
            !reports_write(&examination->reports, result, outcome->reports.items[i], &link, &err)) {
            progress_hide(&batch->setup.progress);
            give_up(&err);
            return false;
        }
        listing_add(&examination->listing, result, outcome->was_found, link);
    }
    return setup_flush(&batch->setup);
}

enum exit_status run_examination(const struct options *options, struct stages stages)
{
    struct examination examination = {0};
    struct replay_batch *batch = &examination.batch;
    if (!replay_batch_open(batch, options, stages))
        return STATUS_NOT_DONE;
    batch->setup.verify.wants_evidence = option_value(options, "evidence") != NULL;
    atomic_init(&examination.wants_page, options->format == FORMAT_HTML);
    listing_start(&examination.listing, &batch->setup);

    struct error err;
    bool done = false;
    if (reports_open(&examination.reports, option_value(options, "reports"),
                     option_value(options, "output"), &err))
        done = replay_batch_run(batch, &(struct task){&examination, examine_item, deliver});
    else
        batch->status = give_up(&err);
    listing_finish(&examination.listing, done ? &batch->summary : NULL);
    reports_free(&examination.reports);
    return replay_batch_close(batch);
}
