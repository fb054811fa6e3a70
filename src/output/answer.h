/* A verified run's answer in words, for the terminal, the report and posts. Nothing is escaped yet.
 */
#ifndef TICKTRACE_OUTPUT_ANSWER_H
#define TICKTRACE_OUTPUT_ANSWER_H

#include "output/run_words.h"
#include "verify/checklist.h"

/* "Name (76561197960266729)", or NULL if the file names nobody. */
const char *who_words(const struct result *result, struct arena *arena);

/* The rebuilt time, and the claim and the database's time where they differ from it; or NULL if
 * there is no time at all. */
const char *times_words(const struct result *result, struct arena *arena);

/* "teleport (3), prespeed", or NULL if there are no notes. */
const char *notes_words(const struct result *result, struct arena *arena);

/* "passed", "flagged" or "not checked". */
const char *outcome_label(enum check_outcome outcome);
enum tone outcome_tone(enum check_outcome outcome);

/* Why a run in a batch is an exception: its worst finding, or what is missing. */
const char *exception_words(const struct result *result, struct arena *arena);

#endif
