/* What a draft of zones rests on, in words. */
#ifndef TICKTRACE_OUTPUT_DRAFT_VIEW_H
#define TICKTRACE_OUTPUT_DRAFT_VIEW_H

#include "infer/draft.h"
#include "output/screen.h"

/* Appends the YAML comments that head the draft's file: its runs, and every face's basis. */
void write_draft_comments(const struct draft *draft, struct buffer *out);

/* The faces that runs crossed, and the notes. `output` is the file that was written, or NULL. */
void show_draft(struct screen *screen, const struct draft *draft, const char *output);

#endif
