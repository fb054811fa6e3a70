/* The edits that a forger might make to a run's frames. */
#ifndef TICKTRACE_TESTS_DETECTION_EDITS_H
#define TICKTRACE_TESTS_DETECTION_EDITS_H

#include "model/recording.h"

enum edit_kind {
    EDIT_CUT,   /* frames are removed */
    EDIT_SHIFT, /* frames are moved, all by one step in a random direction */
    EDIT_GAIN,  /* steps are lengthened horizontally, and the rest of the run is moved to join */
    EDIT_EASED_GAIN, /* the same, rising from nothing and falling back to it */
    EDIT_SPLICE,     /* frames are removed, and the rest of the run is moved to join */
};

struct edit {
    const char *name; /* one word */
    enum edit_kind kind;
    size_t frames;
    float size; /* units for a shift, and a share for a gain */
};

/* Fills `out`, which must have room, with frames `first` up to `end` of `honest`, edited from frame
 * `place` on. A NULL edit copies them. Returns how many of the new frames the edit spans. */
size_t forge(const struct recording *honest, size_t first, size_t end, const struct edit *edit,
             size_t place, struct recording *out);

#endif
