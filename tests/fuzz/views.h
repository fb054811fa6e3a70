/* Results in every view, with the promises that output keeps whatever the input: JSON parses, and
 * text holds nothing that steers a terminal. */
#ifndef TICKTRACE_TESTS_FUZZ_VIEWS_H
#define TICKTRACE_TESTS_FUZZ_VIEWS_H

#include "batch/summary.h"
#include "drift/audit.h"
#include "rank/ranking.h"
#include "verify/run_context.h"

/* As pages too, if the options keep the file's bytes, which a run's page needs. */
void view_results(const struct examined_runs *examined, const struct verify_options *options);
/* For runs that fastest_run gave. */
void view_comparison(const struct run_context *a, const struct run_context *b, struct arena *arena);
void view_audits(const struct audits *audits);
/* Finishes the ranking first, and frees it afterwards. */
void view_ranking(struct ranking *ranking, const struct summary *summary);

#endif
