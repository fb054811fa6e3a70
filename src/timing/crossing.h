/* The moment, within one step, at which the hull leaves or reaches a zone. */
#ifndef TICKTRACE_TIMING_CROSSING_H
#define TICKTRACE_TIMING_CROSSING_H

#include "timing/track_zones.h"

enum crossing_kind {
    BY_EXIT,
    BY_JUMP,
    BY_ENTRY,
    BY_TELEPORT,
    /* These two are the timer's own frames, on a course with a button; see match/buttons.h. */
    BY_BUTTON,
    BY_COUNT, /* the other end of such a run, where that is a zone */
};

/* A fraction restated for whole ticks, for steps that span several: S or E as it would be if every
 * tick had been recorded, and the fraction of that one tick. */
struct moment {
    int64_t tick;
    double fraction;
};

struct crossing {
    size_t frame; /* S for a start; otherwise E, or a split's frame */
    /* The crossing lies in a step that the recording just lacks, and was found by carrying the
     * nearest step on for a tick. `frame` is then the first or the last, and S or E one beyond. */
    bool is_carried;
    enum crossing_kind by;
    const struct zone *zone;
    double fraction; /* of the step, under the rule set */
    struct moment official, exact;

    /* The working behind the exact time. With no trace, or no ray that hits, corner.x is NAN. */
    struct vec3 corner;
    double corner_distance, corner_seconds;
    /* How much sooner the whole hull meets the zone than the shortest ray does. */
    double corner_miss_seconds;
    bool no_corner_hits;

    struct vec3 normal;    /* of the face that is crossed, pointing out of the zone */
    double closing_speed;  /* units per tick at which the hull moves across it; 0 without a trace */
    double loose_ticks;    /* how far the zones' precision could move the moment */
    double unsure_seconds; /* that and any unrecorded ticks, as they bear on the time */
};

static inline bool is_counted(const struct crossing *crossing)
{
    return crossing->by == BY_BUTTON || crossing->by == BY_COUNT;
}

const char *crossing_kind_name(enum crossing_kind kind);

/* `frame` is S, which touches `group`. There must be a frame after it. */
struct crossing cross_out(const struct track_zones *zones, const struct zone_group *group,
                          size_t frame);
/* `frame`, which is at least 1, is the first to reach `group`. */
struct crossing cross_in(const struct track_zones *zones, const struct zone_group *group,
                         size_t frame);

/* The crossings one tick before the first frame and one tick after the last. Each returns false
 * unless the player would then be touching `group`. */
bool carry_out(const struct track_zones *zones, const struct zone_group *group,
               struct crossing *out);
bool carry_in(const struct track_zones *zones, const struct zone_group *group,
              struct crossing *out);

#endif
