/* Bounded reading of binary data, whatever the machine's byte order and alignment. */
#ifndef TICKTRACE_BASE_CURSOR_H
#define TICKTRACE_BASE_CURSOR_H

#include "base/memory.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

/* Unchecked little-endian loads, for records whose bounds were checked as a whole. */
static inline uint16_t load_u16(const uint8_t *at)
{
    return (uint16_t)(at[0] | at[1] << 8);
}

static inline uint32_t load_u32(const uint8_t *at)
{
    return (uint32_t)at[0] | (uint32_t)at[1] << 8 | (uint32_t)at[2] << 16 | (uint32_t)at[3] << 24;
}

static inline float float_from_bits(uint32_t bits)
{
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static inline uint32_t float_bits(float value)
{
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static inline float load_f32(const uint8_t *at)
{
    return float_from_bits(load_u32(at));
}

/* A read past the end gives zero or "", sets `overrun` for good, and leaves `offset` at the field
 * that did not fit. */
struct cursor {
    const uint8_t *bytes;
    size_t size, offset;
    bool overrun;
    bool big_endian;
};

struct cursor cursor_over(const uint8_t *bytes, size_t size);
size_t cursor_left(const struct cursor *in);
/* The next `size` bytes in place, or NULL. */
const uint8_t *cursor_take(struct cursor *in, size_t size);

uint8_t cursor_u8(struct cursor *in);
uint16_t cursor_u16(struct cursor *in);
uint32_t cursor_u32(struct cursor *in);
int32_t cursor_i32(struct cursor *in);
uint64_t cursor_u64(struct cursor *in);
float cursor_f32(struct cursor *in);
double cursor_f64(struct cursor *in);

/* Text is copied into `arena` unchecked. It is escaped when it is written out. */
const char *cursor_cstr(struct cursor *in, struct arena *arena);
/* A field of `size` bytes, whose text ends at its first zero. */
const char *cursor_text(struct cursor *in, size_t size, struct arena *arena);

#endif
