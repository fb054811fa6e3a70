/* A leaderboard as a table that was exported, or kept in a spreadsheet. */
#include "base/number.h"
#include "base/text.h"
#include "formats/record/readers.h"
#include "io/csv.h"

#include <math.h>
#include <string.h>

enum record_column {
    MAP,
    FILE_NAME,
    TRACK,
    STYLE,
    STAGE,
    MODE,
    TIME_TYPE,
    TELEPORTS,
    ID,
    PLAYER,
    NAME,
    TIME,
    DATE,
    JUMPS,
    STRAFES,
    FIELD_COUNT
};

enum { ID_DIGITS = 17 }; /* of every 64-bit Steam ID */

/* The first that is present is used. */
static const char *const spellings[FIELD_COUNT][5] = {
    [MAP] = {"map", "map_name"},
    [FILE_NAME] = {"file"},
    [TRACK] = {"track"},
    [STYLE] = {"style"},
    [STAGE] = {"stage"},
    [MODE] = {"mode"},
    [TIME_TYPE] = {"time_type"},
    [TELEPORTS] = {"teleports"},
    [ID] = {"auth", "steam_id", "steam_id64", "player_steam_id"},
    [PLAYER] = {"player"},
    [NAME] = {"name", "player_name"},
    [TIME] = {"time"},
    [DATE] = {"date"},
    [JUMPS] = {"jumps"},
    [STRAFES] = {"strafes"},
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
        /* A spreadsheet that expects a decimal comma reads 19.167461 as a whole number, and saves
         * it as 19.167.461. Where the point was cannot be told from that. */
        if (record->last_digit == 1 && record->time >= 1000 && strpbrk(text, ".,' ") &&
            !strchr(".,", text[strlen(text) - 1]) && !strpbrk(text, "eE"))
            return csv_fail(csv, column,
                            "has grouped thousands and no decimals: a spreadsheet has dropped its "
                            "decimal mark. Import the column as text",
                            err);
    }
    if (!is_record_time(record->time))
        return true;
    const double decimals = -log10(fmin(record->last_digit, 1));
    record->time_text =
        arena_string(arena, decimals < 9.5 ? fixed(record->time, (int32_t)lround(decimals)).text
                                           : shortest(record->time).text);
    return true;
}

static bool refuse_rounded_id(const struct csv *csv, int32_t column, struct error *err)
{
    return csv_fail(csv, column,
                    "is a Steam ID that a spreadsheet has rounded; export the column as text", err);
}

/* Whether the text is a number of the size of a 64-bit Steam ID, in one of the ways in which a
 * spreadsheet shows one: 7.65612E+16, 8E+016, 76,561,197,960,266,700 or 76561197960266700.00. */
static bool is_id_as_number(const char *text)
{
    if ((text[0] != '7' && text[0] != '8') || text[strspn(text, "0123456789.,' eE+")])
        return false;
    size_t digits = 0;
    for (const char *at = text; *at; at++)
        digits += is_digit(*at);
    return glob_matches("*e+16", text) || glob_matches("*e+016", text) ||
           glob_matches("7?*e16", text) || (digits >= ID_DIGITS && digits < strlen(text));
}

static bool read_id(struct csv *csv, int32_t column, uint64_t *steam_id, struct error *err)
{
    const char *text = csv_text(csv, column);
    if (!text[0] || parse_steam_id(text, steam_id))
        return true;
    if (strchr(text, '+') || is_id_as_number(text))
        return refuse_rounded_id(csv, column, err);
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
    const char *either = csv_text(csv, columns[PLAYER]);
    const bool has_id = csv_text(csv, columns[ID])[0];
    uint64_t steam_id = 0;
    if (!has_id && parse_steam_id(either, &steam_id))
        player->steam_id = steam_id;
    else if (!has_id && is_id_as_number(either))
        return refuse_rounded_id(csv, columns[PLAYER], err);
    else if (!player->name)
        player->name = text_or_null(csv, columns[PLAYER], arena);
    return true;
}

