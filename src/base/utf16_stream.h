/* UTF-16 text of any length, as Windows' shells save it. */
#ifndef TICKTRACE_BASE_UTF16_STREAM_H
#define TICKTRACE_BASE_UTF16_STREAM_H

#include "base/stream.h"

/* If `source`, which was peeked at, begins with a UTF-16 byte order mark: a stream of the same text
 * in UTF-8, which `source` must outlive. Otherwise NULL. */
struct stream *stream_as_utf8(struct stream *source);

#endif
