/* The files in a folder of zones or maps. An archive counts as such a folder. */
#ifndef TICKTRACE_FORMATS_ZONE_FOLDER_H
#define TICKTRACE_FORMATS_ZONE_FOLDER_H

#include "io/stored_file.h"

/* Whether the path is a folder or an archive. */
bool is_zone_folder(const char *path);

/* Appends the regular files, level by level and by name, and visits each folder once however it
 * is linked. Hidden names are left out. A dangling link with the name of a zone file is
 * listed too, so that reading it gives the reason. An archive in a folder is not looked into,
 * since it is as likely an old backup. `keeps_copies` is as in stored_files_of_archive. */
bool zone_folder_list(const char *path, bool keeps_copies, struct arena *arena,
                      struct stored_files *out, struct error *err);

#endif
