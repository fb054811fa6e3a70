#include "io/csv.h"

#include "base/encoding.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

/* How many lines of a spreadsheet's title, neither comments nor empty, may precede the header. */
enum { MAX_TITLE_LINES = 50 };

static const char delimiters[] = ",;\t|";

static bool is_line_end(char character)
{
    return character == '\n' || character == '\r';
}

static bool at_end(const struct csv *csv)
{
    return csv->offset >= csv->text.length;
}

static char current(const struct csv *csv)
{
    if (at_end(csv))
        return '\n';
    return csv->text.chars[csv->offset];
}

static void advance(struct csv *csv)
{
    if (at_end(csv))
        return;
    const char passed = csv->text.chars[csv->offset++];
    if (passed == '\n' || (passed == '\r' && (at_end(csv) || current(csv) != '\n'))) {
        csv->line++;
        csv->line_offset = csv->offset;
    }
}

static void finish_line(struct csv *csv)
{
    while (!is_line_end(current(csv)))
        csv->offset++;
    const size_t line = csv->line;
    while (!at_end(csv) && csv->line == line)
        advance(csv);
}

static bool read_quoted(struct csv *csv, struct buffer *chars)
{
    for (advance(csv); !at_end(csv); advance(csv)) {
        if (current(csv) == '"') {
            advance(csv);
            if (current(csv) != '"')
                return true;
        }
        buffer_char(chars, current(csv));
    }
    return false;
}

static bool read_cell(struct csv *csv, struct csv_row *row, struct error *err)
{
    while (current(csv) == ' ' || (current(csv) == '\t' && csv->delimiter != '\t'))
        csv->offset++;
    struct csv_cell *cell = LIST_ADD(NULL, &row->cells);
    *cell = (struct csv_cell){row->chars.size, csv->line, csv->offset - csv->line_offset + 1};
    if (current(csv) == '"' && !read_quoted(csv, &row->chars))
        return error_line(err, cell->line, cell->column, "this quotation mark is never closed");
    const size_t start = csv->offset;
    while (current(csv) != csv->delimiter && !is_line_end(current(csv)))
        csv->offset++;
    buffer_add(&row->chars, csv->text.chars + start, csv->offset - start);
    buffer_char(&row->chars, '\0');

    char *chars = (char *)row->chars.bytes;
    const struct text raw = {chars + cell->offset, row->chars.size - 1 - cell->offset};
    if (memchr(raw.chars, '\0', raw.length))
        return error_line(err, cell->line, cell->column, "a zero byte has no place in a table");
    const struct text text = text_trim(raw);
    cell->offset = (size_t)(text.chars - chars);
    chars[cell->offset + text.length] = '\0';
    return true;
}

static bool read_row(struct csv *csv, struct csv_row *row, struct error *err)
{
    row->cells.count = 0;
    row->chars.size = 0;
    while (read_cell(csv, row, err)) {
        if (current(csv) != csv->delimiter) {
            finish_line(csv);
            return true;
        }
        csv->offset++;
    }
    return false;
}

static const char *cell_text(const struct csv_row *row, size_t index)
{
    return index < row->cells.count
               ? (const char *)row->chars.bytes + row->cells.items[index].offset
               : "";
}

/* The current line without the empty cells that a spreadsheet puts around it. */
static struct text bare_line(const struct csv *csv)
{
    struct text line = {csv->text.chars + csv->offset, 0};
    while (csv->offset + line.length < csv->text.length && !is_line_end(line.chars[line.length]))
        line.length++;
    for (size_t before = 0; before != line.length;) {
        before = line.length;
        line = text_trim(line);
        if (line.length > 0 && strchr(delimiters, line.chars[line.length - 1]))
            line.length--;
        else if (line.length >= 3 && strchr(delimiters, line.chars[line.length - 3]) &&
                 memcmp(line.chars + line.length - 2, "\"\"", 2) == 0)
            line.length -= 3;
        if (line.length > 0 && line.chars[0] && strchr(delimiters, line.chars[0]))
            line = (struct text){line.chars + 1, line.length - 1};
    }
    return line;
}

static const char *keep_trimmed(struct csv *csv, const char *from, const char *to)
{
    const struct text text = text_trim((struct text){from, (size_t)(to - from)});
    return arena_text(&csv->arena, text.chars, text.length);
}

static bool begins_with_quote(struct text line)
{
    return line.length > 0 && line.chars[0] == '"';
}

