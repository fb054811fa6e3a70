#include "formats/demo/bits.h"

uint64_t bits_last_bytes(const uint8_t *bytes, size_t size, uint64_t offset)
{
    uint64_t value = 0;
    for (uint64_t i = offset; i < size; i++)
        value |= (uint64_t)bytes[i] << (i - offset) * 8;
    return value;
}

uint64_t bits_long_varint(struct bits *in, uint32_t max_bytes)
{
    uint64_t value = 0;
    for (uint32_t i = 0; i < max_bytes; i++) {
        const uint64_t byte = bits_read(in, 8);
        value |= (byte & 0x7F) << 7 * i;
        if (byte < 0x80)
            break;
    }
    return value;
}

uint32_t bits_varint(struct bits *in)
{
    return (uint32_t)bits_long_varint(in, 5);
}

float bits_coord(struct bits *in)
{
    const bool has_whole = bits_flag(in);
    const bool has_fraction = bits_flag(in);
    if (!has_whole && !has_fraction)
        return 0;
    const bool negative = bits_flag(in);
    float value = has_whole ? (float)(bits_read(in, 14) + 1) : 0;
    if (has_fraction)
        value += (float)bits_read(in, 5) / 32;
    return negative ? -value : value;
}

struct bits bits_take(struct bits *in, uint64_t count)
{
    struct bits part = *in;
    bits_skip(in, count);
    part.end = bits_overrun(in) ? part.at : in->at;
    return part;
}

void bits_copy(struct bits *in, uint8_t *to, size_t size)
{
    for (size_t i = 0; i < size; i++)
        to[i] = (uint8_t)bits_read(in, 8);
}

void bits_string(struct bits *in, char *to, size_t capacity)
{
    size_t length = 0;
    for (;;) {
        const uint32_t byte = bits_read(in, 8);
        if (byte == 0 || bits_overrun(in))
            break;
        if (length + 1 < capacity)
            to[length++] = (char)byte;
    }
    to[length] = '\0';
}

void bits_skip_string(struct bits *in)
{
    char nothing[1];
    bits_string(in, nothing, sizeof nothing);
}

uint32_t floor_log2(uint32_t value)
{
    return highest_bit(value | 1);
}
