#include "batch/feed.h"

#include "base/limits.h"
#include "base/path.h"
#include "batch/worker.h"

/* A larger member is read in place, since it may be a log with no limit on its size. */
#define MAX_COPIED_MEMBER_BYTES (8 * MIB)

void feed_close(struct feed *feed)
{
    archive_reader_close(feed->archive);
    stream_close(feed->archive_stream);
    feed->archive = NULL;
    feed->archive_stream = NULL;
}

static struct stream *copy_member(struct stream *member, struct buffer *storage, struct error *err)
{
    const struct size_limit limit = {.bytes = MAX_COPIED_MEMBER_BYTES,
                                     .name = "for a member that claims to be smaller"};
    struct stream *copy = NULL;
    if (stream_read_all(member, &limit, storage, err)) {
        copy = stream_over(storage->bytes, storage->size);
        copy->depth = member->depth;
        copy->file = member->file;
        copy->modified = member->modified;
    }
    stream_close(member);
    return copy;
}

static bool next_member(struct feed *feed, struct batch_job *job, struct arena *arena,
                        struct buffer *storage, struct error *err)
{
    const char *name = NULL;
    struct stream *member = NULL;
    const bool sound = archive_reader_next(feed->archive, &name, &member, err);
    *job = (struct batch_job){.name = feed->archive_name};
    if (!member) {
        feed_close(feed);
        return !sound;
    }
    job->name = member_name(feed->archive_name, name, arena);
    job->was_found = true;
    job->holds_feed =
        member->is_link || member->known_size == 0 || member->known_size > MAX_COPIED_MEMBER_BYTES;
    job->stream = job->holds_feed ? member : copy_member(member, storage, err);
    return true;
}

/* Returns whether it made a job of the file, rather than opening it as the feed's archive. */
static bool open_file(struct feed *feed, const struct walked_file *file, struct batch_job *job,
                      struct error *err)
{
    static const char *const archive_extensions[] = {"zip",  "tar", "tgz",  "tbz",
                                                     "tbz2", "txz", "tzst", NULL};
    *job = (struct batch_job){.name = file->path, .was_found = file->was_found};
    if (file->failure) {
        error_set(err, ERROR_IO, "%s", file->failure);
        err->names_file = true;
        return true;
    }
    job->is_unopened = !path_has_extension(file->path, archive_extensions);
    if (job->is_unopened)
        return true;

    job->was_found = false; /* an archive that cannot be read is always worth reporting */
    struct stream *stream = stream_open(file->path, err);
    const bool unpacked = stream && stream_unpack(&stream, err);
    if (unpacked && !stream_is_archive(stream)) {
        job->stream = stream;
        return true;
    }
    feed->archive_name = file->path;
    feed->archive_stream = stream;
    feed->archive = unpacked ? archive_reader_open(stream, err) : NULL;
    if (!feed->archive)
        feed_close(feed);
    return !feed->archive;
}

bool feed_next(struct feed *feed, struct batch_job *job, struct arena *arena,
               struct buffer *storage, struct error *err)
{
    for (;;) {
        if (feed->archive && next_member(feed, job, arena, storage, err))
            return true;
        if (feed->next_file == feed->walk->files.count)
            return false;
        if (open_file(feed, &feed->walk->files.items[feed->next_file++], job, err))
            return true;
    }
}
