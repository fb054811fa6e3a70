/* Binary fields appended to a buffer, and the finished file, for writers of synthetic files. */
#ifndef TICKTRACE_TESTS_PUT_H
#define TICKTRACE_TESTS_PUT_H

#include "io/stream.h"
#include "model/recording.h"

/* Little-endian. Only the low `size` bytes of the value are written. */
void put_integer(struct buffer *out, int64_t value, size_t size);
void put_f32(struct buffer *out, float value);
/* NULL is written as "". The forms: terminated, after a one-byte length, and padded with zeros. */
void put_cstr(struct buffer *out, const char *text);
void put_str8(struct buffer *out, const char *text);
void put_padded(struct buffer *out, const char *text, size_t size);
/* The first `size` bytes, from 20 to 40, of a frame as bhoptimer stores it. */
void put_packed_frame(struct buffer *out, const struct frame *frame, size_t size);

/* Moves what was written into the arena, and frees the buffer. */
struct input input_of(const char *name, struct buffer *written, struct arena *arena);
struct input input_of_text(const char *name, const char *text);

#endif
