/* A map's start and end zones, drafted from runs that the user trusts. */
#ifndef TICKTRACE_INFER_DRAFT_H
#define TICKTRACE_INFER_DRAFT_H

#include "infer/faces.h"

struct drafted_track {
    int32_t number;
    LIST(const struct sighted_run *) runs; /* that it rests on */
    struct drafted_zone zones[2];          /* indexed by ZONE_START and ZONE_END */
};

struct draft {
    struct course course; /* finished; it has no zones if no track could be drafted */
    LIST(struct drafted_track) tracks;
    LIST(const char *) notes; /* for each run that was left out: which, and why */
    size_t contradictions;
};

struct drafts {
    struct draft *items;
    size_t count, capacity;
};

/* One draft for each map, in order of name. Where runs of a track contradict each other, the
 * largest group that agrees is used, and among equals the one that comes first. The drafts live in
 * `arena`, and point to the runs. */
struct drafts draft_courses(const struct sighted_run *runs, size_t count, struct arena *arena);

#endif
