#include "match/lag.h"

#include "match/agreement.h"
#include "model/float_sum.h"

/* A player who slows to a stop, or starts from one, moves less than this in the tick next to it. */
static const double min_moving_step = 0.2;
/* Of the repeats while standing, real servers left up to 2.8% uncounted. */
static const double standing_share = 0.05;

static bool repeats(const struct recording *rec, size_t frame)
{
    return rec->x[frame] == rec->x[frame - 1] && rec->y[frame] == rec->y[frame - 1] &&
           rec->z[frame] == rec->z[frame - 1];
}

static bool moves(const struct recording *rec, size_t frame)
{
    return frame > 0 && frame < rec->count && vec3_length(frame_step(rec, frame)) > min_moving_step;
}

static bool is_in_air(const struct recording *rec, size_t frame)
{
    return !(rec->state[frame] & STATE_GROUND) && frame_movetype(rec, frame) == MOVETYPE_WALK;
}

/* `span` lies within the recording, after frame 0. */
static void count_repeats(const struct recording *rec, struct span span, struct lag *lag)
{
    for (size_t first = span.first, end = 0; first < span.end; first = end + 1) {
        end = first;
        while (end < rec->count && repeats(rec, end))
            end++;
        const bool is_between_moves = end > first && moves(rec, first - 1) && moves(rec, end);
        for (size_t frame = first; frame < end && frame < span.end; frame++) {
            const bool interrupts = is_between_moves || is_in_air(rec, frame);
            if (lag->interrupting == 0 && (interrupts || lag->standing == 0))
                lag->first_frame = frame;
            lag->interrupting += interrupts;
            lag->standing += !interrupts;
        }
    }
}

static bool is_by_repeat(const struct recording *rec, size_t frame)
{
    return repeats(rec, frame) || (frame > 1 && repeats(rec, frame - 1)) ||
           (frame + 1 < rec->count && repeats(rec, frame + 1));
}

/* A change of height shows speed only in free flight: stairs, jumps and ducking also cause one. */
static bool is_all_flight(const struct recording *rec, struct span span)
{
    for (size_t frame = span.first; frame < span.end; frame++)
        if (!is_in_air(rec, frame) || !is_in_air(rec, frame - 1) ||
            ((rec->state[frame] ^ rec->state[frame - 1]) & STATE_DUCKED))
            return false;
    return true;
}

/* How many ticks more than it has moving steps the stretch covers, at the pace of the faster of the
 * steps just outside it. A teleport is no movement. */
static size_t ticks_made_up(const struct recording *rec, struct span stretch)
{
    const struct span around = {stretch.first - (stretch.first > 1),
                                stretch.end + (stretch.end < rec->count)};
    const bool in_flight = is_all_flight(rec, around);
    double pace = 0;
    double distance = 0;
    double steps = 0;
    double held = 0;
    for (size_t frame = around.first; frame < around.end; frame++) {
        const struct vec3 step = frame_step(rec, frame);
        const double ticks = (double)step_ticks(rec, frame);
        const double length = in_flight ? vec3_length(step) : vec3_flat_length(step);
        if (step_is_teleport(rec, frame))
            continue;
        if (frame < stretch.first || frame >= stretch.end) {
            pace = greater(pace, length / ticks);
        } else if (repeats(rec, frame)) {
            held++;
        } else {
            distance += length;
            steps += ticks;
        }
    }
    return pace > min_moving_step ? (size_t)lesser(greater(rint(distance / pace - steps), 0), held)
                                  : 0;
}

/* A player who is held up and then leaps ahead has lost no time, so those repeats are no reason to
 * take any off. Otherwise a forger could turn moving frames into repeats and claim them as lag. */
static size_t count_made_up(const struct recording *rec, struct span span)
{
    size_t made_up = 0;
    for (size_t first = span.first, end = 0; first < span.end; first = end + 1) {
        end = first;
        while (end < rec->count && is_by_repeat(rec, end))
            end++;
        if (end > first)
            made_up += ticks_made_up(rec, (struct span){first, end});
    }
    return made_up;
}

/* By how many frames' worth the claim is short, or 0 unless that is a whole number. */
static double missing_frames(const struct recording *rec, const struct rule_set *rules,
                             const struct claim *claim, double seconds, double uncertainty)
{
    const double interval = clock_interval(rules, rec);
    if (claim->may_be_float_sum) {
        const int64_t summed = float_sum_length(interval, claim->time);
        if (claim->may_hide_fractions || float_sum(interval, summed) == claim->time)
            return rint(seconds / interval) - (double)summed;
    }
    const double unit = rules->scaling == SCALING_WHOLE_TICKS ? rec->interval_seconds : interval;
    const double short_by = rint((seconds - claim->time) / unit) * unit;
    const double rest = fabs(seconds - short_by - claim->time);
    return rest <= time_precision(claim->time, claim->last_digit) + uncertainty
               ? short_by / interval
               : 0;
}

struct lag judge_lag(const struct recording *rec, const struct rule_set *rules,
                     const struct claim *claim, struct span span, double seconds,
                     double uncertainty)
{
    if (rules->uncounted == UNCOUNTED_NEVER || !(claim->time < seconds && claim->time > 0))
        return (struct lag){0};
    const double frames = missing_frames(rec, rules, claim, seconds, uncertainty);
    if (!(frames > 0.5 && frames < LIMIT_FRAMES))
        return (struct lag){0};
    struct lag lag = {.uncounted = llrint(frames), .seconds = frames * clock_interval(rules, rec)};
    const size_t end = span.end < rec->count ? span.end : rec->count;
    count_repeats(rec, (struct span){span.first, end}, &lag);

    /* Where there is lag at all, the count may be out by one frame more. */
    const double beyond = (double)lag.uncounted - (double)lag.interrupting - 1;
    if (lag.interrupting > 0 && beyond <= 0) {
        lag.made_up = count_made_up(rec, (struct span){span.first, end});
        const bool suffices = lag.made_up < lag.interrupting && beyond + (double)lag.made_up <= 0;
        lag.excuse = suffices ? LAG_INTERRUPTED : LAG_MADE_UP;
        if (suffices && rules->uncounted == UNCOUNTED_NOT_KNOWN)
            lag.excuse = LAG_UNUSUAL;
    } else if (lag.standing > 0 && beyond <= standing_share * (double)lag.standing) {
        lag.excuse = LAG_STANDING;
    } else if (rec->truncated && span.end > end && beyond < (double)(span.end - end)) {
        lag.excuse = LAG_UNSEEN;
    }
    return lag.excuse == LAG_NO_EXCUSE ? (struct lag){0} : lag;
}

struct lag judge_counted_lag(const struct recording *rec, const struct rule_set *rules,
                             const struct claim *claim)
{
    const double seconds = counted_seconds(claim, rec, rules);
    if (isnan(seconds) || claim->start_frame < 0 || claim->end_frame < claim->start_frame ||
        compare_count(claim, rec, rules) != MATCH_NONE)
        return (struct lag){0};
    const struct span span = {(size_t)claim->start_frame + 1, (size_t)claim->end_frame + 1};
    return judge_lag(rec, rules, claim, span, seconds, 0);
}
