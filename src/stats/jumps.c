#include "stats/jumps.h"

#include "stats/hops.h"

enum { CHAIN_JUMPS = 6 };
static const double max_contact_seconds = 0.15;
static const double min_chain_air_seconds = 3;
static const double level_jump_seconds = 0.75;
/* A tick interval is a 32-bit float, so fifteen ticks of 0.01 s are not quite 0.15 s. */
static const double time_slack = 1e-6;

/* The span's first frame that is not in the set, or its end. */
static size_t first_clear(const uint64_t *bits, struct span span)
{
    for (size_t block = span.first / BLOCK_FRAMES; block * BLOCK_FRAMES < span.end; block++) {
        const uint64_t clear = ~bits[block] & span_mask(span, block);
        if (clear != 0)
            return block * BLOCK_FRAMES + lowest_bit(clear);
    }
    return span.end;
}

/* The time that the steps of the span's frames took. */
static double seconds_of(const struct recording *rec, struct span span)
{
    return seconds_between(rec, span.first - 1, span.end - 1);
}

struct jumps find_jumps(const struct flight *flight, struct span run, struct arena *arena)
{
    struct jumps jumps = {0};
    for (size_t take_off = next_take_off(flight, run); take_off < run.end;) {
        /* Without ground flags a short landing does not show, and the next jump ends this one. */
        const size_t next = next_take_off(flight, (struct span){take_off + 1, run.end});
        *LIST_ADD(arena, &jumps) = (struct span){
            take_off, first_clear(flight->airborne, (struct span){take_off + 1, next})};
        take_off = next;
    }
    return jumps;
}

const char *const *jump_end_words(void)
{
    static const char *const words[] = {"landing", "teleport", "finish", NULL};
    return words;
}

static int64_t ground_frames_before(const struct flight *flight, size_t take_off)
{
    if (!(flight->frames->rec->columns & COLUMN_GROUND))
        return UNKNOWN;
    size_t first = take_off;
    while (first > 0 && is_set(flight->ground, first - 1))
        first--;
    return (int64_t)(take_off - first);
}

struct jump_figures measure_jump(const struct flight *flight, const struct strafes *strafes,
                                 struct span jump)
{
    const struct frame_index *frames = flight->frames;
    const struct recording *rec = frames->rec;
    const struct span run = strafes->span;
    struct jump_figures figures = {
        .frame = jump.first,
        .time = seconds_of(rec, (struct span){run.first + 1, jump.first + 1}),
        .position = frame_position(rec, jump.first - 1),
        .ground_frames = ground_frames_before(flight, jump.first),
        .air_seconds = seconds_of(rec, jump),
        .speed = speed_at(frames, jump.first),
        .speed_gained = NAN,
        .height_gained = NAN,
        .strafing = measure_strafes(strafes, jump),
        .end = JUMP_IS_TELEPORTED};
    const bool lands = jump.end < run.end;
    const size_t last = lands && !is_set(flight->airborne, jump.end) ? jump.end : jump.end - 1;
    if (first_set(frames->teleports, (struct span){jump.first, last + 1}) <= last)
        return figures;
    figures.end = lands ? JUMP_LANDS : JUMP_FINISHES;
    figures.speed_gained = speed_at(frames, jump.end - 1) - figures.speed;
    figures.height_gained = rec->z[last] - figures.position.z;
    return figures;
}

/* Whether the player never stays long out of the air between a landing and the next take-off. They
 * may slip off a ledge in between, and so touch the ground more than once. */
static bool keeps_hopping(const struct flight *flight, struct span between)
{
    const struct recording *rec = flight->frames->rec;
    const double limit = max_contact_seconds + time_slack;
    while (seconds_of(rec, between) > limit) {
        const size_t leaves = first_set(flight->airborne, between);
        if (seconds_of(rec, (struct span){between.first, leaves}) > limit)
            return false;
        between.first = first_clear(flight->airborne, (struct span){leaves, between.end});
    }
    return true;
}

/* Running totals, of which two give the sums over the jumps between them. */
struct jump_totals {
    struct strafe_sums sums;
    double air_seconds;
};

static struct six_jumps six_between(struct jump_totals from, struct jump_totals to,
                                    struct span span)
{
    const int64_t samples = to.sums.gain_samples - from.sums.gain_samples;
    const int64_t presses = to.sums.presses - from.sums.presses;
    return (struct six_jumps){
        span, samples > 0 ? (to.sums.gain_sum - from.sums.gain_sum) / (double)samples : NAN,
        presses, (double)presses * level_jump_seconds / (to.air_seconds - from.air_seconds)};
}

struct six_jumps_list find_six_jumps(const struct flight *flight, const struct strafes *strafes,
                                     struct jumps jumps, struct arena *arena)
{
    struct six_jumps_list list = {arena_new(arena, jumps.count, sizeof *list.items), 0};
    struct jump_totals before[CHAIN_JUMPS]; /* each of the last six jumps, as a ring */
    struct jump_totals totals = {{0}, 0};
    size_t chained = 0;
    /* A jump that the finish cuts short is not a whole one. */
    for (size_t i = 0; i < jumps.count && jumps.items[i].end < strafes->span.end; i++) {
        const struct span jump = jumps.items[i];
        if (i > 0 && !keeps_hopping(flight, (struct span){jumps.items[i - 1].end, jump.first}))
            chained = 0;
        before[chained++ % CHAIN_JUMPS] = totals;
        const struct strafe_sums sums = sum_strafes(strafes, jump);
        totals.sums.presses += sums.presses;
        totals.sums.gain_samples += sums.gain_samples;
        totals.sums.gain_sum += sums.gain_sum;
        totals.air_seconds += seconds_of(flight->frames->rec, jump);
        if (chained < CHAIN_JUMPS)
            continue;
        const struct jump_totals *from = &before[chained % CHAIN_JUMPS];
        if (totals.air_seconds - from->air_seconds > min_chain_air_seconds + time_slack)
            list.items[list.count++] = six_between(
                *from, totals, (struct span){jumps.items[i + 1 - CHAIN_JUMPS].first, jump.end});
    }
    return list;
}
