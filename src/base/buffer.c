#include "base/buffer.h"

#include "base/memory.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool buffer_reserve(struct buffer *buffer, size_t extra)
{
    if (buffer->bytes && buffer->capacity - buffer->size >= extra)
        return true;
    if (extra > SIZE_MAX / 2 - buffer->size)
        return false;
    size_t capacity = buffer->capacity + buffer->capacity / 2 + 256;
    if (capacity < buffer->size + extra)
        capacity = buffer->size + extra;
    uint8_t *moved = realloc(buffer->bytes, capacity);
    if (!moved)
        return false;
    buffer->bytes = moved;
    buffer->capacity = capacity;
    return true;
}

void buffer_free(struct buffer *buffer)
{
    free(buffer->bytes);
    *buffer = (struct buffer){0};
}

static inline uint8_t *room_for(struct buffer *buffer, size_t extra)
{
    if (extra >= buffer->capacity - buffer->size && !buffer_reserve(buffer, extra))
        memory_exhausted();
    return buffer->bytes + buffer->size;
}

void buffer_add(struct buffer *buffer, const void *bytes, size_t size)
{
    if (size == 0)
        return;
    memcpy(room_for(buffer, size), bytes, size);
    buffer->size += size;
}

void buffer_char(struct buffer *buffer, char character)
{
    *room_for(buffer, 1) = (uint8_t)character;
    buffer->size++;
}

void buffer_string(struct buffer *buffer, const char *string)
{
    buffer_add(buffer, string, strlen(string));
}

void buffer_repeat(struct buffer *buffer, const char *string, size_t times)
{
    const size_t length = strlen(string);
    uint8_t *to = room_for(buffer, length * times);
    for (size_t i = 0; i < times; i++)
        for (size_t k = 0; k < length; k++)
            *to++ = (uint8_t)string[k];
    buffer->size += length * times;
}

void buffer_format(struct buffer *buffer, const char *format, ...)
{
    for (size_t room = 256;;) {
        va_list arguments;
        va_start(arguments, format);
        const int printed = vsnprintf((char *)room_for(buffer, room), room, format, arguments);
        va_end(arguments);
        const size_t length = printed > 0 ? (size_t)printed : 0;
        if (length < room) {
            buffer->size += length;
            return;
        }
        room = length + 1;
    }
}

const char *buffer_text(struct buffer *buffer)
{
    *room_for(buffer, 1) = '\0';
    return (const char *)buffer->bytes;
}
