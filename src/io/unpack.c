#include "config.h"

#include "io/unpack.h"

#include "base/path.h"
#include "io/gzip.h"
#include "io/unpacker.h"

#include <stdio.h>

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

static void release_decompressor(struct stream *stream)
{
    struct unpacker *unpacker = ((struct entry_stream *)stream)->unpacker;
    struct stream *source = unpacker->source;
    unpacker_free(unpacker);
    stream_close(source);
}

static bool decompress(struct stream **stream, const struct compression *method, struct error *err)
{
    if (!method->enable) {
        *stream = gzip_stream(*stream);
        return true;
    }
    struct unpacker *unpacker = unpacker_new(*stream, method->name);
    *stream = unpacker_entry(unpacker);
    (*stream)->release = release_decompressor;
    /* Anything but OK means that libarchive would run another program. */
    if (method->enable(unpacker->archive) != ARCHIVE_OK)
        return error_set(err, ERROR_UNSUPPORTED, "libarchive was built without %s", method->name);
    archive_read_support_format_raw(unpacker->archive);
    archive_read_support_format_empty(unpacker->archive);
    if (!unpacker_open(unpacker, false))
        return unpacker_fail(unpacker, err);
    struct archive_entry *entry = NULL;
    const int status = archive_read_next_header(unpacker->archive, &entry);
    if (status < ARCHIVE_WARN)
        return unpacker_fail(unpacker, err);
    (*stream)->ended = status == ARCHIVE_EOF;
    /* libarchive peels off every layer of one method by itself. */
    const int layers = archive_filter_count(unpacker->archive) - 1;
    (*stream)->depth = unpacker->source->depth + layers;
    return layers > 0 || error_at(err, 0, "the %s header is cut or damaged", method->name);
}

static const struct compression *compression_of(const struct stream *stream)
{
    for (size_t i = 0; i < COUNT_OF(compressions); i++)
        if (stream_head_has(stream, 0, compressions[i].magic, compressions[i].magic_size))
            return &compressions[i];
    return NULL;
}

bool stream_unpack(struct stream **stream, struct error *err)
{
    while (check_packing_depth((*stream)->depth, err) && stream_peek(*stream, err)) {
        const struct compression *method = compression_of(*stream);
        if (!method)
            return true;
        if (!decompress(stream, method, err))
            break;
    }
    return false;
}

struct stream *stream_unpacked(struct stream *stream, struct error *err)
{
    if (stream && stream_unpack(&stream, err))
        return stream;
    stream_close(stream);
    return NULL;
}

struct stream *stream_open_unpacked(const char *path, struct error *err)
{
    return stream_unpacked(stream_open(path, err), err);
}

/* One member, which owns its archive. */
struct member_stream {
    struct stream stream;
    struct stream *archive, *member;
    struct archive_reader *reader;
    char only_name[128]; /* the member's, if no other may follow it */
};

/* Moves to the next member that a person put there, which is NULL at the end. */
static bool next_visible(struct member_stream *s, const char **name, struct error *err)
{
    do {
        stream_close(s->member);
        if (!archive_reader_next(s->reader, name, &s->member, err))
            return false;
    } while (s->member && (s->member->is_link || path_is_hidden(*name)));
    return true;
}

static bool pull_member(struct stream *stream, uint8_t *to, size_t capacity, size_t *got,
                        struct error *err)
{
    struct member_stream *s = (struct member_stream *)stream;
    if (!stream_read(s->member, to, capacity, got, err))
        return false;
    const char *other = NULL;
    if (*got > 0 || !s->only_name[0])
        return true;
    return next_visible(s, &other, err) &&
           (!s->member || error_set(err, ERROR_UNKNOWN_FORMAT,
                                    "it is an archive of several files, such as %s and '%.127s', "
                                    "where one is wanted: unpack that one",
                                    s->only_name, other));
}

static void release_member(struct stream *stream)
{
    struct member_stream *s = (struct member_stream *)stream;
    stream_close(s->member);
    archive_reader_close(s->reader);
    stream_close(s->archive);
}

/* Takes over `archive`. The number 0 asks for its only member. */
static struct stream *open_member(struct stream *archive, size_t number, struct error *err)
{
    struct member_stream *s = stream_new(sizeof *s);
    s->stream.pull = pull_member;
    s->stream.release = release_member;
    s->archive = archive;
    s->reader = archive_reader_open(archive, err);
    const char *name = NULL;
    if (s->reader && number > 0) {
        s->member = archive_reader_skip_to(s->reader, number, err);
    } else if (s->reader && next_visible(s, &name, err)) {
        if (s->member)
            snprintf(s->only_name, sizeof s->only_name, "'%s'", name);
        else
            error_set(err, ERROR_UNKNOWN_FORMAT, "it is an archive with no file in it");
    }
    if (!s->member) {
        stream_close(&s->stream);
        return NULL;
    }
    s->stream.depth = s->member->depth;
    return stream_unpacked(&s->stream, err);
}

struct stream *stream_open_single(const char *path, struct error *err)
{
    struct stream *stream = stream_open_unpacked(path, err);
    while (stream && stream_is_archive(stream))
        stream = open_member(stream, 0, err);
    return stream;
}

struct stream *stream_open_member(const char *path, size_t number, struct error *err)
{
    struct stream *archive = stream_open_unpacked(path, err);
    return archive ? open_member(archive, number, err) : NULL;
}

bool read_file(const char *path, const struct size_limit *limit, struct buffer *out,
               struct error *err)
{
    struct stream *stream = stream_open_single(path, err);
    const bool read = stream && stream_read_all(stream, limit, out, err);
    stream_close(stream);
    return read || error_in_file(err, path);
}
