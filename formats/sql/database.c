/* Reads an SQLite database. SQLite opens a plain file itself, read-only, and so sees what is
 * committed in its write-ahead log. A compressed or piped database is given to it in memory. */
#include "base/limits.h"
#include "base/number.h"
#include "base/text.h"
#include "formats/sql/sql.h"
#include "io/sqlite_file.h"

#include <sqlite3.h>
#include <string.h>

enum {
    HEADER_BYTES = 100, /* of SQLite's file format */
    STEPS_PER_CALL = 1000,
    LOCK_WAIT_MILLISECONDS = 2000, /* a timer's writes take far less */
};

struct database {
    sqlite3 *handle;
    struct sql_request *request;
    /* Steps and bytes of text. A damaged file can lead SQLite over the same pages without end. */
    int64_t work_left;
    struct arena arena, row_arena;
};

static bool refuse_for_memory(struct error *err)
{
    return error_set(err, ERROR_LIMIT, "the database does not fit in the memory available");
}

static bool fail(const struct database *database, struct error *err)
{
    if (sqlite3_errcode(database->handle) == SQLITE_NOMEM)
        return refuse_for_memory(err);
    const int code = sqlite3_extended_errcode(database->handle);
    if (code == SQLITE_READONLY_ROLLBACK || (code & 0xFF) == SQLITE_BUSY)
        return error_set(err, ERROR_IO,
                         "the SQLite database is being written, or a write to it was interrupted "
                         "and its journal is still there: try again, or use a copy made with "
                         "sqlite3's .backup");
    if ((code & 0xFF) == SQLITE_CANTOPEN)
        return error_set(err, ERROR_IO,
                         "cannot open the SQLite database, or its -wal or -shm file");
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
    copy[18] = copy[19] = 1; /* the file's versions: a database in memory cannot be in WAL mode */
    if (sqlite3_open_v2(":memory:", &database->handle, SQLITE_OPEN_READWRITE, NULL) != SQLITE_OK)
        memory_exhausted();
    const sqlite3_int64 size = (sqlite3_int64)in->size;
    return sqlite3_deserialize(database->handle, "main", copy, size, size,
                               SQLITE_DESERIALIZE_FREEONCLOSE | SQLITE_DESERIALIZE_READONLY) ==
               SQLITE_OK ||
           fail(database, err);
}

/* Even read-only, SQLite creates a missing -wal or -shm file beside a database in WAL mode, and
 * fails if the folder forbids it. So the way to open one depends on which of them are there:
 *
 * - Both: a server may be running. Take part in its locking, without writing to the -shm file.
 * - Only the -wal file: this is a copy, which nothing has open. In exclusive mode SQLite indexes
 *   the log in memory. A read-only file cannot be locked exclusively, so no locks are taken.
 * - No -wal file: everything is in the main file, which SQLite may treat as immutable. */
