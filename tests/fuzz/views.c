#include "tests/fuzz/views.h"

#include "output/audit.h"
#include "output/audit_summary.h"
#include "output/comparison_view.h"
#include "output/ranking_view.h"
#include "output/run_fields.h"
#include "output/run_text.h"
#include "output/summary_view.h"
#include "tests/fuzz/bench.h"
#include "tests/fuzz/pages.h"

#include <jansson.h>

struct views {
    struct buffer text, json, csv;
    struct screen screen;
    struct emitter as_json, as_csv;
};

static void views_start(struct views *views)
{
    *views = (struct views){.screen.out = &views->text};
    emit_start(&views->as_json, FORMAT_JSON, &views->json);
    emit_start(&views->as_csv, FORMAT_CSV, &views->csv);
}

static void views_finish(struct views *views)
{
    emit_finish(&views->as_json);
    emit_finish(&views->as_csv);
    json_error_t fault;
    json_t *parsed = json_loads(buffer_text(&views->json), JSON_REJECT_DUPLICATES, &fault);
    require(parsed != NULL, "JSON output parses", fault.text);
    json_decref(parsed);
    const char *text = buffer_text(&views->text);
    for (size_t i = 0; i < views->text.size; i++)
        if (views->text.bytes[i] < ' ' || text[i] == 0x7F)
            require(text[i] == '\n', "text holds no control characters", text);
    buffer_free(&views->text);
    buffer_free(&views->json);
    buffer_free(&views->csv);
}

static void rank_results(const struct examined_runs *examined, const struct summary *summary)
{
    struct ranking ranking = {0};
    ranking_start(&ranking, &(struct measure){0}, summary->leaderboard);
    for (size_t i = 0; i < examined->count; i++) {
        const struct measurement measurement = measurement_of(examined->items[i].result);
        ranking_add(&ranking, examined->items[i].result, &measurement, true);
    }
    view_ranking(&ranking, summary);
}

void view_results(const struct examined_runs *examined, const struct verify_options *options)
{
    const struct run_table table = {options->stages, options->leaderboard != NULL};
    const struct filter everything = {0};
    struct views views;
    struct summary summary = {0};
    views_start(&views);
    summary_start(&summary, options->stages, options->leaderboard);
    for (size_t i = 0; i < examined->count; i++) {
        const struct result *result = examined->items[i].result;
        summary_add(&summary, result, &everything);
        show_result(&views.screen, result);
        show_table_row(&views.screen, table, result);
        emit_result(&views.as_json, result, options->wants_evidence);
        emit_result(&views.as_csv, result, options->wants_evidence);
    }
    summary_finish(&summary, &everything);
    show_summary(&views.screen, &summary);
    emit_summary(&views.as_json, &summary);
    views_finish(&views);
    if (options->keeps_bytes)
        page_results(examined, &summary);
    if (options->leaderboard)
        rank_results(examined, &summary);
    summary_free(&summary);
}

void view_comparison(const struct run_context *a, const struct run_context *b, struct arena *arena)
{
    const struct compared_run runs[] = {compared_run_of(a, arena), compared_run_of(b, arena)};
    struct comparison comparison;
    struct error err = {0};
    if (!compare_runs(&runs[0], &runs[1], &comparison, arena, &err)) {
        require(err.code != ERROR_NONE, "a refusal to compare has a code", err.message);
        return;
    }
    struct views views;
    views_start(&views);
    show_comparison(&views.screen, &comparison);
    emit_comparison(&views.as_json, &comparison);
    emit_comparison(&views.as_csv, &comparison);
    views_finish(&views);
    page_comparison(&comparison, a, b);
}

void view_audits(const struct audits *audits)
{
    struct views views;
    struct audit_tally tally = {0};
    views_start(&views);
    for (size_t i = 0; i < audits->all.count; i++) {
        const struct audit *audit = &audits->all.items[i];
        audit_tally_add(&tally, audit);
        show_audit(&views.screen, audit);
        emit_audit(&views.as_json, audit);
        emit_audit(&views.as_csv, audit);
    }
    audit_tally_finish(&tally, NULL);
    show_audit_summary(&views.screen, &tally);
    emit_audit_summary(&views.as_json, &tally);
    page_audits(audits, &tally);
    audit_tally_free(&tally);
    views_finish(&views);
}

void view_ranking(struct ranking *ranking, const struct summary *summary)
{
    struct views views;
    struct buffer sql = {0};
    views_start(&views);
    ranking_finish(ranking, &(struct filter){0});
    for (size_t i = 0; i < ranking->boards.count; i++) {
        show_board(&views.screen, ranking, &ranking->boards.items[i]);
        emit_board(&views.as_json, ranking, &ranking->boards.items[i]);
    }
    show_ranking_totals(&views.screen, ranking, 0);
    write_ranking_sql(&sql, ranking);
    buffer_free(&sql);
    page_ranking(ranking, summary);
    ranking_free(ranking);
    views_finish(&views);
}
