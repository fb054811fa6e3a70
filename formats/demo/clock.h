/* A player's clock as the demo gives it, made strictly rising.
 *
 * The server moves a player once for each user command that arrives, not once for each of its own
 * ticks, so positions belong to the player's clock (m_flSimulationTime). */
#ifndef TICKTRACE_DEMO_CLOCK_H
#define TICKTRACE_DEMO_CLOCK_H

#include "model/recording.h"

/* Sets `frame->tick` from `clock`, for a frame that would follow those of `rec`. Returns false if
 * the frame is no new sample. `*shift` belongs to the recording and starts at 0.
 *
 * - A clock that stands still, or is put back by a few ticks, gives no sample until it has passed
 *   the last one.
 * - A single reading that is far from the server's tick, as after a load, is corrected in `rec`
 *   once the next one shows it up.
 * - Across a reset to a much earlier time the step is taken from the server's tick, and later
 *   ticks are shifted to follow, until the clock returns. */
bool clock_place(struct recording *rec, int64_t *shift, int32_t clock, struct frame *frame);

#endif
