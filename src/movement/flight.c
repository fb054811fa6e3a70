#include "movement/flight.h"

#include "movement/motion.h"

#include <string.h>

/* The densest window is 0.004 wide, and is sought in eighths of that. */
enum { WINDOW_BINS = 8, BIN_COUNT = 2048, ENOUGH_SAMPLES = 512 };
static const double window_width = 0.004;
static const float min_drop = 0.005F;

static uint64_t adjacent_in(const struct recording *rec, size_t first, size_t count)
{
    uint64_t bits = first == 0 ? ~UINT64_C(1) : UINT64_MAX;
    for (size_t i = first == 0 ? 1 : 0; rec->tick && i < count; i++)
        if (step_ticks(rec, first + i) != 1)
            bits &= ~(UINT64_C(1) << i);
    return bits;
}

static bool has_any_move(const struct recording *rec)
{
    for (size_t i = 0; rec->forwardmove && i < rec->count; i++)
        if (rec->forwardmove[i] != 0 || rec->sidemove[i] != 0)
            return true;
    return false;
}

struct flight flight_of(const struct frame_index *frames, struct arena *arena)
{
    const struct recording *rec = frames->rec;
    const size_t blocks = frames->block_count;
    uint64_t *words = arena_reserve(arena, 7 * blocks, sizeof *words);
    const struct flight flight = {frames,
                                  words,
                                  words + blocks,
                                  words + 2 * blocks,
                                  words + 3 * blocks,
                                  words + 4 * blocks,
                                  words + 5 * blocks,
                                  words + 6 * blocks,
                                  has_any_move(rec)};
    for (size_t i = 0; i < blocks; i++) {
        const size_t first = i * BLOCK_FRAMES;
        const size_t count = rec->count - first < BLOCK_FRAMES ? rec->count - first : BLOCK_FRAMES;
        flight.walking[i] = rec->movetype
                                ? match_bytes(rec->movetype + first, count, 0xFF, MOVETYPE_WALK)
                                : span_mask((struct span){0, rec->count}, i);
        flight.ground[i] = match_bytes(rec->state + first, count, STATE_GROUND, STATE_GROUND);
        flight.ducked[i] = match_bytes(rec->state + first, count, STATE_DUCKED, STATE_DUCKED);
        flight.airborne[i] = flight.walking[i] & ~flight.ground[i];
        flight.adjacent[i] = adjacent_in(rec, first, count);
        flight.flying[i] = flight.adjacent[i] & flight.airborne[i] &
                           delayed(flight.airborne, i, 1) & ~duck_changes(&flight, i);
        flight.predictable[i] = flight.flying[i] & delayed(flight.flying, i, 1) &
                                ~frames->teleports[i] & ~delayed(frames->teleports, i, 1);
    }
    return flight;
}

struct histogram {
    uint16_t counts[BIN_COUNT];
    float drops[2 * ENOUGH_SAMPLES + BLOCK_FRAMES];
    size_t count;
};

/* A long run is sampled in whole blocks, evenly, since a few hundred values fix the mean. */
static void sample_drops(const struct flight *flight, struct span span, struct histogram *out)
{
    const float *z = flight->frames->rec->z;
    const size_t stride = count_set(flight->predictable, span) / ENOUGH_SAMPLES + 1;
    size_t passed = 0; /* blocks of flight still to be passed over */
    size_t count = 0;
    for (size_t block = span.first / BLOCK_FRAMES;
         block * BLOCK_FRAMES < span.end && count + BLOCK_FRAMES <= COUNT_OF(out->drops); block++) {
        uint64_t bits = flight->predictable[block] & span_mask(span, block);
        if (bits == 0 || passed-- > 0)
            continue;
        passed = stride - 1;
        for (; bits != 0; bits &= bits - 1) {
            const size_t i = block * BLOCK_FRAMES + lowest_bit(bits);
            const float drop = (z[i - 1] - z[i - 2]) - (z[i] - z[i - 1]);
            out->drops[count] = drop;
            count += drop > min_drop;
        }
    }
    out->count = count;
}

static int32_t densest_window(struct histogram *histogram, float per_bin)
{
    memset(histogram->counts, 0, sizeof histogram->counts);
    int32_t first = BIN_COUNT;
    int32_t end = 0;
    for (size_t i = 0; i < histogram->count; i++) {
        const float place = histogram->drops[i] * per_bin;
        if (place < BIN_COUNT) {
            const int32_t bin = (int32_t)place;
            histogram->counts[bin]++;
            first = bin < first ? bin : first;
            end = bin >= end ? bin + 1 : end;
        }
    }
    int32_t best_end = 0;
    for (int32_t bin = first, inside = 0, most = 0; bin < end; bin++) {
        inside += histogram->counts[bin];
        inside -= bin >= WINDOW_BINS ? histogram->counts[bin - WINDOW_BINS] : 0;
        if (inside > most) {
            most = inside;
            best_end = bin + 1;
        }
    }
    return best_end;
}

struct fall measure_fall(const struct flight *flight, struct span span, double expected_drop,
                         double rounding)
{
    struct histogram histogram;
    sample_drops(flight, span, &histogram);
    /* Rounded heights scatter the values by two steps either way. A slow tick needs a
     * longer range. */
    const double width = greater(window_width + 4 * rounding, expected_drop / 64);
    const float per_bin = (float)(WINDOW_BINS / width);
    const float window_end = (float)densest_window(&histogram, per_bin);

    struct fall fall = {0};
    size_t near_expected = 0;
    for (size_t i = 0; i < histogram.count; i++) {
        const float place = histogram.drops[i] * per_bin;
        const bool inside = place < window_end && place >= window_end - WINDOW_BINS;
        fall.samples += inside;
        fall.drop += inside ? histogram.drops[i] : 0;
        near_expected += fabs(histogram.drops[i] - expected_drop) <= width / 2;
    }
    if (fall.samples > 0) {
        fall.drop /= (double)fall.samples;
        fall.share_near_expected = (double)near_expected / (double)histogram.count;
    }
    return fall;
}

double find_rounding(const struct flight *flight, struct span span)
{
    static const double grids[] = {1, 0.125, 0.1, 1.0 / 32, 0.01};
    const float *z = flight->frames->rec->z;
    for (size_t k = 0; k < COUNT_OF(grids); k++) {
        size_t i = first_set(flight->predictable, span);
        while (i < span.end && (float)(rint(z[i] / grids[k]) * grids[k]) == z[i])
            i = first_set(flight->predictable, (struct span){i + 1, span.end});
        if (i == span.end)
            return grids[k];
    }
    return 0;
}
