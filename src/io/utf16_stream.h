/* UTF-16 text of any length, as Windows' shells save it. */
#ifndef TICKTRACE_IO_UTF16_STREAM_H
#define TICKTRACE_IO_UTF16_STREAM_H

#include "io/stream.h"

/* If `source`, which was peeked at, begins with a UTF-16 byte order mark: a stream of the same text
 * in UTF-8, which `source` must outlive. Otherwise NULL. */
struct stream *stream_as_utf8(struct stream *source);

#endif
