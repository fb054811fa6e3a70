/* Valve's packing of a block: "LZMA", the plain size, the packed size, five property bytes and a
 * raw stream. */
#ifndef TICKTRACE_IO_LZMA_BLOCK_H
#define TICKTRACE_IO_LZMA_BLOCK_H

#include "base/buffer.h"

enum { LZMA_HEADER_BYTES = 17 };

/* `size` includes the header, and `out` must be empty. Returns whether it gave `plain_size` bytes.
 * The output grows only as bytes are decoded, so a false size in the header allocates nothing. */
bool lzma_block_unpack(const uint8_t *packed, size_t size, size_t plain_size, struct buffer *out);

#endif
