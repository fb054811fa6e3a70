/* The audit of plugins' repeating timers, and of the schedulers that fire them. The clocks that
 * time a run are audited apart, in clock_audit.h. */
#ifndef TICKTRACE_DRIFT_TIMER_AUDIT_H
#define TICKTRACE_DRIFT_TIMER_AUDIT_H

#include "drift/audit.h"
#include "model/events.h"

/* Adds one audit for each of the log's timers, in their order. */
void audit_timers(const struct event_log *log, struct audits *out);

#endif
