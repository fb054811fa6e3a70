/* One thread's part of a batch: opening a job, and running the task on all that it holds. */
#ifndef TICKTRACE_BATCH_WORKER_H
#define TICKTRACE_BATCH_WORKER_H

#include "batch/feed.h"
#include "batch/pool.h"
#include "platform/thread.h"

/* What one job gave: one outcome, or several if it turned out to be an archive. */
struct job_results {
    LIST(void *) outcomes;
    size_t skipped, older;
    const char *endangered_input; /* the name of an input that is also an output */
    struct arena arena;
};

/* Each worker may hold a file of up to `share` bytes. Larger ones take turns. */
struct budget {
    uint64_t share;
    struct lock turn;
};

struct worker {
    const struct task *task;
    const struct pool_options *options;
    struct budget *budget;
    struct early_output early_output; /* for the job in hand */
    bool has_turn;
    struct workspace workspace;
    struct buffer member; /* copied out of an archive */
    struct own_archive archive;
    struct error error;
};

/* Takes over `stream`, which is NULL if opening it failed with the worker's `error`. */
void worker_run(struct worker *worker, const char *name, bool was_found, struct stream *stream,
                struct job_results *results);
void worker_free(struct worker *worker);

#endif
