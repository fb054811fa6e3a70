#include "formats/sql/sql.h"

#include "base/text.h"

#include <string.h>

const struct sql_query *sql_query_for(const struct sql_request *request, const char *table)
{
    const struct sql_query *prefixed = NULL;
    for (size_t i = 0; i < request->query_count && strlen(table) <= SQL_MAX_NAME_BYTES; i++) {
        const struct sql_query *query = &request->queries[i];
        if (equal_nocase(table, query->table))
            return query;
        if (!prefixed && !query->has_no_prefix && ends_with_nocase(table, query->table))
            prefixed = query;
    }
    return prefixed;
}

int32_t sql_note_column(struct sql_row *row, const char *name, struct arena *arena)
{
    const int32_t slot = word_index(row->query->columns, name);
    if (slot >= 0)
        row->has[slot] = true;
    else if (!row->unknown_column && row->query->unread && word_index(row->query->unread, name) < 0)
        row->unknown_column = arena_format(arena, "%.*s", SQL_MAX_NAME_BYTES, name);
    return slot;
}

bool sql_query_applies(struct sql_request *request, const struct sql_query *query, const bool *has)
{
    for (size_t i = 0; i < query->required; i++)
        if (!has[i])
            return false;
    request->matched |= UINT32_C(1) << (query - request->queries);
    return true;
}
