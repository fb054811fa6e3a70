/* A message's shape is what stays the same when it repeats: "Saved 12 rows" and "Saved 7 rows" are
 * both "Saved # rows". It names a timer that was found, once anything private is taken out. */
#ifndef TICKTRACE_FORMATS_EVENT_SHAPE_H
#define TICKTRACE_FORMATS_EVENT_SHAPE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct message_shape {
    uint64_t hash; /* never 0 */
    char text[120];
};

/* The start of the message, with # for each word that holds a digit or looks like an address. */
void shape_of(const char *message, struct message_shape *out);
/* Leaves only the plugin's tag and what is plainly a word, with # for the rest. The hash stays. */
void shape_redact(struct message_shape *shape);
/* Leaves only the plugin's tag, and one # for all the rest. */
void shape_hide(struct message_shape *shape);
/* The length of the "[name.smx]" or "[name.amxx]" that the message begins with, or 0. */
size_t plugin_tag_length(const char *message);
/* Whether the message may tell of a password, a login or a remote command. */
bool message_is_sensitive(const char *message);

#endif
