/* What was found about a timer, put into words. */
#ifndef TICKTRACE_DRIFT_TIMER_REPORT_H
#define TICKTRACE_DRIFT_TIMER_REPORT_H

#include "drift/audit.h"
#include "drift/fit.h"
#include "drift/order.h"

/* Counts the incidents, and gives findings for the first few of each kind. */
void report_incidents(const struct history *h, struct audit *audit, struct arena *arena);
void report_overtaking(const struct history *h, const struct overtaking *overtaking,
                       struct audit *audit, struct arena *arena);
/* Gives the models, the explanation and the remedy of an audit that has its verdict and figures. */
void report_cause(const struct history *h, const struct model_fit fits[MODEL_COUNT],
                  struct audit *audit, struct arena *arena);

#endif
