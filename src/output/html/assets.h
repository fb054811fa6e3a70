/* The style sheet and the script that a page carries. */
#ifndef TICKTRACE_OUTPUT_HTML_ASSETS_H
#define TICKTRACE_OUTPUT_HTML_ASSETS_H

#include "base/buffer.h"

void add_style_sheet(struct buffer *out);
/* It sorts, filters and pages every table that listing_open began. */
void add_table_script(struct buffer *out);

#endif
