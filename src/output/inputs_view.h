/* The figures on a run's inputs, as fields and as tables. */
#ifndef TICKTRACE_OUTPUT_INPUTS_VIEW_H
#define TICKTRACE_OUTPUT_INPUTS_VIEW_H

#include "output/emit.h"
#include "output/number_words.h"
#include "output/screen.h"
#include "stats/inputs.h"

/* "start_offsets", as records name it. */
const char *offset_field_name(enum offset_kind kind);

/* Both take NULL for a run that has no such figures. */
void emit_inputs(struct emitter *e, const struct input_figures *figures);
void show_inputs(struct screen *screen, const struct input_figures *figures);

/* Words for any view that a person reads. They are not yet escaped. */

/* The first column names the kind of offset. */
enum { OFFSET_COLUMNS = 6 };
struct offset_row {
    struct digits cells[OFFSET_COLUMNS];
};

const char *const *offset_headings(void);
struct offset_row offset_row(const struct input_figures *figures, enum offset_kind kind);

/* The sentences that follow the table: how to read it, the six jumps, and what the figures rest on.
 * They end in NULL. */
const char *const *input_sentences(const struct input_figures *figures, struct arena *arena);

#endif
