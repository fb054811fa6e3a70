
#include "cli/complain.h"
#include "cli/option_values.h"
#include "cli/replay_batch.h"
#include "output/html/rank_page.h"
#include "output/ranking_view.h"
#include "output/summary_view.h"
#include "rank/ranking.h"
#include "rank/saved_results.h"

#include <string.h>

struct ranker {
    struct replay_batch batch;
    struct measure measure;
    struct course_lookup new_zones;
    struct ranking ranking;

    uint8_t start_in_use; /* the start rule of the exact times so far */
    bool used_new_zones;
    size_t files;            /* that the results came from */
    struct buffer last_file; /* of those */
};

struct measured_run {
    const struct result *result;
    struct measurement measurement;
};

/* A replay's runs, or one saved result. */
struct measured_file {
    const struct measured_run *runs;
    size_t count;
    const char *saved_in; /* the file of saved results, or NULL */
    const char *refusal;  /* why the job cannot be done, or NULL */
};

static bool send_saved(void *context, const struct result *result)
{
    const struct item *item = context;
    const struct measured_run run = {result, measurement_of(result)};
    struct measured_file outcome = {&run, 1, item->name, NULL};
    return item->early_output->send(item->early_output->context, &outcome);
}

static struct measured_file *read_saved(const struct ranker *ranker, struct item item,
                                        struct arena *arena)
{
    const struct saved_reader reader = {ranker->batch.setup.verify.leaderboard, send_saved, &item};
    struct measured_file *outcome = arena_new(arena, 1, sizeof *outcome);
    if (saved_results_read(&reader, item.name, item.stream) > 0)
        return outcome;
    outcome->refusal = arena_format(arena, "%s: it holds no results of 'verify'", item.name);
    return item.was_found ? NULL : outcome;
}

static void *measure_item(void *context, const struct item *item, struct arena *arena)
{
    const struct ranker *ranker = context;
    const struct input head = item_head(item);
    if (saved_results_detect(&head))
        return read_saved(ranker, *item, arena);

    const struct examined_runs examined = examine_replay(&ranker->batch.setup.verify, item, arena);
    if (examined.count == 0)
        return NULL;
    struct measured_run *runs = arena_new(arena, examined.count, sizeof *runs);
    struct measured_file *outcome = arena_new(arena, 1, sizeof *outcome);
    *outcome = (struct measured_file){runs, examined.count, NULL, NULL};
    for (size_t i = 0; i < examined.count; i++) {
        struct error err;
        runs[i].result = examined.items[i].result;
        if (!measure_run(&ranker->measure, &examined.items[i], &runs[i].measurement, &err))
            outcome->refusal = arena_string(arena, err.message);
    }
    return outcome;
}

/* Saved results hold no frames, so they can be ranked only as they were timed. */
static bool check_measure(struct ranker *ranker, const struct result *result, const char *saved_in,
                          struct error *err)
{
    if (saved_in && ranker->measure.new_zones)
        return error_set(err, ERROR_USAGE,
                         "%s: saved results hold no frames, so --new-zones cannot time them again: "
                         "give the replays",
                         saved_in);
    if (!ranker->measure.is_exact || !result->is_timed)
        return true;
    const uint8_t start = saved_in ? result->settings[SETTING_START].value : ranker->measure.start;
    if (ranker->start_in_use == SETTING_UNSET)
        ranker->start_in_use = start;
    return start == ranker->start_in_use ||
           error_set(err, ERROR_USAGE,
                     "--by exact needs one start rule, but %s is timed under '%s' and the ranking "
                     "under '%s'. Saved results hold no frames to time again: give the replays, or "
                     "save the results of 'verify --start RULE' and rank with that --start",
                     result->file, setting_word(SETTING_START, start),
                     setting_word(SETTING_START, ranker->start_in_use));
}

