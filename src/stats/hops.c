#include "stats/hops.h"

/* A jump this soon after landing is a hop. */
static const double hop_seconds = 0.1;

/* The jump leaves the ground on the step that ends on `frame`. */
static void count_jump(const struct flight *flight, size_t frame, struct statistics *sums)
{
    const double interval = flight->frames->rec->interval_seconds;
    sums->jumps++;
    for (size_t contact = 1; contact < frame && (double)contact * interval < hop_seconds - 1e-9;
         contact++) {
        if (!is_set(flight->adjacent, frame - contact + 1) ||
            !is_set(flight->adjacent, frame - contact))
            return;
        if (!is_set(flight->ground, frame - contact - 1)) {
            sums->hops++;
            sums->perfect_hops += contact == 1;
            return;
        }
    }
}

static double climb_speed(const struct recording *rec, size_t frame)
{
    return frame_step(rec, frame).z / ((double)step_ticks(rec, frame) * rec->interval_seconds);
}

/* Where the ground is only inferred from level steps, a landing of one tick does not show. A jump
 * is then a sudden change from falling or level to a jump's speed, which next decays as in flight.
 * The games' jumps start at 268 to 302 units per second, and have lost up to three ticks of gravity
 * by the second step. */
static bool looks_like_jump(const struct flight *flight, size_t frame)
{
    const struct recording *rec = flight->frames->rec;
    if (frame < 2 || frame + 1 >= rec->count || rec->z[frame + 1] <= rec->z[frame])
        return false;
    const double speed = climb_speed(rec, frame + 1);
    const double before = climb_speed(rec, frame - 1);
    return climb_speed(rec, frame) > speed && speed > 220 && speed < 310 && speed - before > 100 &&
           !is_set(flight->frames->teleports, frame);
}

size_t next_take_off(const struct flight *flight, struct span span)
{
    const struct recording *rec = flight->frames->rec;
    if (!(rec->columns & COLUMN_GROUND)) {
        while (span.first < span.end && !looks_like_jump(flight, span.first))
            span.first++;
        return span.first;
    }
    for (size_t block = span.first / BLOCK_FRAMES; block * BLOCK_FRAMES < span.end; block++) {
        uint64_t take_offs = span_mask(span, block) & flight->airborne[block] &
                             delayed(flight->ground, block, 1) & ~flight->frames->teleports[block];
        for (; take_offs != 0; take_offs &= take_offs - 1) {
            const size_t frame = block * BLOCK_FRAMES + lowest_bit(take_offs);
            if (rec->z[frame] > rec->z[frame - 1])
                return frame;
        }
    }
    return span.end;
}

void count_hops(const struct flight *flight, struct span span, struct statistics *sums)
{
    for (size_t frame = next_take_off(flight, span); frame < span.end;
         frame = next_take_off(flight, (struct span){frame + 1, span.end}))
        count_jump(flight, frame, sums);
}
