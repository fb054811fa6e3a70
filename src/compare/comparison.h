/* A challenger, A, against the record, B. A gap is A's time less B's at the same place, in seconds,
 * so it is positive where A is behind. */
#ifndef TICKTRACE_COMPARE_COMPARISON_H
#define TICKTRACE_COMPARE_COMPARISON_H

#include "compare/compared_run.h"

/* A's run is cut into this many equal parts, or into its ticks if those are fewer. */
enum { COMPARISON_PARTS = 500, MAX_GAP_SEGMENTS = 5 };

struct gap_point {
    double time; /* A's */
    size_t frame;
    struct vec3 position;
    double gap;
    double distance; /* in units, to the place on B's route that it is matched with */
};

/* A stretch over which the gap moves one way. */
struct gap_segment {
    const struct gap_point *from, *to;
};

struct gap_segments {
    struct gap_segment items[MAX_GAP_SEGMENTS]; /* the largest first */
    size_t count;
};

/* A split that both have, or the finish. */
struct split_gap {
    enum zone_type type;
    int32_t number;
    const char *name;
    double a_time, b_time, gap;
    double change; /* of the gap since the split before */
};

struct comparison {
    const struct compared_run *a, *b;
    double gap;       /* of their official times */
    double exact_gap; /* by the measure that is the same for every timer; NAN without zones */
    LIST(struct split_gap) splits;
    LIST(struct gap_point) points; /* from a gap of 0 to `gap` */
    struct gap_segments gains, losses;
    struct remarks assumptions;
};

/* Fails if the two are on different maps, tracks or stages. */
bool compare_runs(const struct compared_run *a, const struct compared_run *b,
                  struct comparison *out, struct arena *arena, struct error *err);

static inline double segment_change(struct gap_segment segment)
{
    return segment.to->gap - segment.from->gap;
}

#endif
