/* Bit streams and Protocol Buffers fields, for writers of synthetic demos. */
#ifndef TICKTRACE_TESTS_PUT_BITS_H
#define TICKTRACE_TESTS_PUT_BITS_H

#include "base/buffer.h"

/* All zero is an empty stream. */
struct bit_writer {
    struct buffer buffer;
    size_t count;
};

/* The low `count` bits of the value, the lowest first; zeros beyond 64. */
void put_bits(struct bit_writer *out, uint64_t value, size_t count);
void put_bits_float(struct bit_writer *out, float value);
void put_bits_string(struct bit_writer *out, const char *text);
void put_bits_varint(struct bit_writer *out, uint64_t value);
void put_bits_coord(struct bit_writer *out, float value);
void put_bits_bytes(struct bit_writer *out, const void *bytes, size_t size);
/* These two, and put_field_message, free `part` and leave it empty. */
void put_bits_part(struct bit_writer *out, struct bit_writer *part);
void put_bits_sized(struct bit_writer *out, struct bit_writer *part, size_t length_bits);

void put_field_number(struct bit_writer *out, uint32_t field, int64_t value);
void put_field_float(struct bit_writer *out, uint32_t field, float value);
void put_field_string(struct bit_writer *out, uint32_t field, const char *text);
void put_field_message(struct bit_writer *out, uint32_t field, struct bit_writer *part);
/* An id, a size and `part`, padded to whole bytes and then freed. */
void put_delimited(struct bit_writer *out, uint32_t id, struct bit_writer *part);

#endif
