#include "match/agreement.h"

#include "model/float_sum.h"

/* A timer computes a fraction from 32-bit positions and velocities, which costs this much of a tick
 * at walking speed far from the map's origin. */
static const double fraction_tolerance = 0.002;

/* A timer adds and multiplies in 32-bit floats, so three roundings are allowed, and 5 microseconds
 * for its fractions. */
double time_precision(double seconds, double last_digit)
{
    const double last_place = seconds != 0 && isfinite(seconds) ? ldexp(1, ilogb(seconds) - 23) : 0;
    return greater(last_digit + 1e-9, 3 * last_place + 5e-6);
}

static bool is_float_sum(const struct claim *claim, int64_t ticks, double interval_seconds)
{
    const float sum = float_sum(interval_seconds, ticks);
    const double product = (double)ticks * interval_seconds;
    if (claim->last_digit == 0)
        return (double)sum == claim->time && sum != (float)product;
    /* Text has lost the low bits, so only a drift that shows in its digits can be recognised. */
    return fabs(claim->time - sum) <= claim->last_digit &&
           fabs(sum - product) > time_precision(claim->time, claim->last_digit);
}

/* The count of ticks, at or near what `seconds` takes, whose float sum is the claim; or UNKNOWN. */
static int64_t ticks_of_float_sum(const struct claim *claim, double seconds,
                                  double interval_seconds)
{
    const double ticks = seconds / interval_seconds;
    if ((!claim->may_be_float_sum && !claim->counting_is_unknown) || !(ticks > 0 && ticks < 1e10))
        return UNKNOWN;
    /* Where nothing is known of the timer's counting, a tick either way is allowed once the drift
     * is too large to be mistaken for it. */
    const bool is_far = fabs(claim->time - seconds) > 3 * interval_seconds;
    const int64_t slack = claim->slack_ticks > 0 ? claim->slack_ticks : is_far;
    if (slack == 0 && fabs(ticks - rint(ticks)) > 1e-6)
        return UNKNOWN;
    for (int64_t i = 0; i <= 2 * slack; i++) {
        const int64_t count = llrint(ticks) + (i % 2 == 0 ? i / 2 : -(i + 1) / 2);
        if (is_float_sum(claim, count, interval_seconds))
            return count;
    }
    return UNKNOWN;
}

/* The timer added two fractions to its sum and took one tick off, so it may be a tick either way.
 */
static bool is_float_sum_with_fractions(const struct claim *claim, double seconds,
                                        double interval_seconds)
{
    const double ticks = seconds / interval_seconds;
    return claim->may_hide_fractions && ticks > 0 && ticks < 1e10 &&
           fabs(claim->time - float_sum(interval_seconds, llrint(ticks))) <=
               interval_seconds + time_precision(claim->time, claim->last_digit);
}

struct time_comparison compare_time(const struct claim *claim, double seconds, double uncertainty,
                                    double interval_seconds)
{
    const double excess =
        fabs(claim->time - seconds) - time_precision(claim->time, claim->last_digit) - uncertainty;
    if (excess <= 0 && !claim->may_be_float_sum)
        return (struct time_comparison){MATCH_EQUAL, 0};
    const int64_t ticks = ticks_of_float_sum(claim, seconds, interval_seconds);
    if (ticks != UNKNOWN)
        return (struct time_comparison){MATCH_FLOAT_SUM, ticks};
    if (excess <= 0)
        return (struct time_comparison){MATCH_EQUAL, 0};
    if (excess <= claim->slack_ticks * interval_seconds)
        return (struct time_comparison){MATCH_WITHIN_SLACK, 0};
    if (is_float_sum_with_fractions(claim, seconds, interval_seconds))
        return (struct time_comparison){MATCH_FLOAT_SUM, llrint(seconds / interval_seconds)};
    return (struct time_comparison){MATCH_NONE, 0};
}

static double or_zero(double fraction)
{
    return isnan(fraction) ? 0 : fraction;
}

double counted_seconds(const struct claim *claim, const struct recording *rec,
                       const struct rule_set *rules)
{
    if (claim->frames == FRAMES_ROUGH || claim->start_frame == UNKNOWN ||
        claim->end_frame == UNKNOWN || rec->interval_seconds == 0)
        return NAN;
    const struct tally tally = {claim->start_frame, claim->end_frame,
                                or_zero(claim->start_fraction), or_zero(claim->end_fraction),
                                false};
    return rule_set_ticks(rules, rec, tally) * rec->interval_seconds;
}

enum time_match compare_count(const struct claim *claim, const struct recording *rec,
                              const struct rule_set *rules)
{
    const double seconds = counted_seconds(claim, rec, rules);
    return isnan(seconds) ? MATCH_NONE
                          : compare_time(claim, seconds, 0, clock_interval(rules, rec)).match;
}

