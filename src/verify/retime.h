/* From a capture to its subjects: each run, paired with its claim, under the settings that fit. */
#ifndef TICKTRACE_VERIFY_RETIME_H
#define TICKTRACE_VERIFY_RETIME_H

#include "verify/subject.h"

struct subjects {
    struct subject *items; /* in the submission's scratch arena */
    size_t count, capacity;
};

/* At least one subject, whose result has the header, the times and the assumptions, but no verdict
 * yet. `failure` is why the file could not be read, or NULL. */
struct subjects retime(struct submission *submission, const struct error *failure);

#endif
