/* A finished summary, as text and as a record. */
#ifndef TICKTRACE_OUTPUT_SUMMARY_VIEW_H
#define TICKTRACE_OUTPUT_SUMMARY_VIEW_H

#include "batch/summary.h"
#include "output/emit.h"
#include "output/screen.h"

/* Long lists are cut short here; the record has them whole. */
void show_summary(struct screen *screen, const struct summary *summary);
void emit_summary(struct emitter *e, const struct summary *summary);

#endif
