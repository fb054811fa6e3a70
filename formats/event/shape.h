/* What stays the same when a message repeats, in a form that is safe to show. */
#ifndef TICKTRACE_FORMATS_EVENT_SHAPE_H
#define TICKTRACE_FORMATS_EVENT_SHAPE_H

#include <stdbool.h>
#include <stdint.h>

struct shape {
    uint64_t hash; /* never 0 */
    char text[120];
};

/* The start of the message, with # for each word that holds a digit or looks like an address. */
void shape_of(const char *message, struct shape *out);
/* Whether the message may tell of a password, a login or a remote command. */
bool message_is_sensitive(const char *message);

#endif
