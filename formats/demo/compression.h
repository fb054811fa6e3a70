/* The two methods by which the engine compresses a string table. */
#ifndef TICKTRACE_DEMO_COMPRESSION_H
#define TICKTRACE_DEMO_COMPRESSION_H

#include "base/buffer.h"
#include "base/error.h"

/* Replaces the content of `out` with the plain form of `bytes`, which begin "LZSS" or "SNAP". */
bool demo_decompress(const uint8_t *bytes, size_t size, struct buffer *out, struct error *err);

#endif
