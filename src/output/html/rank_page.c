#include "output/html/rank_page.h"

#include "output/html/batch_page.h"
#include "output/html/table.h"
#include "output/ranking_view.h"
#include "output/run_words.h"

static const char not_retimed[] = "not re-timed";

static void add_row(struct buffer *out, const struct board *board, const struct standing *row,
                    struct arena *arena)
{
    const char *verdict = row->file ? verdict_words()[row->verdict] : not_retimed;
    const char *file = row->file ? row->file : "no replay";
    struct digits storage;
    sortable_row(out, verdict);
    add_cell(out, CELL_NAME, board_words(board, arena));
    html(out, "<td class=n><b class=%s>%s</b></td>",
         tone_class(has_moved(row) ? TONE_WARNING : TONE_STRONG), rank_words(row, arena));
    add_count_cell(out, row->old_rank);
    add_cell(out, CELL_NUMBER, time_words(row->time).text);
    add_cell(out, CELL_NUMBER, time_words(row->old_time).text);
    add_cell(out, CELL_NUMBER,
             differs_from_old(row) ? signed_words(row->time - row->old_time, 6).text : "");
    add_verdict_cell(out, row->file ? verdict_tone(row->verdict) : TONE_FAINT, verdict);
    add_cell(out, CELL_NAME, player_words(&row->player, &storage));
    add_remarked_cell(out,
                      row->run > 1 ? arena_format(arena, "%s, run %d", file, (int)row->run) : file,
                      standing_remark(row, arena));
}

void write_rank_page(struct buffer *out, const struct ranking *ranking,
                     const struct summary *summary, bool shows_all)
{
    static const struct heading headings[] = {
        {"board", CELL_NAME},      {"rank", CELL_NUMBER},
        {"was", CELL_NUMBER},      {"time", CELL_NUMBER},
        {"old time", CELL_NUMBER}, {"change (s)", CELL_NUMBER},
        {"verdict", CELL_VERDICT}, {"player", CELL_NAME},
        {"file", CELL_PROSE},      {0}};
    const char *kinds[VERDICT_COUNT + 2] = {not_retimed};
    for (size_t i = 0; i < VERDICT_COUNT; i++)
        kinds[i + 1] = verdict_words()[VERDICT_COUNT - 1 - i];
    size_t left_out = 0;
    for (size_t i = 0; i < ranking->boards.count; i++)
        left_out += !shows_all && !ranking->boards.items[i].has_replay;
    struct buffer text = {0};
    struct arena arena = {0};
    page_open(out, "rank", "Leaderboards", true);
    html(out, "</header>");
    show_ranking_totals(&(struct screen){.out = &text}, ranking, left_out);
    for (size_t i = 0; i < ranking->boards.count; i++) {
        const struct board *board = &ranking->boards.items[i];
        if (board->count == 0 || board->mixture.moved == 0)
            continue;
        struct screen screen = {.out = &text};
        screen_format(&screen, TONE_WARNING, "  %s: %s", board_words(board, &arena),
                      mixture_words(board, &arena));
        screen_line(&screen);
    }
    add_text_section(out, &text);
    section_open(out, "Places");
    sortable_open(out, headings, "Any verdict", kinds);
    for (size_t i = 0; i < ranking->boards.count; i++) {
        const struct board *board = &ranking->boards.items[i];
        for (size_t k = 0; k < board->count && (shows_all || board->has_replay); k++) {
            if (is_listed(ranking, &board->rows[k]))
                add_row(out, board, &board->rows[k], &arena);
            arena_reset(&arena);
        }
    }
    sortable_close(out);
    html(out, "</section>");
    add_summary_section(out, summary);
    page_close(out);
    arena_free(&arena);
}
