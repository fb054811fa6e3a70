/* The frames of a .mtv file. Like a demo, it holds for each tick what changed in every entity. */
#ifndef TICKTRACE_FORMATS_REPLAY_MTV_FRAMES_H
#define TICKTRACE_FORMATS_REPLAY_MTV_FRAMES_H

#include "formats/replay/mtv_body.h"
#include "formats/replay/mtv_zones.h"

/* Gives `rec` the player's state on each frame, in the columns that `capture` wants, and adds every
 * zone region to `regions`, in the body's arena. Fails unless every baseline, keyframe and frame
 * decodes to its last bit; `err` then holds the place and the cause, and `rec` may hold some
 * frames. */
bool mtv_read_frames(struct mtv_body *body, const struct capture *capture, struct recording *rec,
                     struct mtv_regions *regions, struct error *err);

#endif
