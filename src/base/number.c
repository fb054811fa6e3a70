#include "base/number.h"

#include "base/text.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const double powers_of_ten[] = {1e0, 1e1, 1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                       1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};

static bool parse_with_libc(const char *text, size_t length, double *value)
{
    char copy[128];
    if (length >= sizeof copy)
        return false;
    memcpy(copy, text, length);
    copy[length] = '\0';
    if (strspn(copy, "0123456789+-.eE") != length)
        return false;
    char *end = NULL;
    const double read = strtod(copy, &end);
    if (end != copy + length || !isfinite(read))
        return false;
    *value = read;
    return true;
}

bool parse_number(const char *text, size_t length, double *value)
{
    /* Up to 15 digits and a power of ten are both exact, so one division rounds correctly. */
    const bool negative = length > 0 && text[0] == '-';
    uint64_t mantissa = 0;
    size_t digit_count = 0;
    size_t decimals = 0;
    bool after_point = false;
    for (size_t i = negative ? 1 : 0; i < length; i++) {
        if (is_digit(text[i]) && digit_count < 15) {
            mantissa = mantissa * 10 + (uint64_t)(text[i] - '0');
            digit_count++;
            decimals += after_point;
        } else if (text[i] == '.' && !after_point) {
            after_point = true;
        } else {
            return parse_with_libc(text, length, value);
        }
    }
    if (digit_count == 0)
        return false;
    const double magnitude = (double)mantissa / powers_of_ten[decimals];
    *value = negative ? -magnitude : magnitude;
    return true;
}

bool parse_real(const char *text, double *value)
{
    return parse_number(text, strlen(text), value);
}

bool parse_integer(const char *text, int64_t least, int64_t most, int64_t *value)
{
    double real = 0;
    if (!parse_real(text, &real) || real != floor(real) || fabs(real) > 9e15 ||
        (int64_t)real < least || (int64_t)real > most)
        return false;
    *value = (int64_t)real;
    return true;
}

bool parse_int32(const char *text, int32_t least, int32_t most, int32_t *value)
{
    int64_t wide = 0;
    if (!parse_integer(text, least, most, &wide))
        return false;
    *value = (int32_t)wide;
    return true;
}

bool parse_boolean(const char *text, bool *value)
{
    static const char *const words[] = {"0", "1", "no", "yes", "false", "true", "off", "on", NULL};
    const int32_t index = word_index(words, text);
    if (index >= 0)
        *value = index % 2 == 1;
    return index >= 0;
}

bool is_hex(const char *text, size_t digits)
{
    return strspn(text, "0123456789abcdefABCDEF") == digits && !text[digits];
}

double written_digit(const char *number, char mark)
{
    const char *decimals = strrchr(number, mark);
    const char *exponent = strpbrk(number, "eE");
    int64_t power = 0;
    if (exponent)
        parse_integer(exponent + 1, INT32_MIN, INT32_MAX, &power);
    return pow(10, (double)power - (decimals ? (double)leading_digits(decimals + 1) : 0));
}

bool parse_duration(const char *text, double *seconds, double *last_digit)
{
    double total = 0;
    for (int32_t part = 0;; part++) {
        const size_t length = leading_digits(text);
        double value = 0;
        if (part > 2 || !parse_number(text, length, &value) || (part > 0 && value >= 60))
            return false;
        total = total * 60 + value;
        text += length;
        if (*text != ':')
            break;
        text++;
    }
    double digit = 1;
    if (*text == '.' || *text == ',') {
        const size_t length = leading_digits(++text);
        const size_t kept = length < 15 ? length : 15;
        double fraction = 0;
        if (!parse_number(text, kept, &fraction))
            return false;
        total += fraction / powers_of_ten[kept];
        digit = 1 / powers_of_ten[kept];
        text += length;
    }
    if (*text)
        return false;
    *seconds = total;
    *last_digit = digit;
    return true;
}

