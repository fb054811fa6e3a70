/* Results as text: one in full, or many as the rows of a table. */
#ifndef TICKTRACE_OUTPUT_RUN_TEXT_H
#define TICKTRACE_OUTPUT_RUN_TEXT_H

#include "output/screen.h"
#include "verify/result.h"

void show_result(struct screen *screen, const struct result *result);
/* A verified run in brief: at most 14 lines, and then any warnings and errors. */
void show_answer(struct screen *screen, const struct result *result);

struct run_table {
    struct stages stages;
    bool has_records;
};

void show_table_heading(struct screen *screen, struct run_table table);
/* A row, and under it the reason if the run needs a look. */
void show_table_row(struct screen *screen, struct run_table table, const struct result *result);

#endif
