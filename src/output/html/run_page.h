/* The page for one run. */
#ifndef TICKTRACE_OUTPUT_HTML_RUN_PAGE_H
#define TICKTRACE_OUTPUT_HTML_RUN_PAGE_H

#include "base/buffer.h"
#include "verify/run_context.h"

/* Writes the page, in less than 1 MB, for the caller to end with page_close. The run must have been
 * examined. */
void open_run_page(struct buffer *out, const struct run_context *context);

#endif
