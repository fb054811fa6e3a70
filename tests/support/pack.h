/* Compressed files and archives. */
#ifndef TICKTRACE_TESTS_PACK_H
#define TICKTRACE_TESTS_PACK_H

#include "base/buffer.h"

/* Replaces `file` with its packed form, in one of libarchive's formats and filters. An archive gets
 * the content twice, as runs/first and runs/last, with a folder, a link and an empty file. */
void pack_file(struct buffer *file, int format, int filter);

#endif
