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
    size_t b_frame; /* on which B is at the same place */
    struct vec3 position;
    double gap;
    double distance; /* in units, to the place on B's route that it is matched with */
};

/* The two runs over one stretch of the route. */
struct side_by_side {
    struct stretch_figures a, b;
};

/* A stretch over which the gap moves one way. */
struct gap_segment {
    const struct gap_point *from, *to;
    struct side_by_side figures;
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
    double change;               /* of the gap since the split before */
    int64_t a_frame, b_frame;    /* or UNKNOWN */
    struct side_by_side figures; /* since the split before */
};

enum likeness {
    RUNS_DIFFER,
    RUNS_NEARLY_SAME, /* one is a copy of the other, with its coordinates nudged or moved */
    RUNS_SAME,        /* every position is equal */
};

struct comparison {
    const struct compared_run *a, *b;
    double gap;       /* of their official times */
    double exact_gap; /* by the measure that is the same for every timer; NAN without zones */
    enum likeness likeness;
    struct side_by_side figures; /* of the whole runs */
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
