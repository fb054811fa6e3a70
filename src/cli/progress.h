/* A progress bar on standard error, for a terminal. */
#ifndef TICKTRACE_CLI_PROGRESS_H
#define TICKTRACE_CLI_PROGRESS_H

#include "io/sink.h"

struct progress {
    struct sink *results; /* flushed before each drawing, so that the bar stays below them */
    double started_seconds, drawn_seconds;
    bool is_shown;
};

struct progress progress_start(struct sink *results);
/* `context` is a struct progress. A job that is over in a moment shows no bar. */
void progress_update(void *context, size_t done, size_t total);
/* Removes the bar, before anything else is written to the terminal. */
void progress_hide(struct progress *progress);

#endif
