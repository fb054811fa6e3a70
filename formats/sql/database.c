/* SQLite works on a copy in memory, so it can neither lock the file nor leave anything
 * beside it. */
#include "base/limits.h"
#include "base/number.h"
#include "base/text.h"
#include "formats/sql/sql.h"

#include <sqlite3.h>
#include <string.h>

enum { HEADER_BYTES = 100, STEPS_PER_CALL = 1000 };

struct database {
    sqlite3 *handle;
    struct sql_request *request;
    /* Steps and bytes of text. A damaged file can lead SQLite over the same pages without end. */
    int64_t work_left;
    struct arena row_arena;
};

bool sql_is_database(const uint8_t *bytes, size_t size)
{
    static const char magic[] = "SQLite format 3";
    return size >= sizeof magic && memcmp(bytes, magic, sizeof magic) == 0;
}

static bool refuse_for_memory(struct error *err)
{
    return error_set(err, ERROR_LIMIT, "the database does not fit in the memory available");
}

static bool fail(const struct database *database, struct error *err)
{
    if (sqlite3_errcode(database->handle) == SQLITE_NOMEM)
        return refuse_for_memory(err);
    return error_set(err, ERROR_DAMAGED, "the SQLite database is cut or damaged: %s",
                     database->work_left < 0 ? "it yields more than its size can hold"
                                             : sqlite3_errmsg(database->handle));
}

static int count_steps(void *context)
{
    struct database *database = context;
    database->work_left -= STEPS_PER_CALL;
    return database->work_left < 0;
}

static bool open_copy(struct database *database, const struct input *in, struct error *err)
{
    if (in->size < HEADER_BYTES || !sql_is_database(in->bytes, in->size))
        return error_at(err, 0, "the SQLite header is missing or cut short");
    uint8_t *copy = sqlite3_malloc64(in->size);
    if (!copy)
        return refuse_for_memory(err);
    memcpy(copy, in->bytes, in->size);
    copy[18] = 1; /* a database in memory cannot be in WAL mode */
    copy[19] = 1;
    if (sqlite3_open_v2(":memory:", &database->handle, SQLITE_OPEN_READWRITE, NULL) != SQLITE_OK)
        memory_exhausted();
    sqlite3 *handle = database->handle;
    sqlite3_db_config(handle, SQLITE_DBCONFIG_DEFENSIVE, 1, NULL);
    sqlite3_db_config(handle, SQLITE_DBCONFIG_TRUSTED_SCHEMA, 0, NULL);
    sqlite3_db_config(handle, SQLITE_DBCONFIG_ENABLE_VIEW, 0, NULL);
    sqlite3_db_config(handle, SQLITE_DBCONFIG_ENABLE_TRIGGER, 0, NULL);
    sqlite3_drop_modules(handle, NULL);
    sqlite3_limit(handle, SQLITE_LIMIT_LENGTH, (int)MIB);
    sqlite3_progress_handler(handle, STEPS_PER_CALL, count_steps, database);
    const sqlite3_int64 size = (sqlite3_int64)in->size;
    return (sqlite3_deserialize(handle, "main", copy, size, size,
                                SQLITE_DESERIALIZE_FREEONCLOSE | SQLITE_DESERIALIZE_READONLY) ==
                SQLITE_OK &&
            sqlite3_exec(handle, "PRAGMA cell_size_check = ON", NULL, NULL, NULL) == SQLITE_OK) ||
           fail(database, err);
}

/* Takes `sql`, which came from sqlite3_mprintf. Returns NULL on failure. */
static sqlite3_stmt *prepare(const struct database *database, char *sql, struct error *err)
{
    sqlite3_stmt *statement = NULL;
    if (!sql)
        memory_exhausted();
    if (sqlite3_prepare_v2(database->handle, sql, -1, &statement, NULL) != SQLITE_OK)
        fail(database, err);
    sqlite3_free(sql);
    return statement;
}

/* At the end it returns false, and `ok` tells whether that was a failure. */
static bool next_row(const struct database *database, sqlite3_stmt *statement, bool *ok,
                     struct error *err)
{
    if (!*ok)
        return false;
    const int status = database->work_left < 0 ? SQLITE_INTERRUPT : sqlite3_step(statement);
    *ok = status == SQLITE_ROW || status == SQLITE_DONE || fail(database, err);
    return status == SQLITE_ROW;
}

static const char *cell(struct database *database, sqlite3_stmt *statement, int column)
{
    if (sqlite3_column_type(statement, column) == SQLITE_FLOAT)
        return arena_string(&database->row_arena,
                            shortest(sqlite3_column_double(statement, column)).text);
    const char *text = (const char *)sqlite3_column_text(statement, column);
    if (!text)
        return NULL;
    database->work_left -= sqlite3_column_bytes(statement, column);
    const struct text kept = text_trim((struct text){text, strlen(text)});
    return arena_text(&database->row_arena, kept.chars, kept.length);
}

/* table_info leaves out generated columns, whose expressions are the file's own code. */
static bool find_columns(struct database *database, const struct sql_query *query,
                         struct sql_row *row, struct error *err)
{
    sqlite3_stmt *info =
        prepare(database, sqlite3_mprintf("PRAGMA table_info(%Q)", row->table), err);
    bool ok = info != NULL;
    while (next_row(database, info, &ok, err)) {
        const char *name = cell(database, info, 1);
        const int32_t slot = name ? word_index(query->columns, name) : -1;
        if (slot >= 0)
            row->has[slot] = true;
    }
    sqlite3_finalize(info);
    return ok;
}

static bool read_table(struct database *database, const struct sql_query *query, const char *table,
                       struct error *err)
{
    struct sql_row row = {.table = table};
    if (!find_columns(database, query, &row, err))
        return false;
    if (!sql_query_applies(database->request, query, row.has))
        return true;
    sqlite3_str *sql = sqlite3_str_new(database->handle);
    for (size_t i = 0; query->columns[i]; i++)
        sqlite3_str_appendf(sql, row.has[i] ? "%s `%s`" : "%s NULL", i > 0 ? "," : "SELECT",
                            query->columns[i]);
    sqlite3_str_appendf(sql, " FROM \"%w\" NOT INDEXED", table);
    sqlite3_stmt *select = prepare(database, sqlite3_str_finish(sql), err);
    bool ok = select != NULL;
    while (next_row(database, select, &ok, err)) {
        arena_reset(&database->row_arena);
        for (int i = 0; query->columns[i]; i++)
            row.values[i] = cell(database, select, i);
        row.number++;
        ok = query->take(database->request->context, &row, err);
    }
    sqlite3_finalize(select);
    return ok;
}

static bool read_tables(struct database *database, struct error *err)
{
    /* Views and virtual tables have no pages of their own. */
    sqlite3_stmt *names = prepare(
        database,
        sqlite3_mprintf("SELECT name FROM sqlite_master WHERE type = 'table' AND rootpage > 0"),
        err);
    bool ok = names != NULL;
    while (next_row(database, names, &ok, err)) {
        const char *table = (const char *)sqlite3_column_text(names, 0);
        const struct sql_query *query = table ? sql_query_for(database->request, table) : NULL;
        ok = !query || read_table(database, query, table, err);
    }
    sqlite3_finalize(names);
    return ok;
}

bool sql_read_database(const struct input *in, struct sql_request *request, struct error *err)
{
    struct database database = {.request = request, .work_left = (int64_t)(8 * in->size + MIB)};
    const bool read = open_copy(&database, in, err) && read_tables(&database, err);
    sqlite3_close(database.handle);
    arena_free(&database.row_arena);
    return read;
}
