/* The page for audits. */
#ifndef TICKTRACE_OUTPUT_HTML_AUDIT_PAGE_H
#define TICKTRACE_OUTPUT_HTML_AUDIT_PAGE_H

#include "base/buffer.h"
#include "drift/tally.h"

/* Audits wait here by verdict, so that the exceptions can come first. All zero is empty. */
struct audit_sheets {
    struct audit_group {
        struct buffer sections, rows;
        size_t count;
    } of[DRIFT_UNREADABLE + 1];
};

/* Each gets a row, and the first few of a verdict a section with a chart. */
void audit_sheets_add(struct audit_sheets *sheets, const struct audit *audit);
void audit_sheets_free(struct audit_sheets *sheets);

void write_audit_page(struct buffer *out, const struct audit_sheets *sheets,
                      const struct audit_tally *tally);

#endif
