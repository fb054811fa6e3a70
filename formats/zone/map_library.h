/* The compiled maps that --maps names, and those among the paths of --zones, looked up by name. */
#ifndef TICKTRACE_FORMATS_ZONE_MAP_LIBRARY_H
#define TICKTRACE_FORMATS_ZONE_MAP_LIBRARY_H

#include "base/limits.h"
#include "model/world.h"
#include "platform/os.h"

/* Worlds that no thread is using are kept up to this size, which is some forty ordinary maps. */
#define MAP_LIBRARY_KEPT_BYTES (24 * MIB)

struct map_library;

/* Beyond `kept_bytes`, the worlds that have gone unused for longest are dropped, and are read again
 * if they are needed again. The one that was used last is always kept. */
struct map_library *map_library_new(size_t kept_bytes);
void map_library_close(struct map_library *library); /* accepts NULL */

/* Adds a map, which is read at once, or the maps in a folder and below it, which are read when they
 * are needed. A map goes by its file's name, and the first of a name counts. Fails only if the path
 * is missing or cannot be listed: a damaged map is a failure for whoever takes it. */
bool map_library_add(struct map_library *library, const char *path, struct error *err);
/* The same for a path of --zones, of which only the maps are added. */
bool map_library_add_zones(struct map_library *library, const char *path, struct error *err);

/* For use after the last path is added. A recording that names no map gets the library's only one.
 */
struct world_lookup map_library_lookup(struct map_library *library);

/* Why a map could not be read, for each that could not, in the order in which they were added. Set
 * `*cursor` to 0 first. NULL when there are no more. Not for use while threads take maps. */
const char *map_library_next_failure(const struct map_library *library, size_t *cursor);
/* How many times a map has been read. */
size_t map_library_reads(const struct map_library *library);
/* Whether the file is one of the library's, so that output never replaces it. */
bool map_library_holds(const struct map_library *library, struct file_id file);

#endif
