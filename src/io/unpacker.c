#include "config.h"

#include "io/unpacker.h"

#include "base/limits.h"
#include "base/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool check_packing_depth(int32_t depth, struct error *err)
{
    return depth <= LIMIT_PACKING_DEPTH ||
           error_set(err, ERROR_LIMIT,
                     "archives and compression are nested deeper than the limit of %d",
                     LIMIT_PACKING_DEPTH);
}

struct unpacker *unpacker_new(struct stream *source, const char *kind)
{
    struct unpacker *unpacker = memory_new(1, sizeof *unpacker);
    unpacker->archive = archive_read_new();
    if (!unpacker->archive)
        memory_exhausted();
    unpacker->source = source;
    unpacker->kind = kind;
    return unpacker;
}

void unpacker_free(struct unpacker *unpacker)
{
    if (unpacker)
        archive_read_free(unpacker->archive);
    free(unpacker);
}

static la_ssize_t read_in_order(struct archive *archive, void *context, const void **bytes)
{
    (void)archive;
    struct unpacker *unpacker = context;
    size_t got = 0;
    *bytes = unpacker->packed;
    if (!stream_read(unpacker->source, unpacker->packed, sizeof unpacker->packed, &got,
                     &unpacker->source_error))
        return -1;
    return (la_ssize_t)got;
}

static la_ssize_t read_at_position(struct archive *archive, void *context, const void **bytes)
{
    (void)archive;
    struct unpacker *unpacker = context;
    size_t got = 0;
    *bytes = unpacker->packed;
    if (!unpacker->source->read_at(unpacker->source, unpacker->position, unpacker->packed,
                                   sizeof unpacker->packed, &got, &unpacker->source_error))
        return -1;
    unpacker->position += got;
    return (la_ssize_t)got;
}

static la_int64_t seek(struct archive *archive, void *context, la_int64_t offset, int whence)
{
    (void)archive;
    struct unpacker *unpacker = context;
    const uint64_t size = unpacker->source->known_size;
    const uint64_t from = whence == SEEK_END ? size : unpacker->position;
    const uint64_t target = (whence == SEEK_SET ? 0 : from) + (uint64_t)offset;
    if (target > size)
        return ARCHIVE_FATAL;
    unpacker->position = target;
    return (la_int64_t)target;
}

/* After 0, libarchive reads its way forward, and so finds that the file is cut short. */
static la_int64_t skip(struct archive *archive, void *context, la_int64_t count)
{
    return seek(archive, context, count, SEEK_CUR) < 0 ? 0 : count;
}

bool unpacker_open(struct unpacker *unpacker, bool seeks)
{
    if (seeks)
        archive_read_set_seek_callback(unpacker->archive, seek);
    return archive_read_open2(unpacker->archive, unpacker, NULL,
                              seeks ? read_at_position : read_in_order, seeks ? skip : NULL,
                              NULL) == ARCHIVE_OK;
}

/* libarchive tells these causes from damage only in its words. */
bool unpacker_fail(const struct unpacker *unpacker, struct error *err)
{
    if (unpacker->source_error.code != ERROR_NONE) {
        *err = unpacker->source_error;
        return false;
    }
    const char *reason = archive_error_string(unpacker->archive);
    if (!reason)
        reason = "it ends early";
    if (unpacker->is_encrypted || strstr(reason, "ncrypt"))
        return error_set(err, ERROR_UNSUPPORTED,
                         "it is encrypted: unpack the %s with its password first", unpacker->kind);
    if (strstr(reason, " memory"))
        return error_set(err, ERROR_LIMIT,
                         "unpacking the %s data does not fit in the memory available",
                         unpacker->kind);
    if (strstr(reason, "upport"))
        return error_set(err, ERROR_UNSUPPORTED,
                         "it is packed by a method that is not supported, so unpack the %s with "
                         "another program first: %s",
                         unpacker->kind, reason);
    const la_int64_t offset = archive_filter_count(unpacker->archive) > 0
                                  ? archive_filter_bytes(unpacker->archive, -1)
                                  : 0;
    return error_at(err, offset > 0 ? (size_t)offset : 0, "the %s data is cut or damaged: %s",
                    unpacker->kind, reason);
}

static bool pull_entry(struct stream *stream, uint8_t *to, size_t capacity, size_t *got,
                       struct error *err)
{
    const struct unpacker *unpacker = ((const struct entry_stream *)stream)->unpacker;
    const la_ssize_t count = archive_read_data(unpacker->archive, to, capacity);
    *got = count > 0 ? (size_t)count : 0;
    return count >= 0 || unpacker_fail(unpacker, err);
}

struct stream *unpacker_entry(struct unpacker *unpacker)
{
    struct entry_stream *entry = stream_new(sizeof *entry);
    entry->stream.pull = pull_entry;
    stream_inherit(&entry->stream, unpacker->source, 1);
    entry->unpacker = unpacker;
    return &entry->stream;
}
