#include "stats/strafes.h"

static size_t first_block(const struct strafes *strafes)
{
    return strafes->span.first / BLOCK_FRAMES;
}

/* A block that a split divides comes once for each section, with the gains of that part alone. */
static void add_part(struct strafe_block *to, const struct pass_block *part,
                     const struct flight *flight, struct arena *arena)
{
    const struct motion *motion = &part->motion;
    to->airborne |= part->inside & flight->airborne[part->block];
    to->held[SIDE_LEFT] |= part->inside & motion->presses_left;
    to->held[SIDE_RIGHT] |= part->inside & motion->presses_right;
    to->turning[SIDE_LEFT] |= part->inside & motion->turns_left;
    to->turning[SIDE_RIGHT] |= part->inside & motion->turns_right;
    to->has_gain |= part->gaining & motion->has_input;
    if (!to->gains) {
        to->gains = motion->gains;
        return;
    }
    float *gains = arena_copy(arena, to->gains, BLOCK_FRAMES, sizeof *gains);
    for (size_t i = 0; i < BLOCK_FRAMES; i++)
        gains[i] += motion->gains[i];
    to->gains = gains;
}

static bool uses_side_keys(const struct strafes *strafes)
{
    for (size_t i = 0; i < strafes->block_count; i++) {
        const struct strafe_block *block = &strafes->blocks[i];
        if (block->airborne & (block->held[SIDE_LEFT] | block->held[SIDE_RIGHT]))
            return true;
    }
    return false;
}

static uint64_t synced_frames(const struct strafe_block *block, enum strafe_side key_of_left_turn)
{
    return block->airborne & ((block->turning[SIDE_LEFT] & block->held[key_of_left_turn]) |
                              (block->turning[SIDE_RIGHT] & block->held[!key_of_left_turn]));
}

/* A sideways player looks to the left or to the right of the way that they travel, and that decides
 * whether the back key or the forward key goes with a turn to the left. The pairing that agrees
 * with more of the turns is taken. Returns the sign of the input that strafes to the right. */
static float hold_forward_keys(struct strafes *strafes, const struct flight *flight)
{
    int64_t agreement = 0;
    for (size_t i = 0; i < strafes->block_count; i++) {
        struct strafe_block *block = &strafes->blocks[i];
        const size_t number = first_block(strafes) + i;
        block->held[SIDE_LEFT] = block->held[SIDE_RIGHT] = 0;
        for (uint64_t left = span_mask(strafes->span, number); left != 0; left &= left - 1) {
            const uint32_t bit = lowest_bit(left);
            const float input =
                forward_input(flight->frames->rec, number * BLOCK_FRAMES + bit, !flight->has_moves);
            block->held[SIDE_LEFT] |= (uint64_t)(input < 0) << bit;
            block->held[SIDE_RIGHT] |= (uint64_t)(input > 0) << bit;
        }
        agreement += count_bits(synced_frames(block, SIDE_LEFT));
        agreement -= count_bits(synced_frames(block, SIDE_RIGHT));
    }
    for (size_t i = 0; agreement < 0 && i < strafes->block_count; i++) {
        uint64_t *held = strafes->blocks[i].held;
        const uint64_t back = held[SIDE_LEFT];
        held[SIDE_LEFT] = held[SIDE_RIGHT];
        held[SIDE_RIGHT] = back;
    }
    return agreement < 0 ? -1 : 1;
}

/* `was_held` says whether the key was held on the frame before the run. */
static void mark_changes(struct strafes *strafes, enum strafe_side side, bool was_held)
{
    uint64_t carried = (uint64_t)was_held << strafes->span.first % BLOCK_FRAMES;
    for (size_t i = 0; i < strafes->block_count; i++) {
        struct strafe_block *block = &strafes->blocks[i];
        const uint64_t held = block->held[side];
        const uint64_t held_before = held << 1 | carried;
        block->pressed[side] = held & ~held_before;
        block->released[side] =
            held_before & ~held & span_mask(strafes->span, first_block(strafes) + i);
        carried = held >> (BLOCK_FRAMES - 1);
    }
}

