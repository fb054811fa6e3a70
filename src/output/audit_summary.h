/* Views of a batch of audits as a whole. */
#ifndef TICKTRACE_OUTPUT_AUDIT_SUMMARY_H
#define TICKTRACE_OUTPUT_AUDIT_SUMMARY_H

#include "drift/tally.h"
#include "output/emit.h"
#include "output/screen.h"

void emit_audit_summary(struct emitter *e, const struct audit_tally *tally);
void show_audit_summary(struct screen *screen, const struct audit_tally *tally);

#endif
