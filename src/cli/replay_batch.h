/* What the commands that examine any number of replays have in common: the summary, the exit
 * status, and the steps from opening to closing. */
#ifndef TICKTRACE_CLI_REPLAY_BATCH_H
#define TICKTRACE_CLI_REPLAY_BATCH_H

#include "batch/summary.h"
#include "cli/setup.h"
#include "ticktrace.h"

struct replay_batch {
    struct setup setup;
    struct summary summary;  /* the task's `deliver` adds each result */
    enum exit_status status; /* the worst so far */
};

/* Reports a failure itself. After a success, `batch` must not move, and must be closed. */
bool replay_batch_open(struct replay_batch *batch, const struct options *options,
                       struct stages stages);
/* Runs the task over the paths, and finishes the summary. False if the batch was stopped. */
bool replay_batch_run(struct replay_batch *batch, const struct task *task);
/* Writes --summary, closes the output, and returns the command's exit status. */
enum exit_status replay_batch_close(struct replay_batch *batch);

/* Raises the status to what the result calls for. If the result's error is a fault in an input, it
 * goes to standard error. */
void judge_result(struct replay_batch *batch, const struct result *result);

/* Reads and examines the item. There are no runs if it is to be skipped. */
struct examined_runs examine_replay(const struct verify_options *verify, const struct item *item,
                                    struct arena *keep);

/* Writes the record that `emit` makes of `summary` to --summary, if that is given and the job was
 * done. Returns the new status. */
enum exit_status write_summary_file(const struct options *options,
                                    void (*emit)(struct emitter *, const void *),
                                    const void *summary, enum exit_status status);

#endif