struct strafes strafes_of(const struct movement_pass *pass, struct span span,
                          bool style_is_sideways, struct arena *arena)
{
    const struct flight *flight = pass->flight;
    const struct recording *rec = flight->frames->rec;
    struct strafes strafes = {.span = span,
                              .block_count =
                                  (span.end - 1) / BLOCK_FRAMES - span.first / BLOCK_FRAMES + 1,
                              .has_keys = flight->has_moves || rec->buttons,
                              .has_view = rec->yaw != NULL};
    strafes.blocks = arena_new(arena, strafes.block_count, sizeof *strafes.blocks);
    for (const struct pass_block *part = pass->blocks; part < pass->blocks + pass->count; part++)
        add_part(&strafes.blocks[part->block - first_block(&strafes)], part, flight, arena);

    strafes.is_sideways = strafes.has_keys && (style_is_sideways || !uses_side_keys(&strafes));
    float before = side_input(rec, span.first - 1, !flight->has_moves);
    if (strafes.is_sideways)
        before = hold_forward_keys(&strafes, flight) *
                 forward_input(flight->frames->rec, span.first - 1, !flight->has_moves);
    mark_changes(&strafes, SIDE_LEFT, before < 0);
    mark_changes(&strafes, SIDE_RIGHT, before > 0);
    return strafes;
}

struct strafes copy_strafes(const struct strafes *strafes, struct arena *arena)
{
    struct strafes copy = *strafes;
    copy.blocks = arena_copy(arena, strafes->blocks, copy.block_count, sizeof *copy.blocks);
    for (size_t i = 0; i < copy.block_count; i++)
        copy.blocks[i].gains = arena_copy(arena, copy.blocks[i].gains, BLOCK_FRAMES, sizeof(float));
    return copy;
}

/* In four lanes, which the compiler makes one vector. */
static float sum_of(const float *values, size_t count)
{
    enum { LANES = 4 };
    float lanes[LANES] = {0};
    size_t i = 0;
    for (; i + LANES <= count; i += LANES)
        for (size_t lane = 0; lane < LANES; lane++)
            lanes[lane] += values[i + lane];
    float sum = (lanes[0] + lanes[2]) + (lanes[1] + lanes[3]);
    for (; i < count; i++)
        sum += values[i];
    return sum;
}

struct strafe_sums sum_strafes(const struct strafes *strafes, struct span span)
{
    struct strafe_sums sums = {0};
    for (size_t from = span.first; from < span.end;) {
        const size_t number = from / BLOCK_FRAMES;
        const size_t next = (number + 1) * BLOCK_FRAMES;
        const struct strafe_block *block = &strafes->blocks[number - first_block(strafes)];
        const uint64_t airborne = block->airborne & span_mask(span, number);
        sums.presses +=
            count_bits(airborne & (block->pressed[SIDE_LEFT] | block->pressed[SIDE_RIGHT]));
        sums.gain_samples += count_bits(airborne & block->has_gain);
        sums.gain_sum +=
            sum_of(block->gains + from % BLOCK_FRAMES, (next < span.end ? next : span.end) - from);
        from = next;
    }
    return sums;
}

static double sync_of(const struct strafes *strafes, struct span span)
{
    size_t turning = 0;
    size_t synced = 0;
    for (size_t number = span.first / BLOCK_FRAMES; number * BLOCK_FRAMES < span.end; number++) {
        const struct strafe_block *block = &strafes->blocks[number - first_block(strafes)];
        const uint64_t airborne = block->airborne & span_mask(span, number);
        turning += count_bits(airborne & (block->turning[SIDE_LEFT] | block->turning[SIDE_RIGHT]));
        synced += count_bits(airborne & synced_frames(block, SIDE_LEFT));
    }
    return turning > 0 ? (double)synced / (double)turning : NAN;
}

struct strafe_figures measure_strafes(const struct strafes *strafes, struct span span)
{
    if (!strafes->has_keys)
        return (struct strafe_figures){UNKNOWN, NAN, NAN};
    const struct strafe_sums sums = sum_strafes(strafes, span);
    const bool has_gain = strafes->has_view && sums.gain_samples > 0;
    return (struct strafe_figures){sums.presses, sync_of(strafes, span),
                                   has_gain ? sums.gain_sum / (double)sums.gain_samples : NAN};
}
