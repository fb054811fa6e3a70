/* A leaderboard out of a timer's tables, as model/record_schema.h describes them. A dump may have
 * its tables in any order, so the rows of all of them are gathered first. Then one leaderboard is
 * chosen, and its times are joined to the maps and players that they refer to. */
#include "base/lookup.h"
#include "base/number.h"
#include "base/text.h"
#include "formats/record/readers.h"
#include "formats/sql/sql.h"

#include <stdlib.h>
#include <string.h>

struct gathered_row {
    const char *cells;   /* from pack_cells */
    size_t line, column; /* in a dump; in a database, the row's number and 0 */
};

struct gathered_table {
    struct record_table *table; /* in the records' arena */
    const char *prefix;
    LIST(struct gathered_row) rows;
    struct lookup keys;            /* of a table that is referred to */
    LIST(const char *) keyed_rows; /* the cells of the first row with each of those keys */
};

/* The query for one table of one timer. */
struct table_query {
    const struct timer_schema *timer;
    const struct table_schema *schema;
    const char *columns[SQL_MAX_COLUMNS + 1];
    enum record_field fields[SQL_MAX_COLUMNS]; /* of each column */
};

struct record_tables {
    struct records *out;
    bool is_dump;
    LIST(struct sql_query) queries;
    LIST(struct table_query) meanings; /* of each query */
    struct lookup names;
    LIST(struct gathered_table) tables; /* numbered as in `names`; each has a row */
    size_t timeless_rows, mapless_rows;
    struct arena arena;
};

static struct gathered_table *table_of_row(struct record_tables *all, const struct sql_row *row,
                                           const struct table_query *meaning)
{
    size_t number = 0;
    if (!lookup_add(&all->names, row->table, &number))
        return &all->tables.items[number];
    struct record_table *table = arena_new(&all->out->arena, 1, sizeof *table);
    *table = (struct record_table){arena_string(&all->out->arena, row->table), meaning->timer,
                                   meaning->schema, 0, all->is_dump};
    struct gathered_table *added = LIST_ADD(&all->arena, &all->tables);
    added->table = table;
    added->prefix =
        arena_text(&all->arena, row->table, strlen(row->table) - strlen(meaning->schema->name));
    return added;
}

static bool gather_row(void *context, const struct sql_row *row, struct error *err)
{
    (void)err;
    struct record_tables *all = context;
    const struct table_query *meaning = &all->meanings.items[row->query - all->queries.items];
    struct gathered_table *table = table_of_row(all, row, meaning);
    struct record_cells cells = {0};
    for (size_t i = 0; meaning->columns[i]; i++) {
        cells.text[meaning->fields[i]] = row->values[i];
        table->table->fields |= (uint32_t)row->has[i] << meaning->fields[i];
    }
    *LIST_ADD(NULL, &table->rows) = (struct gathered_row){
        pack_cells(&cells, &all->out->arena), row->line > 0 ? row->line : row->number, row->column};
    return true;
}

/* Appends the required columns, or the others. Returns how many columns there are then. */
static size_t add_columns(struct table_query *query, size_t count, bool required)
{
    for (enum record_field field = 0; field < RECORD_FIELD_COUNT; field++) {
        if (query->schema->columns[field] && (query->schema->required >> field & 1) == required) {
            query->columns[count] = query->schema->columns[field];
            query->fields[count++] = field;
        }
    }
    return count;
}

static void make_queries(struct record_tables *all)
{
    for (size_t i = 0; timer_schema_at(i); i++) {
        const struct timer_schema *timer = timer_schema_at(i);
        for (size_t k = 0; k < MAX_SCHEMA_TABLES && timer->tables[k].name; k++)
            *LIST_ADD(&all->arena, &all->meanings) =
                (struct table_query){.timer = timer, .schema = &timer->tables[k]};
    }
    for (size_t i = 0; i < all->meanings.count; i++) {
        struct table_query *meaning = &all->meanings.items[i];
        const size_t required = add_columns(meaning, 0, true);
        add_columns(meaning, required, false);
        *LIST_ADD(&all->arena, &all->queries) =
            (struct sql_query){.table = meaning->schema->name,
                               .columns = meaning->columns,
                               .required = required,
                               .take = gather_row,
                               .has_no_prefix = !meaning->timer->has_prefix};
    }
}

