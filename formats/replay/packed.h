/* Frames of a fixed size, as SourceMod plugins write them, decoded straight into columns. */
#ifndef TICKTRACE_FORMATS_REPLAY_PACKED_H
#define TICKTRACE_FORMATS_REPLAY_PACKED_H

#include "base/cursor.h"
#include "model/capture.h"

/* Every such frame begins with these fields, and its size says how many of them it has. */
enum packed_offset {
    PACKED_POSITION = 0,
    PACKED_PITCH = 12,
    PACKED_YAW = 16,
    PACKED_BUTTONS = 20,
    PACKED_FLAGS = 24,
    PACKED_MOVETYPE = 28,
    PACKED_MOUSE = 32,
    PACKED_MOVES = 36,
    PACKED_STAGE = 40,
};

struct packed_frames {
    const uint8_t *bytes;
    size_t frame_size;
    /* 1 if a tick's pose (its position, flags and move type) is stored in the next frame, as in
     * bhoptimer's version 10, which samples it before the move; otherwise 0. */
    size_t pose_delay;
    size_t first; /* the index of the frame at `bytes` */
};

/* Reads the rest of `in` as `stated` frames, or as many of them as are there, into the columns that
 * the capture wants. If the capture has a stream, `in` is only its head, and `pose_delay` must be
 * 0. */
bool packed_read(struct cursor *in, size_t frame_size, size_t pose_delay, size_t stated,
                 struct capture *out, struct recording *rec, struct error *err);

/* Fills the reserved columns from frame `first` up to `end`. Stops at a frame whose position is
 * unusable, and returns where it stopped. */
size_t packed_decode(const struct packed_frames *frames, size_t first, size_t end,
                     struct recording *rec);
#if HAVE_AVX2_PATHS
/* The same from the first frame at hand, for frames that have a move type. It works in blocks, so
 * it may stop a few frames sooner. */
size_t packed_decode_avx2(const struct packed_frames *frames, size_t end, struct recording *rec);
#endif

#endif
