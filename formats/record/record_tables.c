/* bhoptimer's playertimes, with names from its users. No other column of users is ever read: one
 * holds IP addresses. */
#include "base/lookup.h"
#include "base/number.h"
#include "base/text.h"
#include "formats/record/readers.h"
#include "formats/sql/sql.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { AUTH, MAP, TIME, STYLE, TRACK, DATE };
enum { NAME = AUTH + 1 };
static const char *const time_columns[] = {"auth", "map", "time", "style", "track", "date", NULL};

struct record_tables {
    struct records *out;
    bool is_dump;
    const char *rival;   /* a second table of times, if neither is without a prefix */
    struct lookup users; /* by user_key */
    LIST(const char *) names;
};

struct user_key {
    char text[SQL_MAX_NAME_BYTES + 32];
};

/* A table of times goes with the table of users that has the same prefix. */
static struct user_key user_key(const char *table, const char *unprefixed, uint64_t steam_id)
{
    struct user_key key;
    snprintf(key.text, sizeof key.text, "%llx %.*s", (unsigned long long)steam_id,
             (int)(strlen(table) - strlen(unprefixed)), table);
    return key;
}

static bool take_user(void *context, const struct sql_row *row, struct error *err)
{
    (void)err;
    struct record_tables *tables = context;
    uint64_t steam_id = 0;
    size_t number = 0;
    if (row->values[AUTH] && row->values[NAME] && row->values[NAME][0] &&
        parse_steam_id(row->values[AUTH], &steam_id) && steam_id != 0 &&
        lookup_add(&tables->users, user_key(row->table, "users", steam_id).text, &number))
        *LIST_ADD(&tables->out->arena, &tables->names) =
            arena_string(&tables->out->arena, row->values[NAME]);
    return true;
}

static bool fail_value(const struct sql_row *row, size_t column, const char *expected,
                       struct error *err)
{
    error_set(err, ERROR_DAMAGED, "%s.%s is '%.80s', which is not %s", row->table,
              time_columns[column], row->values[column] ? row->values[column] : "NULL", expected);
    if (row->line > 0)
        return error_line(err, row->line, row->column, "%s", err->message);
    return error_set(err, ERROR_DAMAGED, "row %zu: %s", row->number, err->message);
}

static bool read_number(const struct sql_row *row, size_t column, int32_t *value, struct error *err)
{
    int64_t wide = 0;
    if (row->values[column] && !parse_integer(row->values[column], 0, MAX_TRACK_OR_STYLE, &wide))
        return fail_value(row, column, "a whole number from 0", err);
    *value = (int32_t)wide;
    return true;
}

/* Backups and other servers' tables must not mix with the leaderboard. The table with no prefix
 * wins. Returns whether the row's table is the one being read. */
static bool choose_table(struct record_tables *tables, const char *table)
{
    struct records *out = tables->out;
    if (out->rows.count > 0 && equal_nocase(out->table, table))
        return true;
    if (out->rows.count == 0 || equal_nocase(table, "playertimes")) {
        out->table = arena_string(&out->arena, table);
        out->rows.count = 0;
        tables->rival = NULL;
        return true;
    }
    if (!tables->rival && (!equal_nocase(out->table, "playertimes") || strchr(table, '.')))
        tables->rival = arena_string(&out->arena, table);
    return false;
}

/* What the last digit of a dumped time is worth, in seconds. MySQL prints a FLOAT with six
 * significant digits and drops trailing zeros, so "12.5" is as exact as "12.5000". */
static double dumped_digit(const char *text, double time)
{
    const double written = written_digit(text, '.');
    return time > 0 ? fmin(written, pow(10, floor(log10(time)) - 5)) : 0;
}

static bool take_time(void *context, const struct sql_row *row, struct error *err)
{
    struct record_tables *tables = context;
    struct arena *arena = &tables->out->arena;
    const char *const *values = row->values;
    struct record record = {0};
    if (!choose_table(tables, row->table))
        return true;
    if (!values[MAP])
        return fail_value(row, MAP, "a map's name", err);
    if (values[AUTH] && !parse_steam_id(values[AUTH], &record.player.steam_id))
        return fail_value(row, AUTH, "an account number or a Steam ID", err);
    if (!values[TIME] || !parse_real(values[TIME], &record.time) || record.time < 0 ||
        record.time > MAX_RECORD_SECONDS)
        return fail_value(row, TIME, "a time in seconds", err);
    if (!read_number(row, STYLE, &record.style, err) ||
        !read_number(row, TRACK, &record.track, err))
        return false;
    record.date = record_date_of(values[DATE]);
    record.map = arena_string(arena, values[MAP]);
    record.time_text = arena_string(arena, values[TIME]);
    record.last_digit = tables->is_dump ? dumped_digit(values[TIME], record.time) : 0;
    *LIST_ADD(arena, &tables->out->rows) = record;
    return true;
}

static bool join_names(const struct record_tables *tables, struct error *err)
{
    struct records *out = tables->out;
    if (tables->rival)
        return error_set(err, ERROR_USAGE,
                         "it has two leaderboards, %s and %s: dump the one that you want by itself",
                         out->table, tables->rival);
    for (size_t i = 0; i < out->rows.count; i++) {
        struct player *player = &out->rows.items[i].player;
        size_t number = 0;
        if (lookup_find(&tables->users, user_key(out->table, "playertimes", player->steam_id).text,
                        &number) &&
            number < tables->names.count)
            player->name = tables->names.items[number];
    }
    return true;
}

bool records_of_tables(const struct input *in, bool is_dump, struct records *out, struct error *err)
{
    static const char *const user_columns[] = {"auth", "name", NULL};
    static const struct sql_query queries[] = {{"playertimes", time_columns, TIME + 1, take_time},
                                               {"users", user_columns, NAME + 1, take_user}};
    struct record_tables tables = {.out = out, .is_dump = is_dump, .users.any_case = true};
    struct sql_request request = {queries, COUNT_OF(queries), &tables, 0};
    const bool read =
        (is_dump ? sql_read_dump(in, &request, err) : sql_read_database(in, &request, err)) &&
        ((request.matched & 1) ||
         error_set(err, ERROR_UNKNOWN_FORMAT,
                   "it has no table playertimes with the columns auth, map and time")) &&
        join_names(&tables, err);
    lookup_free(&tables.users);
    return read;
}
