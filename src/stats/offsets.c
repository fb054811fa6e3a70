#include "stats/offsets.h"

/* The events that are still unpaired are kept as one bit for each frame, counted from a block
 * before the run's first and followed by a spare word, so that a window around any frame can be
 * read. */
enum { PADDING_WORDS = 2 };

/* The frames before which the last turn was to this side. `carry` takes that from block to block.
 *
 * Each turn marks the frame after it. If the view rests there, adding the mark to the run of
 * resting frames carries through the run, and so flips all of it and the frame that ends it. */
static uint64_t last_turned(const struct strafe_block *block, enum strafe_side side,
                            uint64_t *carry)
{
    const uint64_t resting = ~(block->turning[SIDE_LEFT] | block->turning[SIDE_RIGHT]);
    const uint64_t marks = block->turning[side] << 1 | *carry;
    const uint64_t frames = marks | ((resting + (marks & resting)) ^ resting);
    *carry = (block->turning[side] | (frames & resting)) >> (BLOCK_FRAMES - 1);
    return frames;
}

/* The events with which a key of this side may be paired. */
static void mark_partners(const struct strafes *strafes, enum offset_kind kind,
                          enum strafe_side key, uint64_t *partners)
{
    const enum strafe_side towards = kind == OFFSETS_START ? key : !key;
    uint64_t carry = 0;
    for (size_t i = 0; i < strafes->block_count; i++) {
        const struct strafe_block *block = &strafes->blocks[i];
        partners[i + 1] = kind == OFFSETS_SWITCH
                              ? block->released[!key]
                              : block->turning[towards] & last_turned(block, !towards, &carry);
    }
}

/* Pairs the event at bit `place` with the nearest partner, the earlier on a tie, and takes that out
 * of `partners`. Returns the offset, which exceeds MAX_OFFSET in size if there is no partner. */
static int32_t take_nearest(uint64_t *partners, size_t place, bool may_be_later)
{
    /* The window's bit MIDDLE is the event's own frame. Its bits 0 and 2 x MIDDLE are set, to stand
     * for a partner just out of reach. */
    enum { MIDDLE = MAX_OFFSET + 1 };
    const uint64_t *words = &partners[(place - MIDDLE) / BLOCK_FRAMES];
    const uint32_t shift = (place - MIDDLE) % BLOCK_FRAMES;
    const uint64_t window = words[0] >> shift | words[1] << 1 << (BLOCK_FRAMES - 1 - shift);
    const int32_t before = MIDDLE - (int32_t)highest_bit((window & ((2U << MIDDLE) - 1)) | 1);
    const int32_t after =
        may_be_later ? (int32_t)lowest_bit(window >> MIDDLE | 1U << MIDDLE) : MIDDLE;
    const int32_t offset = before <= after ? before : -after;
    const size_t partner = (size_t)((int64_t)place - offset);
    partners[partner / BLOCK_FRAMES] &= ~((uint64_t)(offset != MIDDLE) << partner % BLOCK_FRAMES);
    return offset;
}

static uint64_t key_events(const struct strafe_block *block, enum offset_kind kind,
                           enum strafe_side side)
{
    return block->airborne & (kind == OFFSETS_END ? block->released[side] : block->pressed[side]);
}

struct offsets find_offsets(const struct strafes *strafes, enum offset_kind kind,
                            struct arena *arena)
{
    const size_t words = strafes->block_count + PADDING_WORDS;
    uint64_t *partners = arena_new(arena, SIDE_COUNT * words, sizeof *partners);
    mark_partners(strafes, kind, SIDE_LEFT, partners);
    mark_partners(strafes, kind, SIDE_RIGHT, partners + words);
    size_t room = 0;
    for (size_t i = 0; i < strafes->block_count; i++)
        room += count_bits(key_events(&strafes->blocks[i], kind, SIDE_LEFT) |
                           key_events(&strafes->blocks[i], kind, SIDE_RIGHT));

    struct offsets offsets = {arena_reserve(arena, room, sizeof *offsets.items), 0};
    const size_t origin = strafes->span.first - strafes->span.first % BLOCK_FRAMES;
    for (size_t i = 0; i < strafes->block_count; i++) {
        const uint64_t right = key_events(&strafes->blocks[i], kind, SIDE_RIGHT);
        for (uint64_t events = right | key_events(&strafes->blocks[i], kind, SIDE_LEFT);
             events != 0; events &= events - 1) {
            const uint32_t bit = lowest_bit(events);
            const size_t place = i * BLOCK_FRAMES + bit;
            const int32_t value = take_nearest(partners + (right >> bit & 1) * words,
                                               place + BLOCK_FRAMES, kind != OFFSETS_SWITCH);
            offsets.items[offsets.count] = (struct offset){(uint32_t)(origin + place), value};
            offsets.count += value <= MAX_OFFSET;
        }
    }
    return offsets;
}

/* `count` squared times the variance. In whole numbers, a window can slide without any drift. */
static int64_t spread_of(int64_t count, int64_t sum, int64_t squares)
{
    return count * squares - sum * sum;
}

static void find_least_deviation(struct offsets offsets, struct offset_figures *figures)
{
    int64_t sum = 0;
    int64_t squares = 0;
    int64_t least = INT64_MAX;
    for (size_t i = 0; i < offsets.count; i++) {
        const int64_t value = offsets.items[i].value;
        sum += value;
        squares += value * value;
        if (i + 1 < OFFSET_WINDOW)
            continue;
        const size_t first = i + 1 - OFFSET_WINDOW;
        if (spread_of(OFFSET_WINDOW, sum, squares) < least) {
            least = spread_of(OFFSET_WINDOW, sum, squares);
            figures->least_index = first;
        }
        const int64_t oldest = offsets.items[first].value;
        sum -= oldest;
        squares -= oldest * oldest;
    }
    figures->least_deviation = sqrt((double)least) / OFFSET_WINDOW;
}

struct offset_figures measure_offsets(struct offsets offsets)
{
    struct offset_figures figures = {(int64_t)offsets.count, NAN, NAN, NAN, 0, 0, 0};
    if (offsets.count == 0)
        return figures;
    int64_t sum = 0;
    int64_t squares = 0;
    int64_t streak = 0;
    int64_t previous = 0;
    for (size_t i = 0; i < offsets.count; i++) {
        const int64_t value = offsets.items[i].value;
        sum += value;
        squares += value * value;
        streak = streak * (value == previous) + 1;
        previous = value;
        if (streak > figures.longest_streak) {
            figures.longest_streak = streak;
            figures.streak_index = i + 1 - (size_t)streak;
        }
    }
    figures.mean = (double)sum / (double)figures.count;
    figures.deviation =
        sqrt((double)spread_of(figures.count, sum, squares)) / (double)figures.count;
    if (offsets.count >= OFFSET_WINDOW)
        find_least_deviation(offsets, &figures);
    return figures;
}
