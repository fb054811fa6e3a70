/* Examining a batch of replays and listing the results, which `time`, `verify` and `info` each do
 * with their own choice of stages. */
#ifndef TICKTRACE_CLI_EXAMINATION_H
#define TICKTRACE_CLI_EXAMINATION_H

#include "cli/options.h"

enum exit_status run_examination(const struct options *options, struct stages stages);

#endif
