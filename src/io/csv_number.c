/* The numbers of a table, as spreadsheets in different countries write them. */
#include "io/csv.h"

#include "base/encoding.h"
#include "base/number.h"
#include "base/text.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { MAX_NUMBER_LENGTH = 100 };

/* Copies the number with a plain minus sign, and with every kind of grouping space as '_'. */
static bool simplify(const char *text, char *out)
{
    size_t length = 0;
    for (size_t left = strlen(text); left > 0;) {
        uint32_t character = 0;
        const size_t size = utf8_next(text, left, &character);
        if (character == 0x2212)
            character = '-';
        else if (character == ' ' || character == '\'' || character == 0xA0 ||
                 character == 0x202F || character == 0x2009 || character == 0x2019)
            character = '_';
        if (size == 0 || character >= 0x80 || length + 1 >= MAX_NUMBER_LENGTH)
            return false;
        out[length++] = (char)character;
        text += size;
        left -= size;
    }
    out[length] = '\0';
    return true;
}

/* Reads `text` with `mark` as its decimal mark, and anything else as grouping by threes. */
static bool read_with_mark(const char *text, char mark, double *value)
{
    char plain[MAX_NUMBER_LENGTH];
    size_t length = 0;
    size_t digits = 0;
    bool in_fraction = false;
    for (const char *at = text; *at; at++) {
        if (*at == mark) {
            in_fraction = true;
            plain[length++] = '.';
        } else if (strchr(".,_", *at)) {
            const bool leading_zero = digits == 1 && at[-1] == '0';
            if (in_fraction || digits < 1 || digits > 3 || leading_zero ||
                leading_digits(at + 1) != 3)
                return false;
            digits = 0;
        } else {
            digits += is_digit(*at);
            plain[length++] = *at;
        }
    }
    return parse_number(plain, length, value);
}

/* The mark shown by the first number below the header that can be read in only one way. */
static char mark_in_rest(const struct csv *csv)
{
    for (size_t at = csv->line_offset; at < csv->text.length;) {
        char word[MAX_NUMBER_LENGTH];
        size_t length = 0;
        const bool quoted = at > 0 && csv->text.chars[at - 1] == '"';
        for (; at < csv->text.length && length + 1 < sizeof word; at++) {
            const char next = csv->text.chars[at];
            if (!next || !strchr("0123456789.,", next) || (next == csv->delimiter && !quoted))
                break;
            word[length++] = next;
        }
        word[length] = '\0';
        at++;
        double value = 0;
        const bool point = read_with_mark(word, '.', &value);
        if (point != read_with_mark(word, ',', &value) && word[0] != '.' && word[0] != ',')
            return point ? '.' : ',';
    }
    return 0;
}

/* With no number to go by, the mark is the one that goes with the delimiter. */
static char usual_mark(const struct csv *csv, const char *text)
{
    if (strchr(text, '.'))
        return '.';
    return csv->delimiter == ';' ? ',' : 0;
}

bool csv_number(struct csv *csv, int32_t column, double *value, struct error *err)
{
    const char *cell = csv_text(csv, column);
    const bool has_point = strchr(cell, '.') != NULL;
    if ((!has_point || csv->decimal_mark == '.') && parse_real(cell, value))
        return true;

    char text[MAX_NUMBER_LENGTH];
    double with_comma = 0;
    if (!simplify(cell, text))
        return csv_fail(csv, column, "is not a number", err);
    const bool point = read_with_mark(text, '.', value);
    const bool comma = read_with_mark(text, ',', &with_comma);
    if (!point && !comma)
        return csv_fail(csv, column, "is not a number", err);
    if (point && comma && *value == with_comma)
        return true;
    if (!csv->decimal_mark && point != comma)
        csv->decimal_mark = point ? '.' : ',';
    if (!csv->decimal_mark && (csv->delimiter != ',' || !has_point))
        csv->decimal_mark = mark_in_rest(csv);
    if (!csv->decimal_mark)
        csv->decimal_mark = usual_mark(csv, text);
    if (!csv->decimal_mark)
        return csv_fail(csv, column,
                        "could have a decimal comma or grouped thousands; write it with a decimal "
                        "point and no grouping",
                        err);
    if (csv->decimal_mark == ',' ? !comma : !point)
        return csv_fail(csv, column, "has another decimal mark than the rest of the table", err);
    if (csv->decimal_mark == ',')
        *value = with_comma;
    return true;
}

bool csv_integer(struct csv *csv, int32_t column, int64_t least, int64_t most, int64_t *value,
                 struct error *err)
{
    double real = 0;
    if (!csv_number(csv, column, &real, err))
        return false;
    if (real != floor(real) || real < (double)least || real > (double)most || fabs(real) > 9e15) {
        char problem[128];
        snprintf(problem, sizeof problem, "is not a whole number from %.24s to %.24s",
                 whole(least).text, whole(most).text);
        return csv_fail(csv, column, problem, err);
    }
    *value = (int64_t)real;
    return true;
}

double csv_last_digit(const struct csv *csv, int32_t column)
{
    return written_digit(csv_text(csv, column), csv->decimal_mark == ',' ? ',' : '.');
}
