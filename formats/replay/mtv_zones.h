/* The zones inside a .mtv file.
 *
 * The game records a zone as it records any entity, so that a replay can draw it: each region of it
 * is a polygon, with the tracks that it belongs to and how it is drawn for each. That mode of
 * drawing is all that says what kind of zone it is. It changes during a run, and is 0 while the
 * region is hidden, so every mode that a region ever has is collected. Regions that never came near
 * the player may be missing. */
#ifndef TICKTRACE_FORMATS_REPLAY_MTV_ZONES_H
#define TICKTRACE_FORMATS_REPLAY_MTV_ZONES_H

#include "formats/replay/mtv_properties.h"
#include "model/course.h"
#include "model/recording.h"

/* The types of track. A region names a track by its number, from 1, times 256, plus its type. */
enum { MTV_TRACK_MAIN, MTV_TRACK_STAGE, MTV_TRACK_BONUS };

/* Each region once. In place of its modes it has, for each track, a mask of those that were seen.
 * All zero is empty. */
struct mtv_regions {
    struct mtv_values *items;
    size_t count, capacity;
};

/* Takes note of a region's present state. Fails only at the limit on their number. */
bool mtv_regions_add(struct mtv_regions *regions, const struct mtv_values *values,
                     struct arena *arena, struct error *err);

/* The course of the recording's own track or stage, in `arena`. NULL if the regions do not give one
 * that can be timed; `err` then holds the cause. */
const struct course *mtv_course(const struct mtv_regions *regions, const struct recording *rec,
                                struct arena *arena, struct error *err);

#endif
