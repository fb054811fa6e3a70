/* Cuts a zip archive into archives of one member each, without inflating anything, so that several
 * threads can. */
#ifndef TICKTRACE_IO_ZIP_SPLIT_H
#define TICKTRACE_IO_ZIP_SPLIT_H

#include "io/stream.h"

/* Takes over `source`, a zip that was peeked at. The new stream gives the same bytes, less the
 * members that zip_split has taken from its front. */
struct stream *zip_splitter(struct stream *source);

/* A splitter's next member as an archive of its own, which lives in `storage`. Otherwise NULL, and
 * what remains is to be read from the splitter, if `*has_more`: so it is from the first member that
 * is damaged, larger than `most_bytes`, or of a size that its header does not give. */
struct stream *zip_split(struct stream *stream, size_t most_bytes, struct buffer *storage,
                         bool *has_more);

#endif
