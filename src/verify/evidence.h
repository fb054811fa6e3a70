/* What lets someone else check a result: the hashes of its inputs, and the frames at each crossing.
 */
#ifndef TICKTRACE_VERIFY_EVIDENCE_H
#define TICKTRACE_VERIFY_EVIDENCE_H

#include "verify/run_context.h"

/* Adds it to the result. The file must have been read, and all of its bytes kept. */
void gather_evidence(const struct run_context *context);

#endif
