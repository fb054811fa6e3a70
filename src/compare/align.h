/* Two players on one route weave beside each other, so the nearest place on the other's trail is
 * often the tip of a strafe, well ahead or behind. This finds the place that is level instead. */
#ifndef TICKTRACE_COMPARE_ALIGN_H
#define TICKTRACE_COMPARE_ALIGN_H

#include "compare/time_warp.h"

/* Where on `b`, near `along`, it is level with point `index` of `a`, across the route's general
 * heading. Both places are indices with a fraction. With no such place nearby, it is `along`. */
double align(struct trail a, size_t index, struct trail b, double along);

#endif
