/* Examining a batch of replays, which `time`, `verify` and `info` each do with their own choice of
 * stages. */
#ifndef TICKTRACE_CLI_EXAMINATION_H
#define TICKTRACE_CLI_EXAMINATION_H

#include "batch/summary.h"
#include "cli/setup.h"
#include "ticktrace.h"

/* Reads and examines the item. There are no runs if it is to be skipped. */
struct examined_runs examine_replay(const struct verify_options *verify, const struct item *item,
                                    struct arena *keep);

/* Puts the result's error on standard error if it is a fault in an input, and returns the exit
 * status that the result alone would give. */
enum exit_status judge_result(struct setup *setup, const struct result *result);

/* Opens --summary, if given, writes the summary there as JSON, and returns the new status. */
enum exit_status write_summary_file(const struct options *options, const struct summary *summary,
                                    enum exit_status status);

/* The same for another kind of summary, which `emit` describes. */
enum exit_status write_any_summary(const struct options *options,
                                   void (*emit)(struct emitter *, const void *),
                                   const void *summary, enum exit_status status);

enum exit_status run_examination(const struct options *options, struct stages stages);

#endif