/* Saved results count as the files that they came from. */
static void count_file(struct ranker *ranker, const struct result *result, bool is_first)
{
    if (is_first || strcmp(buffer_text(&ranker->last_file), result->file) != 0)
        ranker->files++;
    ranker->last_file.size = 0;
    buffer_string(&ranker->last_file, result->file);
}

static bool stop(struct ranker *ranker, const char *message)
{
    progress_hide(&ranker->batch.setup.progress);
    complain("%s", message);
    return false;
}

static bool deliver(void *context, void *delivered)
{
    struct ranker *ranker = context;
    const struct measured_file *outcome = delivered;
    if (outcome->refusal)
        return stop(ranker, outcome->refusal);
    for (size_t i = 0; i < outcome->count; i++) {
        const struct result *result = outcome->runs[i].result;
        struct error err;
        if (!check_measure(ranker, result, outcome->saved_in, &err))
            return stop(ranker, err.message);
        ranker->used_new_zones |= outcome->runs[i].measurement.has_new_zones;
        count_file(ranker, result, outcome->saved_in ? result->number == 1 : i == 0);
        const bool is_kept =
            summary_add(&ranker->batch.summary, result, &ranker->batch.setup.options->where);
        ranking_add(&ranker->ranking, result, &outcome->runs[i].measurement, is_kept);
        if (!is_kept)
            continue;
        judge_result(&ranker->batch, result);
        /* A run that has lost its time counts as one that cannot be verified. */
        if (result->is_timed && outcome->runs[i].measurement.failure)
            count_verdict(ranker->batch.setup.options, verdict_words()[VERDICT_UNVERIFIABLE],
                          &ranker->batch.status);
    }
    return true;
}

static bool shows_all(const struct options *options)
{
    return option_value(options, "all") || options->where.conditions.count > 0;
}

static void write_text(struct ranker *ranker)
{
    const struct options *options = ranker->batch.setup.options;
    const struct ranking *ranking = &ranker->ranking;
    struct screen screen = {&ranker->batch.setup.out.pending, options->color, 0};
    size_t left_out = 0;
    for (size_t i = 0; i < ranking->boards.count && setup_flush(&ranker->batch.setup); i++) {
        if (ranking->boards.items[i].has_replay || shows_all(options))
            show_board(&screen, ranking, &ranking->boards.items[i]);
        else
            left_out++;
    }
    show_ranking_totals(&screen, ranking, left_out);
    screen_line(&screen);
    show_summary(&screen, &ranker->batch.summary);
}

static void write_records(struct ranker *ranker)
{
    struct emitter emitter;
    emit_start(&emitter, ranker->batch.setup.options->format, &ranker->batch.setup.out.pending);
    for (size_t i = 0; i < ranker->ranking.boards.count && setup_flush(&ranker->batch.setup); i++)
        emit_board(&emitter, &ranker->ranking, &ranker->ranking.boards.items[i]);
    emit_finish(&emitter);
}

static enum exit_status write_sql(const struct ranker *ranker, enum exit_status status)
{
    if (!option_value(ranker->batch.setup.options, "sql") || status == STATUS_NOT_DONE)
        return status;
    struct sink sink;
    struct error err;
    if (!output_open(&sink, ranker->batch.setup.options, "sql", &err))
        return give_up(&err);
    write_ranking_sql(&sink.pending, &ranker->ranking);
    return output_close(&sink, status);
}