/* Whether the two tables are of one timer on one server. */
static bool belong_together(const struct gathered_table *a, const struct gathered_table *b)
{
    return a->table->timer == b->table->timer && equal_nocase(a->prefix, b->prefix);
}

/* Of two tables of times, whether `a` has the better right to be the leaderboard's: by the order of
 * the timers, then by the order of a timer's tables, and then by having no prefix. */
static bool outranks(const struct gathered_table *a, const struct gathered_table *b)
{
    size_t first = 0;
    while (timer_schema_at(first) != a->table->timer && timer_schema_at(first) != b->table->timer)
        first++;
    if (a->table->timer != b->table->timer)
        return timer_schema_at(first) == a->table->timer;
    if (a->table->schema != b->table->schema)
        return a->table->schema < b->table->schema;
    return !*a->prefix && *b->prefix;
}

/* Backups and other servers' tables must not mix with the leaderboard. `*chosen` becomes its first
 * table of times, or NULL if none has a row. */
static bool choose_leaderboard(struct record_tables *all, const struct gathered_table **chosen,
                               struct error *err)
{
    const struct gathered_table *const end = all->tables.items + all->tables.count;
    const struct gathered_table *best = NULL;
    for (const struct gathered_table *table = all->tables.items; table < end; table++)
        if (holds_times(table->table->schema) && (!best || outranks(table, best)))
            best = table;
    *chosen = best;
    for (const struct gathered_table *other = all->tables.items; best && other < end; other++) {
        if (!holds_times(other->table->schema) || belong_together(other, best))
            continue;
        /* A prefix with a full stop is a second database of the dump, and so is no backup. */
        if (other->table->schema == best->table->schema &&
            (*best->prefix || strchr(other->prefix, '.')))
            return error_set(
                err, ERROR_USAGE,
                "it has two leaderboards, %s and %s: dump the one that you want by itself",
                best->table->name, other->table->name);
        if (other->table->timer != best->table->timer)
            *LIST_ADD(&all->out->arena, &all->out->notes) =
                arena_format(&all->out->arena, "skipped %s's table %s, since %s's %s is there too",
                             other->table->timer->name, other->table->name,
                             best->table->timer->name, best->table->name);
    }
    return true;
}

/* The text by which a row is referred to, or NULL. A Steam ID has several spellings. */
static const char *key_text(const struct record_cells *cells, enum record_field key,
                            struct digits *storage)
{
    uint64_t steam_id = 0;
    if (key != RECORD_STEAM_ID || !cells->text[key])
        return cells->text[key];
    if (!parse_steam_id(cells->text[key], &steam_id) || steam_id == 0)
        return NULL;
    *storage = whole((int64_t)steam_id);
    return storage->text;
}

static void index_table(struct gathered_table *table)
{
    for (size_t i = 0; i < table->rows.count; i++) {
        const struct record_cells cells = unpack_cells(table->rows.items[i].cells);
        struct digits storage;
        const char *key = key_text(&cells, table->table->schema->key, &storage);
        size_t number = 0;
        if (key && lookup_add(&table->keys, key, &number))
            *LIST_ADD(NULL, &table->keyed_rows) = table->rows.items[i].cells;
    }
}

/* The chosen leaderboard's tables, in the order of its timer's. NULL for one with no rows. */
struct board_tables {
    const struct gathered_table *at[MAX_SCHEMA_TABLES];
};

/* Fills the empty cells from the rows that they refer to. */
static void join_cells(const struct board_tables *tables, struct record_cells *cells)
{
    for (size_t i = 0; i < MAX_SCHEMA_TABLES; i++) {
        const struct gathered_table *table = tables->at[i];
        if (!table || table->keyed_rows.count == 0)
            continue;
        struct digits storage;
        const char *key = key_text(cells, table->table->schema->key, &storage);
        size_t number = 0;
        if (!key || !lookup_find(&table->keys, key, &number))
            continue;
        const struct record_cells joined = unpack_cells(table->keyed_rows.items[number]);
        for (size_t field = 0; field < RECORD_FIELD_COUNT; field++)
            cells->text[field] = cells->text[field] ? cells->text[field] : joined.text[field];
    }
}

