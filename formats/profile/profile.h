/* The server profile that --config names. */
#ifndef TICKTRACE_FORMATS_PROFILE_H
#define TICKTRACE_FORMATS_PROFILE_H

#include "io/stream.h"
#include "model/profile.h"

/* Each fills `out`, which must be empty, and whose arena the caller frees whether or not it
 * succeeds. Relative paths in the profile are joined to its folder. Errors name the file. */
bool profile_read(const char *path, struct profile *out, struct error *err);
bool profile_parse(const struct input *in, struct profile *out, struct error *err);

#endif
