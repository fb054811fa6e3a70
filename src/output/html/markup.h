/* Writing HTML so that text from a file stays text. */
#ifndef TICKTRACE_OUTPUT_HTML_MARKUP_H
#define TICKTRACE_OUTPUT_HTML_MARKUP_H

#include "base/buffer.h"
#include "output/screen.h"

/* Longer text ends in an ellipsis, so that no input can swell a page. */
enum { HTML_MAX_TEXT_BYTES = 1000 };

/* Appends `format`, which is markup and may use %s, %d, %zu, %.Nf and %%. Every %s is escaped, and
 * can never spell a URL in the page's source. NULL is no text. */
void html(struct buffer *out, const char *format, ...) PRINTF_LIKE(2, 3);

const char *tone_class(enum tone tone);

#endif
