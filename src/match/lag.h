/* Frames that a timer stored but did not count.
 *
 * A timer stores a frame for each of the player's commands, but counts a tick for each move. Under
 * lag, and on trikz servers that keep two partners in step, a frame can repeat the previous
 * position with no move behind it, and the claim is then shorter than the frames take. */
#ifndef TICKTRACE_MATCH_LAG_H
#define TICKTRACE_MATCH_LAG_H

#include "timing/frame_index.h"
#include "timing/rules.h"

enum lag_excuse {
    LAG_NO_EXCUSE,
    /* There are enough repeats that interrupt a motion. The player gains nothing by those. */
    LAG_INTERRUPTED,
    /* There would be, but the player makes up for them in longer steps next to them. */
    LAG_MADE_UP,
    /* There are, but this timer is not known to leave any uncounted. On KZ maps, a rest on a ladder
     * looks the same. */
    LAG_UNUSUAL,
    /* It takes a few of the repeats while standing too, which may be time that was really spent. */
    LAG_STANDING,
    /* The file ends early, and the repeats may be among the frames that it lacks. */
    LAG_UNSEEN,
};

/* All zero is no excuse. */
struct lag {
    enum lag_excuse excuse;
    int64_t uncounted; /* frames */
    double seconds;    /* that those would have added */
    size_t interrupting, standing;
    size_t made_up;     /* of the first kind; counted only where those would suffice */
    size_t first_frame; /* that interrupts, or if none does, that repeats */
};

/* Whether lag explains why the claim is less than `seconds`, which is what the frames of `span`
 * take, to within `uncertainty`. The span may reach past the recording's end. */
struct lag judge_lag(const struct recording *rec, const struct rule_set *rules,
                     const struct claim *claim, struct span span, double seconds,
                     double uncertainty);

/* The same against the timer's own count of frames. No excuse if the claim agrees with that count,
 * or has none. */
struct lag judge_counted_lag(const struct recording *rec, const struct rule_set *rules,
                             const struct claim *claim);

#endif
