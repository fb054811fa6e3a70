#include "io/tree_limits.h"

#include "base/limits.h"

bool tree_check_limits(size_t depth, size_t nodes, struct place place, struct error *err)
{
    if (depth > LIMIT_ZONE_NESTING)
        error_line(err, place.line, place.column, "nesting is deeper than the limit of %d",
                   LIMIT_ZONE_NESTING);
    else if (nodes > LIMIT_ZONE_NODES)
        error_line(err, place.line, place.column,
                   "there are more nodes than the limit of 5 million, with any aliases expanded");
    else
        return true;
    err->code = ERROR_LIMIT;
    return false;
}
