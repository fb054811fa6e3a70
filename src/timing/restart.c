#include "timing/restart.h"

#include "timing/touch.h"

static const double rest_seconds = 0.5;
static const double rest_speed = 50;

struct restarts restarts_of(const struct track_zones *zones, struct arena *arena)
{
    struct restarts restarts = {.zones = zones};
    for (size_t i = 0; i < zones->start.count; i++) {
        const struct trigger_brush *brush = &zones->start.brushes[i];
        uint64_t **bits = &restarts.touches[zone_setting(zones, brush->zone, SETTING_START)];
        if (!*bits)
            *bits = arena_new(arena, zones->frames->block_count, sizeof **bits);
        mark_touches(zones, brush, false, *bits);
    }
    return restarts;
}

static bool is_slow(const struct recording *rec, size_t frame)
{
    const double seconds = (double)step_ticks(rec, frame) * rec->interval_seconds;
    return vec3_flat_length(frame_step(rec, frame)) <= rest_speed * seconds + 1e-9;
}

/* `frame` is on the ground. */
static bool is_rested(struct restarts *restarts, size_t frame)
{
    const struct recording *rec = restarts->zones->frames->rec;
    for (size_t i = frame;; i--) {
        const bool known = i >= restarts->restless.first && i < restarts->restless.end;
        if (known)
            i = restarts->restless.first;
        const double lasted =
            (double)(frame_tick(rec, frame) - frame_tick(rec, i)) * rec->interval_seconds;
        if (i == 0 || lasted >= rest_seconds - 1e-6 || is_slow(rec, i))
            return true;
        if (!(rec->state[i - 1] & STATE_GROUND)) {
            if (!known || frame >= restarts->restless.end)
                restarts->restless = (struct span){i, frame + 1};
            return false;
        }
    }
}

static uint64_t touches_under(const struct restarts *restarts, enum start_rule rule, size_t frame)
{
    return restarts->touches[rule] ? restarts->touches[rule][frame / BLOCK_FRAMES] : 0;
}

/* The frames of the block that touch any start zone. */
static uint64_t block_touches(const struct restarts *restarts, size_t frame)
{
    return touches_under(restarts, START_LEAVE, frame) |
           touches_under(restarts, START_GROUND, frame) |
           touches_under(restarts, START_RESTED, frame);
}

static inline bool may_restart(struct restarts *restarts, size_t frame)
{
    const uint64_t bit = UINT64_C(1) << frame % BLOCK_FRAMES;
    if (touches_under(restarts, START_LEAVE, frame) & bit)
        return true;
    if (!(restarts->zones->frames->rec->state[frame] & STATE_GROUND))
        return false;
    return (touches_under(restarts, START_GROUND, frame) & bit) ||
           ((touches_under(restarts, START_RESTED, frame) & bit) && is_rested(restarts, frame));
}

size_t first_restart(struct restarts *restarts, struct span span)
{
    for (size_t i = span.first; i < span.end; i++) {
        const uint64_t ahead = block_touches(restarts, i) >> i % BLOCK_FRAMES;
        if (ahead == 0)
            i += BLOCK_FRAMES - 1 - i % BLOCK_FRAMES;
        else if ((ahead & 1) && may_restart(restarts, i))
            return i;
    }
    return span.end;
}

size_t last_restart(struct restarts *restarts, struct span span)
{
    for (size_t end = span.end; end > span.first; end -= (end - 1) % BLOCK_FRAMES + 1) {
        const size_t block = (end - 1) / BLOCK_FRAMES;
        const uint64_t bits = block_touches(restarts, end - 1) & span_mask(span, block);
        for (size_t bit = BLOCK_FRAMES; bits != 0 && bit-- > 0;)
            if ((bits >> bit & 1) && may_restart(restarts, block * BLOCK_FRAMES + bit))
                return block * BLOCK_FRAMES + bit;
    }
    return span.end;
}
