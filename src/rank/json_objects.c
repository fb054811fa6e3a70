#include "rank/json_objects.h"

#include "base/limits.h"
#include "io/json.h"

#include <string.h>

enum { END = -1, FAILED = -2 };

static int32_t peek(struct json_objects *reader, struct error *err)
{
    if (reader->used == reader->size && !reader->has_ended) {
        reader->used = reader->size = 0;
        if (!stream_read(reader->stream, reader->chunk, sizeof reader->chunk, &reader->size, err)) {
            reader->size = 0;
            reader->has_ended = true;
            reader->in_array = false;
            return FAILED;
        }
        reader->has_ended = reader->size == 0;
    }
    return reader->has_ended ? END : reader->chunk[reader->used];
}

static void advance(struct json_objects *reader)
{
    const bool ends_line = reader->chunk[reader->used++] == '\n';
    reader->lines_read += ends_line;
    reader->columns_read = ends_line ? 0 : reader->columns_read + 1;
}

static bool fail_here(const struct json_objects *reader, const char *cause, struct error *err)
{
    return error_line(err, reader->lines_read + 1, reader->columns_read + 1, "%s", cause);
}

/* Stops before an opening brace, or at the end. */
static bool find_object(struct json_objects *reader, struct error *err)
{
    for (int32_t byte; (byte = peek(reader, err)) != END; advance(reader)) {
        if (byte == FAILED)
            return false;
        if (byte == '{' && (!reader->is_lost || reader->columns_read == 0))
            return true;
        if (reader->is_lost)
            continue;
        /* The last three are a byte order mark, which joined files may have anywhere. */
        if (byte == (reader->in_array ? ']' : '['))
            reader->in_array = !reader->in_array;
        else if (byte == 0 || !strchr(" \t\r\n,\xEF\xBB\xBF", byte))
            return fail_here(reader, "invalid JSON: an object was expected", err);
    }
    const bool is_cut = reader->in_array && !reader->is_lost;
    reader->in_array = false;
    return !is_cut || fail_here(reader, "the array is cut short", err);
}

/* Up to the matching brace, or to where the object is plainly cut short. */
static bool gather_object(struct json_objects *reader, struct error *err)
{
    reader->text.size = 0;
    size_t depth = 0;
    bool in_string = false;
    bool is_escaped = false;
    do {
        const int32_t byte = peek(reader, err);
        if (byte == FAILED)
            return false;
        if (byte == END || (in_string && byte == '\n') ||
            (byte == '{' && depth > 0 && reader->columns_read == 0))
            return error_line(err, reader->line, reader->column, "the object is cut short");
        if (reader->text.size == LIMIT_SAVED_RESULT_BYTES) {
            error_line(err, reader->line, reader->column,
                       "it is past the limit of %d MiB for one result",
                       (int)(LIMIT_SAVED_RESULT_BYTES / MIB));
            err->code = ERROR_LIMIT;
            return false;
        }
        buffer_char(&reader->text, (char)byte);
        advance(reader);
        if (byte == '"' && !is_escaped)
            in_string = !in_string;
        else if (!in_string && (byte == '{' || byte == '}'))
            depth = byte == '{' ? depth + 1 : depth - 1;
        is_escaped = in_string && !is_escaped && byte == '\\';
    } while (depth > 0);
    return true;
}

static json_t *parse_object(const struct json_objects *reader, struct error *err)
{
    json_error_t problem;
    json_t *object = parse_json((const char *)reader->text.bytes, reader->text.size,
                                JSON_REJECT_DUPLICATES | JSON_DECODE_INT_AS_REAL, &problem);
    if (object)
        return object;
    const size_t lines = problem.line > 1 ? (size_t)problem.line - 1 : 0;
    const size_t column = problem.column > 1 ? (size_t)problem.column : 1;
    error_line(err, reader->line + lines, lines > 0 ? column : reader->column + column - 1,
               "invalid JSON: %s", problem.text);
    return NULL;
}

bool json_objects_next(struct json_objects *reader, json_t **object, struct error *err)
{
    *object = NULL;
    reader->is_lost = !find_object(reader, err);
    if (reader->is_lost || reader->has_ended)
        return !reader->is_lost;
    reader->line = reader->lines_read + 1;
    reader->column = reader->columns_read + 1;
    reader->is_lost = !gather_object(reader, err);
    *object = reader->is_lost ? NULL : parse_object(reader, err);
    return *object != NULL;
}

void json_objects_free(struct json_objects *reader)
{
    buffer_free(&reader->text);
}
