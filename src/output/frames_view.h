/* A recording's frames, as `ticktrace export` writes them. */
#ifndef TICKTRACE_OUTPUT_FRAMES_VIEW_H
#define TICKTRACE_OUTPUT_FRAMES_VIEW_H

#include "io/sink.h"
#include "model/recording.h"
#include "movement/steps.h"
#include "output/emit.h"

/* A record for each frame if `format` is JSON or JSON Lines, and otherwise a frames CSV. `steps`
 * adds each step's class and residual, and may be NULL. It stops early if writing fails. */
void write_frames(struct sink *out, const struct recording *rec, const struct movement_steps *steps,
                  enum output_format format);

#endif
