/* WASI has the files of POSIX but not its processes, so it shares some of the *_posix.c files.
 * This is what passes between those and the files that differ. */
#ifndef TICKTRACE_PLATFORM_POSIX_H
#define TICKTRACE_PLATFORM_POSIX_H

#include "platform/os.h"

/* A descriptor for a standard stream, which os_close may be given. -1 on failure. */
int os_share_descriptor(int descriptor);

/* Copies the draft into a new file, closes that, and renames it to `target`, or else removes it. */
bool os_replace_by_copy(int draft, int copy, const char *copy_path, const char *target);

#endif
