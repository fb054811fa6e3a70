/* JSON input. */
#ifndef TICKTRACE_IO_JSON_H
#define TICKTRACE_IO_JSON_H

#include "io/stream.h"

#include <jansson.h>

/* json_loadb, except that NULL always means faulty text: a lack of memory, which Jansson reports as
 * a fault of syntax, ends the program as it does elsewhere. */
json_t *parse_json(const char *text, size_t length, size_t flags, json_error_t *problem);

/* Reads the objects of a JSON Lines file or of JSON arrays one at a time, so that a stream of any
 * length takes the memory of one object. All zero but `stream` is a reader at its beginning. */
struct json_reader {
    struct stream *stream;
    size_t line, column; /* where the latest object begins, from 1 */

    size_t lines_read, columns_read, object_bytes;
    bool in_array;
    struct error stream_error; /* until it has been reported */
    size_t used, size;
    uint8_t chunk[16384];
};

/* The caller releases `*object`, which is NULL at the end. After a failure, whose message has the
 * line and column, the next call goes on from the next brace that begins a line or is indented as
 * the last object was. The message says if text is passed over on the way there. */
bool json_reader_next(struct json_reader *reader, json_t **object, struct error *err);

#endif
