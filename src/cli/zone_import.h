/* Writing courses into a folder, one YAML file for each map. */
#ifndef TICKTRACE_CLI_ZONE_IMPORT_H
#define TICKTRACE_CLI_ZONE_IMPORT_H

#include "base/lookup.h"
#include "model/course.h"
#include "platform/os.h"

struct zone_import {
    const char *folder;
    bool force;
    LIST(struct file_id) inputs; /* which are never written over */
    struct lookup maps, names;   /* those taken so far, in any letter case */
    LIST(const char *) sources;  /* for each of `maps`, its file */
    struct arena arena;
};

struct zone_import zone_import_start(const char *folder, bool force);
void zone_import_free(struct zone_import *import);

/* Sets `path` to the file written; or sets `note` to why the course was passed over, which is no
 * failure. Both live as long as `import`. The file begins with `comments`. */
bool zone_import_write(struct zone_import *import, const struct course *course,
                       const char *comments, const char **path, const char **note,
                       struct error *err);

#endif
