/* Views of an audit. */
#ifndef TICKTRACE_OUTPUT_AUDIT_H
#define TICKTRACE_OUTPUT_AUDIT_H

#include "drift/audit.h"
#include "output/emit.h"
#include "output/screen.h"

void emit_audit(struct emitter *e, const struct audit *audit);
/* A block of lines, under a heading that names the file. */
void show_audit(struct screen *screen, const struct audit *audit);
enum tone drift_tone(enum drift_verdict verdict);

#endif
