#include "batch/feed.h"

#include "base/limits.h"
#include "base/path.h"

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
    struct stream *copy =
        stream_read_all(member, &limit, storage, err) ? stream_copy_of(member, storage) : NULL;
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
    if (feed->is_shared) {
        job->archive = feed->archive_name;
        job->member = archive_reader_number(feed->archive);
        stream_close(member);
        return true;
    }
    job->holds_feed =
        member->is_link || member->known_size == 0 || member->known_size > MAX_COPIED_MEMBER_BYTES;
    job->stream = job->holds_feed ? member : copy_member(member, storage, err);
    return true;
}

/* Returns whether it made a job of the file, rather than opening it as the feed's archive. */
static bool open_file(struct feed *feed, const struct walked_file *file, struct batch_job *job,
                      struct error *err)
{
    *job = (struct batch_job){.name = file->path, .was_found = file->was_found};
    if (file->failure) {
        error_set(err, ERROR_IO, "%s", file->failure);
        err->names_file = true;
        return true;
    }
    job->is_unopened = !path_names_archive(file->path);
    if (job->is_unopened)
        return true;

    job->stream = stream_open(file->path, err);
    if (job->stream && is_too_old(job->stream, feed->newer_than))
        return true;
    job->stream = stream_unpacked(job->stream, err);
    if (!job->stream || !stream_is_archive(job->stream))
        return true;
    feed->archive_name = file->path;
    feed->archive_stream = job->stream;
    feed->archive = archive_reader_open(job->stream, err);
    feed->is_shared = feed->archive && archive_reader_is_indexed(feed->archive);
    job->stream = NULL;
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

void own_archive_close(struct own_archive *own)
{
    archive_reader_close(own->reader);
    stream_close(own->stream);
    *own = (struct own_archive){0};
}

struct stream *batch_job_open(const struct batch_job *job, struct own_archive *own,
                              struct error *err)
{
    if (job->is_unopened)
        return stream_open(job->name, err);
    if (!job->archive)
        return job->stream;
    /* Each walked file has its own copy of its path, so an archive that is named twice is read
     * from its start again. */
    if (own->path != job->archive) {
        own_archive_close(own);
        own->stream = stream_open_unpacked(job->archive, err);
        own->reader = own->stream ? archive_reader_open(own->stream, err) : NULL;
        own->path = own->reader ? job->archive : NULL;
    }
    return own->reader ? archive_reader_skip_to(own->reader, job->member, err) : NULL;
}
