/* A run's route in a few numbers, by which a copy is known: a hash for an exact one, and a shape
 * for one whose coordinates were nudged. */
#ifndef TICKTRACE_STATS_ROUTE_SHAPE_H
#define TICKTRACE_STATS_ROUTE_SHAPE_H

#include "timing/frame_index.h"

enum { SHAPE_PLACES = 8 };

/* Equal for equal positions, on every machine. It tells copies apart, but is no signature. */
uint64_t route_hash(const struct recording *rec, struct span span);

/* Where the player is at evenly spaced moments of the run, measured from where they are at its
 * start, so that moving the whole run changes nothing. Each place is the mean of several frames. */
struct route_shape {
    uint32_t frames; /* 0 if the run is too short or too straight to be told from others */
    float places[SHAPE_PLACES][3];
};

/* `span` is the run's frames. `claim` may be NULL. */
struct route_shape route_shape_of(const struct recording *rec, struct span span,
                                  const struct claim *claim);

/* Whether the two have as many frames, and are everywhere within SHAPE_TOLERANCE on each axis. Two
 * real runs part by more than that within their first strafe. */
#define SHAPE_TOLERANCE 2.0
bool shapes_match(const struct route_shape *a, const struct route_shape *b);

/* A number to sort by. For two shapes that match, it differs by SHAPE_TOLERANCE at most. */
double shape_key(const struct route_shape *shape);

#endif
