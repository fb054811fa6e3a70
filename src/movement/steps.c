#include "movement/steps.h"

#include "movement/fast_flight.h"
#include "movement/signatures.h"
#include "movement/stretches.h"

enum {
    /* Frames before the run are judged too, so that its first steps have a known velocity. */
    RUN_UP_FRAMES = 3,
    MIN_TELLING_WALKS = 6,
};

struct step_walk {
    const struct step_request *request;
    struct movement_steps *out;
    struct arena *arena;
    uint32_t history;    /* as in struct odd_step */
    struct odd_step odd; /* that waits for the step after it, if its frame is not 0 */
    struct stretch_watch stretches;
};

/* Keeps the first few, and after them ever fewer, so that the sample covers the whole run. */
static void add_misfit(struct misfits *misfits, size_t frame)
{
    const size_t round = misfits->count / MAX_MISFITS + 1;
    if (misfits->count % round == 0)
        misfits->frames[misfits->count / round % MAX_MISFITS] = frame;
    misfits->count++;
}

static void note_exact(struct movement_steps *out, const struct judged_step *step,
                       const struct recording *rec, size_t frame)
{
    const bool flies =
        !(step->events & (MOVE_WALKED | MOVE_JUMPED)) && fabsf(step->residual.z) <= step->tolerance;
    /* The ground's variables change one step by little, so they show only over several in a row. */
    const bool walks = step->events & MOVE_WALKED;
    if (step->guess.slack == 0 && (!walks || step->guess.fitting_steps >= MIN_TELLING_WALKS))
        out->evidence |= step->events | (flies ? SHOWS_GRAVITY : 0U);
    out->exact_walks += walks && (step->move.x != 0 || step->move.y != 0);
    if (shows_jump_impulse(step))
        out->evidence |= SHOWS_JUMP_IMPULSE;
    if (flies && step->move.z != recorded_step(rec, frame).z)
        out->evidence |= SHOWS_DUCK_RISE;
    if (step->is_shifted_jump) {
        out->evidence |= SHOWS_LANDING_FIX;
        add_misfit(&out->misfits[MISFIT_JUMP], frame);
    }
}

static void note_misfit(struct movement_steps *out, const struct judged_step *step,
                        const struct recording *rec, size_t frame)
{
    const bool has_ducked = (rec->state[frame] ^ rec->state[frame - 1]) & STATE_DUCKED;
    const bool falls_right = fabsf(step->residual.z) <= step->tolerance;
    if (step->events & MOVE_WALKED)
        add_misfit(&out->misfits[MISFIT_WALK], frame);
    else if (falls_right)
        add_misfit(&out->misfits[MISFIT_STEERING], frame);
    else if (has_ducked)
        add_misfit(&out->misfits[MISFIT_DUCK], frame);
    if (step->class == STEP_BOUNDED && (step->events & MOVE_JUMPED) &&
        vec3f_dot(vec3f_flat(step->residual), step->move) > 0)
        out->evidence |= SHOWS_DOWNHILL_FIX;
}

static void record_step(struct step_walk *walk, const struct judged_step *step, size_t frame)
{
    struct movement_steps *out = walk->out;
    const struct recording *rec = walk->request->flight->frames->rec;
    out->classes[frame - out->span.first] = (uint8_t)step->class;
    out->counts[step->class]++;
    if (out->residuals)
        out->residuals[frame - out->span.first] = vec3f_length(step->residual);
    if (step->class == STEP_EXACT)
        note_exact(out, step, rec, frame);
    else if ((step->class == STEP_CLIP || step->class == STEP_BOUNDED ||
              step->class == STEP_GAIN) &&
             !isnan(step->residual.x))
        note_misfit(out, step, rec, frame);
    if (step->class > STEP_SLIDE)
        walk->odd = (struct odd_step){frame, *step, walk->history, NULL};
    if (step->class != STEP_EXACT)
        watch_stretches(&walk->stretches, step, rec, frame);
}

static void settle_odd_step(struct step_walk *walk, const struct judged_step *next)
{
    if (walk->odd.frame == 0)
        return;
    walk->odd.next = next;
    examine_odd_step(walk->request->flight->frames, &walk->odd, walk->out, walk->arena);
    walk->odd.frame = 0;
}

static int compare_signatures(const void *left, const void *right)
{
    const struct signature *a = left;
    const struct signature *b = right;
    return a->frame != b->frame ? COMPARE(a->frame, b->frame) : COMPARE(a->kind, b->kind);
}

struct movement_steps classify_steps(const struct step_request *request, struct arena *arena)
{
    const struct frame_index *frames = request->flight->frames;
    const struct span span = request->span;
    /* The classes start out as STEP_EXACT, so the fast pass need not write them. */
    struct movement_steps out = {.rules = request->rules,
                                 .span = span,
                                 .classes = arena_new(arena, span.end - span.first, 1)};
    if (request->wants_residuals)
        out.residuals = arena_new(arena, span.end - span.first, sizeof *out.residuals);
    struct step_walk walk = {.request = request,
                             .out = &out,
                             .arena = arena,
                             .stretches = {.out = &out, .arena = arena}};
    struct fast_flight fast;
    fast.first_block = fast.block_count = fast.passed = 0;
    struct step_judge judge;
    size_t frame = span.first > RUN_UP_FRAMES ? span.first - RUN_UP_FRAMES : 1;
    judge_start(&judge, frames, &request->rules, frame);
    for (; frame < span.first; frame++)
        judge_step(&judge, frame);

    /* A timer may cap the speed as the run starts, so no signature rests on the steps before it. */
    walk.history = STEP_CLIP;
    const bool is_fast = request->pass && !request->wants_residuals;
    while (frame < span.end) {
        const struct judged_step step = judge_step(&judge, frame);
        settle_odd_step(&walk, &step);
        record_step(&walk, &step, frame++);
        walk.history = walk.history << 4 | step.class;
        if (!is_fast || step.class != STEP_EXACT)
            continue;
        const size_t settled = settle_flight(&fast, &judge, request->pass,
                                             (struct span){frame, span.end}, &out.evidence) -
                               frame;
        out.counts[STEP_EXACT] += settled;
        walk.history = settled < 8 ? walk.history << 4 * settled : 0;
        frame += settled;
    }
    if (frame < frames->rec->count) {
        const struct judged_step after = judge_step(&judge, frame);
        settle_odd_step(&walk, &after);
    }
    settle_odd_step(&walk, NULL);
    close_stretches(&walk.stretches);
    /* A hastened stretch is added as it ends, but has the frame on which it began. */
    LIST_SORT(&out.signatures, compare_signatures);
    return out;
}
