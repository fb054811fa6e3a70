/* Source engine demos (.dem), recorded by a player or by SourceTV.
 *
 * Each person gets a recording for each level, in order of entity index and then of time. An
 * unfinished demo is read as far as it goes. A damaged one is read around the damage, which the
 * capture then describes; it fails only if no player's position is left. */
#ifndef TICKTRACE_FORMATS_DEMO_H
#define TICKTRACE_FORMATS_DEMO_H

#include "io/stream.h"
#include "model/capture.h"

struct demo_counts {
    size_t levels;
    size_t snapshots;
    size_t exact_snapshots; /* decoded, in exactly their stated number of bits */
    size_t early_snapshots; /* passed over before a level's first full one */
    size_t faults;          /* frames that could not be read to their end */
};

/* Fills the empty `out`, and tells how the decoding went. */
bool demo_read(const struct input *in, struct capture *out, struct demo_counts *counts,
               struct error *err);

#endif
