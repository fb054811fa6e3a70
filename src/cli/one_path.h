/* Reading the paths one at a time, for the commands that take a single run from each. */
#ifndef TICKTRACE_CLI_ONE_PATH_H
#define TICKTRACE_CLI_ONE_PATH_H

#include "cli/setup.h"

/* It is called on this thread, so it may write to its context and to the output. The item is gone
 * afterwards. */
struct replay_visitor {
    void (*visit)(void *context, const struct item *item);
    void *context;
};

/* Visits every replay that the path holds, in order. Reports a failure itself. */
bool visit_replays(struct setup *setup, const char *path, struct replay_visitor visitor);
/* Visits the first. If it is not the only one, or there is none, this says so and returns another
 * status than STATUS_FINE. */
enum exit_status visit_only_replay(struct setup *setup, const char *path,
                                   struct replay_visitor visitor);

/* As setup_close, but any status other than STATUS_FINE leaves the output file unwritten. */
enum exit_status close_if_fine(struct setup *setup, enum exit_status status);

#endif
