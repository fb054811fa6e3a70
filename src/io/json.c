#include "io/json.h"

#include "base/limits.h"
#include "base/memory.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

json_t *parse_json(const char *text, size_t length, size_t flags, json_error_t *problem)
{
    errno = 0;
    json_t *root = json_loadb(text, length, flags, problem);
    if (!root && errno == ENOMEM)
        memory_exhausted();
    return root;
}

/* Whether there is a byte at `used`. A stream that fails is taken to end there. */
static bool has_byte(struct json_reader *r)
{
    if (r->used == r->size && r->stream) {
        r->used = 0;
        if (!stream_read(r->stream, r->chunk, sizeof r->chunk, &r->size, &r->stream_error)) {
            r->size = 0;
            r->stream = NULL;
        }
    }
    return r->used < r->size;
}

static uint8_t take_byte(struct json_reader *r)
{
    const uint8_t byte = r->chunk[r->used++];
    r->lines_read += byte == '\n';
    r->columns_read = byte == '\n' ? 0 : r->columns_read + 1;
    return byte;
}

/* Jansson keeps what it is given, so each piece stops where the object could end. A brace that
 * begins a line begins the next object, so this one was cut short, and Jansson gets no more. */
static size_t feed_jansson(void *to, size_t capacity, void *context)
{
    struct json_reader *r = context;
    size_t count = 0;
    for (uint8_t byte = 0; byte != '}' && byte != '\n' && count < capacity; r->object_bytes++) {
        if (!has_byte(r) || r->object_bytes == LIMIT_SAVED_RESULT_BYTES ||
            (r->object_bytes > 0 && r->columns_read == 0 && r->chunk[r->used] == '{'))
            break;
        ((uint8_t *)to)[count++] = byte = take_byte(r);
    }
    return count;
}

static bool read_object(struct json_reader *r, json_t **object, struct error *err)
{
    r->line = r->lines_read + 1;
    r->column = r->columns_read + 1;
    r->object_bytes = 0;
    json_error_t problem;
    errno = 0;
    *object = json_load_callback(
        feed_jansson, r, JSON_DISABLE_EOF_CHECK | JSON_REJECT_DUPLICATES | JSON_DECODE_INT_AS_REAL,
        &problem);
    if (*object)
        return true;
    if (errno == ENOMEM)
        memory_exhausted();
    if (r->object_bytes == LIMIT_SAVED_RESULT_BYTES) {
        error_line(err, r->line, r->column, "it is past the limit of %d MiB for one result",
                   (int)(LIMIT_SAVED_RESULT_BYTES / MIB));
        err->code = ERROR_LIMIT;
        return false;
    }
    /* Jansson got as far as the end of a line, and the file ends or the next object begins. */
    const bool at_break = !has_byte(r) || (r->columns_read == 0 && r->chunk[r->used] == '{');
    if (at_break && (size_t)problem.position + 1 >= r->object_bytes)
        return error_line(err, r->line, r->column, "the object is cut short");
    const size_t lines = problem.line > 1 ? (size_t)problem.line - 1 : 0;
    const size_t column = problem.column > 1 ? (size_t)problem.column : 1;
    return error_line(err, r->line + lines, lines > 0 ? column : r->column + column - 1,
                      "invalid JSON: %s", problem.text);
}

static bool next_object(struct json_reader *r, json_t **object, struct error *err)
{
    for (; has_byte(r); take_byte(r)) {
        const uint8_t byte = r->chunk[r->used];
        if (byte == '{')
            return read_object(r, object, err);
        /* The last three are a byte order mark, which joined files may have anywhere. */
        if (byte == (r->in_array ? ']' : '['))
            r->in_array = !r->in_array;
        else if (byte == 0 || !strchr(" \t\r\n,\xEF\xBB\xBF", byte))
            return error_line(err, r->lines_read + 1, r->columns_read + 1,
                              "invalid JSON: an object was expected");
    }
    return !r->in_array ||
           error_line(err, r->lines_read + 1, r->columns_read + 1, "the array is cut short");
}

/* Moves to where the next object probably begins. What is passed over may be whole objects, as in
 * an array that is all on one line, so the message says how far that goes. */
static void skip_damage(struct json_reader *r, struct error *err)
{
    bool skipped_text = false;
    while (has_byte(r) && !(r->chunk[r->used] == '{' &&
                            (r->columns_read == 0 || r->columns_read + 1 == r->column)))
        skipped_text |= take_byte(r) > ' ';
    r->in_array = r->in_array && has_byte(r);
    char *end = err->message + strlen(err->message);
    const size_t room = sizeof err->message - strlen(err->message);
    if (skipped_text && has_byte(r))
        snprintf(end, room, "; nothing more is read before line %zu", r->lines_read + 1);
    else if (skipped_text)
        snprintf(end, room, "; the rest of the file is not read");
}

bool json_reader_next(struct json_reader *reader, json_t **object, struct error *err)
{
    *object = NULL;
    const bool read = next_object(reader, object, err);
    if (!read)
        skip_damage(reader, err);
    if (*object || reader->stream_error.code == ERROR_NONE)
        return read;
    *err = reader->stream_error;
    reader->stream_error.code = ERROR_NONE;
    return false;
}
