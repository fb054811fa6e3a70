/* Where output goes: standard output, or a file that is written whole or not at all. */
#ifndef TICKTRACE_IO_SINK_H
#define TICKTRACE_IO_SINK_H

#include "base/buffer.h"
#include "base/error.h"
#include "base/memory.h"

#include <stdbool.h>

struct sink {
    struct buffer pending; /* append output here, and call sink_flush now and then */
    const char *name;      /* for messages */
    const char *target;    /* the file to replace at the end; NULL when writing directly */
    int descriptor;
    bool failed;
    bool reader_left; /* the failure is a closed pipe, which deserves no message */
    struct error error;
    struct arena arena;
};

/* `path` is NULL or "-" for standard output. Until sink_commit, a file's content is kept in a file
 * with no name, so that no way of ending the program leaves anything behind. */
bool sink_open(struct sink *sink, const char *path, struct error *err);
/* Fails, for an output that turns out to be an input. */
bool refuse_overwriting(const char *path, struct error *err);
/* Writes what is pending. A failure is remembered, and reported again by sink_commit. */
bool sink_flush(struct sink *sink);
/* The same, but only once enough is pending to be worth a system call. */
bool sink_flush_if_full(struct sink *sink);
/* Each of these closes the sink. Commit only when no other thread is running. */
bool sink_commit(struct sink *sink, struct error *err);
void sink_abandon(struct sink *sink);

#endif
