/* The page for one run. */
#ifndef TICKTRACE_OUTPUT_HTML_RUN_PAGE_H
#define TICKTRACE_OUTPUT_HTML_RUN_PAGE_H

#include "base/buffer.h"
#include "verify/subject.h"

/* All but page_close, in less than 1 MB. The subject must have been examined. */
void open_run_page(struct buffer *out, const struct subject *subject);

#endif
