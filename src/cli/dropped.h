/* Files that are dropped on the program, which then starts with their paths and no command. */
#ifndef TICKTRACE_CLI_DROPPED_H
#define TICKTRACE_CLI_DROPPED_H

#include "base/memory.h"

#include <stdbool.h>

/* Whether the word that stands where a command should is such a path. */
bool is_dropped_file(const char *argument);

struct argument_list {
    char **items;
    size_t count, capacity;
};

/* The command line that verifies the runs among the files, with each of the others given to the
 * option that takes it. From the first option on, the arguments are passed as they are. The list
 * begins with the command's name and ends in NULL. Returns false if none of the files is a run. */
bool sort_dropped_files(char *const *arguments, struct arena *arena, struct argument_list *out);

/* Waits for Enter if the window would otherwise close before it can be read. */
void keep_window_open(void);

#endif
