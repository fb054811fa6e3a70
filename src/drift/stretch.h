/* What the error does within each stretch of a timer's firings. */
#ifndef TICKTRACE_DRIFT_STRETCH_H
#define TICKTRACE_DRIFT_STRETCH_H

#include "drift/history.h"

/* Sets the figures of a history whose marks have their roles. */
void measure_stretches(struct history *h);

#endif
