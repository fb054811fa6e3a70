#include "input/newer.h"

#include "base/calendar.h"

#include <string.h>

/* Reads a number of exactly `digits` digits that is at most `max`, and moves past it. */
static bool take_number(const char **text, size_t digits, int32_t max, int32_t *value)
{
    if (strspn(*text, "0123456789") < digits)
        return false;
    for (*value = 0; digits > 0; digits--)
        *value = *value * 10 + (*(*text)++ - '0');
    return *value <= max;
}

/* Moves past the next character if it is one of `marks`. */
static bool take_mark(const char **text, const char *marks)
{
    const bool is_there = strspn(*text, marks) > 0;
    *text += is_there;
    return is_there;
}

/* HH:MM or HH:MM:SS. */
static bool take_clock(const char **text, int32_t *seconds)
{
    int32_t hour = 0;
    int32_t minute = 0;
    int32_t second = 0;
    const bool taken = take_number(text, 2, 23, &hour) && take_mark(text, ":") &&
                       take_number(text, 2, 59, &minute) &&
                       (!take_mark(text, ":") || take_number(text, 2, 59, &second));
    *seconds = hour * 3600 + minute * 60 + second;
    return taken;
}

static bool parse_date(const char *text, int64_t *seconds)
{
    int32_t year = 0;
    int32_t month = 0;
    int32_t day = 0;
    int64_t days = 0;
    if (!take_number(&text, 4, 9999, &year) || !take_mark(&text, "-") ||
        !take_number(&text, 2, 12, &month) || !take_mark(&text, "-") ||
        !take_number(&text, 2, 31, &day) || !calendar_days(year, month, day, &days))
        return false;
    int32_t clock = 0;
    int32_t zone = 0;
    if (take_mark(&text, "T ")) {
        if (!take_clock(&text, &clock))
            return false;
        const bool is_west = *text == '-';
        if (!take_mark(&text, "Z") && take_mark(&text, "+-") && !take_clock(&text, &zone))
            return false;
        zone = is_west ? -zone : zone;
    }
    *seconds = days * SECONDS_PER_DAY + clock - zone;
    return *text == '\0';
}

bool file_date_parse(const char *text, struct file_date *out, struct error *err)
{
    struct file_status status;
    *out = (struct file_date){0};
    if (os_file_status(text, &status, err)) {
        *out = (struct file_date){status.modified, status.modified_nanoseconds};
        return true;
    }
    return parse_date(text, &out->seconds) ||
           error_set(err, ERROR_USAGE,
                     "--newer-than takes a file that exists, or a date such as 2026-03-14 or "
                     "'2026-03-14 21:05', not '%.200s'",
                     text);
}

bool is_too_old(const struct stream *stream, const struct file_date *newer_than)
{
    if (!newer_than || stream->modified == 0)
        return false;
    return stream->modified < newer_than->seconds ||
           (stream->modified == newer_than->seconds &&
            stream->modified_nanoseconds <= newer_than->nanoseconds);
}
