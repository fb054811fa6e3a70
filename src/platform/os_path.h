/* How this system writes paths. base/path.h has what is the same on all of them. */
#ifndef TICKTRACE_PLATFORM_OS_PATH_H
#define TICKTRACE_PLATFORM_OS_PATH_H

#include "base/memory.h"
#include "base/path.h"

/* The folder and the name with one separator between them: the kind that `folder` has last, or "/".
 * With an empty name it is the folder, ending in a separator. */
const char *os_join_path(struct arena *arena, const char *folder, const char *name);
/* Whether the path means the same whatever folder of its drive is the current one. */
bool os_is_absolute(const char *path);
/* The last name of a path on this system. path_name also takes a path from another one, and so
 * always ends a folder at a backslash. */
const char *os_file_name(const char *path);
/* Whether these two names in one folder would be one file. */
bool os_same_name(const char *a, const char *b);
/* The path as the path of a link in a page, before any byte is escaped. */
const char *os_path_as_link(const char *path, struct arena *arena);

/* A path from the command line or a list, in a form that names can be joined to and taken from. */
const char *os_typed_path(const char *argument, struct arena *arena);
/* Adds the paths that the wildcards in a path stand for, on a system whose shells leave that to the
 * program. Otherwise, and if nothing matches, it adds the path itself. */
void os_expand_wildcards(const char *path, struct arena *arena, struct path_list *out);

/* Where zones are looked for when none are given: the user's folder, and then the installed one. */
struct path_list os_zone_folders(struct arena *arena);

#endif
