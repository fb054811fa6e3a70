/* One card of text, in the two forms that a chat takes. Nothing in a name can format the message,
 * make a link or mention anyone. Fields that do not fit Discord's limits are counted instead. */
#ifndef TICKTRACE_OUTPUT_CHAT_TEXT_H
#define TICKTRACE_OUTPUT_CHAT_TEXT_H

#include "base/buffer.h"
#include "verify/result.h"

struct post_field {
    const char *name, *value;
};

/* The text is not yet escaped. */
struct post_card {
    enum verdict verdict;
    const char *title, *text;
    LIST(struct post_field) fields;
    size_t left_out; /* further fields that there would be */
    size_t asides;   /* how many of the last fields go uncounted if there is no room for them */
};

/* Fewer than 2,000 characters. */
void write_markdown(struct buffer *out, const struct post_card *card);
/* A webhook's JSON body, with one embed. */
void write_discord(struct buffer *out, const struct post_card *card);

#endif
