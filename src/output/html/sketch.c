#include "output/html/sketch.h"

#include <stdlib.h>

static double arrival_speed(const struct frame_index *frames, size_t frame)
{
    return frame == 0 || is_set(frames->teleports, frame) ? NAN : step_speed(frames->rec, frame);
}

static void keep(uint64_t *kept, size_t frame)
{
    kept[frame / BLOCK_FRAMES] |= UINT64_C(1) << frame % BLOCK_FRAMES;
}

static void keep_extremes(const struct frame_index *frames, struct span slice, uint64_t *kept)
{
    enum { MEASURES = 8 };
    double best[MEASURES];
    size_t best_frames[MEASURES];
    for (size_t k = 0; k < MEASURES; k++) {
        best[k] = -INFINITY;
        best_frames[k] = slice.first;
    }
    for (size_t frame = slice.first; frame < slice.end; frame++) {
        const struct vec3 at = frame_position(frames->rec, frame);
        const double speed = arrival_speed(frames, frame);
        const double measures[MEASURES] = {speed, -speed, at.x, -at.x, at.y, -at.y, at.z, -at.z};
        for (size_t k = 0; k < MEASURES; k++)
            if (measures[k] > best[k]) {
                best[k] = measures[k];
                best_frames[k] = frame;
            }
    }
    for (size_t k = 0; k < MEASURES; k++)
        keep(kept, best_frames[k]);
}

static void keep_teleports(const struct frame_index *frames, struct span slice, uint64_t *kept)
{
    const size_t first = first_set(frames->teleports, slice);
    if (first == slice.end || first == 0)
        return;
    size_t last = slice.end - 1;
    while (!is_set(frames->teleports, last))
        last--;
    keep(kept, first - 1);
    keep(kept, first);
    keep(kept, last - 1);
    keep(kept, last);
}

static const uint64_t *choose_frames(const struct run_context *context, struct span span)
{
    const struct frame_index *frames = context->match.frames;
    uint64_t *kept = arena_new(context->scratch, frames->block_count, sizeof *kept);
    const size_t length = (span.end - span.first + SKETCH_SLICES - 1) / SKETCH_SLICES;
    for (size_t first = span.first; first < span.end; first += length) {
        const struct span slice = {first, span.end - first > length ? first + length : span.end};
        keep(kept, first);
        keep_extremes(frames, slice, kept);
        keep_teleports(frames, slice, kept);
    }
    keep(kept, span.end - 1);
    for (size_t i = 0; i < context->result->findings.count; i++)
        if (context->result->findings.items[i].frame != UNKNOWN)
            keep(kept, (size_t)context->result->findings.items[i].frame);
    return kept;
}

static enum step_class worst_step(const struct run_context *context, struct span span)
{
    enum step_class worst = STEP_EXACT;
    for (size_t frame = span.first; context->movement && frame < span.end; frame++)
        if (class_at(&context->movement->steps, frame) > worst)
            worst = class_at(&context->movement->steps, frame);
    return worst;
}

struct sketch sketch_of(const struct run_context *context, struct arena *arena)
{
    const struct frame_index *frames = context->match.frames;
    if (!frames)
        return (struct sketch){0};
    const struct recording *rec = frames->rec;
    const struct timing_request *request = &context->match.timings->request;
    struct sketch sketch = {.course = request->course, .track = request->track};
    const struct span span = context->match.span.first < context->match.span.end
                                 ? context->match.span
                                 : (struct span){0, rec->count};
    const uint64_t *kept = choose_frames(context, span);
    for (struct span rest = span; rest.first < rest.end;) {
        const size_t frame = first_set(kept, rest);
        const bool begins = rest.first == span.first ||
                            count_set(frames->teleports, (struct span){rest.first, frame + 1}) > 0;
        const int64_t ticks = frame_tick(rec, frame) - frame_tick(rec, span.first);
        *LIST_ADD(arena, &sketch.samples) =
            (struct sample){frame,
                            (double)ticks * rec->interval_seconds,
                            frame_position(rec, frame),
                            arrival_speed(frames, frame),
                            worst_step(context, (struct span){rest.first, frame + 1}),
                            begins};
        rest.first = frame + 1;
    }
    return sketch;
}

static int compare_frames(const void *frame, const void *sample)
{
    return COMPARE(*(const int64_t *)frame, (int64_t)((const struct sample *)sample)->frame);
}

const struct sample *sketch_find(const struct sketch *sketch, int64_t frame)
{
    return sketch->samples.count == 0
               ? NULL
               : bsearch(&frame, sketch->samples.items, sketch->samples.count,
                         sizeof(struct sample), compare_frames);
}
