#include "stats/run_statistics.h"

#include "stats/hops.h"

#include <math.h>

double speed_at(const struct frame_index *frames, size_t frame)
{
    if (is_set(frames->teleports, frame) && frame > 1)
        frame--;
    return is_set(frames->teleports, frame) ? NAN : step_speed(frames->rec, frame);
}

/* Until they are finished, the means are held as sums, and the speeds in units per tick. */
static void add_block(struct statistics *sums, const struct flight *flight,
                      const struct pass_block *at)
{
    const struct motion *motion = &at->motion;
    const uint64_t airborne = at->inside & flight->airborne[at->block];
    sums->speed_samples += count_bits(at->measured);
    sums->mean_speed += motion->step_sum;
    sums->highest_speed = greater(sums->highest_speed, motion->longest_step);
    sums->gain_samples += count_bits(at->gaining & motion->has_input);
    sums->gain += motion->gain_sum;
    sums->turning_frames += count_bits(airborne & (motion->turns_left | motion->turns_right));
    sums->synced_frames += count_bits(airborne & ((motion->turns_left & motion->presses_left) |
                                                  (motion->turns_right & motion->presses_right)));

    /* A strafe is a sideways key that was not held on the frame before. */
    const size_t first = at->block * BLOCK_FRAMES;
    const float earlier =
        side_input(flight->frames->rec, first > 0 ? first - 1 : 0, !flight->has_moves);
    sums->strafes += count_bits(
        airborne & ((motion->presses_left & ~(motion->presses_left << 1 | (earlier < 0))) |
                    (motion->presses_right & ~(motion->presses_right << 1 | (earlier > 0)))));
}

static void add_sums(struct statistics *total, const struct statistics *part)
{
    total->speed_samples += part->speed_samples;
    total->mean_speed += part->mean_speed;
    total->highest_speed = greater(total->highest_speed, part->highest_speed);
    total->jumps += part->jumps;
    total->hops += part->hops;
    total->perfect_hops += part->perfect_hops;
    total->strafes += part->strafes;
    total->turning_frames += part->turning_frames;
    total->synced_frames += part->synced_frames;
    total->gain_samples += part->gain_samples;
    total->gain += part->gain;
}

static struct statistics finished(struct statistics sums, const struct flight *flight,
                                  struct span span)
{
    const struct recording *rec = flight->frames->rec;
    const double samples = (double)sums.speed_samples;
    sums.first_frame = span.first;
    sums.last_frame = span.end - 1;
    sums.start_speed = speed_at(flight->frames, span.first);
    sums.end_speed = speed_at(flight->frames, span.end - 1);
    sums.mean_speed = samples > 0 ? sums.mean_speed / samples / rec->interval_seconds : NAN;
    sums.highest_speed = samples > 0 ? sums.highest_speed / rec->interval_seconds : NAN;

    const bool has_inputs = flight->has_moves || (rec->columns & COLUMN_BUTTONS);
    if (!has_inputs)
        sums.strafes = UNKNOWN;
    if (!has_inputs || !rec->yaw)
        sums.turning_frames = sums.synced_frames = sums.gain_samples = UNKNOWN;
    sums.gain = sums.gain_samples > 0 ? sums.gain / (double)sums.gain_samples : NAN;
    return sums;
}

struct run_statistics measure_statistics(const struct movement_pass *pass,
                                         const struct run_sections *sections, struct arena *arena)
{
    struct run_statistics out = {0};
    size_t next = 0;
    for (size_t i = 0; i < sections->count; i++) {
        const struct run_section *section = &sections->items[i];
        struct statistics sums = {0};
        for (; next < pass->count && pass->blocks[next].section == i; next++)
            add_block(&sums, pass->flight, &pass->blocks[next]);
        count_hops(pass->flight, section->span, &sums);
        add_sums(&out.whole, &sums);
        if (sections->items->ends_at != ZONE_END)
            *LIST_ADD(arena, &out.sections) = (struct section){
                section->ends_at, section->number, finished(sums, pass->flight, section->span)};
    }
    out.whole = finished(out.whole, pass->flight, sections_span(sections));
    return out;
}
