/* What the timer said about a run, as plain data. Readers express their format's quirks here, so
 * that nothing after a reader asks which format it was. Timing never sees a claim. */
#ifndef TICKTRACE_MODEL_CLAIM_H
#define TICKTRACE_MODEL_CLAIM_H

#include "base/memory.h"
#include "model/zone_type.h"

#include <stdbool.h>
#include <stdint.h>

/* An unknown frame, count or number. An unknown real number is NAN. */
enum { UNKNOWN = -1 };

/* What the timer counted of the player's movement. */
struct stored_statistics {
    int64_t jumps, strafes; /* or UNKNOWN */
    double sync;            /* from 0 to 1, or NAN */
};

struct claim_split {
    enum zone_type type; /* ZONE_STAGE or ZONE_CHECKPOINT */
    int32_t number;
    int64_t frame; /* the first frame in the zone, or UNKNOWN */
    double time;   /* seconds since the start, as the timer showed them, or NAN */
};

/* Failed attempts that the timer took out of the recording but left on the clock. */
struct claim_cut {
    int32_t stage;        /* the stage that was reached after them */
    int64_t ticks_so_far; /* cut before that moment, in total */
    int32_t attempts;
};

/* How much the claim's frames say. */
enum claim_frames {
    /* Only where in the recording the run lies, to within a frame or so. */
    FRAMES_ROUGH,
    /* Also, their difference is the timer's own count, from which the time must follow. */
    FRAMES_COUNTED,
    /* Also, they are exactly the frames that timing calls S and E. */
    FRAMES_EXACT,
};

struct claim {
    double time;       /* seconds, or NAN if only events were logged */
    double last_digit; /* for a time stored as text, what its last digit is worth; otherwise 0 */
    /* Whole ticks by which an honest time may differ, since the timer's counting is loose. */
    int32_t slack_ticks;
    bool may_be_float_sum; /* the timer is one that adds up intervals in a 32-bit float */
    /* It may then add fractions of up to a tick either way, which the file does not store. */
    bool may_hide_fractions;
    /* Nothing says how the timer counted: the claim has neither counted frames nor any slack. */
    bool counting_is_unknown;

    /* S, the last frame on which the clock restarted, and E, the first in the end zone, or
     * UNKNOWN. Where a file holds no frames around the run, E lies past the last frame. */
    int64_t start_frame, end_frame;
    enum claim_frames frames;
    double start_fraction, end_fraction; /* as stored, or NAN */

    LIST(struct claim_split) splits;
    LIST(struct claim_cut) cuts;
    struct stored_statistics statistics;
};

/* A claim of `time` in which everything else is unknown. */
struct claim claim_of(double time);
/* Marks the claim of a timer that may add up a float, and may count a tick more or less. */
void claim_count_loosely(struct claim *claim);

#endif
