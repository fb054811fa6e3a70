/* A bhoptimer server's configs/shavit-styles.cfg. */
#ifndef TICKTRACE_FORMATS_PROFILE_STYLES_FILE_H
#define TICKTRACE_FORMATS_PROFILE_STYLES_FILE_H

#include "io/stream.h"
#include "model/style.h"

/* Adds every style of the file to `out`, in `arena`. Keys that bear on no check are passed over. An
 * error names the file. */
bool styles_parse(const struct input *in, struct arena *arena, struct styles *out,
                  struct error *err);
bool styles_read(const char *path, struct arena *arena, struct styles *out, struct error *err);

#endif
