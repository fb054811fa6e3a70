/* Text from a file stays text wherever it goes. Each of these takes any bytes, and appends valid
 * UTF-8 with no control character in it. */
#ifndef TICKTRACE_OUTPUT_ESCAPE_H
#define TICKTRACE_OUTPUT_ESCAPE_H

#include "base/buffer.h"

/* With its quotation marks. */
void escape_json(struct buffer *out, const char *text);
/* One cell, quoted if need be, and behind an apostrophe if a spreadsheet would run it. */
void escape_csv(struct buffer *out, const char *text);
/* For an element's content or a quoted attribute. */
void escape_html(struct buffer *out, const char *text);
/* Returns about how many columns it takes. */
size_t escape_terminal(struct buffer *out, const char *text);

#endif
