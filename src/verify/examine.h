/* Everything that is done to one file, to the depth that the terms ask for. */
#ifndef TICKTRACE_VERIFY_EXAMINE_H
#define TICKTRACE_VERIFY_EXAMINE_H

#include "verify/retime.h"

/* The columns that examining needs. */
uint32_t columns_for(const struct terms *terms);

/* Retimes, and then runs the checks, so that each subject's result is complete. */
struct subjects examine(struct submission *submission, const struct error *failure);
/* What `wants_evidence` adds to a result. The file must have been read, and its bytes kept. */
void gather_evidence(const struct subject *subject);

#endif
