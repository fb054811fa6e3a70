/* A run's jumps one by one, as the SSJ plugins show them, and six in a row, as anti-cheat plugins
 * judge them. */
#ifndef TICKTRACE_STATS_JUMPS_H
#define TICKTRACE_STATS_JUMPS_H

#include "stats/strafes.h"

/* Each jump's frames in the air: from its take-off up to its landing, or to the run's end. */
struct jumps {
    struct span *items;
    size_t count, capacity;
};

struct jumps find_jumps(const struct flight *flight, struct span run, struct arena *arena);

enum jump_end { JUMP_LANDS, JUMP_IS_TELEPORTED, JUMP_FINISHES };
/* A word list, indexed by the above. */
const char *const *jump_end_words(void);

/* Speeds are horizontal, per second. */
struct jump_figures {
    size_t frame;          /* the first in the air */
    double time;           /* seconds into the run, as findings count them */
    struct vec3 position;  /* on the frame before, from which the player jumped */
    int64_t ground_frames; /* before it, back to the last in the air; UNKNOWN if not recorded */
    double air_seconds;
    double speed; /* on taking off */
    /* From there to the landing or the run's end. NAN if the player is teleported on the way. */
    double speed_gained, height_gained;
    struct strafe_figures strafing;
    enum jump_end end;
};

struct jump_figures measure_jump(const struct flight *flight, const struct strafes *strafes,
                                 struct span jump);

/* Six whole jumps in a row, with no long stay on the ground between them and over 3 s in the air.
 */
struct six_jumps {
    struct span span; /* from the first take-off to the last landing */
    double gain;      /* NAN without any input */
    int64_t strafes;
    double strafes_per_jump; /* per 0.75 s in the air, which a jump on the level takes */
};

struct six_jumps_list {
    struct six_jumps *items; /* in order; they overlap */
    size_t count;
};

struct six_jumps_list find_six_jumps(const struct flight *flight, const struct strafes *strafes,
                                     struct jumps jumps, struct arena *arena);

#endif