/* Whether the current line is empty or begins as a comment does. If so, it is left in `line`. */
static bool at_comment(const struct csv *csv, struct text *line)
{
    if (is_digit(current(csv)) || current(csv) == '-')
        return false;
    *line = bare_line(csv);
    return line->length == 0 || line->chars[0] == '#' ||
           (begins_with_quote(*line) && line->length > 2 && line->chars[1] == '#');
}

static void take_comment(struct csv *csv, struct text line)
{
    const bool quoted = begins_with_quote(line);
    if (line.length > 0) {
        char *body = arena_text(&csv->arena, line.chars, line.length);
        char *end = body;
        for (const char *at = body; *at; at++)
            if (!quoted || *at != '"' || (at[1] == '"' && *++at))
                *end++ = *at;
        *end = '\0';
        const char *name = body + strspn(body, "#");
        const char *colon = strchr(name, ':');
        const char *value = colon ? colon + 1 + strspn(colon + 1, " ") : end;
        *LIST_ADD(&csv->arena, &csv->keys) =
            (struct csv_key){keep_trimmed(csv, name, colon ? colon : end),
                             keep_trimmed(csv, value, end), csv->line, (size_t)(value - body) + 1};
    }
    finish_line(csv);
}

struct bookmark {
    size_t offset, line, line_offset;
};

static struct bookmark bookmark_of(const struct csv *csv)
{
    return (struct bookmark){csv->offset, csv->line, csv->line_offset};
}

static void go_to(struct csv *csv, struct bookmark mark)
{
    csv->offset = mark.offset;
    csv->line = mark.line;
    csv->line_offset = mark.line_offset;
}

static bool try_header(struct csv *csv, bool (*is_header)(const struct csv *))
{
    const struct bookmark before = bookmark_of(csv);
    for (const char *delimiter = delimiters; *delimiter; delimiter++) {
        struct error ignored;
        csv->delimiter = *delimiter;
        if (read_row(csv, &csv->header, &ignored) && is_header(csv))
            return true;
        go_to(csv, before);
    }
    return false;
}

/* Looks for the header row, also inside comments if `in_comments`. If there is none, `*line` is the
 * line for the error: the first that is not a comment, or else the last. */
static bool find_header(struct csv *csv, bool (*is_header)(const struct csv *), bool in_comments,
                        size_t *line)
{
    go_to(csv, (struct bookmark){.line = 1});
    csv->keys.count = 0;
    size_t titles = 0;
    while (!at_end(csv) && titles < MAX_TITLE_LINES) {
        const struct bookmark before = bookmark_of(csv);
        struct text comment;
        const bool is_comment = at_comment(csv, &comment);
        csv->offset += current(csv) == '#';
        if ((in_comments || !is_comment) && try_header(csv, is_header))
            return true;
        go_to(csv, before);
        if (is_comment) {
            take_comment(csv, comment);
            continue;
        }
        if (titles++ == 0)
            *line = csv->line;
        finish_line(csv);
    }
    if (titles == 0)
        *line = csv->line;
    return false;
}

bool csv_open(struct csv *csv, const struct input *in, bool (*is_header)(const struct csv *),
              const char *expected, struct error *err)
{
    *csv = (struct csv){.line = 1};
    if (!text_decode(in->bytes, in->size, &csv->storage, &csv->text, err))
        return false;
    if (csv->text.length > 0 && csv->text.chars[csv->text.length - 1] == '\x1A') /* DOS's end */
        csv->text.length--;
    /* A column may be called "#", and some programs write the header as a comment. */
    size_t line = 0;
    return find_header(csv, is_header, false, &line) || find_header(csv, is_header, true, &line) ||
           error_line(err, line, 1, "no header row with %s", expected);
}

void csv_close(struct csv *csv)
{
    free(csv->header.cells.items);
    free(csv->row.cells.items);
    buffer_free(&csv->header.chars);
    buffer_free(&csv->row.chars);
    buffer_free(&csv->storage);
    arena_free(&csv->arena);
}

bool csv_same_name(const char *a, const char *b)
{
    for (;; a++, b++) {
        a += strspn(a, " _-");
        b += strspn(b, " _-");
        if (!*a || ascii_lower(*a) != ascii_lower(*b))
            return !*a && !*b;
    }
}

bool csv_line_has_cell(const char *line, const char *word)
{
    static const char padding[] = " \"?";
    const size_t length = strlen(word);
    for (const char *at = line; *at; at += *at != '\0') {
        at += strspn(at, padding);
        if (strncmp(at, word, length) == 0 &&
            strchr(delimiters, at[length + strspn(at + length, padding)]))
            return true;
        at += strcspn(at, delimiters);
    }
    return false;
}

bool csv_is_total_label(const char *text)
{
    static const char *const words[] = {"total", "totals", "grand total", "sum", "average", NULL};
    return word_index(words, text) >= 0;
}

