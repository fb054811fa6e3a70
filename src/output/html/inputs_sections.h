/* The parts of a page that show a run's strafe timing and its jumps. */
#ifndef TICKTRACE_OUTPUT_HTML_INPUTS_SECTIONS_H
#define TICKTRACE_OUTPUT_HTML_INPUTS_SECTIONS_H

#include "base/buffer.h"
#include "stats/inputs.h"

/* Whole sections: the strafe timing if the run has any, and its jumps likewise. */
void add_inputs_sections(struct buffer *out, const struct run_inputs *inputs, struct arena *arena);

/* Within a section: charts of speed and gain by jump, and a table of at most `max_rows` jumps. */
void add_jumps(struct buffer *out, struct jump_table jumps, size_t max_rows);

#endif
