/* CREATE TABLE and INSERT are understood. Every other statement is passed over. */
#include "base/encoding.h"
#include "base/lookup.h"
#include "base/place.h"
#include "formats/sql/lexer.h"
#include "formats/sql/sql.h"

#include <stdio.h>
#include <string.h>

/* For each column of a table or an INSERT, its place among the query's columns, or -1. */
struct column_order {
    LIST(int32_t) slots;
};

struct table {
    const struct sql_query *query;
    struct column_order layout; /* from CREATE TABLE; empty if there was none */
    struct sql_row defaults;    /* its name, the columns it has and their default values */
    const char *database;       /* the one that was in use where it was first met */
};

struct dump {
    struct sql_lexer lexer;
    struct sql_request *request;
    struct place place;
    const char *database; /* from the latest USE */
    struct lookup table_names;
    LIST(struct table) tables;
    struct column_order listed; /* by the current INSERT */
    struct buffer name, values;
    struct arena arena;
};

static bool fail(struct dump *dump, const char *expected, struct error *err)
{
    const struct sql_lexer *lexer = &dump->lexer;
    place_move(&dump->place, lexer->text.chars, lexer->start);
    const size_t line = dump->place.line;
    const size_t column = dump->place.column;
    if (lexer->unclosed)
        return error_line(err, line, column, "the dump is cut short: this %s is never closed",
                          lexer->unclosed);
    if (lexer->kind == SQL_END)
        return error_line(err, line, column, "the dump is cut short: expected %s", expected);
    return error_line(err, line, column, "expected %s", expected);
}

static bool at_name(const struct sql_lexer *lexer)
{
    return lexer->kind == SQL_WORD || lexer->kind == SQL_QUOTED;
}

/* The last part of a name such as `database`.`table`, good until the next call. */
static const char *read_name(struct dump *dump)
{
    do {
        dump->name.size = 0;
        if (at_name(&dump->lexer)) {
            sql_token_text(&dump->lexer, &dump->name);
            sql_next(&dump->lexer);
        }
    } while (sql_accept(&dump->lexer, '.'));
    return buffer_text(&dump->name);
}

/* NULL if no query wants it. */
static struct table *read_table_name(struct dump *dump)
{
    const char *name = read_name(dump);
    const struct sql_query *query = sql_query_for(dump->request, name);
    size_t number = 0;
    if (!query)
        return NULL;
    char qualified[2 * SQL_MAX_NAME_BYTES + 2];
    /* A later database's table of the same name is another table. */
    if (lookup_find(&dump->table_names, name, &number) &&
        strcmp(dump->tables.items[number].database, dump->database) != 0) {
        snprintf(qualified, sizeof qualified, "%s.%s", dump->database, name);
        name = qualified;
    }
    if (lookup_add(&dump->table_names, name, &number))
        *LIST_ADD(&dump->arena, &dump->tables) =
            (struct table){.query = query,
                           .defaults = {.query = query, .table = arena_string(&dump->arena, name)},
                           .database = dump->database};
    return &dump->tables.items[number];
}

/* Whether an item of a bracketed list goes on. `depth` counts the brackets within it. */
static bool within_item(const struct sql_lexer *lexer, size_t *depth)
{
    if (lexer->kind == SQL_END || lexer->kind == ';' ||
        (*depth == 0 && (lexer->kind == ',' || lexer->kind == ')')))
        return false;
    *depth += lexer->kind == '(';
    *depth -= lexer->kind == ')';
    return true;
}

static bool at_constraint(const struct sql_lexer *lexer)
{
    static const char *const words[] = {"primary", "key",     "unique",   "index", "constraint",
                                        "foreign", "spatial", "fulltext", "check"};
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (sql_is_word(lexer, words[i]))
            return true;
    return false;
}

static void read_definition(struct dump *dump, struct table *table)
{
    struct sql_lexer *lexer = &dump->lexer;
    int32_t slot = -1;
    if (!at_constraint(lexer)) {
        slot = sql_note_column(&table->defaults, read_name(dump), &dump->arena);
        *LIST_ADD(&dump->arena, &table->layout.slots) = slot;
    }
    bool after_default = false;
    for (size_t depth = 0; within_item(lexer, &depth); sql_next(lexer)) {
        if (after_default && slot >= 0 && at_name(lexer) && !sql_is_word(lexer, "null") &&
            lexer->end - lexer->start <= SQL_MAX_NAME_BYTES) {
            dump->name.size = 0;
            sql_token_text(lexer, &dump->name);
            table->defaults.values[slot] = arena_string(&dump->arena, buffer_text(&dump->name));
        }
        after_default = sql_is_word(lexer, "default");
    }
}