static struct digits scaled_integer(bool negative, uint64_t magnitude, int32_t decimals)
{
    char reversed[32];
    size_t count = 0;
    for (int32_t place = 0; magnitude > 0 || place <= decimals; place++) {
        if (place == decimals && decimals > 0)
            reversed[count++] = '.';
        reversed[count++] = (char)('0' + magnitude % 10);
        magnitude /= 10;
    }
    if (negative)
        reversed[count++] = '-';
    struct digits out = {{0}};
    for (size_t i = 0; i < count; i++)
        out.text[i] = reversed[count - 1 - i];
    return out;
}

struct digits whole(int64_t value)
{
    return scaled_integer(value < 0, value < 0 ? 0 - (uint64_t)value : (uint64_t)value, 0);
}

struct digits fixed(double value, int32_t decimals)
{
    const double scaled = fabs(value) * powers_of_ten[decimals];
    if (scaled < 1e18) {
        const uint64_t magnitude = (uint64_t)llrint(scaled);
        return scaled_integer(value < 0 && magnitude > 0, magnitude, decimals);
    }
    return shortest(value);
}

struct digits trimmed(double value, int32_t decimals)
{
    struct digits out = fixed(value, decimals);
    if (strchr(out.text, '.') && !strchr(out.text, 'e')) {
        size_t length = strlen(out.text);
        while (out.text[length - 1] == '0')
            length--;
        out.text[length - (out.text[length - 1] == '.')] = '\0';
    }
    return out;
}

struct digits shortest(double value)
{
    struct digits out;
    for (int precision = 15; precision <= 17; precision++) {
        snprintf(out.text, sizeof out.text, "%.*g", precision, value);
        if (strtod(out.text, NULL) == value)
            break;
    }
    return out;
}

struct digits shortest_float(float value)
{
    for (int32_t decimals = 0; decimals <= 9 && fabsf(value) < 1e9F; decimals++) {
        const double scale = powers_of_ten[decimals];
        if ((float)(rint((double)value * scale) / scale) == value)
            return fixed(value, decimals);
    }
    struct digits out;
    for (int precision = 6; precision <= 9; precision++) {
        snprintf(out.text, sizeof out.text, "%.*g", precision, (double)value);
        if ((float)strtod(out.text, NULL) == value)
            break;
    }
    return out;
}

struct digits clock_time(double seconds, int32_t decimals)
{
    if (!(fabs(seconds) < 1e8))
        return fixed(seconds, decimals);
    const uint64_t unit = (uint64_t)powers_of_ten[decimals];
    const uint64_t total = (uint64_t)llrint(fabs(seconds) * (double)unit);
    const uint64_t minutes = total / unit / 60;
    const bool negative = seconds < 0 && total > 0;
    struct digits out = scaled_integer(negative, minutes >= 60 ? minutes / 60 : minutes, 0);
    /* Adding 100 gives each later part its leading zero; the 1 becomes the colon. */
    struct digits parts[] = {scaled_integer(false, 100 + minutes % 60, 0),
                             scaled_integer(false, 100 * unit + total % (60 * unit), decimals)};
    for (size_t i = minutes >= 60 ? 0 : 1; i < 2; i++) {
        parts[i].text[0] = ':';
        memcpy(out.text + strlen(out.text), parts[i].text, strlen(parts[i].text) + 1);
    }
    return out;
}

size_t split_numbers(const char *text, double *numbers, size_t capacity)
{
    static const char separators[] = " \t\r\n,";
    for (size_t count = 0;; count++) {
        text += strspn(text, separators);
        if (!*text)
            return count;
        const size_t length = strcspn(text, separators);
        if (count == capacity || !parse_number(text, length, &numbers[count]))
            return 0;
        text += length;
    }
}

double rounded(double value, double scale)
{
    return rint(value * scale) / scale + 0.0; /* adding zero turns -0 into 0 */
}

struct digits percent_of(size_t part, size_t all)
{
    return trimmed(floor(1000 * (double)part / (double)all) / 10, 1);
}
