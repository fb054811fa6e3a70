#include "tests/fuzz/extremes.h"

#include "base/compiler.h"
#include "tests/support/random.h"

#include <stdbool.h>
#include <string.h>

static const char written[][LONGEST_EXTREME] = {"0",
                                                "-1",
                                                "1",
                                                "0.0001",
                                                "1e-7",
                                                "1e-40",
                                                "1e-320",
                                                "1000",
                                                "65536",
                                                "9999999",
                                                "-9999999",
                                                "1e11",
                                                "3e38",
                                                "1e308",
                                                "-1e308",
                                                "nan",
                                                "inf",
                                                "2147483646",
                                                "2147483647",
                                                "-2147483648",
                                                "4294967295",
                                                "9223372036854775807",
                                                "-9223372036854775808"};

/* As integers, the ends of the range. As floats: NaN, infinity, the largest and smallest, a
 * coordinate just within the limit, 0.001 and 1. */
static const uint32_t stored[] = {0,          1,          0x7FFFFFFE, 0x7FFFFFFF, 0x80000000,
                                  0xFFFFFFFF, 0x7F800000, 0xFF800000, 0x7F7FFFFF, 0xFF7FFFFF,
                                  0x00800000, 0x4B189000, 0xCB189000, 0x3A83126F, 0x3F800000};

static bool is_in_number(uint8_t byte)
{
    return (byte >= '0' && byte <= '9') || byte == '.' || byte == '-';
}

size_t put_extreme(uint8_t *bytes, size_t size, size_t capacity, uint64_t *seed)
{
    enum { HEADER_BYTES = 256 };
    if (size < sizeof *stored)
        return size;
    const size_t range = size > HEADER_BYTES && random_below(seed, 2) ? HEADER_BYTES : size;
    size_t first = random_below(seed, range - sizeof *stored + 1);
    if (memchr(bytes, 0, size) && random_below(seed, 8) > 0) {
        const uint32_t value = stored[random_below(seed, COUNT_OF(stored))];
        for (size_t i = 0; i < sizeof value; i++)
            bytes[first + i] = (uint8_t)(value >> 8 * i);
        return size;
    }
    while (first < size && !is_in_number(bytes[first]))
        first++;
    size_t end = first;
    while (first > 0 && is_in_number(bytes[first - 1]))
        first--;
    while (end < size && is_in_number(bytes[end]))
        end++;
    const char *number = written[random_below(seed, COUNT_OF(written))];
    const size_t length = strlen(number);
    if (size - (end - first) + length > capacity)
        return size;
    memmove(bytes + first + length, bytes + end, size - end);
    for (size_t i = 0; i < length; i++)
        bytes[first + i] = (uint8_t)number[i];
    return size - (end - first) + length;
}
