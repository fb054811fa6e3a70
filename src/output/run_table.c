/* Many results as a table. Its columns are fixed, since rows are written as they come. */
#include "output/run_text.h"

#include "output/answer.h"

enum { VERDICT_WIDTH = 12, TIME_WIDTH = 14, MAP_WIDTH = 24, PLAYER_WIDTH = 19, REASON_COLUMN = 4 };

struct cells {
    const char *verdict, *times[3], *map, *track, *style, *player, *file;
};

static void show_cells(struct screen *screen, struct run_table table, const struct cells *cells,
                       enum tone verdict_tone, enum tone tone)
{
    size_t column = 0;
    if (table.stages.verify) {
        screen_text(screen, verdict_tone, cells->verdict);
        column = VERDICT_WIDTH;
    }
    for (size_t i = 0; i < (table.has_records ? 3U : 2U); i++)
        screen_right(screen, tone, column += TIME_WIDTH, cells->times[i]);
    screen_tab(screen, column += 2);
    screen_text(screen, tone, cells->map);
    screen_right(screen, tone, column += MAP_WIDTH + 5, cells->track);
    screen_right(screen, tone, column += 6, cells->style);
    screen_tab(screen, column += 2);
    screen_text(screen, tone, cells->player);
    screen_tab(screen, column + PLAYER_WIDTH);
    screen_text(screen, tone, cells->file);
}

void show_table_heading(struct screen *screen, struct run_table table)
{
    const char *unverified = table.stages.time ? "time" : "length";
    const struct cells cells = {
        "verdict", {table.stages.verify ? "rebuilt" : unverified, "claimed", "database"},
        "map",     "track",
        "style",   "player",
        "file"};
    show_cells(screen, table, &cells, TONE_FAINT, TONE_FAINT);
    screen_line(screen);
}

static void show_reason(struct screen *screen, const struct result *result)
{
    if (!worst_flag(result) && result->error == ERROR_NONE &&
        (!result->stages.verify || result->verdict == VERDICT_CONSISTENT))
        return;
    struct arena arena = {0};
    screen_tab(screen, REASON_COLUMN);
    screen_paragraph(screen, TONE_PLAIN, exception_words(result, &arena));
    arena_free(&arena);
}

void show_table_row(struct screen *screen, struct run_table table, const struct result *result)
{
    const struct digits time =
        table.stages.contents ? time_words(result->length_seconds) : rebuilt_time_words(result);
    const struct digits claimed = time_words(result->claimed_time);
    const struct digits recorded = time_words(result->record ? result->record->time : NAN);
    const struct digits track = count_words(result->track);
    const struct digits style = count_words(result->style);
    struct digits steam_id;
    const struct cells cells = {verdict_words()[result->verdict],
                                {time.text, claimed.text, recorded.text},
                                result->map ? result->map : "-",
                                track.text,
                                style.text,
                                player_words(listed_player(result), &steam_id),
                                result->file};
    show_cells(screen, table, &cells, verdict_tone(result->verdict), TONE_PLAIN);
    if (result->player.entity > 0)
        screen_format(screen, TONE_FAINT, " (player #%d)", (int)result->player.entity);
    if (result->stage > 0)
        screen_format(screen, TONE_FAINT, " (stage %d)", (int)result->stage);
    if (result->number > 1)
        screen_format(screen, TONE_FAINT, " (run %d)", (int)result->number);
    if (result->is_timed && table.stages.time && result->run.uncertainty >= 0.001)
        screen_format(screen, TONE_FAINT, " (uncertainty %s s)",
                      fixed(result->run.uncertainty, 3).text);
    screen_line(screen);
    show_reason(screen, result);
}
