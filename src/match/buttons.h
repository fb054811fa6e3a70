/* Runs that begin or end on a button, as on most KZ maps.
 *
 * Such a run cannot be timed from positions. A press leaves a virtual button where the player
 * stood, which later starts or stops the clock from some way off, and replays do not store it. So
 * the run is taken as the timer counted it, and its two frames are held against the buttons. */
#ifndef TICKTRACE_MATCH_BUTTONS_H
#define TICKTRACE_MATCH_BUTTONS_H

#include "match/match.h"

/* The player against the nearest of one end's buttons, on one frame. */
struct button_reach {
    const struct zone *button; /* NULL if that end has none */
    double distance;           /* from the eye to the button's middle */
    double beyond;             /* how much too far that is for a real press; 0 or less if not */
    bool is_aimed;
};

/* `end` is ZONE_START or ZONE_END. */
struct button_reach button_reach(const struct track_zones *zones, enum zone_type end, size_t frame);

/* Whether use is held on the frame, and was not on the one before. The buttons must be recorded. */
bool is_press(const struct recording *rec, size_t frame);

/* The runs of a track that may have buttons: as the timer counted them, where buttons account for
 * that or the track has nothing else; and otherwise as find_runs gives them. */
struct runs find_runs_with_buttons(const struct track_zones *zones, struct arena *arena);

/* Whether the run's start or finish is near enough to its button, or in its zone if that end has no
 * button. True for a run that was timed by zones alone. */
bool is_in_reach(const struct matched_run *match, enum zone_type end);

#endif