static void rank_batch(struct ranker *ranker)
{
    struct replay_batch *batch = &ranker->batch;
    const struct options *options = batch->setup.options;
    if (!replay_batch_run(batch, &(struct task){ranker, measure_item, deliver}) ||
        batch->status == STATUS_NOT_DONE)
        return;
    if (ranker->files > 0 && ranker->measure.new_zones && !ranker->used_new_zones) {
        complain("no run was timed under %s: it must name a run's map, by a 'map' key or by its "
                 "file's name",
                 option_value(options, "new-zones"));
    }
    if (ranker->start_in_use != SETTING_UNSET && ranker->start_in_use != ranker->measure.start) {
        ranker->ranking.measure.start = ranker->start_in_use;
        complain(
            "the saved results were timed under the start rule '%s', so they are ranked under it",
            setting_word(SETTING_START, ranker->start_in_use));
    }
    batch->summary.files = ranker->files;
    ranking_finish(&ranker->ranking, &options->where);
    if (options->format == FORMAT_TEXT)
        write_text(ranker);
    else if (options->format == FORMAT_HTML)
        write_rank_page(&batch->setup.out.pending, &ranker->ranking, &batch->summary,
                        shows_all(options));
    else
        write_records(ranker);
    batch->status =
        sink_flush(&batch->setup.out) ? write_sql(ranker, batch->status) : STATUS_NOT_DONE;
}

static void choose_measure(struct ranker *ranker, bool is_exact)
{
    struct setup *setup = &ranker->batch.setup;
    ranker->new_zones = zone_library_lookup(setup->new_zones);
    ranker->measure = (struct measure){.is_exact = is_exact,
                                       .new_zones = setup->new_zones ? &ranker->new_zones : NULL,
                                       .lists_every_run =
                                           setup->new_zones || option_value(setup->options, "all")};
    if (!is_exact)
        return;
    /* --start is then the ranking's rule, and each run is verified under its server's own. */
    uint8_t *given = &setup->verify.settings.value[SETTING_START];
    ranker->start_in_use = *given;
    ranker->measure.start = *given != SETTING_UNSET ? *given : START_LEAVE;
    *given = SETTING_UNSET;
}

static enum exit_status run(const struct options *options)
{
    static const char *const measures[] = {"time", "exact", NULL};
    int32_t measure = 0;
    struct error err;
    if (!option_word(options, "by", measures, &measure, &err))
        return refuse_usage(options->command, err.message);
    struct ranker ranker = {0};
    if (!replay_batch_open(&ranker.batch, options, STAGES_OF_VERIFY))
        return STATUS_NOT_DONE;
    choose_measure(&ranker, measure == 1);
    ranking_start(&ranker.ranking, &ranker.measure, ranker.batch.setup.verify.leaderboard);
    rank_batch(&ranker);
    ranking_free(&ranker.ranking);
    buffer_free(&ranker.last_file);
    return replay_batch_close(&ranker.batch);
}

static const struct option_spec own_options[] = {
    {"by", 0, "MEASURE",
     "time (the default) for official times, or exact for sub-tick times under one start rule: "
     "--start, or else leave"},
    {"new-zones", 0, "PATH", "preview a zone edit: time every run again under these zones"},
    {"sql", 0, "FILE", "write UPDATE statements, for review, for the times that change"},
    {"all", 0, NULL, "list each player's slower runs too, and in text the boards with no replay"},
    {0},
};

const struct command rank_command = {
    .name = "rank",
    .summary = "build leaderboards from re-timed runs, or preview a zone edit",
    .operands = "PATH...",
    .description =
        "Verifies each run, and ranks each player's best on a board for every map, track, stage "
        "and style, beside the place that the database or the claim gave it. Records with no "
        "replay stay on the board. A PATH may also hold results that 'verify' saved as JSON or "
        "JSON Lines. No database is ever written to.",
    .examples = "ticktrace rank --zones shavit.sq3 --records shavit.sq3 replaybot/\n"
                "ticktrace rank --zones zones/ --by exact replays.zip\n"
                "ticktrace rank --config server.yaml --new-zones edit.yaml --sql edit.sql runs/\n"
                "ticktrace rank --summary summary.json results.jsonl.gz\n",
    .groups =
        OPTIONS_FOR_REPLAYS | OPTIONS_BATCH | OPTIONS_PHYSICS | OPTIONS_CLAIM | OPTIONS_RECORDS,
    .own_options = own_options,
    .has_html = true,
    .run = run,
};
