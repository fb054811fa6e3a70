/* Copying what the stages worked out into a run's result, which outlives them. */
#ifndef TICKTRACE_VERIFY_DESCRIBE_H
#define TICKTRACE_VERIFY_DESCRIBE_H

#include "verify/findings.h"

/* For a file that could not be read: as much of its header as is known, and the error. */
void describe_failure(const struct run_context *context, const struct error *failure);

/* The header, the claim, the settings, the route, and the times or why there are none. */
void describe_match(const struct run_context *context, struct findings *out);

void describe_physics(const struct measured_physics *physics, struct result *result);
void describe_movement(const struct run_context *context);
void describe_statistics(const struct run_statistics *statistics, struct result *result,
                         struct arena *keep);

#endif
