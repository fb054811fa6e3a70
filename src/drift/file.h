/* Auditing one file, whatever it holds. */
#ifndef TICKTRACE_DRIFT_FILE_H
#define TICKTRACE_DRIFT_FILE_H

#include "batch/item.h"
#include "drift/audit.h"
#include "formats/event/pattern.h"
#include "verify/terms.h"

/* At least one audit, in `arena`; or NULL for an item that was not asked for by name and is plainly
 * nothing to audit. The terms' depth must be DEPTH_VERIFY. */
struct audits *audit_file(const struct item *item, const struct terms *terms,
                          const struct event_patterns *patterns, struct arena *arena);

#endif
