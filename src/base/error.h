/* Failures, as values. The code that finds one gives the place and the cause; the code that knows
 * the file adds its name. */
#ifndef TICKTRACE_BASE_ERROR_H
#define TICKTRACE_BASE_ERROR_H

#include "base/compiler.h"

#include <stdbool.h>
#include <stddef.h>

enum error_code {
    ERROR_NONE,
    ERROR_IO,             /* the operating system refused */
    ERROR_UNKNOWN_FORMAT, /* not the kind of file that was asked for */
    ERROR_DAMAGED,        /* the right kind, with something wrong in it */
    ERROR_UNSUPPORTED,    /* recognised, but a version or game that is not read */
    ERROR_LIMIT,
    ERROR_USAGE, /* an option is wrong, or contradicts the file */
    ERROR_NO_FRAMES,
    ERROR_NO_TICKRATE,
    ERROR_NO_ZONES,
    ERROR_BAD_ZONE_FILE,
    ERROR_BAD_TRACK,
    ERROR_NO_RUN,
    ERROR_NO_EVENTS,
};

struct error {
    enum error_code code;
    bool starts_with_line; /* the message begins "LINE:COLUMN: " */
    bool names_file;
    char message[1536];
};

/* The word for `code` in results. */
const char *error_code_name(enum error_code code);

/* These fill `err` and return false, so that a failing function can end with one statement. */
bool error_set(struct error *err, enum error_code code, const char *format, ...) PRINTF_LIKE(3, 4);
/* Damage at a byte offset of a binary file. */
bool error_at(struct error *err, size_t offset, const char *format, ...) PRINTF_LIKE(3, 4);
/* Damage in a text file. Lines and columns count from 1. */
bool error_line(struct error *err, size_t line, size_t column, const char *format, ...)
    PRINTF_LIKE(4, 5);
/* Puts the file's name before the message, unless one is there already. */
bool error_in_file(struct error *err, const char *name);

#endif
