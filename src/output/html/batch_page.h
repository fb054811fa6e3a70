/* The page for many runs. */
#ifndef TICKTRACE_OUTPUT_HTML_BATCH_PAGE_H
#define TICKTRACE_OUTPUT_HTML_BATCH_PAGE_H

#include "base/buffer.h"
#include "batch/summary.h"

/* The table's rows, held back by verdict so that the worst can come first. Start it zeroed. */
struct batch_rows {
    struct buffer of[VERDICT_COUNT];
    bool has_reports; /* set before the first row, for a column of links */
};

/* `report` is the path of the run's own page, from this one; or NULL. */
void batch_rows_add(struct batch_rows *rows, const struct result *result, bool has_records,
                    const char *report);
void batch_rows_free(struct batch_rows *rows);

void write_batch_page(struct buffer *out, const struct batch_rows *rows,
                      const struct summary *summary);
void add_summary_section(struct buffer *out, const struct summary *summary);

#endif
