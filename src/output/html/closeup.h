/* Close-ups of the steps on which a run crosses its zones. */
#ifndef TICKTRACE_OUTPUT_HTML_CLOSEUP_H
#define TICKTRACE_OUTPUT_HTML_CLOSEUP_H

#include "verify/subject.h"

/* A section each for the start, the end, and the first splits. The subject must be timed. */
void add_closeups(struct buffer *out, const struct subject *subject, struct arena *arena);

#endif
