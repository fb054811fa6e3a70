/* An error over time, drawn in a few lines of ASCII. */
#ifndef TICKTRACE_OUTPUT_CHART_H
#define TICKTRACE_OUTPUT_CHART_H

#include "drift/audit.h"
#include "output/screen.h"

/* Stars for the audit's series, and dots for the edges of its band. Fewer than two moments draw
 * nothing. */
void show_error_chart(struct screen *screen, const struct audit *audit);

#endif
