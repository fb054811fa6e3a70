/* Stretches of recorded moves that no keyboard sends, or that the style forbids. */
#ifndef TICKTRACE_STATS_ODD_MOVES_H
#define TICKTRACE_STATS_ODD_MOVES_H

#include "model/style.h"
#include "movement/flight.h"

/* A few odd frames mean nothing: some timers store the buttons a frame early, and a style's rule
 * takes hold only once the server sees the player in the air. */
enum { MIN_ODD_FRAMES = 10 };

enum oddity {
    ODD_SIZE,      /* a move that is no multiple of a quarter of a key */
    ODD_BUTTON,    /* a move whose button is not held */
    ODD_FORBIDDEN, /* in the air, a move that the style forbids */
    ODDITY_COUNT,
};

/* The stretches of at least MIN_ODD_FRAMES odd frames in a row. */
struct odd_stretches {
    size_t count, frames; /* of all of them */
    struct span first;
};

struct odd_moves {
    float full_key; /* the move that one held key sends: of the games', the one that the run uses */
    bool has_buttons; /* they are recorded, and not all zero */
    struct odd_stretches of[ODDITY_COUNT];
};

/* Without recorded moves, the buttons stand in for them, and can only be forbidden. */
struct odd_moves find_odd_moves(const struct flight *flight, struct span span,
                                struct style_keys keys);

#endif
