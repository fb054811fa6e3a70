/* From the paths that were named to the files that they hold, in a fixed order. */
#ifndef TICKTRACE_BATCH_WALK_H
#define TICKTRACE_BATCH_WALK_H

#include "base/error.h"
#include "base/memory.h"

struct walked_file {
    const char *path;
    bool was_found;      /* in a folder, rather than named */
    const char *failure; /* why the folder at `path` could not be listed; otherwise NULL */
};

struct walk {
    LIST(struct walked_file) files;
    size_t passed_over; /* pipes, devices and sockets in folders */
    struct arena arena;
};

/* Adds a file, "-", or all that is under a folder in bytewise order of path. A folder that symbolic
 * links lead to twice is entered once. Fails only if the path does not exist. */
bool walk_add(struct walk *walk, const char *path, struct error *err);
/* Adds the paths in a file ("-" for standard input), one to a line or separated by zero bytes. A
 * line may have spaces and quotes around it. A path that does not exist is kept, to be reported in
 * its place. */
bool walk_add_list(struct walk *walk, const char *list_path, struct error *err);
void walk_free(struct walk *walk);

#endif