static bool open_file(struct database *database, const char *name, struct error *err)
{
    enum { LOG, LOG_INDEX, JOURNAL, COMPANION_COUNT };
    static const char *const suffixes[] = {"-wal", "-shm", "-journal"};
    struct arena *arena = &database->row_arena;
    const char *path = os_real_path(name, arena);
    if (!path)
        return os_error(err, "open", name);
    bool has[COMPANION_COUNT];
    for (size_t i = 0; i < COMPANION_COUNT; i++) {
        struct file_status status;
        struct error ignored;
        has[i] = os_file_status(arena_format(arena, "%s%s", path, suffixes[i]), &status, &ignored);
        if (has[i] && status.kind != FILE_REGULAR)
            return error_set(err, ERROR_IO, "its %s file is not a regular file", suffixes[i]);
        database->work_left += (int64_t)(8 * status.size);
    }
    const bool is_copy = has[LOG] && !has[LOG_INDEX];
    const bool is_immutable = !has[LOG] && !has[JOURNAL] && sqlite_file_version(path) == 2;
    /* Slashes are escaped too, since a path that begins with two would be taken for a host. */
    struct buffer uri = {0};
    buffer_string(&uri, "file:");
    for (const char *at = path; *at; at++)
        buffer_format(&uri, strchr("%?#/", *at) ? "%%%02X" : "%c", *at);
    buffer_format(&uri, "?readonly_shm=1&immutable=%d", is_immutable);
    const int status = sqlite3_open_v2(buffer_text(&uri), &database->handle,
                                       SQLITE_OPEN_READONLY | SQLITE_OPEN_URI,
                                       is_copy ? os_lockless_sqlite_vfs : NULL);
    buffer_free(&uri);
    if (status != SQLITE_OK)
        return fail(database, err);
    sqlite3_db_config(database->handle, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL);
    sqlite3_busy_timeout(database->handle, LOCK_WAIT_MILLISECONDS);
    return !is_copy ||
           sqlite3_exec(database->handle, "PRAGMA locking_mode = EXCLUSIVE", NULL, NULL, NULL) ==
               SQLITE_OK ||
           fail(database, err);
}

/* The file may come from anyone, so nothing in it is run, and the work on it is bounded. */
static bool restrict_sqlite(struct database *database, struct error *err)
{
    sqlite3 *handle = database->handle;
    sqlite3_db_config(handle, SQLITE_DBCONFIG_DEFENSIVE, 1, NULL);
    sqlite3_db_config(handle, SQLITE_DBCONFIG_TRUSTED_SCHEMA, 0, NULL);
    sqlite3_db_config(handle, SQLITE_DBCONFIG_ENABLE_VIEW, 0, NULL);
    sqlite3_db_config(handle, SQLITE_DBCONFIG_ENABLE_TRIGGER, 0, NULL);
    sqlite3_drop_modules(handle, NULL);
    sqlite3_limit(handle, SQLITE_LIMIT_LENGTH, (int)MIB);
    sqlite3_progress_handler(handle, STEPS_PER_CALL, count_steps, database);
    return sqlite3_exec(handle, "PRAGMA cell_size_check = ON", NULL, NULL, NULL) == SQLITE_OK ||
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
static bool find_columns(struct database *database, struct sql_row *row, struct error *err)
{
    sqlite3_stmt *info =
        prepare(database, sqlite3_mprintf("PRAGMA table_info(%Q)", row->table), err);
    bool ok = info != NULL;
    while (next_row(database, info, &ok, err)) {
        const char *name = cell(database, info, 1);
        if (name)
            sql_note_column(row, name, &database->arena);
    }
    sqlite3_finalize(info);
    return ok;
}

static bool read_table(struct database *database, const struct sql_query *query, const char *table,
                       struct error *err)
{
    struct sql_row row = {.query = query, .table = table};
    if (!find_columns(database, &row, err))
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
    const bool read = (in->bytes || in->size == 0 ? open_copy(&database, in, err)
                                                  : open_file(&database, in->name, err)) &&
                      restrict_sqlite(&database, err) && read_tables(&database, err);
    sqlite3_close(database.handle);
    arena_free(&database.arena);
    arena_free(&database.row_arena);
    return read;
}

bool sql_take_input(struct stream *stream, const struct size_limit *limit, struct buffer *content,
                    struct input *in, struct error *err)
{
    struct arena arena = {0};
    const bool stays_on_disk = stream->depth == 0 && stream->known_size >= HEADER_BYTES &&
                               sql_is_database(stream->head, stream->head_size) &&
                               strcmp(in->name, "-") != 0 && os_real_path(in->name, &arena);
    arena_free(&arena);
    const bool read = stream_read_all(stream, limit, stays_on_disk ? NULL : content, err);
    in->bytes = stays_on_disk ? NULL : content->bytes;
    in->size = stays_on_disk ? (size_t)stream->known_size : content->size;
    return read;
}
