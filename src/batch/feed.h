/* Hands out a batch's jobs in order. An archive with an archive's extension is opened here, so that
 * its members go to all workers; any other is found, and read, by one worker. The members of a zip
 * are only listed here, and each worker unpacks its own. Other archives can only be unpacked in
 * order, so their members are copied out. */
#ifndef TICKTRACE_BATCH_FEED_H
#define TICKTRACE_BATCH_FEED_H

#include "batch/walk.h"
#include "input/newer.h"
#include "io/unpack.h"

/* All zero but the first two is a feed at its beginning. It is for one thread at a time. */
struct feed {
    const struct walk *walk;
    const struct file_date *newer_than;
    size_t next_file;
    const char *archive_name;
    struct stream *archive_stream;
    struct archive_reader *archive; /* NULL between archives */
    bool is_shared;                 /* the workers open the members of this one */
};

struct batch_job {
    const char *name;
    bool was_found;
    bool is_unopened;    /* a file at `name`, which the worker opens */
    const char *archive; /* or the path of a zip, in which the worker opens this member */
    size_t member;
    struct stream *stream; /* otherwise its content, or NULL with the reason in `err` */
    bool holds_feed;       /* the stream reads from the feed's archive, so no one else may */
};

/* Returns false at the end. A member's name goes in `arena`, and a copy of it in `storage`. */
bool feed_next(struct feed *feed, struct batch_job *job, struct arena *arena,
               struct buffer *storage, struct error *err);
void feed_close(struct feed *feed);

/* A worker's own reader of the zip that its last member came from. All zero is none. */
struct own_archive {
    const char *path;
    struct stream *stream;
    struct archive_reader *reader;
};

/* The job's content, or NULL with the reason in `err`. It needs no lock, and the stream must be
 * closed before the worker's next job. */
struct stream *batch_job_open(const struct batch_job *job, struct own_archive *own,
                              struct error *err);
void own_archive_close(struct own_archive *own);

#endif
