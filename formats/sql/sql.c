#include "formats/sql/sql.h"

#include "base/text.h"

#include <string.h>

const struct sql_query *sql_query_for(const struct sql_request *request, const char *table)
{
    for (size_t i = 0; i < request->query_count && strlen(table) <= SQL_MAX_NAME_BYTES; i++)
        if (ends_with_nocase(table, request->queries[i].table))
            return &request->queries[i];
    return NULL;
}

bool sql_query_applies(struct sql_request *request, const struct sql_query *query, const bool *has)
{
    for (size_t i = 0; i < query->required; i++)
        if (!has[i])
            return false;
    request->matched |= UINT32_C(1) << (query - request->queries);
    return true;
}
