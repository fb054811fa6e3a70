/* The settings that a replay does not store. */
#ifndef TICKTRACE_VERIFY_FIT_H
#define TICKTRACE_VERIFY_FIT_H

#include "verify/subject.h"

/* If the claim is not reproduced, moves the subject to the nearest settings under which it is. If
 * that would take changing a fixed setting, it leaves a hint instead. If the recording stops too
 * soon to tell, it takes the run away. Returns the
 * variant's trial. */
const struct trial *fit_settings(struct subject *subject);

/* Lists what was fitted, and a trigger mode that nothing fixes, among the assumptions. */
void state_settings(struct subject *subject, const struct trial *trial);

#endif
