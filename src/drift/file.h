/* Auditing one file, whatever it holds. */
#ifndef TICKTRACE_DRIFT_FILE_H
#define TICKTRACE_DRIFT_FILE_H

#include "drift/audit.h"
#include "formats/event/pattern.h"
#include "input/item.h"
#include "model/verify_options.h"

/* Why no timer was found in a log, and what to do. */
#define NO_TIMER_ADVICE                                                                            \
    "no message repeats regularly, five times or more (lines about players, and any that may "     \
    "hold a secret, are not searched); name a timer's message with --event NAME=INTERVAL:REGEX"

/* At least one audit, in `arena`, unless `is_log_without_timers`; or NULL for an item that was not
 * asked for by name and is plainly nothing to audit. The options' stages must be STAGES_OF_AUDIT.
 */
struct audits *audit_file(const struct item *item, const struct verify_options *options,
                          const struct event_patterns *patterns, struct arena *arena);

#endif
