/* A leaderboard as a table that was exported, or kept in a spreadsheet. */
#include "base/number.h"
#include "formats/record/readers.h"
#include "io/csv.h"

#include <math.h>
#include <string.h>

enum record_column { MAP, FILE_NAME, TRACK, STYLE, ID, PLAYER, NAME, TIME, DATE, FIELD_COUNT };

/* The first that is present is used. */
static const char *const spellings[FIELD_COUNT][5] = {
    [MAP] = {"map", "map_name"},
    [FILE_NAME] = {"file"},
    [TRACK] = {"track"},
    [STYLE] = {"style"},
    [ID] = {"auth", "steam_id", "steam_id64", "player_steam_id"},
    [PLAYER] = {"player"},
    [NAME] = {"name", "player_name"},
    [TIME] = {"time"},
    [DATE] = {"date"},
};

static const char *spelling_of(const struct csv *csv, enum record_column field)
{
    for (const char *const *name = spellings[field]; *name; name++)
        if (csv_column(csv, *name) >= 0)
            return *name;
    return NULL;
}

static bool is_header(const struct csv *csv)
{
    return spelling_of(csv, TIME) && (spelling_of(csv, MAP) || spelling_of(csv, FILE_NAME));
}

static const char *text_or_null(const struct csv *csv, int32_t column, struct arena *arena)
{
    const char *text = csv_text(csv, column);
    return text[0] ? arena_string(arena, text) : NULL;
}

static bool read_number(struct csv *csv, int32_t column, int32_t *value, struct error *err)
{
    int64_t wide = 0;
    const bool read =
        !csv_text(csv, column)[0] || csv_integer(csv, column, 0, MAX_TRACK_OR_STYLE, &wide, err);
    *value = (int32_t)wide;
    return read;
}

static bool read_time(struct csv *csv, int32_t column, struct record *record, struct arena *arena,
                      struct error *err)
{
    const char *text = csv_text(csv, column);
    if (strchr(text, ':')) {
        if (!parse_duration(text, &record->time, &record->last_digit))
            return csv_fail(csv, column, "is neither seconds nor h:mm:ss.fff", err);
    } else {
        if (!csv_number(csv, column, &record->time, err))
            return false;
        record->last_digit = csv_last_digit(csv, column);
    }
    if (record->time < 0 || record->time > MAX_RECORD_SECONDS)
        return csv_fail(csv, column, "is not a run's time", err);
    const double decimals = -log10(fmin(record->last_digit, 1));
    record->time_text =
        arena_string(arena, decimals < 9.5 ? fixed(record->time, (int32_t)lround(decimals)).text
                                           : shortest(record->time).text);
    return true;
}

static bool read_id(struct csv *csv, int32_t column, uint64_t *steam_id, struct error *err)
{
    const char *text = csv_text(csv, column);
    if (!text[0] || parse_steam_id(text, steam_id))
        return true;
    if (strchr(text, '+'))
        return csv_fail(csv, column,
                        "is a Steam ID that a spreadsheet has rounded; export the column as text",
                        err);
    int64_t account = 0; /* which a spreadsheet may have written as 1,001 or 1001.0 */
    if (!csv_integer(csv, column, 0, UINT32_MAX, &account, err))
        return csv_fail(csv, column, "is neither an account number nor a Steam ID", err);
    *steam_id = steam_id_of_account((uint32_t)account);
    return true;
}

/* `player` holds a Steam ID or a name. Beside an ID, it is always the name. */
static bool read_player(struct csv *csv, const int32_t *columns, struct player *player,
                        struct arena *arena, struct error *err)
{
    if (!read_id(csv, columns[ID], &player->steam_id, err))
        return false;
    player->name = text_or_null(csv, columns[NAME], arena);
    uint64_t steam_id = 0;
    if (!csv_text(csv, columns[ID])[0] && parse_steam_id(csv_text(csv, columns[PLAYER]), &steam_id))
        player->steam_id = steam_id;
    else if (!player->name)
        player->name = text_or_null(csv, columns[PLAYER], arena);
    return true;
}

static bool read_row(struct csv *csv, const int32_t *columns, struct records *out,
                     struct error *err)
{
    struct arena *arena = &out->arena;
    struct record record = {.map = text_or_null(csv, columns[MAP], arena),
                            .file = text_or_null(csv, columns[FILE_NAME], arena)};
    if (!record.map && !record.file)
        return csv_fail(csv, columns[columns[MAP] >= 0 ? MAP : FILE_NAME], "must not be empty",
                        err);
    if (!read_number(csv, columns[TRACK], &record.track, err) ||
        !read_number(csv, columns[STYLE], &record.style, err) ||
        !read_player(csv, columns, &record.player, arena, err) ||
        !read_time(csv, columns[TIME], &record, arena, err))
        return false;
    record.date = record_date_of(csv_text(csv, columns[DATE]));
    record.states_track = csv_text(csv, columns[TRACK])[0] != '\0';
    record.states_style = csv_text(csv, columns[STYLE])[0] != '\0';
    *LIST_ADD(arena, &out->rows) = record;
    return true;
}

/* The row of sums under a spreadsheet's table. A player may have such a name, but has a map too. */
static bool is_total(const struct csv *csv, const int32_t *columns)
{
    const bool names_a_run = columns[MAP] > 0 && csv_text(csv, columns[MAP])[0];
    return !names_a_run && csv_is_total_label(csv_text(csv, 0));
}

static bool read_rows(struct csv *csv, struct records *out, struct error *err)
{
    int32_t columns[FIELD_COUNT];
    for (enum record_column field = 0; field < FIELD_COUNT; field++) {
        const char *name = spelling_of(csv, field);
        columns[field] = -1;
        if (name && !csv_unique_column(csv, name, &columns[field], err))
            return false;
    }
    while (csv_next(csv, err))
        if (!is_total(csv, columns) && !read_row(csv, columns, out, err))
            return false;
    return err->code == ERROR_NONE;
}

bool records_of_csv(const struct input *in, struct records *out, struct error *err)
{
    struct csv csv;
    const bool read = csv_open(&csv, in, is_header, "the columns time, and map or file", err) &&
                      read_rows(&csv, out, err);
    csv_close(&csv);
    return read;
}
