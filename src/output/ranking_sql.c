/* The UPDATE statements of rank --sql. Each names its row by the very values that the row was read
 * with, in the columns that model/record_schema.h describes. */
#include "base/number.h"
#include "base/text.h"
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

/* The row of a database that a statement is for. */
struct sql_target {
    struct record_table table;
    struct record_cells cells;
    double time_slack; /* how far the column of the time may be from its cell, in seconds */
};

/* Without a database to go by, the row is taken to be in the timer's first table of times, as that
 * is in the timer's current release. */
static struct sql_target assumed_target(const struct board *board, const struct standing *row,
                                        struct arena *arena)
{
    const struct record *record = row->record;
    const struct table_schema *schema = row->timer->tables;
    struct sql_target target = {
        .table = {.name = schema->name, .timer = row->timer, .schema = schema},
        .time_slack = stored_precision(row)};
    const char **text = target.cells.text;
    text[RECORD_MAP] = record && record->map ? record->map : board->name.map;
    text[RECORD_TRACK] = arena_string(arena, whole(board->name.track).text);
    text[RECORD_STYLE] = arena_string(arena, whole(board->name.style).text);
    text[RECORD_STEAM_ID] =
        arena_string(arena, whole(account_of_steam_id(row->player.steam_id)).text);
    text[RECORD_TIME] =
        record ? record->time_text : arena_string(arena, fixed(row->old_time, 6).text);
    for (size_t field = 0; field < RECORD_FIELD_COUNT; field++)
        target.table.fields |= (uint32_t)(text[field] != NULL) << field;
    return target;
}

static bool has_table(const struct standing *row)
{
    return row->record && row->record->table;
}

static struct sql_target read_target(const struct standing *row)
{
    const struct record *record = row->record;
    /* The record's own precision is finer than the column's if its time came from the float's bits.
     */
    const double coarser = column_last_digit(record->table, record->time_text) - record->last_digit;
    return (struct sql_target){*record->table, unpack_cells(record->cells),
                               stored_precision(row) + coarser};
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
    if (ranking->leaderboard && !row->record)
        return "the leaderboard has no record of this run";
    if (!has_table(row) && (!row->timer || board->name.stage > 0))
        return "the table that holds its record is not known: give the timer's database, or a dump "
               "of it, as --records";
    if (!row->held_place)
        return "another run stands for the player's record";
    if (!has_changed(&ranking->measure, row))
        return "its time does not change";
    if (!has_table(row))
        return row->player.steam_id != 0 ? NULL : "the player's account is not known";
    return is_plain(row->record->table->name) ? NULL : "the table's name cannot be written safely";
}

static void add_table_name(struct buffer *out, const char *table)
{
    const bool is_bare =
        !is_digit(table[0]) && !table[strspn(table, "abcdefghijklmnopqrstuvwxyz_"
                                                    "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789")];
    buffer_format(out, is_bare ? "%s" : "`%s`", table);
}

static void add_condition(struct buffer *out, const struct sql_target *target,
                          enum record_field field)
{
    const char *text = target->cells.text[field];
    int64_t number = 0;
    buffer_format(out, "%s %s ", target->table.schema->columns[field], text ? "=" : "IS");
    /* A longer number, such as a 64-bit Steam ID, is quoted: MySQL would compare a column of text
     * with it as a double, and so match its neighbours too. */
    if (!text)
        buffer_string(out, "NULL");
    else if (field != RECORD_MAP && parse_integer(text, INT32_MIN, UINT32_MAX, &number))
        buffer_string(out, whole(number).text);
    else
        add_string(out, text);
    buffer_string(out, " AND ");
}

