/* `ticktrace zones infer`. */
#ifndef TICKTRACE_CLI_ZONE_INFER_H
#define TICKTRACE_CLI_ZONE_INFER_H

#include "cli/options.h"
#include "cli/zone_import.h"

/* The options are those of `zones`, with the action as their first operand. */
enum exit_status infer_zones(const struct options *options, struct zone_import *import);

#endif