static bool add_records(struct record_tables *all, const struct board_tables *tables,
                        const struct gathered_table *times, struct error *err)
{
    for (size_t i = 0; i < times->rows.count; i++) {
        const struct gathered_row *row = &times->rows.items[i];
        struct record_cells cells = unpack_cells(row->cells);
        struct record record = {.table = times->table, .cells = row->cells};
        join_cells(tables, &cells);
        if (!cells.text[RECORD_MAP] && !times->table->schema->columns[RECORD_MAP])
            all->mapless_rows++;
        else if (!record_of_cells(&cells, &record, &all->out->arena, err))
            return all->is_dump
                       ? error_line(err, row->line, row->column, "%s", err->message)
                       : error_set(err, ERROR_DAMAGED, "row %zu: %s", row->line, err->message);
        else if (is_record_time(record.time))
            *LIST_ADD(&all->out->arena, &all->out->rows) = record;
        else
            all->timeless_rows++;
    }
    return true;
}

static bool read_leaderboard(struct record_tables *all, const struct gathered_table *chosen,
                             struct error *err)
{
    const struct timer_schema *timer = chosen->table->timer;
    struct board_tables tables = {0};
    for (size_t i = 0; i < all->tables.count; i++) {
        struct gathered_table *table = &all->tables.items[i];
        if (!belong_together(table, chosen))
            continue;
        tables.at[table->table->schema - timer->tables] = table;
        if (!holds_times(table->table->schema))
            index_table(table);
    }
    all->out->timer = timer;
    for (size_t i = 0; i < MAX_SCHEMA_TABLES && timer->tables[i].name; i++) {
        /* Players can be told by their Steam IDs alone. Any other number means nothing without the
         * table that it refers to. */
        const struct table_schema *schema = &timer->tables[i];
        if (!tables.at[i] && !holds_times(schema) && schema->key != RECORD_STEAM_ID)
            return error_set(err, ERROR_DAMAGED,
                             "%s's table %s refers to %s, which is missing or empty: dump that too",
                             timer->name, chosen->table->name, schema->name);
    }
    for (size_t i = 0; i < MAX_SCHEMA_TABLES; i++)
        if (tables.at[i] && holds_times(&timer->tables[i]) &&
            !add_records(all, &tables, tables.at[i], err))
            return false;
    note_skipped_rows(all->out, all->timeless_rows, without_a_time);
    note_skipped_rows(all->out, all->mapless_rows, "whose map is not in the database");
    return true;
}

/* With no row of times, an empty table of them still makes a leaderboard. */
static bool read_empty_leaderboard(struct record_tables *all, uint32_t matched, struct error *err)
{
    for (size_t i = 0; i < all->meanings.count && !all->out->timer; i++)
        if (matched >> i & 1 && holds_times(all->meanings.items[i].schema))
            all->out->timer = all->meanings.items[i].timer;
    return all->out->timer ||
           error_set(err, ERROR_UNKNOWN_FORMAT,
                     "it has no table playertimes with the columns auth, map and time, and no "
                     "other timer's table of times; ticktrace-records(5) lists them");
}

bool records_of_tables(const struct input *in, bool is_dump, struct records *out, struct error *err)
{
    struct record_tables all = {.out = out, .is_dump = is_dump, .names.any_case = true};
    make_queries(&all);
    struct sql_request request = {all.queries.items, all.queries.count, &all, 0};
    const struct gathered_table *chosen = NULL;
    const bool read =
        (is_dump ? sql_read_dump(in, &request, err) : sql_read_database(in, &request, err)) &&
        (all.tables.count == 0 || choose_leaderboard(&all, &chosen, err)) &&
        (chosen ? read_leaderboard(&all, chosen, err)
                : read_empty_leaderboard(&all, request.matched, err));
    for (size_t i = 0; i < all.tables.count; i++) {
        free(all.tables.items[i].rows.items);
        free(all.tables.items[i].keyed_rows.items);
        lookup_free(&all.tables.items[i].keys);
    }
    lookup_free(&all.names);
    arena_free(&all.arena);
    return read;
}