static int32_t column_from(const struct csv *csv, const char *name, size_t first)
{
    for (size_t i = first; i < csv->header.cells.count && i < INT32_MAX; i++)
        if (csv_same_name(cell_text(&csv->header, i), name))
            return (int32_t)i;
    return -1;
}

int32_t csv_column(const struct csv *csv, const char *name)
{
    return column_from(csv, name, 0);
}

bool csv_unique_column(const struct csv *csv, const char *name, int32_t *column, struct error *err)
{
    *column = csv_column(csv, name);
    const int32_t second = *column < 0 ? -1 : column_from(csv, name, (size_t)*column + 1);
    if (second < 0)
        return true;
    const struct csv_cell *cell = &csv->header.cells.items[second];
    return error_line(err, cell->line, cell->column, "there are two columns named '%s'", name);
}

/* Tables that were joined end to end repeat their header. */
static bool repeats_header(const struct csv *csv)
{
    for (size_t i = 0; i < csv->header.cells.count; i++)
        if (!equal_nocase(cell_text(&csv->row, i), cell_text(&csv->header, i)))
            return false;
    return true;
}

static size_t filled_cells(const struct csv_row *row)
{
    size_t filled = row->cells.count;
    while (filled > 0 && !*cell_text(row, filled - 1))
        filled--;
    return filled;
}

static bool fills_number_column(const struct csv *csv)
{
    return csv->number_column > 0 && is_digit(*csv_text(csv, csv->number_column));
}

/* A line that begins with # may be a row and not a comment, as when a player's name begins so. That
 * is possible if it has a number in `number_column`, or else if no space follows the # and the
 * line has as many cells as the header. */
static bool may_be_row(struct csv *csv, struct text comment)
{
    const size_t after_mark = begins_with_quote(comment) ? 2 : 1;
    const bool lacks_space = comment.length > after_mark && comment.chars[after_mark] != ' ';
    if (comment.length == 0 || (!lacks_space && csv->number_column <= 0))
        return false;
    const struct bookmark before = bookmark_of(csv);
    struct error ignored;
    const bool is_row = read_row(csv, &csv->row, &ignored) &&
                        (fills_number_column(csv) ||
                         (lacks_space && csv->row.cells.count == csv->header.cells.count &&
                          filled_cells(&csv->row) > 1));
    go_to(csv, before);
    return is_row;
}

bool csv_next(struct csv *csv, struct error *err)
{
    err->code = ERROR_NONE;
    while (!at_end(csv)) {
        struct text comment;
        const bool is_marked = at_comment(csv, &comment);
        if (is_marked && !may_be_row(csv, comment)) {
            take_comment(csv, comment);
            continue;
        }
        /* A row may begin with "#1", a rank or a name. With "#N/A" or the like there is no telling
         * a row from one that was commented out, so the user is asked. */
        if (is_marked && current(csv) == '#' && !is_digit(csv->text.chars[csv->offset + 1]))
            return error_line(err, csv->line, 1, "'%.60s' may begin a row or a comment: %s",
                              cell_text(&csv->row, 0),
                              fills_number_column(csv)
                                  ? "put quotation marks around the cell, or delete the line"
                                  : "put a space after the # of a comment, or quotation marks "
                                    "around a cell");
        if (!read_row(csv, &csv->row, err))
            return false;
        const size_t filled = filled_cells(&csv->row);
        if (filled > csv->header.cells.count) {
            const struct csv_cell *cell = &csv->row.cells.items[csv->header.cells.count];
            return error_line(err, cell->line, cell->column,
                              "this row has %zu cells, but the header has %zu%s", filled,
                              csv->header.cells.count,
                              csv->delimiter == ',' ? " (a decimal comma needs quotes)" : "");
        }
        if (filled > 0 && !repeats_header(csv))
            return true;
    }
    return false;
}

const char *csv_text(const struct csv *csv, int32_t column)
{
    return column < 0 ? "" : cell_text(&csv->row, (size_t)column);
}

bool csv_fail(const struct csv *csv, int32_t column, const char *problem, struct error *err)
{
    const size_t last = csv->row.cells.count - 1;
    const struct csv_cell *cell =
        &csv->row.cells.items[(size_t)column < last ? (size_t)column : last];
    const char *name = cell_text(&csv->header, (size_t)column);
    const char *text = csv_text(csv, column);
    if (!*text)
        return error_line(err, cell->line, cell->column, "%.40s: the value is missing", name);
    return error_line(err, cell->line, cell->column, "%.40s: '%.60s' %s", name, text, problem);
}
