#include "compare/compared_run.h"

const char *bounds_word(enum bounds bounds)
{
    static const char *const words[] = {"zones", "claim", "recording"};
    return words[bounds];
}

static enum bounds bounds_of(const struct subject *subject)
{
    if (subject->result->is_timed)
        return BOUNDS_ZONES;
    return isnan(subject->result->claimed_time) ? BOUNDS_RECORDING : BOUNDS_CLAIM;
}

static double time_of(const struct subject *subject)
{
    const struct recording *rec = subject->rec;
    if (bounds_of(subject) == BOUNDS_ZONES)
        return subject->result->run.time;
    if (bounds_of(subject) == BOUNDS_CLAIM)
        return subject->result->claimed_time;
    return (double)(frame_tick(rec, subject->span.end - 1) -
                    frame_tick(rec, subject->span.first - 1)) *
           rec->interval_seconds;
}

static bool is_comparable(const struct subject *subject)
{
    const struct result *result = subject->result;
    if (subject->span.first >= subject->span.end || result_is_unreadable(result) ||
        result->error == ERROR_USAGE || result->error == ERROR_BAD_ZONE_FILE)
        return false;
    /* Frames that fail to cross known zones, and claim nothing, are no run. */
    return result->is_timed || (!subject->run && (!isnan(result->claimed_time) || !subject->zones));
}

const struct subject *fastest_subject(const struct subjects *subjects)
{
    const struct subject *best = NULL;
    for (size_t i = 0; i < subjects->count; i++) {
        const struct subject *subject = &subjects->items[i];
        if (is_comparable(subject) &&
            (!best || bounds_of(subject) < bounds_of(best) ||
             (bounds_of(subject) == bounds_of(best) && time_of(subject) < time_of(best))))
            best = subject;
    }
    return best;
}

const struct subject *numbered_subject(const struct subjects *subjects, int64_t number)
{
    for (size_t i = 0; i < subjects->count; i++)
        if (subjects->items[i].result->number == number && is_comparable(&subjects->items[i]))
            return &subjects->items[i];
    return NULL;
}

size_t count_comparable(const struct subjects *subjects)
{
    size_t count = 0;
    for (size_t i = 0; i < subjects->count; i++)
        count += is_comparable(&subjects->items[i]);
    return count;
}

struct compared_run compared_run_of(const struct subject *subject, struct arena *arena)
{
    const struct recording *rec = subject->rec;
    const struct result *result = subject->result;
    const size_t first = subject->span.first - 1;
    const size_t count = subject->span.end - first;
    double start_tick = (double)frame_tick(rec, first);
    if (result->is_timed && result->run.start.by != BY_JUMP)
        start_tick = (double)result->run.start.exact.tick + 1 - result->run.start.exact.fraction;
    struct step *steps = arena_new(arena, count, sizeof *steps);
    for (size_t i = 0; i < count; i++)
        steps[i] = (struct step){
            ((double)frame_tick(rec, first + i) - start_tick) * rec->interval_seconds,
            frame_position(rec, first + i), is_set(subject->frames->teleports, first + i)};
    return (struct compared_run){
        .result = result,
        .bounds = bounds_of(subject),
        .time = time_of(subject),
        .duration = greater(result->is_timed ? result->run.exact_time : steps[count - 1].time, 0),
        .splits = result->is_timed ? result->splits.items : result->claimed_splits.items,
        .split_count = result->is_timed ? result->splits.count : result->claimed_splits.count,
        .steps = steps,
        .step_count = count,
        .first_frame = first};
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
