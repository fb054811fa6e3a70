#include "compare/comparison.h"

#include "base/text.h"
#include "compare/align.h"
#include "compare/gap_segments.h"

#include <stdlib.h>

static bool check_number(const struct comparison *c, const char *what, int32_t of_a, int32_t of_b,
                         struct error *err)
{
    return of_a == of_b || of_a == UNKNOWN || of_b == UNKNOWN ||
           error_set(err, ERROR_USAGE, "the runs are on different %ss: %s on %d, and %s on %d",
                     what, c->a->result->file, (int)of_a, c->b->result->file, (int)of_b);
}

static bool check_course(const struct comparison *c, struct error *err)
{
    const struct result *a = c->a->result;
    const struct result *b = c->b->result;
    if (a->map && b->map && !equal_nocase(map_short_name(a->map), map_short_name(b->map)))
        return error_set(err, ERROR_USAGE,
                         "the runs are on different maps: %s on %.100s, and %s on %.100s", a->file,
                         a->map, b->file, b->map);
    if ((a->stage > 0) != (b->stage > 0))
        return error_set(err, ERROR_USAGE,
                         "%s is one stage, and %s a whole track: choose that stage with --stage",
                         (a->stage > 0 ? a : b)->file, (a->stage > 0 ? b : a)->file);
    return check_number(c, "track", a->track, b->track, err) &&
           check_number(c, "stage", a->stage, b->stage, err);
}

static void note(struct comparison *c, const char *code, const char *message, struct arena *arena)
{
    *LIST_ADD(arena, &c->assumptions) = (struct remark){code, message};
}

/* Notes the worst finding if it is a warning or an error, and every finding that means that frames
 * are missing. */
static void note_findings(struct comparison *c, const char *name, const struct result *result,
                          struct arena *arena)
{
    for (size_t i = 0; i < result->findings.count; i++) {
        const struct finding *finding = &result->findings.items[i];
        if ((i == 0 && finding->severity != SEVERITY_NOTE) || finding->code == FINDING_DAMAGED ||
            finding->code == FINDING_TRUNCATED || finding->code == FINDING_TRIMMED)
            note(c, "finding",
                 arena_format(arena, "%s is taken as it is, though verify finds %s: %s", name,
                              finding_words()[finding->code], finding->message),
                 arena);
    }
}

static void note_run(struct comparison *c, const char *name, const struct compared_run *run,
                     struct arena *arena)
{
    const struct result *result = run->result;
    if (!result->map)
        note(c, "map", arena_format(arena, "%s names no map, so the same is assumed", name), arena);
    if (run->bounds != BOUNDS_ZONES)
        note(c, "bounds",
             arena_format(arena, "%s is not re-timed, so %s: %s", name,
                          run->bounds == BOUNDS_CLAIM ? "its claimed time and frames are used"
                                                      : "its whole recording is taken as the run",
                          result->error == ERROR_NONE ? "it has no zones" : error_words(result)),
             arena);
    if (run->fastest_of > 1)
        note(c, "run",
             arena_format(arena,
                          "%s is run %d, the fastest of %zu in its file; --run-%c takes another",
                          name, (int)result->number, run->fastest_of, ascii_lower(*name)),
             arena);
    note_findings(c, name, result, arena);
    for (size_t i = 0; i < result->assumptions.count; i++)
        if (is_open_assumption(result, &result->assumptions.items[i]))
            note(c, result->assumptions.items[i].code,
                 arena_format(arena, "for %s, %s", name, result->assumptions.items[i].message),
                 arena);
}

static void note_runs(struct comparison *c, struct arena *arena)
{
    const struct result *a = c->a->result;
    const struct result *b = c->b->result;
    note_run(c, "A", c->a, arena);
    note_run(c, "B", c->b, arena);
    if (a->is_timed && b->is_timed && a->rules != b->rules)
        note(c, "rules",
             arena_format(arena,
                          "A is timed by the rules '%s' and B by '%s'; --rules times both alike",
                          a->rules->name, b->rules->name),
             arena);
    if (a->style != b->style && a->style != UNKNOWN && b->style != UNKNOWN)
        note(c, "style",
             arena_format(arena, "the styles differ: A's is %d, and B's is %d", (int)a->style,
                          (int)b->style),
             arena);
}

static int compare_splits(const void *left, const void *right)
{
    const struct split_time *a = left;
    const struct split_time *b = right;
    return a->type != b->type ? COMPARE(a->type, b->type) : COMPARE(a->number, b->number);
}

static struct stretch_figures measure_frames(const struct compared_run *run, int64_t from,
                                             int64_t to)
{
    const int64_t first = (int64_t)run->first_frame;
    return from < first || to < first
               ? measure_stretch(run, 1, 0)
               : measure_stretch(run, (size_t)(from - first), (size_t)(to - first));
}

static void add_split(struct comparison *c, const struct split_time *a, const struct split_time *b,
                      struct arena *arena)
{
    const struct split_gap start = {.a_frame = (int64_t)c->a->first_frame,
                                    .b_frame = (int64_t)c->b->first_frame};
    const struct split_gap before =
        c->splits.count > 0 ? c->splits.items[c->splits.count - 1] : start;
    const double gap = a->time - b->time;
    if (isnan(gap))
        return;
    *LIST_ADD(arena, &c->splits) =
        (struct split_gap){.type = a->type,
                           .number = a->number,
                           .name = a->name,
                           .a_time = a->time,
                           .b_time = b->time,
                           .gap = gap,
                           .change = gap - before.gap,
                           .a_frame = a->frame,
                           .b_frame = b->frame,
                           .figures = {measure_frames(c->a, before.a_frame, a->frame),
                                       measure_frames(c->b, before.b_frame, b->frame)}};
}

