#include "base/cursor.h"

struct cursor cursor_over(const uint8_t *bytes, size_t size)
{
    return (struct cursor){.bytes = bytes, .size = size};
}

size_t cursor_left(const struct cursor *in)
{
    return in->overrun ? 0 : in->size - in->offset;
}

const uint8_t *cursor_take(struct cursor *in, size_t size)
{
    if (in->overrun || !in->bytes || size > in->size - in->offset) {
        in->overrun = true;
        return NULL;
    }
    const uint8_t *at = in->bytes + in->offset;
    in->offset += size;
    return at;
}

static uint64_t take_integer(struct cursor *in, size_t size)
{
    const uint8_t *at = cursor_take(in, size);
    uint64_t value = 0;
    for (size_t i = 0; at && i < size; i++)
        value = value << 8 | at[in->big_endian ? i : size - 1 - i];
    return value;
}

uint8_t cursor_u8(struct cursor *in)
{
    return (uint8_t)take_integer(in, 1);
}

uint16_t cursor_u16(struct cursor *in)
{
    return (uint16_t)take_integer(in, 2);
}

uint32_t cursor_u32(struct cursor *in)
{
    return (uint32_t)take_integer(in, 4);
}

int32_t cursor_i32(struct cursor *in)
{
    return (int32_t)cursor_u32(in);
}

uint64_t cursor_u64(struct cursor *in)
{
    return take_integer(in, 8);
}

float cursor_f32(struct cursor *in)
{
    return float_from_bits(cursor_u32(in));
}

double cursor_f64(struct cursor *in)
{
    const uint64_t bits = cursor_u64(in);
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

const char *cursor_cstr(struct cursor *in, struct arena *arena)
{
    const size_t left = cursor_left(in);
    const size_t length = left > 0 ? strnlen((const char *)in->bytes + in->offset, left) : 0;
    return cursor_text(in, length + 1, arena);
}

const char *cursor_text(struct cursor *in, size_t size, struct arena *arena)
{
    const char *text = (const char *)cursor_take(in, size);
    return text ? arena_text(arena, text, strnlen(text, size)) : "";
}