static bool read_create_table(struct dump *dump, struct error *err)
{
    struct sql_lexer *lexer = &dump->lexer;
    if (sql_accept_word(lexer, "if") && sql_accept_word(lexer, "not"))
        sql_accept_word(lexer, "exists");
    struct table *table = read_table_name(dump);
    if (!table || !sql_accept(lexer, '('))
        return true;
    table->layout.slots.count = 0;
    table->defaults = (struct sql_row){.query = table->query, .table = table->defaults.table};
    do
        read_definition(dump, table);
    while (sql_accept(lexer, ','));
    sql_query_applies(dump->request, table->query, table->defaults.has);
    return sql_accept(lexer, ')') || fail(dump, "')' after the table's columns", err);
}

/* Appends a value's terminated text to `out`, if that is not NULL. Of _binary 'text' or
 * replace('text', ...) the first quoted part is taken. Returns false for SQL's NULL. */
static bool read_value(struct sql_lexer *lexer, struct buffer *out)
{
    const bool wanted = out && !sql_is_word(lexer, "null");
    const size_t start = wanted ? out->size : 0;
    bool complete = !wanted;
    for (size_t depth = 0; within_item(lexer, &depth); sql_next(lexer)) {
        if (complete)
            continue;
        complete = lexer->kind == SQL_QUOTED;
        if (complete)
            out->size = start;
        else if (out->size > start)
            buffer_char(out, ' ');
        sql_token_text(lexer, out);
    }
    if (wanted)
        buffer_char(out, '\0');
    return wanted;
}

static const char *trim_in_place(char *text)
{
    const struct text kept = text_trim((struct text){text, strlen(text)});
    text[kept.chars + kept.length - text] = '\0';
    return kept.chars;
}

/* `row` comes with the table's defaults. */
static bool read_row(struct dump *dump, const struct table *table,
                     const struct column_order *layout, struct sql_row row, struct error *err)
{
    struct sql_lexer *lexer = &dump->lexer;
    place_move(&dump->place, lexer->text.chars, lexer->start);
    row.line = dump->place.line;
    row.column = dump->place.column;
    if (!sql_accept(lexer, '('))
        return fail(dump, "'(' to begin a row", err);
    size_t starts[SQL_MAX_COLUMNS] = {0}; /* in `values`, whose first byte is not used */
    dump->values.size = 0;
    buffer_char(&dump->values, '\0');
    size_t count = 0;
    do {
        const int32_t slot = count < layout->slots.count ? layout->slots.items[count] : -1;
        const size_t start = dump->values.size;
        if (slot < 0 || sql_is_word(lexer, "default")) {
            read_value(lexer, NULL);
        } else {
            row.values[slot] = NULL;
            starts[slot] = read_value(lexer, &dump->values) ? start : 0;
        }
        count++;
    } while (sql_accept(lexer, ','));
    if (!sql_accept(lexer, ')'))
        return fail(dump, "')' to end the row", err);
    if (count != layout->slots.count)
        return error_line(err, row.line, row.column, "the row has %zu value%s for %zu column%s",
                          count, plural(count), layout->slots.count, plural(layout->slots.count));
    for (size_t i = 0; i < SQL_MAX_COLUMNS; i++)
        if (starts[i] > 0)
            row.values[i] = trim_in_place((char *)dump->values.bytes + starts[i]);
    return table->query->take(dump->request->context, &row, err);
}

static bool read_column_list(struct dump *dump, struct sql_row *row, struct error *err)
{
    dump->listed.slots.count = 0;
    do {
        if (!at_name(&dump->lexer))
            return fail(dump, "a column's name", err);
        const int32_t slot = sql_note_column(row, read_name(dump), &dump->arena);
        *LIST_ADD(&dump->arena, &dump->listed.slots) = slot;
    } while (sql_accept(&dump->lexer, ','));
    return sql_accept(&dump->lexer, ')') || fail(dump, "')' after the columns' names", err);
}

static bool read_insert(struct dump *dump, struct error *err)
{
    static const char *const modifiers[] = {"low_priority", "high_priority", "delayed", "or",
                                            "ignore",       "replace",       "into"};
    struct sql_lexer *lexer = &dump->lexer;
    for (size_t i = 0; i < COUNT_OF(modifiers); i++)
        sql_accept_word(lexer, modifiers[i]);
    const struct table *table = read_table_name(dump);
    if (!table)
        return true;
    struct sql_row row = table->defaults;
    const bool has_list = sql_accept(lexer, '(');
    if (has_list && !read_column_list(dump, &row, err))
        return false;
    const struct column_order *layout = has_list ? &dump->listed : &table->layout;
    if (sql_is_word(lexer, "select"))
        return true;
    if (layout->slots.count == 0)
        return fail(dump,
                    "the columns' names, here or in a CREATE TABLE above; mysqldump writes them "
                    "with --complete-insert",
                    err);
    if (!sql_query_applies(dump->request, table->query, row.has))
        return true;
    if (!sql_accept_word(lexer, "values") && !sql_accept_word(lexer, "value"))
        return fail(dump, "VALUES", err);
    do {
        if (!read_row(dump, table, layout, row, err))
            return false;
    } while (sql_accept(lexer, ','));
    return lexer->kind == ';' || lexer->kind == SQL_END || sql_is_word(lexer, "on") ||
           fail(dump, "',' or ';' after the row", err);
}

