/* Synthetic replays of current Momentum Mod, in both layouts of the body. */
#ifndef TICKTRACE_TESTS_WRITE_MTV_H
#define TICKTRACE_TESTS_WRITE_MTV_H

#include "tests/support/write_replays.h"

enum { MTV_MAIN = 0x100 };
#define MTV_STAGE(number) ((number)*256 + 1)
#define MTV_BONUS(number) ((number)*256 + 2)

/* A zone region that spans y from -500 to 500, and z from 0 to 200. */
struct written_region {
    float min_x, max_x;
    uint32_t tracks[3]; /* as above; a 0 ends them */
    uint32_t modes[3];
    bool is_shown_late; /* its modes are 0 in its baseline, and are sent on the last frame */
};

enum mtv_packing { PACKING_NONE, PACKING_LZMA, PACKING_ZSTD };

enum mtv_flaw {
    FLAW_NONE,
    FLAW_NO_BODY,
    FLAW_UNKNOWN_PROPERTY, /* sent on frame 5 */
    FLAW_WRONG_WIDTH,      /* a value on frame 5 has 16 bits too many */
    FLAW_LONG_BASELINE,
    FLAW_WRONG_INDEX,
    FLAW_EXTRA_FRAME,
    FLAW_MISSING_FRAME,
    FLAW_EXTRA_BYTE,
    FLAW_PLAYER_FREED, /* on frame 5 */
    FLAW_SECOND_PLAYER,
};

struct mtv_options {
    bool is_current; /* the layout of 0.10, not that of March 2025 */
    bool is_version_1;
    enum mtv_packing packing;
    enum mtv_flaw flaw;
    const struct written_region *regions;
    size_t region_count;
};

/* There must be more than 8 frames. Angles are rounded to the format's steps. */
void write_mtv_with(struct buffer *out, const struct replay_header *header,
                    const struct frame *frames, size_t count, struct mtv_options options);

/* Only the header and statistics; and whole files with a start and an end for the first bonus. */
replay_writer write_mtv, write_mtv_2025, write_mtv_current, write_mtv_packed;

#endif
