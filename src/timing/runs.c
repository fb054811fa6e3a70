#include "timing/runs.h"

#include "timing/restart.h"
#include "timing/touch.h"

static double timed_seconds(const struct track_zones *zones, const struct rule_set *rules,
                            struct moment start, struct moment end, bool by_jump)
{
    const struct recording *rec = zones->frames->rec;
    const struct tally tally = {start.tick, end.tick, start.fraction, end.fraction, by_jump};
    return rule_set_ticks(rules, rec, tally) * rec->interval_seconds;
}

static struct run run_between(const struct track_zones *zones, const struct crossing *start,
                              const struct crossing *end)
{
    const bool by_jump = start->by == BY_JUMP;
    const struct tally unfractioned = {start->official.tick, end->official.tick, 0, 0, by_jump};
    return (struct run){
        .whole_ticks =
            (int64_t)rule_set_ticks(zones->request.rules, zones->frames->rec, unfractioned),
        .start = *start,
        .end = *end,
        .time = timed_seconds(zones, zones->request.rules, start->official, end->official, by_jump),
        .exact_time = timed_seconds(zones, rule_set_named(NULL), start->exact, end->exact, by_jump),
        .tick_time = (double)(end->exact.tick - start->exact.tick - 1) *
                     zones->frames->rec->interval_seconds,
        .uncertainty = start->unsure_seconds + end->unsure_seconds,
    };
}

static const uint64_t *touches_of(const struct track_zones *zones, const struct zone_group *group,
                                  struct arena *arena)
{
    uint64_t *bits = arena_new(arena, zones->frames->block_count, sizeof *bits);
    for (size_t i = 0; i < group->count; i++)
        mark_touches(zones, &group->brushes[i], true, bits);
    return bits;
}

struct runs find_runs(const struct track_zones *zones, struct arena *arena)
{
    struct runs runs = {.unfinished = UNKNOWN};
    const struct recording *rec = zones->frames->rec;
    const size_t count = rec->count;
    struct arena marks = {0};
    struct restarts restarts = restarts_of(zones, &marks);
    const uint64_t *ends = touches_of(zones, &zones->end, &marks);
    const uint64_t *stops = touches_of(zones, &zones->stop, &marks);
    struct crossing start = {0};
    struct crossing end;
    const bool began_before = rec->may_lack_start && carry_out(zones, &zones->start, &start);
    size_t armed = began_before ? 0 : first_restart(&restarts, (struct span){0, count});
    while (armed < count) {
        const size_t end_frame = first_set(ends, (struct span){armed + 1, count});
        const size_t restart = last_restart(&restarts, (struct span){armed, end_frame});
        /* Only a run that began before the recording has no restart. */
        const size_t start_frame = restart < end_frame ? restart : 0;
        if (end_frame < count) {
            end = cross_in(zones, &zones->end, end_frame);
        } else if (!rec->may_lack_finish || rec->truncated || start_frame + 1 == count ||
                   !carry_in(zones, &zones->end, &end)) {
            runs.unfinished = (int64_t)start_frame;
            break;
        }
        if (restart < end_frame)
            start = cross_out(zones, &zones->start, start_frame);
        struct run run = run_between(zones, &start, &end);
        const size_t stop_frame = first_set(stops, (struct span){start_frame + 1, end_frame});
        run.stop_frame = stop_frame < end_frame ? stop_frame : 0;
        const bool restarts_there =
            end_frame < count &&
            first_restart(&restarts, (struct span){end_frame, end_frame + 1}) == end_frame;
        if (run.time > 0 && run.exact_time > 0 && !restarts_there)
            *LIST_ADD(arena, &runs) = run;
        else
            runs.instant_finish = end.frame;
        armed = first_restart(&restarts, (struct span){end_frame + 1, count});
    }
    arena_free(&marks);
    runs_index(&runs, arena);
    return runs;
}

static int compare_times(const void *left, const void *right)
{
    const struct run *a = *(const struct run *const *)left;
    const struct run *b = *(const struct run *const *)right;
    return a->time != b->time ? COMPARE(a->time, b->time) : COMPARE(a, b);
}

void runs_index(struct runs *runs, struct arena *arena)
{
    LIST(const struct run *) sorted = {0};
    for (size_t i = 0; i < runs->count; i++)
        *LIST_ADD(arena, &sorted) = &runs->items[i];
    LIST_SORT(&sorted, compare_times);
    runs->by_time = sorted.items;
    runs->time_count = 0;
    for (size_t i = 0; i < sorted.count; i++)
        if (i == 0 || sorted.items[i]->time != sorted.items[runs->time_count - 1]->time)
            sorted.items[runs->time_count++] = sorted.items[i];
}

/* Of two that are as near, the earlier run wins. */
static bool slower_is_nearer(const struct run *faster, const struct run *slower, double time)
{
    const int order = COMPARE(time - faster->time, slower->time - time);
    return order > 0 || (order == 0 && slower < faster);
}

const struct run *run_nearest_in_time(const struct runs *runs, double time)
{
    if (runs->count == 0)
        return NULL;
    if (isnan(time))
        return runs->items;
    size_t i = 0;
    BISECT(i, runs->time_count - 1, slower_is_nearer(runs->by_time[i], runs->by_time[i + 1], time));
    return runs->by_time[i];
}

static int compare_splits(const void *left, const void *right)
{
    const struct split *a = left;
    const struct split *b = right;
    if (a->exact_time != b->exact_time)
        return COMPARE(a->exact_time, b->exact_time);
    return a->type != b->type ? COMPARE(a->type, b->type) : COMPARE(a->number, b->number);
}

struct splits find_splits(const struct track_zones *zones, const struct run *run,
                          struct arena *arena)
{
    const struct recording *rec = zones->frames->rec;
    const struct rule_set *rules = zones->request.rules;
    const double cut_seconds =
        rules->adds_cut_ticks ? (double)rec->cut_ticks * clock_interval(rules, rec) : 0;
    const struct span during = {run->start.frame + 1, run->end.frame + 1};
    struct splits splits = {0};
    for (size_t i = 0; i < zones->waypoints.count; i++) {
        const struct zone_group *group = &zones->waypoints.items[i];
        const size_t frame = first_touch(zones, group, during);
        if (frame < during.end) {
            const struct crossing crossing = cross_in(zones, group, frame);
            const struct run part = run_between(zones, &run->start, &crossing);
            *LIST_ADD(arena, &splits.reached) =
                (struct split){group->type, group->number, crossing,
                               greater(part.time - cut_seconds, 0), greater(part.exact_time, 0)};
        } else if (zones->request.stage <= 0) { /* else it may belong to another stage */
            *LIST_ADD(arena, &splits.skipped) = group;
        }
    }
    LIST_SORT(&splits.reached, compare_splits);
    return splits;
}
