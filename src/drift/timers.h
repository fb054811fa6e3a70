/* The audit of repeating timers. */
#ifndef TICKTRACE_DRIFT_TIMERS_H
#define TICKTRACE_DRIFT_TIMERS_H

#include "drift/audit.h"
#include "model/events.h"

/* Adds one audit for each of the log's timers, in their order. */
void audit_timers(const struct event_log *log, struct audits *out);

#endif
