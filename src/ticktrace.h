/* The core of the program: a file's bytes, a way to look up a course, and options in; results out.
 * It opens no file, starts no thread and prints nothing. Any number of threads may call it at once,
 * each with a workspace of its own. */
#ifndef TICKTRACE_TICKTRACE_H
#define TICKTRACE_TICKTRACE_H

#include "input/item.h"
#include "verify/run_context.h"

/* Reads a replay, a demo or a frames CSV into the item's workspace, decoding only the columns that
 * the options need. A failure is kept in what is returned, and gives a result like any other file.
 */
struct input_file ticktrace_read(const struct verify_options *options, const struct item *item);

/* Runs the options' stages, and gives at least one run. Each run's result lives in `keep`. The rest
 * lives in `scratch` and points into `options` and `file`, so it lasts no longer than those do. */
struct examined_runs ticktrace_examine(const struct verify_options *options,
                                       const struct input_file *file, struct arena *scratch,
                                       struct arena *keep);

/* The class and the residual of every step of a recording, run or not. It must have a tick interval
 * and at least two frames. */
const struct movement_steps *ticktrace_steps(const struct verify_options *options,
                                             const struct recording *rec, struct arena *arena);

/* The columns that ticktrace_read decodes. */
uint32_t ticktrace_columns(const struct verify_options *options);

#endif
