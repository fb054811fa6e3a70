/* A recording, indexed so that a zone is tested only against the frames that come near it. */
#ifndef TICKTRACE_TIMING_FRAME_INDEX_H
#define TICKTRACE_TIMING_FRAME_INDEX_H

#include "timing/scan.h"

/* Frames from `first` up to but not including `end`. */
struct span {
    size_t first, end;
};

struct frame_index {
    const struct recording *rec;
    struct block *blocks;
    size_t block_count;
    /* The frames whose step is a teleport, and those whose step has no length. */
    uint64_t *teleports, *repeats;
    struct box *regions; /* the bounds of several blocks each */
    double tallest_hull; /* of those recorded */
};

/* Whether the file marks the step that ends on `frame` as a teleport, or no player could make it.
 */
bool step_is_teleport(const struct recording *rec, size_t frame);

/* `rec` must have frames and a tick interval. */
struct frame_index frame_index_build(const struct recording *rec, struct arena *arena);

/* Sets of frames are arrays of bits, one word for each block. */
static inline bool is_set(const uint64_t *bits, size_t frame)
{
    return bits[frame / BLOCK_FRAMES] >> frame % BLOCK_FRAMES & 1;
}

/* The set's first frame within `span`, or the span's end. */
size_t first_set(const uint64_t *bits, struct span span);
size_t count_set(const uint64_t *bits, struct span span);

/* The bits of a block that lie within `span`, which must reach into it. */
static inline uint64_t span_mask(struct span span, size_t block)
{
    const size_t first = block * BLOCK_FRAMES;
    const uint64_t from = span.first > first ? UINT64_MAX << (span.first - first) : UINT64_MAX;
    return span.end - first < BLOCK_FRAMES ? from & ~(UINT64_MAX << (span.end - first)) : from;
}

/* Takes from the front of `rest` its next stretch, of at most one block, whose positions or steps
 * may meet `box`. Returns false when there is none. */
bool next_span_near(const struct frame_index *frames, struct box box, struct span *rest,
                    struct span *near);
struct box block_bounds(const struct frame_index *frames, size_t block);

#endif
