#include "movement/map_steps.h"

#include "movement/map_misses.h"

#include <string.h>

enum {
    /* A real step costs some tens of tests of a box or a plane, and a missed one some thousands. */
    WORK_PER_STEP = 20000,
    WORK_PER_RUN = 20000000,
};

/* Joins the step to the last miss if it is near and of the same sort. A step with no excuse of its
 * own shares that of the miss only just after it, where it starts from a guessed velocity. */
static void add_miss(struct map_walk *walk, const struct failed_step *step)
{
    struct map_steps *out = walk->out;
    const char *excuse = step->excuse;
    struct map_miss *miss =
        out->misses.count > 0 ? &out->misses.items[out->misses.count - 1] : NULL;
    const bool is_sequel = miss && step->frame < miss->span.end + MAX_MISS_GAP &&
                           (step->class == STEP_TELEPORT) == (miss->kind == MISS_TELEPORT) &&
                           (!miss->excuse || excuse ||
                            (!step->is_marked && !step->is_inside &&
                             step->frame == miss->span.end && miss->steps < 3));
    if (!is_sequel) {
        miss = LIST_ADD(walk->arena, &out->misses);
        *miss = (struct map_miss){.span.first = step->frame,
                                  .distance = vec3f_length(step->attempt.residual),
                                  .kind = step->kind,
                                  .excuse = excuse};
    }
    miss->span.end = step->frame + 1;
    miss->steps++;
    miss->wants_trigger |= step->wants_trigger;
    miss->is_marked |= step->is_marked && !excuse;
    miss->is_marked_gain |= step->is_marked && step->is_faster && !excuse;
}

static bool is_out_of_work(const struct map_walk *walk)
{
    return walk->judge.sweeper.work + walk->watch.regions.work + walk->watch.destinations.work >
           walk->judge.max_work;
}

static bool is_walking(const struct recording *rec, size_t frame)
{
    return frame_movetype(rec, frame) == MOVETYPE_WALK ||
           frame_movetype(rec, frame) == MOVETYPE_LADDER;
}

static enum map_outcome judge_failure(struct map_walk *walk, struct failed_step *step)
{
    const size_t frame = step->frame;
    /* A dropped command leaves the player where they were, with their velocity. */
    if (is_set(walk->judge.frames->repeats, frame) && walk->steady_steps > 0)
        return MAP_UNJUDGED;
    step->sequel = map_judge_sequel(&walk->judge, frame, &step->attempt.after);
    step->unaided = map_judge_reseed(&walk->judge, frame, &step->attempt.after);
    diagnose_failure(walk, step);
    enum map_outcome outcome = MAP_UNJUDGED;
    if (step->class > STEP_SLIDE && follows_map_teleport(&walk->watch, frame)) {
        outcome = MAP_TELEPORTED;
    } else if (!step->is_inconclusive && !is_out_of_work(walk)) {
        add_miss(walk, step);
        outcome = step->features & FORCEFUL_KINDS ? MAP_BOOSTED : MAP_MISSED;
    }
    if (outcome == MAP_TELEPORTED || step->class == STEP_TELEPORT)
        walk->lost_frame = frame;
    walk->steady_steps = 0;
    return outcome;
}

static enum map_outcome reproduce_step(struct map_walk *walk, size_t frame)
{
    if (step_ticks(walk->rec, frame) != 1 || !is_walking(walk->rec, frame) ||
        !is_walking(walk->rec, frame - 1)) {
        walk->judge.guesses.count = 0;
        return MAP_UNJUDGED;
    }
    if (walk->judge.guesses.count == 0) {
        map_judge_reseed(&walk->judge, frame > 1 ? frame - 1 : 1, NULL);
        walk->lost_frame = frame - 1;
        walk->steady_steps = 0;
    }
    struct map_attempt attempt = map_judge_step(&walk->judge, frame, (struct map_leeway){0});
    if (!attempt.fits) {
        const uint32_t features = features_acting(&walk->watch, frame, walk->judge.max_work);
        const struct map_leeway leeway = {features & KIND(FEATURE_LADDER),
                                          has_met_logic(&walk->watch)};
        if (leeway.has_ladder || leeway.has_factors)
            attempt = map_judge_step(&walk->judge, frame, leeway);
        if (!attempt.fits)
            return judge_failure(walk, &(struct failed_step){.frame = frame,
                                                             .class = class_at(walk->steps, frame),
                                                             .attempt = attempt,
                                                             .features = features});
    }
    walk->steady_steps++;
    return attempt.is_loose ? MAP_GRAZED : MAP_REPRODUCED;
}

struct map_steps reproduce_steps(const struct run_movement *movement, const struct world *world,
                                 struct arena *arena)
{
    const struct frame_index *frames = movement->surroundings.frames;
    const struct step_rules *rules = &movement->steps.rules;
    const struct span span = movement->steps.span;
    struct map_steps out = {.file = arena_string(arena, world->file),
                            .lacks_entities = !world->has_entities,
                            .span = span,
                            .outcomes = arena_new(arena, span.end - span.first, 1)};
    struct map_walk walk = {
        .movement = movement,
        .rec = frames->rec,
        .steps = &movement->steps,
        .timer_causes = explain_timer_teleports(&movement->surroundings, &movement->steps, arena),
        .out = &out,
        .arena = arena,
        .judge = {.frames = frames,
                  .rules = rules,
                  .world = world,
                  .sweeper.solids = &world->solids,
                  .fixes = rules->movement.fixes,
                  .max_work = WORK_PER_RUN + WORK_PER_STEP * (uint64_t)(span.end - span.first)}};
    feature_watch_start(&walk.watch, frames, &rules->movement.hull, world, span.first);
    for (size_t frame = span.first; frame < span.end; frame++) {
        const enum map_outcome outcome = reproduce_step(&walk, frame);
        if (is_out_of_work(&walk)) {
            out.abandoned_at = frame;
            memset(out.outcomes + (frame - span.first), MAP_UNJUDGED, span.end - frame);
            break;
        }
        out.outcomes[frame - span.first] = (uint8_t)outcome;
        out.reproduced += outcome <= MAP_GRAZED;
    }
    feature_watch_end(&walk.watch);
    sweeper_free(&walk.judge.sweeper);
    return out;
}
