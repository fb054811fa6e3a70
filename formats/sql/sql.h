/* Rows out of a timer's tables, by column name, from an SQL dump or an SQLite database. Nothing in
 * either is ever executed. */
#ifndef TICKTRACE_FORMATS_SQL_H
#define TICKTRACE_FORMATS_SQL_H

#include "io/stream.h"

enum { SQL_MAX_COLUMNS = 16, SQL_MAX_NAME_BYTES = 128 };

/* Its text is good until the next row. Columns are in the order of the query's. */
struct sql_row {
    const struct sql_query *query;
    const char *table;          /* with any prefix */
    const char *unknown_column; /* the table's first that the query does not expect, or NULL */
    size_t line, column;        /* in a dump; 0 in a database */
    size_t number;              /* in a database's table, from 1 */
    bool has[SQL_MAX_COLUMNS];
    /* Trimmed; NULL for NULL, or if there is no such column. */
    const char *values[SQL_MAX_COLUMNS];
};

/* It applies to every table whose name ends in `table` and that has the first
 * `required` columns. */
struct sql_query {
    const char *table;
    const char *const *columns; /* a word list */
    size_t required;
    bool (*take)(void *context, const struct sql_row *row, struct error *err);
    bool has_no_prefix; /* only the very name will do, and then no other query takes the table */
    /* A word list of the further columns that the table is expected to have, or NULL for any. */
    const char *const *unread;
};

struct sql_request {
    const struct sql_query *queries;
    size_t query_count; /* at most 32 */
    void *context;
    uint32_t matched; /* the readers set bit N if query N applied to a table, even an empty one */
};

/* `text` is from text_preview. */
bool sql_is_dump(const char *text);

/* Dumps are those of mysqldump, phpMyAdmin and sqlite3. */
bool sql_read_dump(const struct input *in, struct sql_request *request, struct error *err);
bool sql_read_database(const struct input *in, struct sql_request *request, struct error *err);

/* Completes `in`, which has the path of a stream that was unpacked, by reading the stream into
 * `content`. A database in a plain file is not read: `in->bytes` is then NULL, and
 * sql_read_database has SQLite open the path. No file is changed or created. */
bool sql_take_input(struct stream *stream, const struct size_limit *limit, struct buffer *content,
                    struct input *in, struct error *err);

/* For the two readers: the query for a table's name, or NULL. */
const struct sql_query *sql_query_for(const struct sql_request *request, const char *table);
/* The column's place among the query's, or -1. Notes it in the row's `has` or `unknown_column`,
 * whose text goes into `arena`. */
int32_t sql_note_column(struct sql_row *row, const char *name, struct arena *arena);
/* Whether the table has the columns that the query requires, which is noted in `matched`. */
bool sql_query_applies(struct sql_request *request, const struct sql_query *query, const bool *has);

#endif
