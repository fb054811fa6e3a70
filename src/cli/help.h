/* --help. */
#ifndef TICKTRACE_CLI_HELP_H
#define TICKTRACE_CLI_HELP_H

#include "base/buffer.h"
#include "cli/command.h"

/* `commands` ends in NULL. */
void write_overview(struct buffer *out, const struct command *const *commands);
void write_command_help(struct buffer *out, const struct command *command);

#endif
