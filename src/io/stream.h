/* Bytes read in order, from a file, from memory, or out of another stream. */
#ifndef TICKTRACE_IO_STREAM_H
#define TICKTRACE_IO_STREAM_H

#include "base/buffer.h"
#include "base/error.h"
#include "platform/os.h"

#include <stdbool.h>
#include <stdint.h>

/* How much can be looked at before reading; formats are recognised within it. */
enum { STREAM_HEAD_BYTES = 8192 };

/* What a reader is given: a file's name and its bytes, which are not terminated. */
struct input {
    const char *name;
    const uint8_t *bytes;
    size_t size;
};

/* A kind of stream is a struct that begins with this one, and is made by stream_new. */
struct stream {
    /* Gives 1 to `capacity` bytes, or none at the end. */
    bool (*pull)(struct stream *stream, uint8_t *to, size_t capacity, size_t *got,
                 struct error *err);
    /* The same from any offset below `known_size`. NULL unless it is a regular file or memory. */
    bool (*read_at)(const struct stream *stream, uint64_t offset, uint8_t *to, size_t capacity,
                    size_t *got, struct error *err);
    void (*release)(struct stream *stream); /* may be NULL */
    uint64_t known_size;                    /* 0 if unknown; a file may still change */
    int32_t depth;                          /* archives and compression around these bytes */
    struct file_id file;                    /* where they come from */
    int64_t modified;                       /* of that file or member, in Unix time; 0 if unknown */
    int32_t modified_nanoseconds;
    bool is_link; /* a member that only names another, and has no bytes of its own */
    bool peeked, ended;
    size_t head_size, head_used;
    uint8_t head[STREAM_HEAD_BYTES];
};

/* `size` bytes for a struct that begins with a stream, zeroed except for the head's storage. */
void *stream_new(size_t size);
/* Gives it the file and date of `source`, and a depth that is greater by `layers`. */
void stream_inherit(struct stream *stream, const struct stream *source, int32_t layers);
/* "-" is standard input. Returns NULL on failure. */
struct stream *stream_open(const char *path, struct error *err);
/* The bytes must outlive the stream. */
struct stream *stream_over(const uint8_t *bytes, size_t size);
/* A stream over what was read of `original`, with its depth, file and date. */
struct stream *stream_copy_of(const struct stream *original, const struct buffer *content);
void stream_close(struct stream *stream); /* accepts NULL */

/* Fills `head` and `head_size`, consuming nothing. Call it before the first read. */
bool stream_peek(struct stream *stream, struct error *err);
bool stream_head_has(const struct stream *stream, size_t offset, const char *magic, size_t size);
/* `got` is 0 only at the end. */
bool stream_read(struct stream *stream, uint8_t *to, size_t capacity, size_t *got,
                 struct error *err);

struct size_limit {
    uint64_t bytes;
    const char *name; /* completes "the limit of 64 MiB ", as "for a zone file" does */
    /* If set, called with the size that is about to be held in memory. It may block. */
    void (*before_growing)(void *context, uint64_t bytes);
    void *context;
};

/* Replaces the content of `out` with the rest of the stream. With NULL the bytes are only counted
 * against the limit. */
bool stream_read_all(struct stream *stream, const struct size_limit *limit, struct buffer *out,
                     struct error *err);

/* If `source`, which was peeked at, is UTF-16: a stream of the same text in UTF-8, with
 * any byte order mark, which `source` must outlive. Otherwise NULL. */
struct stream *stream_as_utf8(struct stream *source);

#endif
