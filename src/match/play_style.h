/* What a recording's style number stands for. */
#ifndef TICKTRACE_MATCH_PLAY_STYLE_H
#define TICKTRACE_MATCH_PLAY_STYLE_H

#include "model/verify_options.h"
#include "timing/frame_index.h"

/* From the options, then the profile, then the server's styles file or the timer's fixed styles.
 * Gravity, speed and the clock's scale are always set. */
struct style given_style(const struct verify_options *options, const struct recording *rec);

/* Fills `out` with the style as it is if the server kept the timer's stock style of that number.
 * Returns false if there is none, or if the given style settles the matter. */
bool stock_style(const struct verify_options *options, const struct recording *rec,
                 struct style *out);

/* The given style, or the stock one if the frames bear it out. */
struct style settle_style(const struct verify_options *options, const struct recording *rec,
                          struct arena *arena);

/* How much faster the player falls with each frame of free flight in `span`, in units per tick
 * squared; 0 if there is too little steady flight to tell. */
double measured_drop(const struct frame_index *frames, struct span span, struct arena *arena);

#endif
