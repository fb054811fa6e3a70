/* Messages on standard error. */
#ifndef TICKTRACE_CLI_COMPLAIN_H
#define TICKTRACE_CLI_COMPLAIN_H

#include "base/error.h"
#include "cli/command.h"

/* One line, with any control character made harmless. */
void complain(const char *format, ...) PRINTF_LIKE(1, 2);
/* Reports the error, unless it is ERROR_NONE, and returns STATUS_NOT_DONE. */
enum exit_status give_up(const struct error *err);
/* The same for wrong usage, with a pointer to the help. `command` may be NULL. */
enum exit_status refuse_usage(const struct command *command, const char *message);

#endif