/* A mode that is no name of a timer's, such as a bare number, could mean anything. The row then has
 * none, and so can be joined to a run of any mode. */
static struct category read_category(const struct csv *csv, const int32_t *columns)
{
    const char *const *const lists[] = {gokz_modes, influx_modes};
    struct category category = {NULL, time_type_named(csv_text(csv, columns[TIME_TYPE]))};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        const int32_t mode = word_index(lists[i], mode_in_full(csv_text(csv, columns[MODE])));
        category.mode = mode >= 0 ? lists[i][mode] : category.mode;
    }
    if (category.time_type == TIME_TYPE_NONE)
        category.time_type =
            time_type_of_teleports(record_count_of(csv_text(csv, columns[TELEPORTS])));
    return category;
}

static bool read_row(struct csv *csv, const int32_t *columns, struct record *record,
                     struct arena *arena, struct error *err)
{
    const int32_t stage = record_count_of(csv_text(csv, columns[STAGE]));
    *record = (struct record){.map = text_or_null(csv, columns[MAP], arena),
                              .file = text_or_null(csv, columns[FILE_NAME], arena),
                              .stage = stage > 0 ? stage : 0,
                              .states_track = csv_text(csv, columns[TRACK])[0] != '\0',
                              .states_style = csv_text(csv, columns[STYLE])[0] != '\0',
                              .category = read_category(csv, columns),
                              .date = record_date_of(csv_text(csv, columns[DATE])),
                              .jumps = record_count_of(csv_text(csv, columns[JUMPS])),
                              .strafes = record_count_of(csv_text(csv, columns[STRAFES]))};
    if (!record->map && !record->file)
        return csv_fail(csv, columns[columns[MAP] >= 0 ? MAP : FILE_NAME], "must not be empty",
                        err);
    return read_number(csv, columns[TRACK], &record->track, err) &&
           read_number(csv, columns[STYLE], &record->style, err) &&
           read_player(csv, columns, &record->player, arena, err) &&
           read_time(csv, columns[TIME], record, arena, err);
}

/* The row of sums under a spreadsheet's table. A player may have such a name, but has a map too. */
static bool is_total(const struct csv *csv, const int32_t *columns)
{
    const bool names_a_run = columns[MAP] > 0 && csv_text(csv, columns[MAP])[0];
    return !names_a_run && csv_is_total_label(csv_text(csv, 0));
}

static bool find_columns(struct csv *csv, int32_t *columns, struct error *err)
{
    bool may_begin_with_mark = true;
    for (enum record_column field = 0; field < FIELD_COUNT; field++) {
        const char *name = spelling_of(csv, field);
        columns[field] = -1;
        if (name && !csv_unique_column(csv, name, &columns[field], err))
            return false;
        if (columns[field] == 0 && field != PLAYER && field != NAME)
            may_begin_with_mark = false;
    }
    /* A name may be anything, "# second" included, and so may a column that is not known. */
    csv->number_column = may_begin_with_mark ? columns[TIME] : 0;
    return true;
}

static bool read_rows(struct csv *csv, struct records *out, struct error *err)
{
    int32_t columns[FIELD_COUNT];
    if (!find_columns(csv, columns, err))
        return false;
    size_t timeless = 0;
    size_t long_ids = 0;
    size_t round_ids = 0;
    while (csv_next(csv, err)) {
        struct record record;
        if (is_total(csv, columns))
            continue;
        if (!read_row(csv, columns, &record, &out->arena, err))
            return false;
        const char *id = csv_text(csv, columns[csv_text(csv, columns[ID])[0] ? ID : PLAYER]);
        long_ids += leading_digits(id) == ID_DIGITS;
        round_ids += leading_digits(id) == ID_DIGITS && ends_with_nocase(id, "00");
        if (is_record_time(record.time))
            *LIST_ADD(&out->arena, &out->rows) = record;
        else
            timeless++;
    }
    note_skipped_rows(out, timeless, without_a_time);
    out->ids_look_rounded = long_ids > 1 && round_ids == long_ids;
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
