#include "config.h"

#include "io/unpack.h"

#include "base/limits.h"
#include "base/memory.h"
#include "io/gzip.h"

#include <archive.h>
#include <archive_entry.h>
#include <stdlib.h>
#include <string.h>

struct archive_reader {
    struct archive *archive;
    struct stream *source;
    const char *kind;
    struct os_locale *utf8; /* libarchive converts names to the locale's characters */
    struct error source_error;
    uint8_t packed[65536];
};

/* The data of a reader's current entry. */
struct entry_stream {
    struct stream stream;
    struct archive_reader *reader;
};

static const struct compression {
    const char *name;
    const char *magic;
    size_t magic_size;
    int (*enable)(struct archive *);
} compressions[] = {
    {"gzip", "\x1F\x8B\x08", 3, NULL},
    {"bzip2", "BZh", 3, archive_read_support_filter_bzip2},
    {"xz", "\xFD\x37zXZ", 6, archive_read_support_filter_xz},
    {"zstd", "\x28\xB5\x2F\xFD", 4, archive_read_support_filter_zstd},
    {"zstd", "\x50\x2A\x4D\x18", 4, archive_read_support_filter_zstd}, /* as pzstd begins */
};

static bool head_has(const struct stream *stream, size_t offset, const char *magic, size_t size)
{
    return stream->head_size >= offset + size && memcmp(stream->head + offset, magic, size) == 0;
}

static bool stream_is_zip(const struct stream *stream)
{
    return head_has(stream, 0, "PK\3\4", 4) || head_has(stream, 0, "PK\5\6", 4);
}

bool stream_is_archive(const struct stream *stream)
{
    return stream_is_zip(stream) || head_has(stream, 257, "ustar", 5);
}

static bool check_depth(int32_t depth, struct error *err)
{
    return depth <= LIMIT_PACKING_DEPTH ||
           error_set(err, ERROR_LIMIT,
                     "archives and compression are nested deeper than the limit of %d",
                     LIMIT_PACKING_DEPTH);
}

static la_ssize_t feed(struct archive *archive, void *context, const void **bytes)
{
    (void)archive;
    struct archive_reader *reader = context;
    size_t got = 0;
    *bytes = reader->packed;
    if (!stream_read(reader->source, reader->packed, sizeof reader->packed, &got,
                     &reader->source_error))
        return -1;
    return (la_ssize_t)got;
}

static bool fail(const struct archive_reader *reader, struct error *err)
{
    if (reader->source_error.code != ERROR_NONE) {
        *err = reader->source_error;
        return false;
    }
    const char *reason = archive_error_string(reader->archive);
    /* libarchive gives no code for this when it comes from a decompressor. */
    if (reason && strstr(reason, " memory"))
        return error_set(err, ERROR_LIMIT,
                         "unpacking the %s data does not fit in the memory available",
                         reader->kind);
    const la_int64_t offset =
        archive_filter_count(reader->archive) > 0 ? archive_filter_bytes(reader->archive, -1) : 0;
    return error_at(err, offset > 0 ? (size_t)offset : 0, "the %s data is cut or damaged: %s",
                    reader->kind, reason ? reason : "it ends early");
}

static struct archive_reader *new_reader(struct stream *source, const char *kind)
{
    struct archive_reader *reader = memory_new(1, sizeof *reader);
    reader->archive = archive_read_new();
    if (!reader->archive)
        memory_exhausted();
    reader->source = source;
    reader->kind = kind;
    return reader;
}

void archive_reader_close(struct archive_reader *reader)
{
    if (!reader)
        return;
    archive_read_free(reader->archive);
    os_locale_free(reader->utf8);
    free(reader);
}

static bool pull_entry(struct stream *stream, uint8_t *to, size_t capacity, size_t *got,
                       struct error *err)
{
    const struct archive_reader *reader = ((const struct entry_stream *)stream)->reader;
    const la_ssize_t count = archive_read_data(reader->archive, to, capacity);
    *got = count > 0 ? (size_t)count : 0;
    return count >= 0 || fail(reader, err);
}

static struct stream *entry_stream(struct archive_reader *reader)
{
    struct entry_stream *entry = stream_new(sizeof *entry);
    entry->stream.pull = pull_entry;
    entry->stream.depth = reader->source->depth + 1;
    entry->stream.file = reader->source->file;
    entry->stream.modified = reader->source->modified;
    entry->reader = reader;
    return &entry->stream;
}

static void release_decompressor(struct stream *stream)
{
    struct archive_reader *reader = ((struct entry_stream *)stream)->reader;
    struct stream *source = reader->source;
    archive_reader_close(reader);
    stream_close(source);
}

