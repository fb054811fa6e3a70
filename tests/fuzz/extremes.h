/* Numbers at the ends of their ranges, which changing bytes at random seldom makes. */
#ifndef TICKTRACE_TESTS_FUZZ_EXTREMES_H
#define TICKTRACE_TESTS_FUZZ_EXTREMES_H

#include <stddef.h>
#include <stdint.h>

/* More than this is never added to the size. */
enum { LONGEST_EXTREME = 24 };

/* Replaces a written number, or else four bytes, by such a number. Returns the new size. */
size_t put_extreme(uint8_t *bytes, size_t size, size_t capacity, uint64_t *seed);

#endif
