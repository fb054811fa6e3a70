#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

const char *error_code_name(enum error_code code)
{
    static const char *const names[] = {
        [ERROR_NONE] = "none",
        [ERROR_IO] = "io",
        [ERROR_UNKNOWN_FORMAT] = "unknown-format",
        [ERROR_DAMAGED] = "damaged",
        [ERROR_UNSUPPORTED] = "unsupported",
        [ERROR_LIMIT] = "limit",
        [ERROR_USAGE] = "usage",
        [ERROR_NO_FRAMES] = "no-frames",
        [ERROR_NO_TICKRATE] = "no-tickrate",
        [ERROR_NO_ZONES] = "no-zones",
        [ERROR_BAD_ZONE_FILE] = "bad-zone-file",
        [ERROR_BAD_TRACK] = "bad-track",
        [ERROR_NO_RUN] = "no-run",
        [ERROR_NO_EVENTS] = "no-events",
    };
    return names[code];
}

static void fill(struct error *err, enum error_code code, const char *place, const char *format,
                 va_list arguments) PRINTF_LIKE(4, 0);

static void fill(struct error *err, enum error_code code, const char *place, const char *format,
                 va_list arguments)
{
    /* An argument may be the old message, so the new one is built beside it. */
    char message[sizeof err->message];
    const size_t used = (size_t)snprintf(message, sizeof message, "%s", place);
    vsnprintf(message + used, sizeof message - used, format, arguments);
    memcpy(err->message, message, strlen(message) + 1);
    err->code = code;
    err->starts_with_line = false;
    err->names_file = false;
}

bool error_set(struct error *err, enum error_code code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fill(err, code, "", format, arguments);
    va_end(arguments);
    return false;
}

bool error_at(struct error *err, size_t offset, const char *format, ...)
{
    char place[48];
    snprintf(place, sizeof place, "byte %zu: ", offset);
    va_list arguments;
    va_start(arguments, format);
    fill(err, ERROR_DAMAGED, place, format, arguments);
    va_end(arguments);
    return false;
}

bool error_line(struct error *err, size_t line, size_t column, const char *format, ...)
{
    char place[48];
    snprintf(place, sizeof place, "%zu:%zu: ", line, column);
    va_list arguments;
    va_start(arguments, format);
    fill(err, ERROR_DAMAGED, place, format, arguments);
    va_end(arguments);
    err->starts_with_line = true;
    return false;
}

bool error_in_file(struct error *err, const char *name)
{
    if (err->names_file)
        return false;
    /* A very long path loses its beginning, so that the cause always fits. */
    const size_t longest = sizeof err->message / 2;
    const size_t length = strlen(name);
    const bool cut = length > longest;
    error_set(err, err->code, "%s%s:%s%s", cut ? "..." : "", cut ? name + length - longest : name,
              err->starts_with_line ? "" : " ", err->message);
    err->names_file = true;
    return false;
}
