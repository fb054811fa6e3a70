/* Examining a batch of replays, which `time`, `verify` and `info` do to different depths. */
#ifndef TICKTRACE_CLI_EXAMINATION_H
#define TICKTRACE_CLI_EXAMINATION_H

#include "batch/summary.h"
#include "cli/setup.h"
#include "verify/examine.h"

/* Reads the item as a replay, and fills `submission` for examine or retime. Returns the failure to
 * pass to them, or NULL. */
const struct error *submit_item(const struct terms *terms, const struct item *item,
                                uint32_t columns, struct arena *keep,
                                struct submission *submission);

/* Reads and examines the item. There are no subjects if it is to be skipped. */
struct subjects examine_replay(const struct terms *terms, const struct item *item,
                               struct arena *keep, struct submission *submission);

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

enum exit_status run_examination(const struct options *options, enum depth depth);

#endif
