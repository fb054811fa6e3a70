/* Writing to a device, or to a file that is replaced whole or not at all. When a function
 * fails, os_error gives the reason. */
#ifndef TICKTRACE_PLATFORM_OUTPUT_FILE_H
#define TICKTRACE_PLATFORM_OUTPUT_FILE_H

#include "base/memory.h"

/* Returns a descriptor, or -1. `path` is NULL for standard output. A device or pipe is written
 * directly, and `*target` is left alone. For a regular file the descriptor is that of a draft,
 * which is gone however the program ends, and `*target` becomes the path to give to os_publish. */
int os_open_output(const char *path, const char **target, struct arena *arena);
bool os_write(int descriptor, const uint8_t *bytes, size_t size);
/* Whether the write that has just failed was to a pipe that nobody reads any more. */
bool os_reader_has_left(void);
/* Replaces `target` with the draft's content in one step. No other thread may be running. */
bool os_publish(int draft, const char *target, struct arena *arena);

#endif
