#include "config.h"

#include "io/stream.h"

#include "base/limits.h"
#include "base/memory.h"
#include "base/number.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { READ_STEP = 65536, TRUSTED_MEMBER_BYTES = 16 << 20 };

void *stream_new(size_t size)
{
    struct stream *stream = memory_resize(NULL, 1, size);
    memset(stream, 0, offsetof(struct stream, head));
    memset(stream + 1, 0, size - sizeof *stream);
    return stream;
}

struct file_stream {
    struct stream stream;
    int descriptor;
};

static bool pull_file(struct stream *stream, uint8_t *to, size_t capacity, size_t *got,
                      struct error *err)
{
    const struct file_stream *file = (const struct file_stream *)stream;
    ssize_t count = 0;
    do
        count = read(file->descriptor, to, capacity);
    while (count < 0 && errno == EINTR);
    if (count < 0) {
        char reason[128] = "unknown error";
        strerror_r(errno, reason, sizeof reason);
        return error_set(err, ERROR_IO, "cannot read: %s", reason);
    }
    *got = (size_t)count;
    return true;
}

static void release_file(struct stream *stream)
{
    close(((const struct file_stream *)stream)->descriptor);
}

struct stream *stream_open(const char *path, struct error *err)
{
    const int descriptor = strcmp(path, "-") == 0 ? dup(STDIN_FILENO) : open(path, O_RDONLY);
    if (descriptor < 0) {
        os_error(err, "open", path);
        return NULL;
    }
    struct file_stream *file = stream_new(sizeof *file);
    file->stream.pull = pull_file;
    file->stream.release = release_file;
    file->descriptor = descriptor;
    struct stat facts;
    if (fstat(descriptor, &facts) == 0 && S_ISREG(facts.st_mode)) {
        file->stream.known_size = (uint64_t)facts.st_size;
        file->stream.file = (struct file_id){facts.st_dev, facts.st_ino};
        file->stream.modified = facts.st_mtime;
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

struct stream *stream_over(const uint8_t *bytes, size_t size)
{
    struct memory_stream *memory = stream_new(sizeof *memory);
    memory->stream.pull = pull_memory;
    memory->stream.known_size = size;
    memory->next = bytes;
    memory->left = size;
    return &memory->stream;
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
