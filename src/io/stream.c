#include "io/stream.h"

#include "base/encoding.h"
#include "base/memory.h"
#include "base/number.h"

#include <stdlib.h>
#include <string.h>

enum {
    READ_STEP = 65536,
    TRUSTED_MEMBER_BYTES = 16 << 20, /* the most that is allocated on an archive's word alone */
};

void *stream_new(size_t size)
{
    struct stream *stream = memory_resize(NULL, 1, size);
    memset(stream, 0, offsetof(struct stream, head));
    memset(stream + 1, 0, size - sizeof *stream);
    return stream;
}

void stream_inherit(struct stream *stream, const struct stream *source, int32_t layers)
{
    stream->depth = source->depth + layers;
    stream->file = source->file;
    stream->modified = source->modified;
    stream->modified_nanoseconds = source->modified_nanoseconds;
}

struct file_stream {
    struct stream stream;
    int descriptor;
};

static bool pull_file(struct stream *stream, uint8_t *to, size_t capacity, size_t *got,
                      struct error *err)
{
    return os_read(((const struct file_stream *)stream)->descriptor, to, capacity, got, err);
}

static bool read_file_at(const struct stream *stream, uint64_t offset, uint8_t *to, size_t capacity,
                         size_t *got, struct error *err)
{
    const struct file_stream *file = (const struct file_stream *)stream;
    return os_read_at(file->descriptor, offset, to, capacity, got, err);
}

static void release_file(struct stream *stream)
{
    os_close(((const struct file_stream *)stream)->descriptor);
}

struct stream *stream_open(const char *path, struct error *err)
{
    struct file_status status;
    const int descriptor = os_open_input(path, &status, err);
    if (descriptor < 0)
        return NULL;
    struct file_stream *file = stream_new(sizeof *file);
    file->stream.pull = pull_file;
    file->stream.release = release_file;
    file->descriptor = descriptor;
    if (status.kind == FILE_REGULAR) {
        file->stream.known_size = status.size;
        file->stream.file = status.id;
        file->stream.modified = status.modified;
        file->stream.modified_nanoseconds = status.modified_nanoseconds;
        /* Standard input may have been left anywhere in its file. */
        file->stream.read_at = strcmp(path, "-") == 0 ? NULL : read_file_at;
    }
    return &file->stream;
}

struct memory_stream {
    struct stream stream;
    const uint8_t *next;
    size_t left;
};

static bool pull_memory(struct stream *stream, uint8_t *to, size_t capacity, size_t *got,
                        struct error *err)
{
    (void)err;
    struct memory_stream *memory = (struct memory_stream *)stream;
    *got = capacity < memory->left ? capacity : memory->left;
    if (*got > 0) {
        memcpy(to, memory->next, *got);
        memory->next += *got;
        memory->left -= *got;
    }
    return true;
}

static bool read_memory_at(const struct stream *stream, uint64_t offset, uint8_t *to,
                           size_t capacity, size_t *got, struct error *err)
{
    (void)err;
    const struct memory_stream *memory = (const struct memory_stream *)stream;
    const size_t left = offset < stream->known_size ? (size_t)(stream->known_size - offset) : 0;
    *got = capacity < left ? capacity : left;
    if (*got > 0)
        memcpy(to, memory->next + memory->left - left, *got);
    return true;
}

struct stream *stream_over(const uint8_t *bytes, size_t size)
{
    struct memory_stream *memory = stream_new(sizeof *memory);
    memory->stream.pull = pull_memory;
    memory->stream.read_at = read_memory_at;
    memory->stream.known_size = size;
    memory->next = bytes;
    memory->left = size;
    return &memory->stream;
}

struct stream *stream_copy_of(const struct stream *original, const struct buffer *content)
{
    struct stream *copy = stream_over(content->bytes, content->size);
    stream_inherit(copy, original, 0);
    return copy;
}

/* Serves the converted text of one block from memory, then converts the next. */
struct utf16_stream {
    struct memory_stream converted;
    struct stream *source;
    const char *kind;
    struct buffer text;
    size_t held; /* bytes at the start of the block that are not a whole character yet */
    uint8_t block[READ_STEP / 4];
};

static bool pull_utf16(struct stream *stream, uint8_t *to, size_t capacity, size_t *got,
                       struct error *err)
{
    struct utf16_stream *s = (struct utf16_stream *)stream;
    for (*got = 1; s->converted.left == 0 && *got > 0;) {
        if (!stream_read(s->source, s->block + s->held, sizeof s->block - s->held, got, err))
            return false;
        const size_t size = s->held + *got;
        s->text.size = 0;
        s->held = text_from_utf16(s->kind, s->block, size, &s->text);
        memmove(s->block, s->block + size - s->held, s->held);
        s->converted.next = s->text.bytes;
        s->converted.left = s->text.size;
    }
    return pull_memory(stream, to, capacity, got, err);
}

