/* The zones that --zones and --published-zones name, looked up by map. */
#ifndef TICKTRACE_FORMATS_ZONE_LIBRARY_H
#define TICKTRACE_FORMATS_ZONE_LIBRARY_H

#include "model/course.h"
#include "platform/os.h"

/* Where zones can be had. An ERROR_NO_ZONES message may end in ". " and this. */
extern const char no_zones_advice[];

struct zone_library;

/* Each path is a zone file of any format, which is read now, or a folder, whose files are read when
 * a map needs them. `max_size` limits maps and databases. Returns NULL on failure. */
struct zone_library *zone_library_open(const char *const *paths, size_t count, uint64_t max_size,
                                       struct error *err);
/* Adds paths whose zones may not be the server's own. Call it before the first lookup. */
bool zone_library_add_published(struct zone_library *library, const char *const *paths,
                                size_t count, struct error *err);
void zone_library_close(struct zone_library *library); /* accepts NULL */

/* The course from the first path that holds the map, which is parsed once and lives as long as the
 * library. Published and inferred zones come only after all of the server's own. With a NULL map,
 * the only course of the first path, if that is a file with just one. Otherwise NULL, with
 * ERROR_NO_ZONES, or ERROR_BAD_ZONE_FILE if a file that may hold the map cannot be parsed. Any
 * thread may call it, and the answer never depends on earlier calls. */
const struct course *zone_library_find(struct zone_library *library, const char *map,
                                       struct error *err);

/* The same as a lookup, for the core. It gives every other set that holds the map too. */
struct course_lookup zone_library_lookup(struct zone_library *library);

/* Whether the file is one of the library's, so that output never replaces it. */
bool zone_library_holds(const struct zone_library *library, struct file_id file);

#endif
