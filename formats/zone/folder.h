/* The files in a folder of zones. */
#ifndef TICKTRACE_FORMATS_ZONE_FOLDER_H
#define TICKTRACE_FORMATS_ZONE_FOLDER_H

#include "platform/os.h"

struct zone_paths {
    LIST(const char *) paths;
};

/* Appends the regular files, level by level and by name, and visits each folder once however it
 * is linked. Hidden names are left out. A dangling link with the name of a zone file is
 * listed too, so that reading it gives the reason. */
bool zone_folder_list(const char *path, struct arena *arena, struct zone_paths *out,
                      struct error *err);

#endif
