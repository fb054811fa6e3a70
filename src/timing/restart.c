#include "timing/restart.h"

#include "timing/touch.h"

/* bhoptimer restarts the clock of a player who has been on the ground this long, or is this slow.
 */
static const double rest_seconds = 0.5;
static const double rest_speed = 50;

/* Speeds that are worked out from rounded positions may be half a unit too high. */
#define PRESTRAFE_LIMIT (MAX_PRESTRAFE_SPEED + 0.5)

struct restart_rule {
    bool needs_ground;
    double max_speed;    /* horizontal; 0 for any */
    bool needs_rest;     /* a wait on the ground, or a slow step */
    bool remembers_slow; /* a slow step counts for the rest of that ground contact */
    const char *demand;
};

static const struct restart_rule restart_rules[LAST_START_RULE + 1] = {
    [START_LEAVE] = {.demand = "at all"},
    [START_GROUND] = {.needs_ground = true, .demand = "on the ground"},
    /* bhoptimer from 4.0.0. */
    [START_RESTED] = {.needs_ground = true,
                      .needs_rest = true,
                      .remembers_slow = true,
                      .demand = "at rest on the ground"},
    /* 3.1.3 to 3.5.1. */
    [START_WAITED] = {.needs_ground = true,
                      .max_speed = PRESTRAFE_LIMIT,
                      .needs_rest = true,
                      .demand = "at rest on the ground"},
    /* 3.0.0 to 3.1.2. */
    [START_CAPPED] = {.needs_ground = true,
                      .max_speed = PRESTRAFE_LIMIT,
                      .demand = "on the ground at a speed of 290 or less"},
};

const char *start_rule_demand(enum start_rule rule)
{
    return restart_rules[rule].demand;
}

struct restarts restarts_of(const struct track_zones *zones, struct arena *arena)
{
    const size_t blocks = zones->frames->block_count;
    struct restarts restarts = {.zones = zones,
                                .touches_any = arena_new(arena, blocks, sizeof(uint64_t))};
    for (size_t i = 0; i < zones->start.count; i++) {
        const struct trigger_brush *brush = &zones->start.brushes[i];
        uint64_t **bits = &restarts.touches[zone_setting(zones, brush->zone, SETTING_START)];
        if (!*bits)
            *bits = arena_new(arena, blocks, sizeof **bits);
        mark_touches(zones, brush, false, *bits);
    }
    for (size_t rule = START_LEAVE; rule <= LAST_START_RULE; rule++)
        for (size_t block = 0; restarts.touches[rule] && block < blocks; block++)
            restarts.touches_any[block] |= restarts.touches[rule][block];
    return restarts;
}

/* Nothing is known of the speed on frame 0, so it passes. */
static bool is_within_speed(const struct recording *rec, size_t frame, double speed)
{
    if (frame == 0)
        return true;
    const double seconds = (double)step_ticks(rec, frame) * movement_interval(rec);
    return vec3_flat_length(frame_step(rec, frame)) <= speed * seconds + 1e-9;
}

/* `frame` is on the ground. This walks back through its ground contact, and remembers the part that
 * gave no rest, so that a contact is not walked again for each of its frames. */
static bool is_rested(const struct recording *rec, const struct restart_rule *rule, size_t frame,
                      struct span *restless)
{
    if (is_within_speed(rec, frame, rest_speed))
        return true;
    for (size_t i = frame;; i--) {
        const bool known = i >= restless->first && i < restless->end;
        if (known)
            i = restless->first;
        const double lasted = seconds_between(rec, i, frame);
        if (i == 0 || lasted >= rest_seconds - 1e-6 ||
            (rule->remembers_slow && is_within_speed(rec, i, rest_speed)))
            return true;
        if (!(rec->state[i - 1] & STATE_GROUND)) {
            if (!known || frame >= restless->end)
                *restless = (struct span){i, frame + 1};
            return false;
        }
    }
}

static bool may_restart(struct restarts *restarts, size_t frame)
{
    const struct recording *rec = restarts->zones->frames->rec;
    for (size_t i = START_LEAVE; i <= LAST_START_RULE; i++) {
        const struct restart_rule *rule = &restart_rules[i];
        if (restarts->touches[i] && is_set(restarts->touches[i], frame) &&
            (!rule->needs_ground || (rec->state[frame] & STATE_GROUND)) &&
            (rule->max_speed == 0 || is_within_speed(rec, frame, rule->max_speed)) &&
            (!rule->needs_rest || is_rested(rec, rule, frame, &restarts->restless[i])))
            return true;
    }
    return false;
}

size_t first_restart(struct restarts *restarts, struct span span)
{
    for (size_t i = span.first; i < span.end; i++) {
        const uint64_t ahead = restarts->touches_any[i / BLOCK_FRAMES] >> i % BLOCK_FRAMES;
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
        uint64_t bits = restarts->touches_any[block] & span_mask(span, block);
        for (; bits != 0; bits ^= UINT64_C(1) << highest_bit(bits))
            if (may_restart(restarts, block * BLOCK_FRAMES + highest_bit(bits)))
                return block * BLOCK_FRAMES + highest_bit(bits);
    }
    return span.end;
}
