#include "io/zip_split.h"

#include "base/cursor.h"
#include "base/memory.h"

#include <string.h>

enum { HEADER_BYTES = 30, END_RECORD_BYTES = 22, SIZES_FOLLOW_DATA = 1 << 3 };

struct splitter {
    struct stream stream;
    struct stream *source;
    struct buffer held; /* read from the source, and not yet given out */
    size_t held_used;
    struct error failure; /* of the source, to report once the held bytes are out */
};

static bool pull(struct stream *stream, uint8_t *to, size_t capacity, size_t *got,
                 struct error *err)
{
    struct splitter *splitter = (struct splitter *)stream;
    const size_t left = splitter->held.size - splitter->held_used;
    if (left == 0 && splitter->failure.code == ERROR_NONE)
        return stream_read(splitter->source, to, capacity, got, err);
    *got = left < capacity ? left : capacity;
    if (left == 0) {
        *err = splitter->failure;
        return false;
    }
    memcpy(to, splitter->held.bytes + splitter->held_used, *got);
    splitter->held_used += *got;
    return true;
}

static void release(struct stream *stream)
{
    struct splitter *splitter = (struct splitter *)stream;
    stream_close(splitter->source);
    buffer_free(&splitter->held);
}

static void inherit(struct stream *stream, const struct stream *source)
{
    stream->depth = source->depth;
    stream->file = source->file;
    stream->modified = source->modified;
    stream->origin = source->origin;
}

struct stream *zip_splitter(struct stream *source)
{
    struct splitter *splitter = stream_new(sizeof *splitter);
    splitter->stream.pull = pull;
    splitter->stream.release = release;
    splitter->source = source;
    inherit(&splitter->stream, source);
    return &splitter->stream;
}

/* Returns whether there are that many. */
static bool hold(struct splitter *splitter, size_t size)
{
    struct buffer *held = &splitter->held;
    if (held->size < size && !buffer_reserve(held, size - held->size))
        return false;
    for (size_t got = 1; held->size < size; held->size += got)
        if (splitter->failure.code != ERROR_NONE ||
            !stream_read(splitter->source, held->bytes + held->size, size - held->size, &got,
                         &splitter->failure) ||
            got == 0)
            return false;
    return true;
}

static bool is_held_at(const struct splitter *splitter, size_t offset, const char *signature)
{
    return splitter->held.size >= offset + 4 &&
           memcmp(splitter->held.bytes + offset, signature, 4) == 0;
}

/* Of the first held member with its header, or 0 if the header does not say. */
static uint64_t member_bytes(const struct splitter *splitter)
{
    struct cursor in = cursor_over(splitter->held.bytes, HEADER_BYTES);
    cursor_take(&in, 6);
    const uint16_t flags = cursor_u16(&in);
    cursor_take(&in, 10);
    const uint64_t packed_size = cursor_u32(&in);
    cursor_take(&in, 4);
    const uint64_t name_size = cursor_u16(&in);
    const uint64_t extra_size = cursor_u16(&in);
    return flags & SIZES_FOLLOW_DATA ? 0 : HEADER_BYTES + name_size + extra_size + packed_size;
}

struct stream *zip_split(struct stream *stream, size_t most_bytes, struct buffer *storage,
                         bool *has_more)
{
    struct splitter *splitter = (struct splitter *)stream;
    const bool has_header = hold(splitter, HEADER_BYTES) && is_held_at(splitter, 0, "PK\3\4");
    *has_more = !is_held_at(splitter, 0, "PK\1\2"); /* the central directory */
    const uint64_t size = has_header ? member_bytes(splitter) : 0;
    /* A size is believed only if the next header is where it says. */
    if (size == 0 || size > most_bytes || !hold(splitter, (size_t)size + 4) ||
        !(is_held_at(splitter, (size_t)size, "PK\3\4") ||
          is_held_at(splitter, (size_t)size, "PK\1\2")))
        return NULL;
    const struct buffer member = splitter->held;
    splitter->held = *storage;
    splitter->held.size = 0;
    buffer_add(&splitter->held, member.bytes + size, 4);
    *storage = member;
    storage->size = (size_t)size;
    buffer_add(storage, (const char[END_RECORD_BYTES]){'P', 'K', 5, 6}, END_RECORD_BYTES);
    struct stream *archive = stream_over(storage->bytes, storage->size);
    inherit(archive, stream);
    stream->origin += size;
    return archive;
}
