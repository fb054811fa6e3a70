#include "output/html/batch_page.h"

#include "base/text.h"
#include "output/answer.h"
#include "output/html/table.h"
#include "output/run_words.h"
#include "output/summary_view.h"

#include <string.h>

/* `time` gives no verdicts, so its rows are only set apart by whether they have a time. */
static enum verdict group_of(const struct result *result)
{
    if (result->stages.verify || result_is_unreadable(result))
        return result->verdict;
    return result->is_timed ? VERDICT_CONSISTENT : VERDICT_UNVERIFIABLE;
}

static const char *group_word(struct stages stages, enum verdict group)
{
    if (stages.verify || group == VERDICT_UNREADABLE)
        return verdict_words()[group];
    if (group == VERDICT_CONSISTENT)
        return "timed";
    return group == VERDICT_UNVERIFIABLE ? "no time" : NULL;
}

/* Every byte that could end the path or begin a scheme is written as a number. */
static void add_link_cell(struct buffer *out, const char *path)
{
    /* After a first slash no scheme can begin, and a drive's colon has to stay one. */
    const char *plain = path && path[0] == '/' ? "/._-:" : "/._-";
    html(out, path ? "<td><a href=\"" : "<td>");
    for (const char *at = path; at && *at; at++) {
        if (is_digit(*at) || is_letter(*at) || strchr(plain, *at))
            buffer_char(out, *at);
        else
            buffer_format(out, "%%%02X", (unsigned)(uint8_t)*at);
    }
    html(out, path ? "\">open</a></td>" : "</td>");
}

void batch_rows_add(struct batch_rows *rows, const struct result *result, bool has_records,
                    const char *report)
{
    const enum verdict group = group_of(result);
    const struct record *record = result->record;
    struct buffer *out = &rows->of[group];
    struct arena arena = {0};
    struct digits storage;
    sortable_row(out, group_word(result->stages, group));
    add_verdict_cell(out, verdict_tone(group), group_word(result->stages, group));
    add_cell(out, CELL_NUMBER, rebuilt_time_words(result).text);
    add_cell(out, CELL_NUMBER, time_words(result->claimed_time).text);
    if (has_records)
        add_cell(out, CELL_NUMBER, time_words(record ? record->time : NAN).text);
    add_cell(out, CELL_NAME, result->map ? result->map : "-");
    add_count_cell(out, result->track);
    add_count_cell(out, result->style);
    add_cell(out, CELL_NAME, player_words(listed_player(result), &storage));

    const char *file = result->file;
    if (result->stage > 0)
        file = arena_format(&arena, "%s (stage %d)", file, (int)result->stage);
    if (result->number > 1)
        file = arena_format(&arena, "%s (run %d)", file, (int)result->number);
    add_remarked_cell(out, file,
                      group == VERDICT_CONSISTENT && !worst_flag(result)
                          ? NULL
                          : exception_words(result, &arena));
    if (rows->has_reports)
        add_link_cell(out, report);
    arena_free(&arena);
}

void batch_rows_free(struct batch_rows *rows)
{
    for (size_t i = 0; i < VERDICT_COUNT; i++)
        buffer_free(&rows->of[i]);
}

void add_summary_section(struct buffer *out, const struct summary *summary)
{
    struct buffer text = {0};
    show_summary(&(struct screen){.out = &text}, summary);
    add_text_section(out, &text);
}

static void add_totals(struct buffer *out, const struct summary *summary)
{
    html(out, "<section><div class=tiles>");
    for (size_t i = 0; summary->stages.verify && i < VERDICT_COUNT; i++) {
        const size_t count = summary->verdicts[verdicts_worst_first[i]];
        add_tile(out, verdict_words()[verdicts_worst_first[i]],
                 count > 0 ? verdict_tone(verdicts_worst_first[i]) : TONE_FAINT,
                 whole((int64_t)count).text, NULL);
    }
    if (!summary->stages.verify) {
        add_tile(out, "timed", TONE_GOOD, whole((int64_t)summary->timed).text, NULL);
        add_tile(out, "not timed", summary->timed < summary->results ? TONE_WARNING : TONE_FAINT,
                 whole((int64_t)(summary->results - summary->timed)).text, NULL);
    }
    html(out, "</div></section>");
}

static void add_runs(struct buffer *out, const struct batch_rows *rows,
                     const struct summary *summary)
{
    const bool has_verdicts = summary->stages.verify;
    const struct heading all[] = {{has_verdicts ? "verdict" : "outcome", CELL_VERDICT},
                                  {has_verdicts ? "rebuilt" : "time", CELL_NUMBER},
                                  {"claimed", CELL_NUMBER},
                                  {summary->leaderboard ? "database" : NULL, CELL_NUMBER},
                                  {"map", CELL_NAME},
                                  {"track", CELL_NUMBER},
                                  {"style", CELL_NUMBER},
                                  {"player", CELL_NAME},
                                  {"file", CELL_PROSE},
                                  {rows->has_reports ? "report" : NULL, CELL_WORD}};
    struct heading headings[COUNT_OF(all) + 1] = {{0}};
    const char *kinds[VERDICT_COUNT + 1] = {NULL};
    for (size_t i = 0, used = 0; i < COUNT_OF(all); i++)
        if (all[i].title)
            headings[used++] = all[i];
    for (size_t i = 0, used = 0; i < VERDICT_COUNT; i++)
        if (rows->of[verdicts_worst_first[i]].size > 0)
            kinds[used++] = group_word(summary->stages, verdicts_worst_first[i]);
    section_open(out, "Runs");
    sortable_open(out, headings, has_verdicts ? "Any verdict" : "Any outcome", kinds);
    for (size_t i = 0; i < VERDICT_COUNT; i++)
        buffer_add(out, rows->of[verdicts_worst_first[i]].bytes,
                   rows->of[verdicts_worst_first[i]].size);
    sortable_close(out);
    html(out, "</section>");
}

void write_batch_page(struct buffer *out, const struct batch_rows *rows,
                      const struct summary *summary)
{
    struct arena arena = {0};
    page_open(out, summary->stages.verify ? "verify" : "time",
              arena_format(&arena, "%zu result%s", summary->results, plural(summary->results)),
              true);
    html(out, "</header>");
    add_totals(out, summary);
    struct summary rest = *summary; /* without the counts, which are there already */
    memset(rest.verdicts, 0, sizeof rest.verdicts);
    add_summary_section(out, &rest);
    if (summary->results > 0)
        add_runs(out, rows, summary);
    page_close(out);
    arena_free(&arena);
}
