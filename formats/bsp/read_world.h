/* A compiled map, read into a world. */
#ifndef TICKTRACE_FORMATS_BSP_READ_WORLD_H
#define TICKTRACE_FORMATS_BSP_READ_WORLD_H

#include "io/stream.h"
#include "model/world.h"

/* Fills `out`, which must be empty, and which the caller frees whether or not it succeeds. The
 * stream must be unpacked already. An error gives the place and the cause, but not the file. */
bool world_read(struct stream *stream, struct world *out, struct error *err);

#endif
