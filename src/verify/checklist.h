/* What was checked of a run and what was not, so that a verdict never reads as more than it is. */
#ifndef TICKTRACE_VERIFY_CHECKLIST_H
#define TICKTRACE_VERIFY_CHECKLIST_H

#include "verify/run_context.h"

/* Word lists, indexed by kind and by outcome. */
const char *const *check_words(void);
const char *const *check_outcome_words(void);

/* Fills the result's `checks` and `is_trigger_confirmed`. Its findings must be closed. */
void make_checklist(const struct run_context *context);

#endif
