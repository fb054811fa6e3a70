/* Results as HTML, with the promises that a page keeps whatever the input: a file's text makes no
 * element, every shape has real coordinates, and the page for one run is under 1 MB. */
#ifndef TICKTRACE_TESTS_FUZZ_PAGES_H
#define TICKTRACE_TESTS_FUZZ_PAGES_H

#include "batch/summary.h"
#include "compare/comparison.h"
#include "drift/tally.h"
#include "rank/ranking.h"

/* The first run's own page, and the page for all of them. */
void page_results(const struct examined_runs *examined, const struct summary *summary);
void page_audits(const struct audits *audits, const struct audit_tally *tally);
void page_ranking(const struct ranking *ranking, const struct summary *summary);
void page_comparison(const struct comparison *comparison, const struct run_context *a,
                     const struct run_context *b);

#endif
