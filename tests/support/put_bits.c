#include "tests/support/put_bits.h"

#include "base/cursor.h"

#include <math.h>

void put_bits(struct bit_writer *out, uint64_t value, size_t count)
{
    for (size_t i = 0; i < count; i++, out->count++, value >>= 1) {
        if (out->count % 8 == 0)
            buffer_char(&out->buffer, 0);
        out->buffer.bytes[out->count / 8] |= (uint8_t)((value & 1) << out->count % 8);
    }
}

void put_bits_float(struct bit_writer *out, float value)
{
    put_bits(out, float_bits(value), 32);
}

void put_bits_bytes(struct bit_writer *out, const void *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++)
        put_bits(out, ((const uint8_t *)bytes)[i], 8);
}

void put_bits_string(struct bit_writer *out, const char *text)
{
    put_bits_bytes(out, text, strlen(text) + 1);
}

void put_bits_varint(struct bit_writer *out, uint64_t value)
{
    for (; value >= 0x80; value >>= 7)
        put_bits(out, value | 0x80, 8);
    put_bits(out, value, 8);
}

void put_bits_coord(struct bit_writer *out, float value)
{
    const uint32_t steps = (uint32_t)(fabsf(value) * 32);
    put_bits(out, steps / 32 > 0, 1);
    put_bits(out, steps % 32 > 0, 1);
    put_bits(out, (value < 0), steps > 0);
    put_bits(out, steps / 32 - 1, steps / 32 > 0 ? 14 : 0);
    put_bits(out, steps % 32, steps % 32 > 0 ? 5 : 0);
}

void put_bits_part(struct bit_writer *out, struct bit_writer *part)
{
    for (size_t i = 0; i < part->count; i += 8)
        put_bits(out, part->buffer.bytes[i / 8], part->count - i < 8 ? part->count - i : 8);
    buffer_free(&part->buffer);
    *part = (struct bit_writer){0};
}

void put_bits_sized(struct bit_writer *out, struct bit_writer *part, size_t length_bits)
{
    put_bits(out, part->count, length_bits);
    put_bits_part(out, part);
}

void put_delimited(struct bit_writer *out, uint32_t id, struct bit_writer *part)
{
    put_bits_varint(out, id);
    put_bits_varint(out, part->buffer.size);
    part->count = part->buffer.size * 8;
    put_bits_part(out, part);
}

void put_field_number(struct bit_writer *out, uint32_t field, int64_t value)
{
    put_bits_varint(out, field << 3);
    put_bits_varint(out, (uint64_t)value);
}

void put_field_float(struct bit_writer *out, uint32_t field, float value)
{
    put_bits_varint(out, field << 3 | 5);
    put_bits_float(out, value);
}

void put_field_message(struct bit_writer *out, uint32_t field, struct bit_writer *part)
{
    put_delimited(out, field << 3 | 2, part);
}

void put_field_string(struct bit_writer *out, uint32_t field, const char *text)
{
    struct bit_writer part = {0};
    put_bits_bytes(&part, text, strlen(text));
    put_field_message(out, field, &part);
}