/* The statements inside a routine or a trigger are not data. MySQL's dumps fence them with
 * DELIMITER, and SQLite's triggers close with "; END". */
static void skip_routines(struct sql_lexer *lexer)
{
    while (lexer->kind != SQL_END) {
        const bool restored = lexer->kind == ';' && (lexer->end == lexer->text.length ||
                                                     lexer->text.chars[lexer->end] != ';');
        if (restored)
            return;
        while (lexer->kind != SQL_END && !sql_accept_word(lexer, "delimiter"))
            sql_next(lexer);
    }
}

static void skip_trigger(struct sql_lexer *lexer)
{
    while (lexer->kind != SQL_END && lexer->kind != ';' && !sql_is_word(lexer, "begin"))
        sql_next(lexer);
    if (lexer->kind == ';')
        return;
    while (lexer->kind != SQL_END) {
        if (!sql_accept(lexer, ';'))
            sql_next(lexer);
        else if (sql_is_word(lexer, "end"))
            return;
    }
}

static bool read_statement(struct dump *dump, struct error *err)
{
    struct sql_lexer *lexer = &dump->lexer;
    if (sql_accept_word(lexer, "insert") || sql_accept_word(lexer, "replace"))
        return read_insert(dump, err);
    if (sql_accept_word(lexer, "create")) {
        if (sql_accept_word(lexer, "or"))
            sql_accept_word(lexer, "replace");
        if (sql_accept_word(lexer, "table"))
            return read_create_table(dump, err);
        if (sql_accept_word(lexer, "trigger"))
            skip_trigger(lexer);
    } else if (sql_accept_word(lexer, "use")) {
        dump->database = arena_format(&dump->arena, "%.*s", SQL_MAX_NAME_BYTES, read_name(dump));
    } else if (sql_accept_word(lexer, "delimiter")) {
        skip_routines(lexer);
    } else if (sql_accept_word(lexer, "pragma") ||
               (sql_accept_word(lexer, "begin") && sql_is_word(lexer, "transaction"))) {
        lexer->backslash_escapes = false;
    }
    return true;
}

static bool read_statements(struct dump *dump, struct error *err)
{
    struct sql_lexer *lexer = &dump->lexer;
    for (sql_next(lexer); lexer->kind != SQL_END; sql_next(lexer)) {
        if (!read_statement(dump, err))
            return false;
        while (lexer->kind != ';' && lexer->kind != SQL_END)
            sql_next(lexer);
    }
    return !lexer->unclosed || fail(dump, "more", err);
}

bool sql_read_dump(const struct input *in, struct sql_request *request, struct error *err)
{
    struct dump dump = {.lexer.backslash_escapes = true,
                        .request = request,
                        .database = "",
                        .table_names.any_case = true};
    struct buffer storage = {0};
    const bool read = text_decode(in->bytes, in->size, &storage, &dump.lexer.text, err) &&
                      read_statements(&dump, err);
    buffer_free(&storage);
    buffer_free(&dump.name);
    buffer_free(&dump.values);
    lookup_free(&dump.table_names);
    arena_free(&dump.arena);
    return read;
}

bool sql_is_dump(const char *text)
{
    static const char *const openings[][2] = {{"insert", "into"},
                                              {"insert", "ignore"},
                                              {"insert", "or"},
                                              {"replace", "into"},
                                              {"create", "table"},
                                              {"create", "database"},
                                              {"create", "or"},
                                              {"drop", "table"},
                                              {"drop", "database"},
                                              {"lock", "tables"},
                                              {"start", "transaction"},
                                              {"begin", "transaction"},
                                              {"delete", "from"},
                                              {"set", "names"},
                                              {"set", "sql_mode"},
                                              {"set", "time_zone"},
                                              {"truncate", "table"},
                                              {"pragma", "foreign_keys"},
                                              {"set", "foreign_key_checks"}};
    text += strspn(text, " \t\r\n");
    if (starts_with_nocase(text, "-- ") || starts_with_nocase(text, "/*!") ||
        starts_with_nocase(text, "/*m!") || starts_with_nocase(text, "mysqldump: "))
        return true;
    struct sql_lexer first = {.text = {text, strlen(text)}};
    sql_next(&first);
    if (sql_accept_word(&first, "use") && at_name(&first))
        sql_next(&first);
    while (first.kind == ';')
        sql_next(&first);
    struct sql_lexer second = first;
    sql_next(&second);
    for (size_t i = 0; i < COUNT_OF(openings); i++)
        if (sql_is_word(&first, openings[i][0]) && sql_is_word(&second, openings[i][1]))
            return true;
    return false;
}
