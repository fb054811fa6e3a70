/* The gzip layer of stream_unpack. */
#ifndef TICKTRACE_BASE_GZIP_H
#define TICKTRACE_BASE_GZIP_H

#include "base/stream.h"

/* The content of every member in turn. The new stream owns `source`. */
struct stream *gzip_stream(struct stream *source);

#endif
