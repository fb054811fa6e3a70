#include "timing/frame_index.h"

enum { REGION_BLOCKS = 32, REGION_FRAMES = REGION_BLOCKS * BLOCK_FRAMES };

/* The engine's speed limit on each axis, and room for ducking and stairs. */
static double longest_honest_step(const struct recording *rec, int64_t ticks)
{
    return usual_movement_vars()->max_velocity * rec->interval_seconds * (double)ticks + 32;
}

bool step_is_teleport(const struct recording *rec, size_t frame)
{
    const struct vec3 step = frame_step(rec, frame);
    const double longest = greater(greater(fabs(step.x), fabs(step.y)), fabs(step.z));
    return (rec->state[frame] & STATE_TELEPORT) ||
           longest > longest_honest_step(rec, step_ticks(rec, frame));
}

/* The scan measures every step against one tick, in floats. This is the exact test. */
static uint64_t confirm_teleports(const struct recording *rec, size_t first, uint64_t leaps)
{
    for (uint64_t rest = leaps; rest != 0; rest &= rest - 1) {
        const size_t frame = first + lowest_bit(rest);
        if (!step_is_teleport(rec, frame))
            leaps &= ~(UINT64_C(1) << (frame - first));
    }
    return leaps;
}

struct box block_bounds(const struct frame_index *frames, size_t block)
{
    const float *min = frames->blocks[block].min;
    const float *max = frames->blocks[block].max;
    return (struct box){{min[0], min[1], min[2]}, {max[0], max[1], max[2]}};
}

struct frame_index frame_index_build(const struct recording *rec, struct arena *arena)
{
    struct frame_index frames = {.rec = rec,
                                 .block_count = (rec->count + BLOCK_FRAMES - 1) / BLOCK_FRAMES};
    frames.blocks = arena_new(arena, frames.block_count, sizeof *frames.blocks);
    frames.teleports = arena_new(arena, frames.block_count, sizeof *frames.teleports);
    frames.repeats = arena_new(arena, frames.block_count, sizeof *frames.repeats);
    frames.regions =
        arena_new(arena, frames.block_count / REGION_BLOCKS + 1, sizeof *frames.regions);
    const float leap_limit = (float)(longest_honest_step(rec, 1) * 0.999);
    for (size_t i = 0; i < frames.block_count; i++) {
        frames.blocks[i] = scan_block(rec, i * BLOCK_FRAMES, leap_limit);
        frames.teleports[i] = confirm_teleports(rec, i * BLOCK_FRAMES, frames.blocks[i].leaps);
        frames.repeats[i] = frames.blocks[i].repeats;
        const struct box bounds = block_bounds(&frames, i);
        struct box *region = &frames.regions[i / REGION_BLOCKS];
        *region = i % REGION_BLOCKS == 0 ? bounds : box_union(*region, bounds);
    }
    for (size_t i = 0; rec->hull_height && i < rec->count; i++)
        frames.tallest_hull = greater(frames.tallest_hull, rec->hull_height[i]);
    return frames;
}

size_t first_set(const uint64_t *bits, struct span span)
{
    for (size_t at = span.first; at < span.end; at += BLOCK_FRAMES - at % BLOCK_FRAMES) {
        const uint64_t word = bits[at / BLOCK_FRAMES] >> at % BLOCK_FRAMES;
        if (word != 0)
            return at + lowest_bit(word) < span.end ? at + lowest_bit(word) : span.end;
    }
    return span.end;
}

size_t count_set(const uint64_t *bits, struct span span)
{
    size_t count = 0;
    for (size_t block = span.first / BLOCK_FRAMES; block * BLOCK_FRAMES < span.end; block++)
        count += count_bits(bits[block] & span_mask(span, block));
    return count;
}

bool next_span_near(const struct frame_index *frames, struct box box, struct span *rest,
                    struct span *near)
{
    while (rest->first < rest->end) {
        const size_t at = rest->first;
        if (!boxes_meet(frames->regions[at / REGION_FRAMES], box)) {
            rest->first += REGION_FRAMES - at % REGION_FRAMES;
            continue;
        }
        rest->first += BLOCK_FRAMES - at % BLOCK_FRAMES;
        if (boxes_meet(block_bounds(frames, at / BLOCK_FRAMES), box)) {
            *near = (struct span){at, rest->first < rest->end ? rest->first : rest->end};
            return true;
        }
    }
    return false;
}
