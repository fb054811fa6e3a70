/* The gzip layer of stream_unpack. */
#ifndef TICKTRACE_IO_GZIP_H
#define TICKTRACE_IO_GZIP_H

#include "io/stream.h"

/* The content of every member in turn. The new stream owns `source`. */
struct stream *gzip_stream(struct stream *source);

#endif