static void release_utf16(struct stream *stream)
{
    buffer_free(&((struct utf16_stream *)stream)->text);
}

struct stream *stream_as_utf8(struct stream *source)
{
    const char *kind = text_utf16_kind(source->head, source->head_size);
    if (!kind)
        return NULL;
    struct utf16_stream *s = stream_new(sizeof *s);
    s->converted.stream.pull = pull_utf16;
    s->converted.stream.release = release_utf16;
    s->source = source;
    s->kind = kind;
    return &s->converted.stream;
}

void stream_close(struct stream *stream)
{
    if (stream && stream->release)
        stream->release(stream);
    free(stream);
}

static bool pull(struct stream *stream, uint8_t *to, size_t capacity, size_t *got,
                 struct error *err)
{
    *got = 0;
    if (!stream->ended && !stream->pull(stream, to, capacity, got, err))
        return false;
    stream->ended = *got == 0;
    return true;
}

bool stream_peek(struct stream *stream, struct error *err)
{
    while (!stream->peeked) {
        size_t got = 0;
        if (!pull(stream, stream->head + stream->head_size, STREAM_HEAD_BYTES - stream->head_size,
                  &got, err))
            return false;
        stream->head_size += got;
        stream->peeked = got == 0 || stream->head_size == STREAM_HEAD_BYTES;
    }
    return true;
}

bool stream_head_has(const struct stream *stream, size_t offset, const char *magic, size_t size)
{
    return stream->head_size >= offset + size && memcmp(stream->head + offset, magic, size) == 0;
}

bool stream_read(struct stream *stream, uint8_t *to, size_t capacity, size_t *got,
                 struct error *err)
{
    const size_t waiting = stream->head_size - stream->head_used;
    if (waiting == 0)
        return pull(stream, to, capacity, got, err);
    *got = waiting < capacity ? waiting : capacity;
    memcpy(to, stream->head + stream->head_used, *got);
    stream->head_used += *got;
    return true;
}

static bool refuse_size(const struct size_limit *limit, struct error *err)
{
    uint64_t amount = limit->bytes;
    static const char *const units[] = {"bytes", "KiB", "MiB", "GiB"};
    size_t unit = 0;
    for (; unit + 1 < COUNT_OF(units) && amount >= 1024 && amount % 1024 == 0; unit++)
        amount /= 1024;
    return error_set(err, ERROR_LIMIT, "its content is larger than the limit of %s %s %s",
                     whole((int64_t)amount).text, units[unit], limit->name);
}

static bool count_rest(struct stream *stream, const struct size_limit *limit, uint64_t total,
                       struct error *err)
{
    uint8_t scratch[READ_STEP];
    for (size_t got = 1; got > 0; total += got) {
        if (total > limit->bytes)
            return refuse_size(limit, err);
        if (!stream_read(stream, scratch, sizeof scratch, &got, err))
            return false;
    }
    return true;
}

bool stream_read_all(struct stream *stream, const struct size_limit *limit, struct buffer *out,
                     struct error *err)
{
    if (stream->known_size > limit->bytes)
        return refuse_size(limit, err);
    if (!out)
        return stream->known_size > 0 || count_rest(stream, limit, 0, err);
    out->size = 0;
    /* One byte more than expected, to see the end without growing again. */
    size_t wanted = (size_t)stream->known_size + 1;
    /* An archive can state any size for a member, so a large one has to show its bytes first. */
    if (stream->depth > 0 && wanted > TRUSTED_MEMBER_BYTES)
        wanted = TRUSTED_MEMBER_BYTES;
    for (size_t got = 1; got > 0; out->size += got) {
        if (out->size > limit->bytes)
            return refuse_size(limit, err);
        if (out->size >= wanted)
            wanted = out->size + out->size / 4 + READ_STEP;
        if (limit->before_growing)
            limit->before_growing(limit->context, wanted);
        if (!buffer_reserve(out, wanted - out->size)) {
            /* The limit is the better reason, if it applies. */
            const size_t total = out->size;
            buffer_free(out);
            return count_rest(stream, limit, total, err) &&
                   error_set(err, ERROR_LIMIT, "its content does not fit in the memory available");
        }
        if (!stream_read(stream, out->bytes + out->size, wanted - out->size, &got, err))
            return false;
    }
    return true;
}
