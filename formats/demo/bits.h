/* The engine's bit streams: least significant bit first, nothing aligned. */
#ifndef TICKTRACE_DEMO_BITS_H
#define TICKTRACE_DEMO_BITS_H

#include "base/cursor.h"

/* Reading past `end` is safe and gives meaningless values, so `bits_overrun` is tested once after a
 * group of fields, and in every loop that the data controls. */
struct bits {
    const uint8_t *bytes;
    size_t size;      /* of `bytes`, which may go on past `end` */
    uint64_t at, end; /* in bits */
};

static inline struct bits bits_over(const uint8_t *bytes, size_t size)
{
    return (struct bits){bytes, size, 0, (uint64_t)size * 8};
}

static inline bool bits_overrun(const struct bits *in)
{
    return in->at > in->end;
}

static inline uint64_t bits_left(const struct bits *in)
{
    return bits_overrun(in) ? 0 : in->end - in->at;
}

static inline void bits_skip(struct bits *in, uint64_t count)
{
    in->at += count;
}

/* The bytes from `offset` on, of which there are fewer than eight. */
uint64_t bits_last_bytes(const uint8_t *bytes, size_t size, uint64_t offset);

/* At least the next 57 bits, without moving. */
static inline uint64_t bits_peek(const struct bits *in)
{
    const uint64_t offset = in->at / 8;
    if (offset + 8 > in->size)
        return bits_last_bytes(in->bytes, in->size, offset) >> in->at % 8;
    const uint8_t *at = in->bytes + offset;
    return (load_u32(at) | (uint64_t)load_u32(at + 4) << 32) >> in->at % 8;
}

/* `count` is at most 32. */
static inline uint32_t bits_read(struct bits *in, uint32_t count)
{
    const uint64_t value = bits_peek(in) & ((UINT64_C(1) << count) - 1);
    in->at += count;
    return (uint32_t)value;
}

static inline bool bits_flag(struct bits *in)
{
    return bits_read(in, 1) != 0;
}

/* A value that follows only if a bit says so; otherwise 0. */
static inline uint32_t bits_optional(struct bits *in, uint32_t count)
{
    return bits_flag(in) ? bits_read(in, count) : 0;
}

static inline float bits_float(struct bits *in)
{
    return float_from_bits(bits_read(in, 32));
}

/* The step between two indexes under demo protocol 3: the engine's UBitVar, in which two bits say
 * whether 4, 8, 12 or 32 follow. */
static inline uint32_t bits_gap(struct bits *in)
{
    const uint32_t selector = bits_read(in, 2);
    return bits_read(in, selector == 3 ? 32 : 4 + 4 * selector);
}

/* UBitVar from demo protocol 4 on: four low bits, then two that say how many higher ones follow. */
static inline uint32_t bits_ubitvar(struct bits *in)
{
    static const uint8_t high_bits[] = {0, 4, 8, 28};
    const uint32_t first = bits_read(in, 6);
    return (first & 15) | bits_read(in, high_bits[first >> 4]) << 4;
}

/* A Protocol Buffers varint: seven bits from each of up to `max_bytes` bytes, which is at most 10.
 */
uint64_t bits_long_varint(struct bits *in, uint32_t max_bytes);
uint32_t bits_varint(struct bits *in);
/* A world coordinate, in steps of 1/32, as the engine's ReadBitCoord reads it. */
float bits_coord(struct bits *in);

/* The next `count` bits as a stream of their own: an empty one if they are not all there. */
struct bits bits_take(struct bits *in, uint64_t count);
void bits_copy(struct bits *in, uint8_t *to, size_t size);
/* Passes a whole terminated string, and keeps as much as fits. `capacity` is at least 1. */
void bits_string(struct bits *in, char *to, size_t capacity);
void bits_skip_string(struct bits *in);

/* Rounded down; 0 for 0. */
uint32_t floor_log2(uint32_t value);

#endif
