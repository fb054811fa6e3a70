/* JSON input. */
#ifndef TICKTRACE_IO_JSON_H
#define TICKTRACE_IO_JSON_H

#include <jansson.h>

/* json_loadb, except that NULL always means faulty text: a lack of memory, which Jansson reports as
 * a fault of syntax, ends the program as it does elsewhere. */
json_t *parse_json(const char *text, size_t length, size_t flags, json_error_t *problem);

#endif
