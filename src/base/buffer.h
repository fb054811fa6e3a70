/* Growing bytes: a file's content, or output being built. */
#ifndef TICKTRACE_BASE_BUFFER_H
#define TICKTRACE_BASE_BUFFER_H

#include "base/compiler.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* All zero is an empty buffer. Set `size` to 0 to reuse one. */
struct buffer {
    uint8_t *bytes;
    size_t size, capacity;
};

/* Makes room for `extra` more bytes. Returns false if memory is short. */
bool buffer_reserve(struct buffer *buffer, size_t extra);
void buffer_free(struct buffer *buffer);

void buffer_add(struct buffer *buffer, const void *bytes, size_t size);
void buffer_char(struct buffer *buffer, char character);
void buffer_string(struct buffer *buffer, const char *string);
void buffer_repeat(struct buffer *buffer, const char *string, size_t times);
void buffer_format(struct buffer *buffer, const char *format, ...) PRINTF_LIKE(2, 3);
/* The content as a terminated string, valid until the buffer next changes. */
const char *buffer_text(struct buffer *buffer);

#endif
