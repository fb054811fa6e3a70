#include "tests/support/put.h"

#include "base/cursor.h"

void put_integer(struct buffer *out, int64_t value, size_t size)
{
    for (size_t i = 0; i < size; i++)
        buffer_char(out, (char)((uint64_t)value >> 8 * i & 0xFF));
}

void put_f32(struct buffer *out, float value)
{
    put_integer(out, float_bits(value), 4);
}

void put_cstr(struct buffer *out, const char *text)
{
    buffer_string(out, text ? text : "");
    buffer_char(out, '\0');
}

void put_str8(struct buffer *out, const char *text)
{
    put_integer(out, text ? (int64_t)strlen(text) : 0, 1);
    buffer_string(out, text ? text : "");
}

void put_padded(struct buffer *out, const char *text, size_t size)
{
    const size_t end = out->size + size;
    buffer_string(out, text ? text : "");
    while (out->size < end)
        buffer_char(out, '\0');
    out->size = end;
}

void put_packed_frame(struct buffer *out, const struct frame *frame, size_t size)
{
    const size_t end = out->size + size;
    const float reals[] = {frame->x, frame->y, frame->z, frame->pitch, frame->yaw};
    for (size_t i = 0; i < COUNT_OF(reals); i++)
        put_f32(out, reals[i]);
    put_integer(out, frame->buttons, 4);
    put_integer(out, frame->flags, 4);
    put_integer(out, frame->movetype, 4);
    put_integer(out, frame->mouse.x, 2);
    put_integer(out, frame->mouse.y, 2);
    put_integer(out, (int64_t)frame->forwardmove, 2);
    put_integer(out, (int64_t)frame->sidemove, 2);
    out->size = end;
}

struct input input_of(const char *name, struct buffer *written, struct arena *arena)
{
    const struct input input = {name, arena_copy(arena, written->bytes, written->size, 1),
                                written->size};
    buffer_free(written);
    return input;
}

struct input input_of_text(const char *name, const char *text)
{
    return (struct input){name, (const uint8_t *)text, strlen(text)};
}
