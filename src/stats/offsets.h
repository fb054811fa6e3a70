/* Strafe timing: by how many frames the keys lead or trail the mouse, and one another. */
#ifndef TICKTRACE_STATS_OFFSETS_H
#define TICKTRACE_STATS_OFFSETS_H

#include "stats/strafes.h"

enum {
    MAX_OFFSET = 15,    /* two events further apart than this many frames are not one strafe */
    OFFSET_WINDOW = 50, /* the offsets in a row over which the least deviation is taken */
};

/* A reversal is a frame on which the view turns the other way than it last turned. Each reversal or
 * release is paired at most once within a kind. */
enum offset_kind {
    OFFSETS_START,  /* a press in the air, less the nearest reversal towards its side */
    OFFSETS_END,    /* a release in the air, less the nearest reversal away from its side */
    OFFSETS_SWITCH, /* a press in the air, less the opposite key's last release */
    OFFSET_KIND_COUNT,
};

struct offset {
    uint32_t frame; /* of the press or release */
    int32_t value;  /* that frame less the other event's: negative if the key came first */
};

struct offsets {
    struct offset *items; /* in order */
    size_t count;
};

struct offsets find_offsets(const struct strafes *strafes, enum offset_kind kind,
                            struct arena *arena);

/* What needs more offsets than there are is NAN. Deviations are those of a population. */
struct offset_figures {
    int64_t count;
    double mean, deviation;
    double least_deviation; /* over any OFFSET_WINDOW in a row */
    int64_t longest_streak; /* of equal offsets in a row */
    /* The indices of the offsets with which the earliest such window and streak begin. */
    size_t least_index, streak_index;
};

struct offset_figures measure_offsets(struct offsets offsets);

#endif
