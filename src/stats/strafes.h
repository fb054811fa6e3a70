/* A run's strafing as sets of frames, from which any stretch's strafes, sync and gain follow. */
#ifndef TICKTRACE_STATS_STRAFES_H
#define TICKTRACE_STATS_STRAFES_H

#include "movement/movement_pass.h"

/* A turn to the left raises the yaw, and goes with a negative sidemove. */
enum strafe_side { SIDE_LEFT, SIDE_RIGHT, SIDE_COUNT };

/* Bit i is about frame i of the block, and is clear for a frame outside the run. */
struct strafe_block {
    uint64_t airborne;
    uint64_t held[SIDE_COUNT]; /* the key that strafes to that side */
    /* The first frame on which it is held, and the first on which it is not; in the air or not. */
    uint64_t pressed[SIDE_COUNT], released[SIDE_COUNT];
    uint64_t turning[SIDE_COUNT];
    uint64_t has_gain;  /* in the air with some input, and clear of teleports */
    const float *gains; /* for each of the block's frames; 0 outside `has_gain` */
};

struct strafes {
    struct span span;
    struct strafe_block *blocks; /* the first is the one that holds the span's first frame */
    size_t block_count;
    bool has_keys, has_view; /* whether the file records them */
    bool is_sideways;        /* the player strafes with the forward and back keys */
};

/* A run counts as sideways if `style_is_sideways`, or if it uses no side key in the air. The result
 * points into `pass`. */
struct strafes strafes_of(const struct movement_pass *pass, struct span span,
                          bool style_is_sideways, struct arena *arena);
/* A copy that lasts as long as `arena`. */
struct strafes copy_strafes(const struct strafes *strafes, struct arena *arena);

struct strafe_sums {
    int64_t presses; /* in the air */
    int64_t gain_samples;
    double gain_sum;
};

/* For these two, `span` must lie within the run's. It may be empty. */
struct strafe_sums sum_strafes(const struct strafes *strafes, struct span span);

/* What the file cannot give, or the stretch has no frame for, is UNKNOWN or NAN. */
struct strafe_figures {
    int64_t strafes;
    double sync, gain; /* from 0 to 1 */
};

struct strafe_figures measure_strafes(const struct strafes *strafes, struct span span);

#endif
