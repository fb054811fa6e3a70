/* Runs a task over every file and archive member, on several threads, and delivers the outcomes in
 * the order of the files, whatever the number of threads. */
#ifndef TICKTRACE_BATCH_POOL_H
#define TICKTRACE_BATCH_POOL_H

#include "batch/walk.h"
#include "input/item.h"
#include "input/newer.h"

/* For an item that gives too much to hold: `send` waits until all that comes before the item has
 * been delivered, and then delivers one outcome at once. It returns false if the batch was stopped.
 * A task that uses it reads the stream itself, never with item_read. */
struct early_output {
    bool (*send)(void *context, void *outcome);
    void *context;
};

struct task {
    void *context;
    /* Called on any thread. Returns an outcome that lives in `arena`, or NULL to skip the item. */
    void *(*work)(void *context, const struct item *item, struct arena *arena);
    /* Called for one outcome at a time, which is gone afterwards. False stops the batch. */
    bool (*deliver)(void *context, void *outcome);
};

struct pool_options {
    uint32_t threads;
    uint64_t max_size;
    const struct file_date *newer_than; /* if set, only what was changed after it is taken */
    /* The files that will be written. Meeting one of them as an input stops the batch. */
    const struct file_id *outputs;
    size_t output_count;
    /* If set, called between deliveries with the number of walked files that are finished. */
    void (*progress)(void *context, size_t done, size_t total);
    void *progress_context;
};

struct pool_counts {
    size_t files;   /* and members, that gave an outcome */
    size_t skipped; /* that did not */
    size_t older;   /* that were passed over for their date, and are in neither count */
};

/* Returns false if the batch was stopped, with ERROR_NONE in `err` if `deliver` stopped it. */
bool pool_run(const struct walk *walk, const struct task *task, const struct pool_options *options,
              struct pool_counts *counts, struct error *err);

#endif