const struct rule_set *counting_rules(const struct claim *claim, const struct recording *rec)
{
    const struct rule_set *usual = rule_set_named(rec->rules);
    if (!rec->older_rules || compare_count(claim, rec, usual) != MATCH_NONE)
        return usual;
    const struct rule_set *other = rule_set_named(rec->older_rules);
    return compare_count(claim, rec, other) != MATCH_NONE ? other : usual;
}

/* One end of the run as the timer stored it. */
struct stored_end {
    int64_t frame;
    double fraction;  /* NAN if there is none to compare */
    double direction; /* the sign with which the fraction moves the instant */
    bool frame_is_exact;
};

/* Comparing instants makes frame E with fraction 1 the same as E + 1 with 0, which is how a timer
 * may store a teleport. */
static bool crossing_agrees(const struct crossing *crossing, struct stored_end stored,
                            double frames_apart)
{
    if (isnan(stored.fraction)) {
        const bool may_change =
            crossing->loose_ticks > lesser(crossing->fraction, 1 - crossing->fraction);
        return !stored.frame_is_exact ||
               fabs(frames_apart) <= (may_change ? ceil(crossing->loose_ticks) : 0);
    }
    double apart = stored.direction * (stored.fraction - crossing->fraction);
    apart += stored.frame_is_exact ? frames_apart : -rint(apart);
    return fabs(apart) <= fraction_tolerance + crossing->loose_ticks;
}

static enum end_match match_end(const struct crossing *crossing, struct stored_end stored)
{
    const double frames_apart =
        (double)stored.frame - ((double)crossing->frame + stored.direction * crossing->is_carried);
    const bool is_traced = crossing->by == BY_EXIT || crossing->by == BY_ENTRY;
    if (!crossing_agrees(crossing, stored, frames_apart))
        return frames_apart == 0 && is_traced && stored.fraction == 0 && !crossing->is_carried
                   ? END_FRACTION_LOST
                   : END_DIFFERS;
    if (isnan(stored.fraction))
        return stored.frame_is_exact ? END_SAME_FRAME : END_UNTESTED;
    if (!stored.frame_is_exact && frames_apart != 0)
        return END_UNTESTED;
    return is_traced ? END_SAME_INSTANT : END_SAME_FRAME;
}

/* The engine's triggers notice a teleport into them on the next tick. */
static bool is_noticed_late(const struct rule_set *rules, const struct run *run,
                            const struct claim *claim)
{
    return run->end.by == BY_TELEPORT && !rules->adds_end_fraction &&
           claim->frames != FRAMES_ROUGH && claim->slack_ticks == 0 && isnan(claim->end_fraction) &&
           claim->end_frame == (int64_t)run->end.frame + 1;
}

struct agreement agreement_of(const struct track_zones *zones, const struct run *run,
                              const struct claim *claim, double uncounted_seconds)
{
    const struct recording *rec = zones->frames->rec;
    const struct rule_set *rules = zones->request.rules;
    const bool exact = claim->frames == FRAMES_EXACT;
    /* Stored fractions mean nothing to a rule set that traces in another way. */
    const bool same_trace = trace_margin(rules) == trace_margin(rule_set_named(rec->rules));
    const struct stored_end start = {claim->start_frame, same_trace ? claim->start_fraction : NAN,
                                     -1, exact && claim->start_frame != UNKNOWN};
    const struct stored_end end = {claim->end_frame, same_trace ? claim->end_fraction : NAN, 1,
                                   exact && same_trace && claim->end_frame != UNKNOWN};
    struct agreement agreement = {.start = match_end(&run->start, start),
                                  .end = match_end(&run->end, end),
                                  .is_noticed_late = is_noticed_late(rules, run, claim),
                                  .seconds = run->time - uncounted_seconds};
    if (agreement.is_noticed_late) {
        agreement.end = END_SAME_FRAME;
        agreement.seconds += rec->interval_seconds;
    }
    if (agreement.end == END_FRACTION_LOST && rules->adds_end_fraction)
        agreement.seconds -= run->end.fraction * rec->interval_seconds;
    if (agreement.start == END_FRACTION_LOST && rules->adds_start_fraction)
        agreement.seconds -= run->start.fraction * rec->interval_seconds;
    agreement.skipped_start_fraction = agreement.start == END_FRACTION_LOST &&
                                       rec->play_style.skips_moving_start_fraction &&
                                       frame_step(rec, run->start.frame + 1).z != 0;
    if (agreement.skipped_start_fraction)
        agreement.start = END_SAME_FRAME;
    agreement.time =
        compare_time(claim, agreement.seconds, run->uncertainty, clock_interval(rules, rec));
    return agreement;
}
