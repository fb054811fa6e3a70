/* Compression and archives, recognised by content. Nothing is ever unpacked to disk. */
#ifndef TICKTRACE_IO_UNPACK_H
#define TICKTRACE_IO_UNPACK_H

#include "io/stream.h"

/* Wraps `*stream` until no gzip, bzip2, xz or zstd is left, and peeks at the result. Whether or not
 * it succeeds, closing `*stream` closes everything. */
bool stream_unpack(struct stream **stream, struct error *err);

/* A whole file, unpacked, into `out`. Errors name the path. */
bool read_file(const char *path, const struct size_limit *limit, struct buffer *out,
               struct error *err);

/* Whether a stream that was peeked at is a zip or tar archive. */
bool stream_is_archive(const struct stream *stream);

struct archive_reader;

/* `source` must outlive the reader. Returns NULL on failure. */
struct archive_reader *archive_reader_open(struct stream *source, struct error *err);
/* The next regular file or link, or NULL in `*member` at the end. Its name and its stream, which
 * the caller closes, are good until the next call. */
bool archive_reader_next(struct archive_reader *reader, const char **name, struct stream **member,
                         struct error *err);
void archive_reader_close(struct archive_reader *reader); /* accepts NULL */

#endif
