/* File names as text. Both kinds of slash separate folders, since archives come from
 * Windows too. */
#ifndef TICKTRACE_BASE_PATH_H
#define TICKTRACE_BASE_PATH_H

#include "base/memory.h"
#include "base/text.h"

struct path_list {
    const char **items;
    size_t count, capacity;
};

/* The part after the last slash. */
const char *path_name(const char *path);
/* The name without a compression suffix (.gz, .bz2, .xz, .zst) and then without its extension. */
struct text path_stem(const char *path);
/* Whether the extension before any compression suffix is in the word list, such as "replay". */
bool path_has_extension(const char *path, const char *const *extensions);
/* Whether its name is that of an archive, a part of one, or a file in some other compression than
 * the four above, whether or not we can read it. */
bool path_names_archive(const char *path);
/* Whether any name in a relative path begins with a dot, or is macOS's folder __MACOSX. */
bool path_is_hidden(const char *path);
/* The name of the folder that holds the file; empty if the path shows none. */
struct text path_parent_name(const char *path);

#endif
