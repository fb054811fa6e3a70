/* A run's jumps, one to a row. */
#ifndef TICKTRACE_OUTPUT_JUMP_VIEW_H
#define TICKTRACE_OUTPUT_JUMP_VIEW_H

#include "output/inputs_view.h"
#include "verify/result.h"

/* One record for each jump. */
void emit_jumps(struct emitter *e, const struct result *result, struct jump_table jumps);
/* A line that names the run, and then its table. */
void show_jumps(struct screen *screen, const struct result *result, struct jump_table jumps);

/* Words for any view that a person reads. They are not yet escaped. */

/* "bhop_example, by Ada: 12 jumps" */
const char *jumps_words(const struct result *result, size_t count, struct arena *arena);

/* The last column is empty unless the jump ends otherwise than by landing. */
enum { JUMP_COLUMNS = 12 };
struct jump_row {
    struct digits cells[JUMP_COLUMNS];
};

const char *const *jump_headings(void);
struct jump_row jump_row(struct jump_table jumps, size_t index);

#endif
