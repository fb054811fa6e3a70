/* The commands that a frame's recorded inputs may stand for. */
#ifndef TICKTRACE_MOVEMENT_READINGS_H
#define TICKTRACE_MOVEMENT_READINGS_H

#include "movement/player_move.h"

/* How a recording's steps are simulated. */
struct step_rules {
    struct movement_rules movement;
    /* Step i is made under the keys of frame i - key_lag and the view of frame i - view_lag. A
     * timer that samples before the move stores each command a frame ahead of where it leads. */
    int32_t key_lag, view_lag;
    bool has_moves; /* the moves are recorded; otherwise the buttons stand in */
    /* The steps to which positions and angles were rounded, in units and degrees; or 0. */
    float rounding, view_rounding;
};

enum { MAX_READINGS = 10 };

struct readings {
    struct user_command commands[MAX_READINGS]; /* the likeliest first; none holds the jump key */
    size_t count;
};

/* The likeliest command alone. `frame` is at least 1. */
struct user_command first_reading(const struct recording *rec, const struct step_rules *rules,
                                  size_t frame);

/* Recorded moves leave little open but the ducking. Buttons leave more, since a key that goes down
 * or up between two commands sends a part of a move. A file with neither may hide any keys. */
void fill_readings(const struct recording *rec, const struct step_rules *rules, size_t frame,
                   struct readings *out);

static inline struct readings readings_of(const struct recording *rec,
                                          const struct step_rules *rules, size_t frame)
{
    struct readings readings;
    fill_readings(rec, rules, frame, &readings);
    return readings;
}

#endif
