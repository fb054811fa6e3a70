#include "match/lag.h"

#include "match/agreement.h"
#include "model/tickrate.h"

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
    return !(rec->state[frame] & STATE_GROUND) &&
           (!rec->movetype || rec->movetype[frame] == MOVETYPE_WALK);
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
    if (!(claim->time < seconds && claim->time > 0))
        return (struct lag){0};
    const double frames = missing_frames(rec, rules, claim, seconds, uncertainty);
    if (!(frames > 0.5 && frames < LIMIT_FRAMES))
        return (struct lag){0};
    struct lag lag = {.uncounted = llrint(frames), .seconds = frames * clock_interval(rules, rec)};
    const size_t end = span.end < rec->count ? span.end : rec->count;
    count_repeats(rec, (struct span){span.first, end}, &lag);

    /* Where there is lag at all, the count may be out by one frame more. */
    const double beyond = (double)lag.uncounted - (double)lag.interrupting - 1;
    if (lag.interrupting > 0 && beyond <= 0)
        lag.excuse = LAG_INTERRUPTED;
    else if (lag.standing > 0 && beyond <= standing_share * (double)lag.standing)
        lag.excuse = LAG_STANDING;
    else if (rec->truncated && beyond < (double)(span.end - end))
        lag.excuse = span.end > end ? LAG_UNSEEN : LAG_NO_EXCUSE;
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
