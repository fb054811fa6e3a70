#include "timing/route.h"

#include "base/cursor.h"

enum { REGION_BLOCKS = 32, REGION_FRAMES = REGION_BLOCKS * BLOCK_FRAMES };

/* The engine's speed limit on each axis, and room for ducking and stairs. */
static double longest_honest_step(const struct recording *rec, int64_t ticks)
{
    return 3500 * rec->interval_seconds * (double)ticks + 32;
}

/* The scan measures every step against one tick, in floats. This is the exact test. */
static uint64_t confirm_teleports(const struct recording *rec, size_t first, uint64_t leaps)
{
    for (uint64_t rest = leaps; rest != 0; rest &= rest - 1) {
        const size_t frame = first + lowest_bit(rest);
        const struct vec3 step = frame_step(rec, frame);
        const double longest = greater(greater(fabs(step.x), fabs(step.y)), fabs(step.z));
        if (!(rec->state[frame] & STATE_TELEPORT) &&
            longest <= longest_honest_step(rec, step_ticks(rec, frame)))
            leaps &= ~(UINT64_C(1) << (frame - first));
    }
    return leaps;
}

struct box route_block_bounds(const struct route *route, size_t block)
{
    const float *min = route->blocks[block].min;
    const float *max = route->blocks[block].max;
    return (struct box){{min[0], min[1], min[2]}, {max[0], max[1], max[2]}};
}

struct route route_of(const struct recording *rec, struct arena *arena)
{
    struct route route = {.rec = rec,
                          .block_count = (rec->count + BLOCK_FRAMES - 1) / BLOCK_FRAMES};
    route.blocks = arena_new(arena, route.block_count, sizeof *route.blocks);
    route.teleports = arena_new(arena, route.block_count, sizeof *route.teleports);
    route.repeats = arena_new(arena, route.block_count, sizeof *route.repeats);
    route.regions = arena_new(arena, route.block_count / REGION_BLOCKS + 1, sizeof *route.regions);
    const float leap_limit = (float)(longest_honest_step(rec, 1) * 0.999);
    for (size_t i = 0; i < route.block_count; i++) {
        route.blocks[i] = scan_block(rec, i * BLOCK_FRAMES, leap_limit);
        route.teleports[i] = confirm_teleports(rec, i * BLOCK_FRAMES, route.blocks[i].leaps);
        route.repeats[i] = route.blocks[i].repeats;
        const struct box bounds = route_block_bounds(&route, i);
        struct box *region = &route.regions[i / REGION_BLOCKS];
        *region = i % REGION_BLOCKS == 0 ? bounds : box_union(*region, bounds);
    }
    for (size_t i = 0; rec->hull_height && i < rec->count; i++)
        route.tallest_hull = greater(route.tallest_hull, rec->hull_height[i]);
    return route;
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

bool route_next_near(const struct route *route, struct box box, struct span *rest,
                     struct span *near)
{
    while (rest->first < rest->end) {
        const size_t at = rest->first;
        if (!boxes_meet(route->regions[at / REGION_FRAMES], box)) {
            rest->first += REGION_FRAMES - at % REGION_FRAMES;
            continue;
        }
        rest->first += BLOCK_FRAMES - at % BLOCK_FRAMES;
        if (boxes_meet(route_block_bounds(route, at / BLOCK_FRAMES), box)) {
            *near = (struct span){at, rest->first < rest->end ? rest->first : rest->end};
            return true;
        }
    }
    return false;
}

static uint64_t absorb(uint64_t hash, uint64_t word)
{
    hash = (hash ^ word) * UINT64_C(0x9E3779B97F4A7C15);
    return hash ^ hash >> 29;
}

static uint64_t absorb_column(uint64_t hash, const float *values, size_t count)
{
    const struct checksum sums = checksum_of(values, count / CHECKSUM_LANES);
    for (size_t lane = 0; lane < CHECKSUM_LANES; lane++)
        hash = absorb(hash, (uint64_t)sums.plain[lane] << 32 | sums.weighted[lane]);
    for (size_t i = count - count % CHECKSUM_LANES; i < count; i++)
        hash = absorb(hash, float_bits(values[i]));
    return hash;
}

uint64_t route_hash(const struct recording *rec, struct span span)
{
    const float *const columns[] = {rec->x, rec->y, rec->z};
    uint64_t hash = span.end - span.first;
    for (size_t axis = 0; axis < COUNT_OF(columns); axis++)
        hash = absorb_column(hash, columns[axis] + span.first, span.end - span.first);
    return hash;
}
