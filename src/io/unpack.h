/* Compression, recognised by content, and files that are read through it. */
#ifndef TICKTRACE_IO_UNPACK_H
#define TICKTRACE_IO_UNPACK_H

#include "io/archive_reader.h"

/* Wraps `*stream` until no gzip, bzip2, xz or zstd is left, and peeks at the result. Whether or not
 * it succeeds, closing `*stream` closes everything. */
bool stream_unpack(struct stream **stream, struct error *err);
/* The same for a stream that may be NULL. On failure it closes the stream, and returns NULL. */
struct stream *stream_unpacked(struct stream *stream, struct error *err);

/* The file at `path`, unpacked and peeked at. Returns NULL on failure. */
struct stream *stream_open_unpacked(const char *path, struct error *err);
/* The same where one file is wanted, so that an archive stands for the only file in it. Hidden
 * files do not count. If it holds a second, reading fails at the end of the first. */
struct stream *stream_open_single(const char *path, struct error *err);
/* A member of the archive at `path`, by archive_reader_number, unpacked and peeked at. */
struct stream *stream_open_member(const char *path, size_t number, struct error *err);

/* All that stream_open_single gives, into `out`. Errors name the path. */
bool read_file(const char *path, const struct size_limit *limit, struct buffer *out,
               struct error *err);

#endif
