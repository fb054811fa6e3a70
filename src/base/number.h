/* Numbers and times as text. Nothing here follows the locale, and a parser that fails leaves its
 * results as they were. */
#ifndef TICKTRACE_BASE_NUMBER_H
#define TICKTRACE_BASE_NUMBER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The whole text as a finite decimal number, with an optional sign and exponent. */
bool parse_number(const char *text, size_t length, double *value);
/* The same for a terminated string, and for a whole number from `least` to `most` ("3.0" is 3). */
bool parse_real(const char *text, double *value);
bool parse_integer(const char *text, int64_t least, int64_t most, int64_t *value);
bool parse_int32(const char *text, int32_t least, int32_t most, int32_t *value);
/* 1 or 0, yes or no, true or false, on or off. */
bool parse_boolean(const char *text, bool *value);
/* Whether the text is exactly that many hexadecimal digits, in either case. */
bool is_hex(const char *text, size_t digits);
/* Seconds, m:ss or h:mm:ss, with optional decimals after a point or a comma. `last_digit` receives
 * what the last digit is worth, in seconds. */
bool parse_duration(const char *text, double *seconds, double *last_digit);

/* Numbers parted by spaces or commas, as in "12.5 -3 64". Returns how many there are, or 0 if there
 * is anything else or more than `capacity`. */
size_t split_numbers(const char *text, double *numbers, size_t capacity);
/* The nearest number with no more decimals than `scale`, a power of ten, has zeros. */
double rounded(double value, double scale);

/* What the last digit of a valid number is worth, where `mark` begins the decimals. */
double written_digit(const char *number, char mark);

/* Formatted text, returned by value so that `fixed(x, 2).text` can be an argument. */
struct digits {
    char text[48];
};

struct digits whole(int64_t value);
/* With exactly `decimals` (at most 9) decimals, and never "-0". */
struct digits fixed(double value, int32_t decimals);
/* The same without trailing zeros. */
struct digits trimmed(double value, int32_t decimals);
/* To one decimal, and rounded down, so that 100 means all. */
struct digits percent_of(size_t part, size_t all);
/* The fewest digits that read back as the same double, or the same float. */
struct digits shortest(double value);
struct digits shortest_float(float value);
/* m:ss.ffffff, or h:mm:ss.ffffff from one hour. */
struct digits clock_time(double seconds, int32_t decimals);

#endif
