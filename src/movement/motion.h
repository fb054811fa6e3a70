/* The arithmetic that the physics check and the statistics do for every frame. It is done in
 * floats, in units per tick, and in the same order by the portable and the vector code, so that
 * both give the same bits. */
#ifndef TICKTRACE_MOVEMENT_MOTION_H
#define TICKTRACE_MOVEMENT_MOTION_H

#include "movement/wish.h"
#include "timing/scan.h"

struct air_rules {
    float interval_seconds;
    float push;              /* air acceleration x interval squared */
    float max_wish;          /* the cap on the speed that the keys wish for */
    float tolerance_squared; /* for landing where predicted */
    float cut_drop;          /* the least loss of climb over two steps that may hide a cut */
    bool uses_buttons;       /* in place of move inputs that were not recorded */
    uint8_t input_delay;     /* 1 if a position is stored a frame after the inputs that led to it */
};

/* Sums are kept in this many lanes, whatever the vectors' width, so that they round alike. */
enum { MOTION_LANES = 8 };

/* wish_of for the inputs that led to each frame of a block. */
struct block_wishes {
    float x[BLOCK_FRAMES], y[BLOCK_FRAMES], speed[BLOCK_FRAMES];
};

/* Bit i is about frame i of the block. */
struct motion {
    uint64_t fits, may_follow_cut, has_input;
    uint64_t presses_left, presses_right, turns_left, turns_right; /* never delayed */
    float step_sum, longest_step;                                  /* horizontal, over `measured` */
    float gain_sum;            /* over `gaining`, where there is input */
    float gains[BLOCK_FRAMES]; /* the terms of that sum, and 0 for the other frames */
    struct block_wishes wishes;
};

/* For the block that begins at frame `first`. */
void block_motion(const struct recording *rec, size_t first, const struct air_rules *rules,
                  uint64_t measured, uint64_t gaining, struct motion *out);

/* The recorded moves, or those that the buttons send. Negative is back, and left. */
float forward_input(const struct recording *rec, size_t frame, bool uses_buttons);
float side_input(const struct recording *rec, size_t frame, bool uses_buttons);
/* Bit i is set if bytes[i] & mask is `value`. `count` is at most 64. */
uint64_t match_bytes(const uint8_t *bytes, size_t count, uint8_t mask, uint8_t value);

/* block_motion and match_bytes choose between these. */
void block_motion_portable(const struct recording *rec, size_t first, const struct air_rules *rules,
                           uint64_t measured, uint64_t gaining, struct motion *out);
uint64_t match_bytes_portable(const uint8_t *bytes, size_t count, uint8_t mask, uint8_t value);
#if HAVE_AVX2_PATHS
/* For a whole block, not the first, of consecutive ticks with view angles and move inputs. */
void block_motion_avx2(const struct recording *rec, size_t first, const struct air_rules *rules,
                       uint64_t measured, uint64_t gaining, struct motion *out);
void block_motion_avx512(const struct recording *rec, size_t first, const struct air_rules *rules,
                         uint64_t measured, uint64_t gaining, struct motion *out);
uint64_t match_bytes_avx2(const uint8_t *bytes, uint8_t mask, uint8_t value);
#endif

#endif
