#include "compare/compared_run.h"

const char *bounds_word(enum bounds bounds)
{
    static const char *const words[] = {"zones", "claim", "recording"};
    return words[bounds];
}

static enum bounds bounds_of(const struct run_context *context)
{
    if (context->result->is_timed)
        return BOUNDS_ZONES;
    return isnan(context->result->claimed_time) ? BOUNDS_RECORDING : BOUNDS_CLAIM;
}

static double time_of(const struct run_context *context)
{
    const struct recording *rec = context->match.rec;
    if (bounds_of(context) == BOUNDS_ZONES)
        return context->result->run.time;
    if (bounds_of(context) == BOUNDS_CLAIM)
        return context->result->claimed_time;
    return seconds_between(rec, context->match.span.first - 1, context->match.span.end - 1);
}

static bool is_comparable(const struct run_context *context)
{
    const struct result *result = context->result;
    if (!has_span(&context->match) || !was_examined(result) || result->error == ERROR_BAD_ZONE_FILE)
        return false;
    /* A run that was not timed needs a claim, or else a map with no known zones. With zones and no
     * claim, the player simply did not finish. */
    return result->is_timed ||
           (!context->match.run && (!isnan(result->claimed_time) || !context->match.zones));
}

const struct run_context *fastest_run(const struct examined_runs *examined)
{
    const struct run_context *best = NULL;
    for (size_t i = 0; i < examined->count; i++) {
        const struct run_context *context = &examined->items[i];
        if (is_comparable(context) &&
            (!best || bounds_of(context) < bounds_of(best) ||
             (bounds_of(context) == bounds_of(best) && time_of(context) < time_of(best))))
            best = context;
    }
    return best;
}

const struct run_context *numbered_run(const struct examined_runs *examined, int64_t number)
{
    for (size_t i = 0; i < examined->count; i++)
        if (examined->items[i].result->number == number && is_comparable(&examined->items[i]))
            return &examined->items[i];
    return NULL;
}

size_t count_comparable(const struct examined_runs *examined)
{
    size_t count = 0;
    for (size_t i = 0; i < examined->count; i++)
        count += is_comparable(&examined->items[i]);
    return count;
}

struct compared_run compared_run_of(const struct run_context *context, struct arena *arena)
{
    const struct recording *rec = context->match.rec;
    const struct result *result = context->result;
    const size_t first = context->match.span.first - 1;
    const size_t count = context->match.span.end - first;
    double start_tick = (double)frame_tick(rec, first);
    if (result->is_timed && result->run.start.by != BY_JUMP)
        start_tick = (double)result->run.start.exact.tick + 1 - result->run.start.exact.fraction;
    struct step *steps = arena_new(arena, count, sizeof *steps);
    for (size_t i = 0; i < count; i++)
        steps[i] = (struct step){
            ((double)frame_tick(rec, first + i) - start_tick) * rec->interval_seconds,
            frame_position(rec, first + i), is_set(context->match.frames->teleports, first + i)};
    return (struct compared_run){
        .result = result,
        .bounds = bounds_of(context),
        .time = time_of(context),
        .duration = greater(result->is_timed ? result->run.exact_time : steps[count - 1].time, 0),
        .splits = result->is_timed ? result->splits.items : result->claimed_splits.items,
        .split_count = result->is_timed ? result->splits.count : result->claimed_splits.count,
        .steps = steps,
        .step_count = count,
        .first_frame = first,
        .strafes = copy_strafes(&context->inputs->strafes, arena)};
}

struct stretch_figures measure_stretch(const struct compared_run *run, size_t from, size_t to)
{
    if (from >= to || to >= run->step_count)
        return (struct stretch_figures){from == to ? 0 : NAN, NAN, NAN, {UNKNOWN, NAN, NAN}};
    double distance = 0;
    double seconds = 0;
    for (const struct step *step = run->steps + from + 1; step <= run->steps + to; step++) {
        if (step->is_teleport)
            continue;
        distance += vec3_flat_length(vec3_sub(step->position, step[-1].position));
        seconds += step->time - step[-1].time;
    }
    const struct span frames = {run->first_frame + from + 1, run->first_frame + to + 1};
    return (struct stretch_figures){run->steps[to].time - run->steps[from].time, distance,
                                    seconds > 0 ? distance / seconds : NAN,
                                    measure_strafes(&run->strafes, frames)};
}

size_t step_at(const struct compared_run *run, double time)
{
    size_t step = 0;
    BISECT(step, run->step_count - 1, run->steps[step + 1].time <= time);
    return step;
}

struct vec3 position_at(const struct compared_run *run, double time)
{
    const size_t index = step_at(run, time);
    const struct step *from = &run->steps[index];
    if (index + 1 == run->step_count || from[1].is_teleport)
        return from->position;
    return vec3_between(from->position, from[1].position,
                        (time - from->time) / (from[1].time - from->time));
}

double clock_at(const struct compared_run *run, double time)
{
    for (size_t i = run->split_count; run->result->cut_ticks > 0 && i-- > 0;)
        if (run->splits[i].exact_time <= time)
            return time + run->splits[i].time - run->splits[i].exact_time;
    return time;
}
