/* Whether a track can be timed. */
#ifndef TICKTRACE_MODEL_TRACK_FAULT_H
#define TICKTRACE_MODEL_TRACK_FAULT_H

#include "model/course.h"

/* The value for the track's `fault`. The course's zones must be in order. */
const char *track_fault(const struct course *course, const struct track *track);

/* The distance between a start zone and an end zone that a hull of this size can touch at once, or
 * NAN if there are none so near. Such a track can be timed, but a player who goes straight from one
 * to the other makes no run. It is only advice, and gives up on a track of very many zones. */
double track_narrow_gap(const struct course *course, const struct track *track, struct vec3 hull);

#endif
