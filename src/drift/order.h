/* Timers that fire out of their ideal order. */
#ifndef TICKTRACE_DRIFT_ORDER_H
#define TICKTRACE_DRIFT_ORDER_H

#include "drift/history.h"

/* How a timer's firings came before firings of other timers that were due first. */
struct overtaking {
    size_t count;
    /* The first time: its mark, the other timer, and that one's firings in the session by then. */
    size_t mark, other;
    size_t other_fired, other_due;
};

/* Fills one `out` for each studied history. Deadlines within the band of each other have
 * no order. */
void find_overtaking(const struct history *histories, size_t count, struct overtaking *out);

#endif
