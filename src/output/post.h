/* Verdicts to post in a chat: as Markdown, or as the body of a Discord webhook. One run gets its
 * answer, and a batch its exceptions, cut to what Discord accepts in one message. */
#ifndef TICKTRACE_OUTPUT_POST_H
#define TICKTRACE_OUTPUT_POST_H

#include "batch/summary.h"
#include "output/chat_text.h"
#include "output/emit.h"

enum { MAX_POSTED_EXCEPTIONS = 20 };

/* All zero is an empty post. It keeps what it needs of each result. */
struct post {
    size_t count;
    struct post_card first;
    struct post_field exceptions[VERDICT_COUNT][MAX_POSTED_EXCEPTIONS];
    size_t exception_counts[VERDICT_COUNT]; /* of all that there were */
    struct arena arena;
};

void post_add(struct post *post, const struct result *result);
/* `format` is FORMAT_MARKDOWN or FORMAT_DISCORD. */
void write_post(struct buffer *out, struct post *post, const struct summary *summary,
                enum output_format format);
void post_free(struct post *post);

#endif
