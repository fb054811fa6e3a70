/* Opening and closing what a command writes. */
#ifndef TICKTRACE_CLI_OUTPUT_H
#define TICKTRACE_CLI_OUTPUT_H

#include "cli/options.h"
#include "io/sink.h"

/* The existing file that the option with this long name would replace; all zero if none. */
struct file_id output_identity(const struct options *options, const char *option);

/* Opens the file that the option names, or without it standard output. Refuses a file that the
 * command line also names for anything else. */
bool output_open(struct sink *sink, const struct options *options, const char *option,
                 struct error *err);
/* Commits the output and returns `status`, or reports why it cannot and returns STATUS_NOT_DONE.
 * Given STATUS_NOT_DONE, it flushes standard output but leaves a file unwritten. */
enum exit_status output_close(struct sink *sink, enum exit_status status);

#endif