static void add_update(struct buffer *out, const struct sql_target *target, double seconds)
{
    const struct record_table *table = &target->table;
    const char *time_column = table->schema->columns[RECORD_TIME];
    const char *old_time = target->cells.text[RECORD_TIME];
    const bool in_milliseconds = table->timer->counts_milliseconds;
    buffer_string(out, "UPDATE ");
    add_table_name(out, table->name);
    buffer_format(out, " SET %s = %s", time_column,
                  (in_milliseconds ? fixed(seconds * 1000, 0) : fixed(seconds, 6)).text);
    /* The timer would go on using the old time's bits. */
    if (table->fields >> RECORD_TIME_BITS & 1)
        buffer_format(out, ", %s = 0", table->schema->columns[RECORD_TIME_BITS]);
    buffer_string(out, " WHERE ");
    for (enum record_field field = 0; field < RECORD_TIME; field++)
        if (table->fields >> field & 1)
            add_condition(out, target, field);
    /* A column of milliseconds is exact. It is also unsigned, so MySQL could not subtract from it.
     */
    if (in_milliseconds)
        buffer_format(out, "%s = %s;\n", time_column, old_time);
    else
        buffer_format(out, "ABS(%s - %s) <= %s;\n", time_column, old_time,
                      trimmed(target->time_slack, 9).text);
}

static const char *row_words(const struct board *board, const struct standing *row,
                             struct arena *arena)
{
    struct digits storage;
    return arena_format(arena, "%s, %s%s%s", board_words(board, arena),
                        player_words(&row->player, &storage), row->file ? ", " : "",
                        row->file ? row->file : "");
}

/* Returns whether any statement had to assume its table. */
static bool add_statements(struct buffer *out, const struct ranking *ranking,
                           const struct board *board, struct arena *arena)
{
    bool has_assumed = false;
    bool is_first = true;
    for (const struct standing *row = board->rows; row < board->rows + board->count; row++) {
        arena_reset(arena);
        if (why_skipped(ranking, board, row, arena))
            continue;
        if (is_first && board->mixture.moved > 0)
            add_comment(out, arena_format(arena, "WARNING: %s: %s", board_words(board, arena),
                                          mixture_words(board, arena)));
        is_first = false;
        add_comment(out, arena_format(arena, "%s: %s s becomes %s s", row_words(board, row, arena),
                                      fixed(row->old_time, 6).text, fixed(row->time, 6).text));
        const char *remark = standing_remark(row, arena);
        if (remark)
            add_comment(out, arena_format(arena, "NOTE: %s", remark));
        const struct sql_target target =
            has_table(row) ? read_target(row) : assumed_target(board, row, arena);
        add_update(out, &target, row->time);
        has_assumed = has_assumed || !has_table(row);
    }
    return has_assumed;
}

static void add_reasons(struct buffer *out, const struct ranking *ranking,
                        const struct board *board, struct arena *arena)
{
    for (const struct standing *row = board->rows; row < board->rows + board->count; row++) {
        arena_reset(arena);
        const char *why = why_skipped(ranking, board, row, arena);
        if (why)
            add_comment(out, arena_format(arena, "%s: %s", row_words(board, row, arena), why));
    }
}

void write_ranking_sql(struct buffer *out, const struct ranking *ranking)
{
    struct arena arena = {0};
    struct buffer statements = {0};
    bool has_assumed = false;
    for (size_t i = 0; i < ranking->boards.count; i++)
        has_assumed |= add_statements(&statements, ranking, &ranking->boards.items[i], &arena);
    add_comment(out, arena_format(&arena, "From ticktrace rank, %s.",
                                  measure_words(&ranking->measure, &arena)));
    add_comment(out, "Review this, and back up the database, before you run it.");
    add_comment(out, "A statement changes nothing unless its row still has the old time.");
    if (has_assumed) {
        add_comment(out,
                    "No database was read, so these are for the tables of bhoptimer after 3.3.2.");
        add_comment(out, "For any other, give its database or a dump of it as --records.");
    }
    buffer_format(out, "BEGIN;\n%sCOMMIT;\n\n", buffer_text(&statements));
    add_comment(out, "Left as they are:");
    for (size_t i = 0; i < ranking->boards.count; i++)
        add_reasons(out, ranking, &ranking->boards.items[i], &arena);
    buffer_free(&statements);
    arena_free(&arena);
}
