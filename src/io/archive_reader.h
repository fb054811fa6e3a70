/* The members of a zip, tar, 7z or rar archive, in order. Nothing is ever unpacked to disk. */
#ifndef TICKTRACE_IO_ARCHIVE_READER_H
#define TICKTRACE_IO_ARCHIVE_READER_H

#include "base/memory.h"
#include "io/stream.h"

/* These look at the head of a stream that was peeked at. */
bool stream_is_archive(const struct stream *stream);
/* macOS keeps a file's attributes in a second file, "._NAME", in zips, in tars and on any disk but
 * its own. That file has the first one's extension, and none of its content. */
bool stream_is_mac_attributes(const struct stream *stream);

struct archive_reader;

/* `source` must outlive the reader. Returns NULL on failure. */
struct archive_reader *archive_reader_open(struct stream *source, struct error *err);
/* The next regular file or link, or NULL in `*member` at the end. Its name and its stream, which
 * the caller closes, are good until the next call. */
bool archive_reader_next(struct archive_reader *reader, const char **name, struct stream **member,
                         struct error *err);
/* The stream of a later member, by the number that another reader of the archive gave it. Returns
 * NULL on failure. */
struct stream *archive_reader_skip_to(struct archive_reader *reader, size_t number,
                                      struct error *err);
/* The number of the last member that was given, counting from 1. */
size_t archive_reader_number(const struct archive_reader *reader);
/* Whether it passes over a member without unpacking it, as it does in a whole zip. */
bool archive_reader_is_indexed(const struct archive_reader *reader);
void archive_reader_close(struct archive_reader *reader); /* accepts NULL */

/* The name of an archive's member in results: "runs.zip/a.replay". */
const char *member_name(const char *archive, const char *member, struct arena *arena);

#endif
