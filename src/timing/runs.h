/* Finding and timing runs, from positions and zones alone. */
#ifndef TICKTRACE_TIMING_RUNS_H
#define TICKTRACE_TIMING_RUNS_H

#include "timing/crossing.h"

/* All times are seconds. */
struct run {
    struct crossing start, end;
    double time;         /* official, under the rule set */
    int64_t whole_ticks; /* of that time, without its two fractions */
    double exact_time, tick_time, uncertainty;
    size_t stop_frame; /* where a stop zone cancelled the run; 0 if none did */
};

/* `end` is ZONE_START or ZONE_END. */
static inline const struct crossing *run_crossing(const struct run *run, enum zone_type end)
{
    return end == ZONE_START ? &run->start : &run->end;
}

struct runs {
    struct run *items; /* in order, the cancelled ones among them */
    size_t count, capacity;
    const struct run **by_time; /* set by runs_index: the first run with each time, fastest first */
    size_t time_count;
    /* The start frame of a last attempt that never finishes, or UNKNOWN. */
    int64_t unfinished;
    /* Where the player last touched the end zone before the clock could run at all; or 0. */
    size_t instant_finish;
};

struct runs find_runs(const struct track_zones *zones, struct arena *arena);
/* For runs that were put together otherwise, once the last has been added. */
void runs_index(struct runs *runs, struct arena *arena);
/* The earlier of equally near ones, or NULL if there is none. */
const struct run *run_nearest_in_time(const struct runs *runs, double time);

struct split {
    enum zone_type type;
    int32_t number;
    struct crossing crossing;
    double time, exact_time; /* since the start. Ticks that the timer cut are not included */
};

struct splits {
    LIST(struct split) reached; /* in order of time */
    LIST(const struct zone_group *) skipped;
};

struct splits find_splits(const struct track_zones *zones, const struct run *run,
                          struct arena *arena);

/* The part of a run that ends at a split, or at the finish. */
struct run_section {
    enum zone_type ends_at;
    int32_t number; /* of the split; UNKNOWN for the finish */
    struct span span;
};

/* In order, and without gaps between them. */
struct run_sections {
    struct run_section *items;
    size_t count, capacity;
};

/* All of the frames of at least one section. */
static inline struct span sections_span(const struct run_sections *sections)
{
    return (struct span){sections->items->span.first,
                         sections->items[sections->count - 1].span.end};
}

#endif
