/* Whether a track can be timed. */
#ifndef TICKTRACE_MODEL_TRACK_FAULT_H
#define TICKTRACE_MODEL_TRACK_FAULT_H

#include "model/course.h"

/* The value for the track's `fault`. The course's zones must be in order. */
const char *track_fault(const struct course *course, const struct track *track);

#endif
