#include "base/number.h"
#include "output/escape.h"
#include "output/ranking_view.h"
#include "output/run_words.h"

#include <string.h>

static void add_comment(struct buffer *out, const char *text)
{
    buffer_string(out, "-- ");
    escape_terminal(out, text);
    buffer_char(out, '\n');
}

/* MySQL and SQLite disagree about a backslash, and a client may recode what is not ASCII. */
static bool is_plain(const char *text)
{
    for (; *text; text++)
        if (*text < ' ' || *text > '~' || strchr("\\'`", *text))
            return false;
    return true;
}

static void add_string(struct buffer *out, const char *text)
{
    if (is_plain(text)) {
        buffer_format(out, "'%s'", text);
        return;
    }
    buffer_string(out, "CAST(X'");
    for (; *text; text++)
        buffer_format(out, "%02X", (unsigned)(uint8_t)*text);
    buffer_string(out, "' AS CHAR)");
}

static const char *table_of(const struct ranking *ranking)
{
    return ranking->leaderboard ? ranking->leaderboard->records.table : "playertimes";
}

static bool has_changed(const struct measure *measure, const struct standing *row)
{
    if (measure->new_zones && !measure->is_exact)
        return row->time != row->rebuilt_time;
    return differs_from_old(row) &&
           fabs(row->time - row->old_time) > row->uncertainty + stored_precision(row);
}

/* Why the run gets no statement, or NULL if it gets one. */
static const char *why_skipped(const struct ranking *ranking, const struct board *board,
                               const struct standing *row, struct arena *arena)
{
    if (!row->file || row->reason)
        return row->file && row->verdict != VERDICT_CONSISTENT
                   ? arena_format(arena, "%s; %s", verdict_words()[row->verdict],
                                  standing_words(row, arena))
                   : standing_words(row, arena);
    if (row->verdict != VERDICT_CONSISTENT)
        return arena_format(arena, "its verdict is %s; its frames give %s s",
                            verdict_words()[row->verdict], fixed(row->time, 6).text);
    if (board->stage > 0)
        return "the table holds no times of single stages";
    if (ranking->leaderboard && !row->record)
        return "the leaderboard has no record of this run";
    if (!row->held_place)
        return "another run stands for the player's record";
    if (!has_changed(&ranking->measure, row))
        return "its time does not change";
    if (row->player.steam_id == 0)
        return "the player's account is not known";
    return is_plain(table_of(ranking)) ? NULL : "the table's name cannot be written safely";
}

static void add_update(struct buffer *out, const char *table, const struct board *board,
                       const struct standing *row)
{
    const struct record *record = row->record;
    const bool is_bare = !strchr("0123456789", table[0]) &&
                         !table[strspn(table, "abcdefghijklmnopqrstuvwxyz_"
                                              "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789")];
    const char *quote = is_bare ? "" : "`";
    buffer_format(out, "UPDATE %s%s%s SET time = %s WHERE map = ", quote, table, quote,
                  fixed(row->time, 6).text);
    add_string(out, record && record->map ? record->map : board->map);
    buffer_format(out, " AND track = %d AND style = %d AND auth = %lu AND ABS(time - %s) <= %s;\n",
                  (int)board->track, (int)board->style,
                  (unsigned long)account_of_steam_id(row->player.steam_id),
                  record ? record->time_text : fixed(row->old_time, 6).text,
                  trimmed(stored_precision(row), 9).text);
}

static const char *row_words(const struct board *board, const struct standing *row,
                             struct arena *arena)
{
    struct digits storage;
    return arena_format(arena, "%s, %s%s%s", board_words(board, arena),
                        player_words(&row->player, &storage), row->file ? ", " : "",
                        row->file ? row->file : "");
}

/* Adds the UPDATE statements if `statements`, and otherwise a comment for each row that gets none.
 */
static void add_rows(struct buffer *out, const struct ranking *ranking, bool statements)
{
    struct arena arena = {0};
    for (size_t i = 0; i < ranking->boards.count; i++) {
        const struct board *board = &ranking->boards.items[i];
        for (const struct standing *row = board->rows; row < board->rows + board->count; row++) {
            const char *why = why_skipped(ranking, board, row, &arena);
            if (statements == !why)
                add_comment(out, arena_format(&arena, "%s: %s", row_words(board, row, &arena),
                                              why ? why
                                                  : arena_format(&arena, "%s s becomes %s s",
                                                                 fixed(row->old_time, 6).text,
                                                                 fixed(row->time, 6).text)));
            if (statements && !why)
                add_update(out, table_of(ranking), board, row);
            arena_reset(&arena);
        }
    }
    arena_free(&arena);
}

void write_ranking_sql(struct buffer *out, const struct ranking *ranking)
{
    struct arena arena = {0};
    add_comment(out, arena_format(&arena, "From ticktrace rank, %s.",
                                  measure_words(&ranking->measure, &arena)));
    add_comment(out, "Review this, and back up the database, before you run it.");
    add_comment(out, "A statement changes nothing unless its row still has the old time.");
    buffer_string(out, "BEGIN;\n");
    add_rows(out, ranking, true);
    buffer_string(out, "COMMIT;\n\n");
    add_comment(out, "Left as they are:");
    add_rows(out, ranking, false);
    arena_free(&arena);
}
