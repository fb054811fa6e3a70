/* Tables as programs write them and as spreadsheets save them: any of our encodings and line ends;
 * commas, semicolons, tabs or bars; quotes, padding, empty rows, and a title above the header.
 * Lines that begin with # are comments, unless they are plainly the header or a row, and
 * "# key: value" is a key. */
#ifndef TICKTRACE_IO_CSV_H
#define TICKTRACE_IO_CSV_H

#include "base/buffer.h"
#include "base/error.h"
#include "base/memory.h"
#include "base/text.h"
#include "io/stream.h"

struct csv_cell {
    size_t offset; /* of its terminated, trimmed text in the row's `chars` */
    size_t line, column;
};

struct csv_row {
    LIST(struct csv_cell) cells;
    struct buffer chars;
};

/* A comment. One without a colon, such as "# ticktrace frames 1", has an empty value. */
struct csv_key {
    const char *name, *value;
    size_t line, column; /* of the value */
};

struct csv {
    LIST(struct csv_key) keys; /* those read so far; all above the header, after csv_open */
    struct csv_row header, row;
    struct text text;
    size_t offset, line, line_offset;
    char delimiter;
    char decimal_mark; /* 0 until a number shows it */
    /* For the caller to set, if the first column holds free text: a later column in which every row
     * has a number. A line that has one there is then never passed over as a comment. */
    int32_t number_column;
    struct buffer storage;
    struct arena arena;
};

/* For recognising a table: whether a line from text_preview has a cell that holds just this word.
 */
bool csv_line_has_cell(const char *line, const char *word);

/* Reads up to the first line that `is_header` accepts, which it judges with csv_column. `expected`
 * completes "no header row with ", for the error. Call csv_close whether or not it succeeds. */
bool csv_open(struct csv *csv, const struct input *in, bool (*is_header)(const struct csv *),
              const char *expected, struct error *err);
void csv_close(struct csv *csv);

/* The column of that name, ignoring letter case, spaces, hyphens and underscores; or -1. */
int32_t csv_column(const struct csv *csv, const char *name);
/* The same, but two columns of that name are an error. */
bool csv_unique_column(const struct csv *csv, const char *name, int32_t *column, struct error *err);
/* Whether two names are the same by that measure. */
bool csv_same_name(const char *a, const char *b);

/* Whether a spreadsheet would label the row of sums under a table with this text. */
bool csv_is_total_label(const char *text);

/* Moves to the next row that is not empty. At the end it returns false with ERROR_NONE in `err`. */
bool csv_next(struct csv *csv, struct error *err);

/* A cell of the current row. Column -1, and a column past the row's end, are empty. */
const char *csv_text(const struct csv *csv, int32_t column);
/* Numbers may have a decimal comma and grouped thousands. One that could be read in two ways, and
 * an empty cell, are errors. */
bool csv_number(struct csv *csv, int32_t column, double *value, struct error *err);
bool csv_integer(struct csv *csv, int32_t column, int64_t least, int64_t most, int64_t *value,
                 struct error *err);
/* What the last digit is worth, in a cell that has been read as a number. */
double csv_last_digit(const struct csv *csv, int32_t column);
/* Fails with "LINE:COLUMN: NAME: 'TEXT' PROBLEM". */
bool csv_fail(const struct csv *csv, int32_t column, const char *problem, struct error *err);

#endif