static struct split_time finish_of(const struct compared_run *run)
{
    return (struct split_time){.type = ZONE_END,
                               .number = UNKNOWN,
                               .frame = (int64_t)(run->first_frame + run->step_count - 1),
                               .time = run->time};
}

static void pair_splits(struct comparison *c, struct arena *arena)
{
    const size_t count = c->b->split_count;
    if (count > 0) {
        struct split_time *sorted = arena_copy(arena, c->b->splits, count, sizeof *sorted);
        sort_items(sorted, count, sizeof *sorted, compare_splits);
        for (size_t i = 0; i < c->a->split_count; i++) {
            const struct split_time *other =
                bsearch(&c->a->splits[i], sorted, count, sizeof *sorted, compare_splits);
            if (other)
                add_split(c, &c->a->splits[i], other, arena);
        }
    }
    const struct split_time finishes[] = {finish_of(c->a), finish_of(c->b)};
    add_split(c, &finishes[0], &finishes[1], arena);
}

/* The run's position every `interval` seconds. Heights are scaled to a quarter, since two players
 * on one route jump at different places, and a jump's height should not separate them. */
static struct trail trail_of(const struct compared_run *run, double interval, struct arena *arena)
{
    const size_t count = (size_t)ceil(run->duration / interval) + 1;
    struct vec3 *points = arena_new(arena, count, sizeof *points);
    for (size_t i = 0; i < count; i++) {
        points[i] = position_at(run, (double)i * interval);
        points[i].z /= 4;
    }
    return (struct trail){points, count};
}

static void add_point(struct comparison *c, double a_time, double b_time, struct arena *arena)
{
    const struct vec3 position = position_at(c->a, a_time);
    const double clock = clock_at(c->a, a_time);
    *LIST_ADD(arena, &c->points) =
        (struct gap_point){clock,
                           c->a->first_frame + step_at(c->a, a_time),
                           c->b->first_frame + step_at(c->b, b_time),
                           position,
                           clock - clock_at(c->b, b_time),
                           vec3_length(vec3_sub(position, position_at(c->b, b_time)))};
}

/* Fills in the points. Both runs are resampled at one interval, so that different tick rates and
 * missing frames do not affect the match. That is the shorter tick, unless a recording with huge
 * gaps would then need far more samples than it has frames. The first and last points are pinned to
 * a gap of 0 and to the gap between the official times. */
static void trace_gap(struct comparison *c, struct arena *arena)
{
    const double max_samples = lesser(8 * (double)(c->a->step_count + c->b->step_count), 2e6);
    const double interval =
        greater(lesser(c->a->result->interval_seconds, c->b->result->interval_seconds),
                greater(c->a->duration, c->b->duration) / max_samples);
    struct arena scratch = {0};
    const struct trail trail = trail_of(c->a, interval, &scratch);
    const struct trail record = trail_of(c->b, interval, &scratch);
    const double *along = warp_trails(trail, record, &scratch);
    const size_t parts = trail.count - 1 < COMPARISON_PARTS ? trail.count - 1 : COMPARISON_PARTS;
    add_point(c, 0, 0, arena);
    c->points.items[0].gap = 0;
    double place = 0;
    for (size_t part = 1; part < parts; part++) {
        const size_t i = part * (trail.count - 1) / parts;
        place = greater(place, align(trail, i, record, along[i]));
        add_point(c, (double)i * interval, place * interval, arena);
    }
    add_point(c, c->a->duration, c->b->duration, arena);
    struct gap_point *last = &c->points.items[c->points.count - 1];
    last->time = greater(c->a->time, last[-1].time);
    last->gap = c->gap;
    arena_free(&scratch);
}

static double exact_time_of(const struct result *result)
{
    const int64_t cut_ticks = result->rules->adds_cut_ticks ? result->cut_ticks : 0;
    return result->run.exact_time + (double)cut_ticks * result->interval_seconds;
}

static void measure_segments(const struct comparison *c, struct gap_segments *segments)
{
    for (struct gap_segment *at = segments->items; at < segments->items + segments->count; at++)
        at->figures = (struct side_by_side){
            measure_frames(c->a, (int64_t)at->from->frame, (int64_t)at->to->frame),
            measure_frames(c->b, (int64_t)at->from->b_frame, (int64_t)at->to->b_frame)};
}

static enum likeness likeness_of(const struct result *a, const struct result *b)
{
    if (a->route_hash != 0 && a->route_hash == b->route_hash)
        return RUNS_SAME;
    return shapes_match(&a->route_shape, &b->route_shape) ? RUNS_NEARLY_SAME : RUNS_DIFFER;
}

bool compare_runs(const struct compared_run *a, const struct compared_run *b,
                  struct comparison *out, struct arena *arena, struct error *err)
{
    *out = (struct comparison){.a = a, .b = b, .gap = a->time - b->time, .exact_gap = NAN};
    if (!check_course(out, err))
        return false;
    if (a->bounds == BOUNDS_ZONES && b->bounds == BOUNDS_ZONES)
        out->exact_gap = exact_time_of(a->result) - exact_time_of(b->result);
    note_runs(out, arena);
    pair_splits(out, arena);
    trace_gap(out, arena);
    find_segments(out);
    measure_segments(out, &out->gains);
    measure_segments(out, &out->losses);
    out->figures = (struct side_by_side){measure_stretch(a, 0, a->step_count - 1),
                                         measure_stretch(b, 0, b->step_count - 1)};
    out->likeness = likeness_of(a->result, b->result);
    return true;
}
