/* The objects of a JSON Lines file or of JSON arrays, one at a time, from a stream of
 * any length. */
#ifndef TICKTRACE_RANK_JSON_OBJECTS_H
#define TICKTRACE_RANK_JSON_OBJECTS_H

#include "io/stream.h"

#include <jansson.h>

/* All zero but `stream` is a reader at its beginning. */
struct json_objects {
    struct stream *stream;
    size_t line, column; /* where the latest object begins, from 1 */

    struct buffer text;
    size_t lines_read, columns_read;
    bool in_array, has_ended;
    bool is_lost; /* after damage, until a line begins with a brace */
    size_t used, size;
    uint8_t chunk[16384];
};

/* The caller releases `*object`, which is NULL at the end. After a failure, whose message has the
 * line and column, the next call goes on from the next line that begins an object. */
bool json_objects_next(struct json_objects *reader, json_t **object, struct error *err);
void json_objects_free(struct json_objects *reader);

#endif
