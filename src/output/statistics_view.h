/* A run's movement statistics, as fields and as a table. */
#ifndef TICKTRACE_OUTPUT_STATISTICS_VIEW_H
#define TICKTRACE_OUTPUT_STATISTICS_VIEW_H

#include "base/number.h"
#include "output/emit.h"
#include "output/screen.h"
#include "verify/result.h"

void emit_statistics(struct emitter *e, const struct result *result);

/* One row of the table, in words; "-" where the file cannot say. */
enum { STATISTICS_COLUMNS = 10 };
struct statistics_row {
    struct digits cells[STATISTICS_COLUMNS];
};

/* The first column names the part of the run. */
const char *const *statistics_headings(void);
/* The row for `section`, or for the whole run if that is NULL. */
struct statistics_row statistics_row(const struct result *result, const struct section *section);
void show_statistics(struct screen *screen, const struct result *result);

#endif
