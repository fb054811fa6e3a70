/* One file or archive member, as a worker hands it to a task. */
#ifndef TICKTRACE_INPUT_ITEM_H
#define TICKTRACE_INPUT_ITEM_H

#include "io/stream.h"
#include "model/capture.h"

/* The memory that a worker reuses from one item to the next. All zero is empty. */
struct workspace {
    struct buffer content;
    struct capture capture;
    struct arena scratch; /* emptied after each item */
};

struct item {
    const char *name;      /* a member of an archive is "runs.zip/a.replay" */
    bool was_found;        /* in a folder or an archive, rather than named */
    struct stream *stream; /* unpacked and peeked at; NULL if that failed */
    struct error *error;   /* why it failed, and room for later failures; it names the item */
    const struct size_limit *limit;
    struct workspace *workspace;
    const struct early_output *early_output;
};

/* The name with the first bytes, or none if there is no stream. */
struct input item_head(const struct item *item);
/* All of the bytes, good until the task returns. */
bool item_read(const struct item *item, struct input *out);

/* Whether it was not asked for by name, and its name promises no replay. */
bool item_may_be_skipped(const struct item *item);
/* Whether that is so, and it is plainly no replay. */
bool is_not_replay(const struct item *item);
/* Reads it as a replay into the workspace's capture, which on failure holds what could be read.
 * Without `keeps_bytes`, `out` may hold only its head. */
bool item_read_capture(const struct item *item, uint32_t wanted_columns, bool keeps_bytes,
                       struct input *out);

void workspace_free(struct workspace *workspace);

#endif
