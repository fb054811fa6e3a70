/* A comparison, as text and as a record. */
#ifndef TICKTRACE_OUTPUT_COMPARISON_VIEW_H
#define TICKTRACE_OUTPUT_COMPARISON_VIEW_H

#include "base/number.h"
#include "compare/comparison.h"
#include "output/emit.h"
#include "output/screen.h"

#define GAP_SIGN_WORDS                                                                             \
    "A gap is A's time less B's: positive where A is behind, negative where ahead."

/* Words for any view that a person reads. They are not yet escaped. */
/* "A is 0.250000 s slower than B" */
const char *outcome_words(const struct comparison *comparison, struct arena *arena);
/* "a.replay, by Ada: bhoptimer version 9, ..." */
const char *compared_run_words(const struct compared_run *run, struct arena *arena);
/* "0:01.00 to 0:02.00, frames 10 to 110, from 0 0 0 to 250 0 0" */
const char *segment_words(struct gap_segment segment, struct arena *arena);
enum tone gap_tone(double gap);

/* One run's figures over a stretch. */
enum { STRETCH_COLUMNS = 5 };
struct stretch_row {
    struct digits cells[STRETCH_COLUMNS];
};

const char *const *stretch_headings(void);
struct stretch_row stretch_row(const struct stretch_figures *figures);
/* "A moves 2.1% slower, on a path 0.4% longer", or NULL if that is not known. `change` is that of
 * the gap over the stretch. */
const char *reason_words(const struct side_by_side *figures, double change, struct arena *arena);

void show_comparison(struct screen *screen, const struct comparison *comparison);
void emit_comparison(struct emitter *e, const struct comparison *comparison);

#endif
