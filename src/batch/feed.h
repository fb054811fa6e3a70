/* Hands out a batch's jobs in order. An archive with an archive's extension is opened here, so that
 * its members go to all workers; any other is found, and read, by one worker. */
#ifndef TICKTRACE_BATCH_FEED_H
#define TICKTRACE_BATCH_FEED_H

#include "batch/walk.h"
#include "io/unpack.h"

/* All zero but `walk` is a feed at its beginning. It is for one thread at a time. */
struct feed {
    const struct walk *walk;
    size_t next_file;
    const char *archive_name;
    struct stream *archive_stream;
    struct archive_reader *archive; /* NULL between archives */
};

struct batch_job {
    const char *name;
    bool was_found;
    bool is_unopened;      /* a file at `name`, which the worker opens */
    struct stream *stream; /* otherwise its content, or NULL with the reason in `err` */
    bool holds_feed;       /* the stream reads from the feed's archive, so no one else may */
};

/* Returns false at the end. A member's name goes in `arena`, and a copy of it in `storage`. */
bool feed_next(struct feed *feed, struct batch_job *job, struct arena *arena,
               struct buffer *storage, struct error *err);
void feed_close(struct feed *feed);

#endif