static bool decompress(struct stream **stream, const struct compression *method, struct error *err)
{
    if (!method->enable) {
        *stream = gzip_stream(*stream);
        return true;
    }
    struct archive_reader *reader = new_reader(*stream, method->name);
    *stream = entry_stream(reader);
    (*stream)->release = release_decompressor;
    /* Anything but OK means that libarchive would run another program. */
    if (method->enable(reader->archive) != ARCHIVE_OK)
        return error_set(err, ERROR_UNSUPPORTED, "libarchive was built without %s", method->name);
    archive_read_support_format_raw(reader->archive);
    archive_read_support_format_empty(reader->archive);
    if (archive_read_open(reader->archive, reader, NULL, feed, NULL) != ARCHIVE_OK)
        return fail(reader, err);
    struct archive_entry *entry = NULL;
    const int status = archive_read_next_header(reader->archive, &entry);
    if (status < ARCHIVE_WARN)
        return fail(reader, err);
    (*stream)->ended = status == ARCHIVE_EOF;
    /* libarchive peels off every layer of one method by itself. */
    const int layers = archive_filter_count(reader->archive) - 1;
    (*stream)->depth = reader->source->depth + layers;
    return layers > 0 || error_at(err, 0, "the %s header is cut or damaged", method->name);
}

static const struct compression *compression_of(const struct stream *stream)
{
    for (size_t i = 0; i < COUNT_OF(compressions); i++)
        if (head_has(stream, 0, compressions[i].magic, compressions[i].magic_size))
            return &compressions[i];
    return NULL;
}

bool stream_unpack(struct stream **stream, struct error *err)
{
    while (check_depth((*stream)->depth, err) && stream_peek(*stream, err)) {
        const struct compression *method = compression_of(*stream);
        if (!method)
            return true;
        if (!decompress(stream, method, err))
            break;
    }
    return false;
}

bool read_file(const char *path, const struct size_limit *limit, struct buffer *out,
               struct error *err)
{
    struct stream *stream = stream_open(path, err);
    const bool read =
        stream && stream_unpack(&stream, err) && stream_read_all(stream, limit, out, err);
    stream_close(stream);
    return read || error_in_file(err, path);
}

struct archive_reader *archive_reader_open(struct stream *source, struct error *err)
{
    if (!check_depth(source->depth + 1, err))
        return NULL;
    struct archive_reader *reader = new_reader(source, stream_is_zip(source) ? "zip" : "tar");
    reader->utf8 = os_utf8_locale();
    archive_read_support_format_zip_streamable(reader->archive);
    archive_read_support_format_tar(reader->archive);
    if (archive_read_open(reader->archive, reader, NULL, feed, NULL) == ARCHIVE_OK)
        return reader;
    fail(reader, err);
    archive_reader_close(reader);
    return NULL;
}

static bool is_link(struct archive_entry *entry)
{
    return archive_entry_hardlink(entry) || archive_entry_filetype(entry) == AE_IFLNK;
}

/* A zip's dates are its maker's local time, so this is the latest that they can mean. The field
 * that gives them in UTC shows by its time of access. */
static int64_t latest_time(const struct archive_reader *reader, struct archive_entry *entry)
{
    enum { FURTHEST_WEST_SECONDS = 12 * 3600 };
    const int64_t stated = archive_entry_mtime(entry);
    const bool is_zip =
        (archive_format(reader->archive) & ARCHIVE_FORMAT_BASE_MASK) == ARCHIVE_FORMAT_ZIP;
    return is_zip && stated > 0 && archive_entry_atime(entry) == 0 ? stated + FURTHEST_WEST_SECONDS
                                                                   : stated;
}

bool archive_reader_next(struct archive_reader *reader, const char **name, struct stream **member,
                         struct error *err)
{
    *member = NULL;
    os_use_locale(reader->utf8);
    struct archive_entry *entry = NULL;
    int status = ARCHIVE_OK;
    do
        status = archive_read_next_header(reader->archive, &entry);
    while ((status == ARCHIVE_OK || status == ARCHIVE_WARN) &&
           archive_entry_filetype(entry) != AE_IFREG && !is_link(entry));
    const bool found = status == ARCHIVE_OK || status == ARCHIVE_WARN;
    if (found) {
        *name = archive_entry_pathname(entry);
        if (!*name)
            *name = "(unnamed)";
        *member = entry_stream(reader);
        (*member)->modified = latest_time(reader, entry);
        (*member)->is_link = is_link(entry);
        if (archive_entry_size(entry) > 0)
            (*member)->known_size = (uint64_t)archive_entry_size(entry);
    }
    os_use_locale(NULL);
    return found || status == ARCHIVE_EOF || fail(reader, err);
}
