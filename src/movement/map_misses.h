/* What a step that the map does not reproduce comes to: nothing, a miss with an excuse, a miss, or
 * the mark of an edit. Only the walk over a run's steps uses this. */
#ifndef TICKTRACE_MOVEMENT_MAP_MISSES_H
#define TICKTRACE_MOVEMENT_MAP_MISSES_H

#include "movement/map_features.h"
#include "movement/map_steps.h"

enum { MAX_MISS_GAP = 10 }; /* steps between two misses that are one place */

#define KIND(feature) (UINT32_C(1) << (feature))

/* The features that can do anything at all to a player. */
#define FORCEFUL_KINDS                                                                             \
    (KIND(FEATURE_PUSH) | KIND(FEATURE_GRAVITY) | KIND(FEATURE_OUTPUT) | KIND(FEATURE_WATER) |     \
     KIND(FEATURE_LADDER) | KIND(FEATURE_PLATFORM))

struct map_walk {
    const struct run_movement *movement;
    const struct recording *rec;
    const struct movement_steps *steps;
    const enum teleport_cause *timer_causes;
    struct map_steps *out;
    struct arena *arena;
    struct map_judge judge;
    struct feature_watch watch;
    size_t steady_steps;
    /* The frame on which the velocity was last lost. The next two steps may fail for that alone:
     * the first if it is a jump, and then the second. */
    size_t lost_frame;
    size_t next_stretch;
};

/* All that is known of a step that was not reproduced. */
struct failed_step {
    size_t frame;
    enum step_class class; /* without the map */
    struct map_attempt attempt;
    struct map_sequel sequel;
    struct judged_step unaided;
    uint32_t features; /* the kinds that may be acting */

    /* Set by diagnose_failure. */
    float climb_before; /* of the step before */
    bool is_inside, touches_terrain;
    bool is_inconclusive; /* the failure shows nothing about the run */
    /* As in struct map_miss. */
    bool is_marked, is_faster, wants_trigger;
    enum miss_kind kind;
    const char *excuse;
};

/* Steps must come in order. */
void diagnose_failure(struct map_walk *walk, struct failed_step *step);

#endif
