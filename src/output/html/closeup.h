/* Close-ups of the steps on which a run crosses its zones. */
#ifndef TICKTRACE_OUTPUT_HTML_CLOSEUP_H
#define TICKTRACE_OUTPUT_HTML_CLOSEUP_H

#include "verify/run_context.h"

/* A section each for the start, the end, and the first splits. The run must be timed. */
void add_closeups(struct buffer *out, const struct run_context *context, struct arena *arena);

#endif
