/* Knowing a run again, in another file or format, by three points of its route. */
#ifndef TICKTRACE_MATCH_ROUTE_MARK_H
#define TICKTRACE_MATCH_ROUTE_MARK_H

#include "model/course.h"
#include "model/recording.h"

/* Of the frames from `first` to `last`, which the recording must hold. */
struct route_mark route_mark_of(const struct recording *rec, size_t first, size_t last);

/* Whether the recording takes the marked route, beginning on `frame` or within a few frames of it.
 */
bool follows_route(const struct recording *rec, size_t frame, const struct route_mark *mark);

#endif
