/* Telling the user why a recording holds no run. */
#ifndef TICKTRACE_TIMING_NO_RUN_H
#define TICKTRACE_TIMING_NO_RUN_H

#include "timing/runs.h"

/* `runs` is what was found in these zones, and is empty. The clause lives in `arena`. */
const char *why_no_run(const struct track_zones *zones, const struct runs *runs,
                       struct arena *arena);

#endif
