/* The meaning of one row of a timer's table. */
#include "base/calendar.h"
#include "base/cursor.h"
#include "base/number.h"
#include "base/text.h"
#include "formats/record/readers.h"

struct cell_reader {
    const struct record_table *table;
    const struct record_cells *cells;
    struct error *err;
};

int64_t record_date_of(const char *text)
{
    int64_t date = 0;
    return text && parse_integer(text, 0, UINT32_MAX, &date) ? date : 0;
}

int32_t record_count_of(const char *text)
{
    int32_t count = 0;
    return text && parse_int32(text, 0, INT32_MAX, &count) ? count : -1;
}

static bool refuse_cell(const struct cell_reader *in, enum record_field field, const char *expected)
{
    /* A field that the table of times lacks came from a table that it refers to. */
    const struct table_schema *owner = in->table->schema;
    while (!owner->columns[field])
        owner++;
    return error_set(in->err, ERROR_DAMAGED, "%s.%s is '%.80s', which is not %s",
                     owner == in->table->schema ? in->table->name : owner->name,
                     owner->columns[field],
                     in->cells->text[field] ? in->cells->text[field] : "NULL", expected);
}

/* An empty cell leaves `value` as it is. */
static bool read_whole(const struct cell_reader *in, enum record_field field, int32_t least,
                       int32_t *value)
{
    const char *text = in->cells->text[field];
    return !text || parse_int32(text, least, MAX_TRACK_OR_STYLE, value) ||
           refuse_cell(in, field, least > 0 ? "a whole number from 1" : "a whole number from 0");
}

static bool read_board(const struct cell_reader *in, struct record *record, struct arena *arena)
{
    const struct timer_schema *timer = in->table->timer;
    int32_t track = timer->first_track + in->table->schema->default_track;
    int32_t mode = -1;
    int32_t teleports = -1;
    if (!read_whole(in, RECORD_TRACK, timer->first_track, &track) ||
        !read_whole(in, RECORD_STYLE, 0, &record->style) ||
        !read_whole(in, RECORD_STAGE, 0, &record->stage) ||
        !read_whole(in, RECORD_MODE, 0, &mode) || !read_whole(in, RECORD_TELEPORTS, 0, &teleports))
        return false;
    record->map = in->cells->text[RECORD_MAP];
    record->track = track - timer->first_track;
    record->category = (struct category){mode >= 0 ? mode_name(timer->modes, mode, arena) : NULL,
                                         time_type_of_teleports(teleports)};
    return record->map || refuse_cell(in, RECORD_MAP, "a map's name");
}

static bool read_player(const struct cell_reader *in, struct player *player)
{
    /* What the engine calls a player whom Steam has not confirmed. */
    static const char *const unconfirmed[] = {
        "", "BOT", "STEAM_ID_PENDING", "STEAM_ID_LAN", "STEAM_ID_STOP_IGNORING_RETVALS", NULL};
    const char *name = in->cells->text[RECORD_NAME];
    const char *id = in->cells->text[RECORD_STEAM_ID];
    player->name = name && *name ? name : NULL;
    return !id || parse_steam_id(id, &player->steam_id) || word_index(unconfirmed, id) >= 0 ||
           refuse_cell(in, RECORD_STEAM_ID, "an account number or a Steam ID");
}

/* NULL leaves the time at 0. */
static bool read_time(const struct cell_reader *in, struct record *record)
{
    const char *bits_text = in->cells->text[RECORD_TIME_BITS];
    int64_t bits = 0;
    record->time_text = in->cells->text[RECORD_TIME];
    if (!record->time_text)
        return true;
    if (!parse_real(record->time_text, &record->time))
        return refuse_cell(in, RECORD_TIME, "a time");
    if (bits_text && *bits_text && !parse_integer(bits_text, INT32_MIN, INT32_MAX, &bits))
        return refuse_cell(in, RECORD_TIME_BITS, "the 32 bits of a float");
    if (in->table->timer->counts_milliseconds)
        record->time /= 1000;
    if (bits != 0)
        record->time = float_from_bits((uint32_t)bits);
    else
        record->last_digit = column_last_digit(in->table, record->time_text);
    return true;
}

/* The number in `length` digits at `text`, or -1. */
static int32_t digits_at(const char *text, size_t length)
{
    double value = -1;
    return leading_digits(text) == length && parse_number(text, length, &value) ? (int32_t)value
                                                                                : -1;
}

/* A moment is taken as UTC, which is what SQLite stores and what MySQL's dumps print. Anything but
 * "2026-03-14 21:05:09" and "2026-03-14" leaves the date unknown. */
static void read_text_date(const char *text, struct record *record)
{
    /* The backslashes only keep the question marks from being read as trigraphs. */
    const bool is_day = glob_matches("?\??\?-?\?-?\?", text);
    int64_t days = 0;
    if ((!is_day && !glob_matches("?\??\?-?\?-?\? ?\?:?\?:?\?", text)) ||
        !calendar_days(digits_at(text, 4), digits_at(text + 5, 2), digits_at(text + 8, 2), &days))
        return;
    double seconds = 0;
    double last_digit = 0;
    if (days <= 0 || (!is_day && !parse_duration(text + 11, &seconds, &last_digit)))
        return;
    record->date = days * SECONDS_PER_DAY + (int64_t)seconds;
    record->date_is_day = is_day;
}

bool record_of_cells(const struct record_cells *cells, struct record *record, struct arena *arena,
                     struct error *err)
{
    const struct cell_reader in = {record->table, cells, err};
    const char *date = cells->text[RECORD_DATE];
    record->date = record_date_of(date);
    if (date && record->table->timer->has_text_dates)
        read_text_date(date, record);
    record->jumps = record_count_of(cells->text[RECORD_JUMPS]);
    record->strafes = record_count_of(cells->text[RECORD_STRAFES]);
    if (!read_time(&in, record))
        return false;
    return !is_record_time(record->time) ||
           (read_board(&in, record, arena) && read_player(&in, &record->player));
}
