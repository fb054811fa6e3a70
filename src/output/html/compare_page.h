/* The page for a comparison. */
#ifndef TICKTRACE_OUTPUT_HTML_COMPARE_PAGE_H
#define TICKTRACE_OUTPUT_HTML_COMPARE_PAGE_H

#include "base/buffer.h"
#include "compare/comparison.h"
#include "output/html/sketch.h"

/* The sketches are A's and B's. */
void write_compare_page(struct buffer *out, const struct comparison *comparison,
                        const struct sketch sketches[2]);

#endif
