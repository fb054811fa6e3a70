#include "model/record.h"

#include "base/number.h"

#include <math.h>
#include <string.h>

/* Each cell that has text is its field's number plus one, and then the terminated text. A zero byte
 * ends the row. */
const char *pack_cells(const struct record_cells *cells, struct arena *arena)
{
    size_t size = 1;
    for (size_t field = 0; field < RECORD_FIELD_COUNT; field++)
        size += cells->text[field] ? strlen(cells->text[field]) + 2 : 0;
    char *packed = arena_new(arena, size, 1);
    char *at = packed;
    for (size_t field = 0; field < RECORD_FIELD_COUNT; field++) {
        if (!cells->text[field])
            continue;
        const size_t bytes = strlen(cells->text[field]) + 1;
        *at++ = (char)(field + 1);
        memcpy(at, cells->text[field], bytes);
        at += bytes;
    }
    return packed;
}

struct record_cells unpack_cells(const char *packed)
{
    struct record_cells cells = {0};
    for (; *packed; packed += strlen(packed) + 1)
        cells.text[*packed - 1] = packed + 1;
    return cells;
}

double column_last_digit(const struct record_table *table, const char *text)
{
    if (table->timer->counts_milliseconds)
        return 0.001;
    double time = 0;
    if (!table->is_dump || !parse_real(text, &time) || time <= 0)
        return 0;
    /* MySQL prints a FLOAT with six significant digits and drops trailing zeros, so "12.5" is as
     * exact as "12.5000". */
    return fmin(written_digit(text, '.'), pow(10, floor(log10(time)) - 5));
}
