#include "movement/fast_flight.h"

#include "movement/steps.h"

/* The frames of a block that are airborne as the one before was, and in the other duck state. */
static uint64_t shifts_in(const struct flight *flight, size_t block)
{
    return flight->airborne[block] & delayed(flight->airborne, block, 1) &
           duck_changes(flight, block);
}

static struct step_kinds kinds_in(const struct flight *flight, size_t block)
{
    struct step_kinds kinds = {.jumps = flight->airborne[block] & delayed(flight->ground, block, 1),
                               .lands = flight->walking[block] & flight->ground[block] &
                                        delayed(flight->airborne, block, 1) &
                                        ~duck_changes(flight, block),
                               .shifts = shifts_in(flight, block),
                               .ducked = flight->ducked[block]};
    kinds.follows_shift = kinds.shifts << 1 | shifts_in(flight, block - 1) >> (BLOCK_FRAMES - 1);
    kinds.plain = (flight->flying[block] | kinds.jumps | kinds.lands | kinds.shifts) &
                  flight->adjacent[block] & ~flight->frames->teleports[block];
    return kinds;
}

/* A block that a split divides comes twice in the pass, with all of its wishes each time. */
static const struct block_wishes *wishes_in(struct fast_flight *fast,
                                            const struct movement_pass *pass, size_t block)
{
    while (pass->blocks[fast->passed].block < block)
        fast->passed++;
    return &pass->blocks[fast->passed].motion.wishes;
}

/* Has the lanes hold this block, and returns it. NULL for the first block and for a short last
 * one, which are left to the judge. */
static const struct lane_block *load_block(struct fast_flight *fast, const struct step_rules *rules,
                                           const struct movement_pass *pass, size_t block)
{
    const struct flight *flight = pass->flight;
    const size_t whole_blocks = flight->frames->rec->count / BLOCK_FRAMES;
    if (block - fast->first_block < fast->block_count)
        return &fast->lanes.blocks[block - fast->first_block];
    if (block == 0 || block >= whole_blocks)
        return NULL;
    const bool has_next = block + 1 < whole_blocks && block < pass->blocks[pass->count - 1].block;
    fast->first_block = block;
    fast->block_count = has_next ? LANE_BLOCKS : 1;
    for (size_t i = 0; i < LANE_BLOCKS; i++) {
        const size_t own = i < fast->block_count ? block + i : block;
        fast->lanes.blocks[i] =
            (struct lane_block){.first = own * BLOCK_FRAMES,
                                .wishes = wishes_in(fast, pass, own),
                                .kinds = kinds_in(flight, own),
                                .tolerance = step_tolerance(flight->frames, rules, own)};
    }
    simulate_lanes(flight->frames->rec, rules, &fast->lanes);
    return fast->lanes.blocks;
}

/* The velocity before the step that ends on `frame`, or after it. */
static struct vec3f lane_velocity(const struct fast_flight *fast, size_t frame, bool is_after)
{
    const size_t lane = frame / SEGMENT_FRAMES - fast->first_block * SEGMENTS;
    const float(*axes)[LANES] = fast->lanes.velocities[frame % SEGMENT_FRAMES + is_after];
    return (struct vec3f){axes[0][lane], axes[1][lane], axes[2][lane]};
}

/* Whether the lane began the step that ends on `frame` as the judge would. A jump takes no notice
 * of the vertical speed. */
static bool is_in_step(const struct fast_flight *fast, const struct step_kinds *kinds,
                       const struct velocity_guess *guess, size_t frame)
{
    const uint64_t bit = UINT64_C(1) << frame % BLOCK_FRAMES;
    const struct vec3f lane = lane_velocity(fast, frame, false);
    return lane.x == guess->velocity.x && lane.y == guess->velocity.y &&
           (lane.z == guess->velocity.z || (kinds->jumps & bit)) && !(kinds->follows_shift & bit);
}

/* The exact steps in a row that begin with the lowest of `wanted`. After a landing or a shift the
 * judge remembers more than a velocity, so they never end in one. */
static uint64_t settled_steps(const struct lane_block *block, uint64_t wanted)
{
    const uint64_t others = wanted & ~block->exact;
    const uint64_t steps = wanted & ((others & -others) - 1);
    const uint64_t ends = steps & ~(block->kinds.lands | block->kinds.shifts);
    return ends != 0 ? steps & UINT64_MAX >> (BLOCK_FRAMES - 1 - highest_bit(ends)) : 0;
}

static uint32_t evidence_of(const struct lane_block *block, uint64_t steps)
{
    const struct step_kinds *kinds = &block->kinds;
    return (steps & block->falls_right & ~kinds->jumps ? SHOWS_GRAVITY : 0U) |
           (steps & block->limited ? MOVE_BY_AIR_ACCELERATION : 0U) |
           (steps & kinds->jumps ? MOVE_JUMPED | SHOWS_JUMP_IMPULSE : 0U) |
           (steps & kinds->shifts ? SHOWS_DUCK_RISE : 0U);
}

size_t settle_flight(struct fast_flight *fast, struct step_judge *judge,
                     const struct movement_pass *pass, struct span span, uint32_t *evidence)
{
    const struct step_rules *rules = judge->rules;
    const struct recording *rec = judge->frames->rec;
    struct velocity_guess *guess = judge->guesses;
    const bool is_simple = rules->has_moves && rec->yaw && (rec->columns & COLUMN_GROUND) &&
                           rules->key_lag == pass->input_delay &&
                           rules->view_lag == pass->input_delay && rules->view_rounding == 0;
    if (!is_simple || judge->last_class != STEP_EXACT || judge->guess_count != 1 ||
        guess->is_rough || span.first >= span.end || !is_set(pass->flight->airborne, span.first))
        return span.first;
    size_t frame = span.first;
    do {
        const struct lane_block *block = load_block(fast, rules, pass, frame / BLOCK_FRAMES);
        const uint64_t wanted = span_mask((struct span){frame, span.end}, frame / BLOCK_FRAMES);
        const uint64_t steps = block ? settled_steps(block, wanted) : 0;
        if (steps == 0 || (frame == span.first && !is_in_step(fast, &block->kinds, guess, frame)))
            break;
        *evidence |= evidence_of(block, steps);
        frame = block->first + highest_bit(steps) + 1;
        guess->velocity = lane_velocity(fast, frame - 1, true);
    } while (frame % BLOCK_FRAMES == 0 && frame < span.end);
    const size_t fitting = guess->fitting_steps + frame - span.first;
    guess->fitting_steps = (uint8_t)(fitting < UINT8_MAX ? fitting : UINT8_MAX);
    return frame;
}
