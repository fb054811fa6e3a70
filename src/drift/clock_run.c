/* Finding the kind of clock that turns a run's ticks into its claimed time. They are tried in turn:
 * a float to which the interval is added on every tick; a count of ticks, multiplied once; and the
 * difference of two readings of a coarse server clock (clock_grid.h). */
#include "drift/clock_audit.h"

#include "base/number.h"
#include "base/text.h"
#include "drift/clock_grid.h"
#include "match/agreement.h"
#include "match/lag.h"
#include "model/float_sum.h"

#include <inttypes.h>
#include <math.h>

/* A start and a finish may each be logged a frame early or late. */
enum { ROUGH_TICKS = 2 };

/* How many points of a float sum's error are charted. */
enum { FLOAT_SUM_POINTS = 120 };

/* Without a count of ticks, a claim must be known to within these parts of a tick before it means
 * anything that it is on a tick or half tick, or equal to some float sum. */
#define ON_TICK_PRECISION 0.1
#define FLOAT_SUM_PRECISION 0.025

/* A coarse clock is named only at these odds against the claim falling on its grid by chance: the
 * short ones if nothing else explains the claim, the long ones if a rough count does too. */
enum { SHORT_ODDS = 8, LONG_ODDS = 100 };

/* How many ticks the run took, by one account, and by how many an honest clock may differ. */
struct tick_count {
    double ticks, slack;
    bool is_the_timers; /* its own count, rather than one that depends on our zones */
};

struct clock_study {
    const struct clocked_run *c;
    struct tick_count count; /* NAN ticks if there is no account */
    double claimed_ticks;    /* the claim over the tick interval */
    double precision_ticks;
    struct audit *audit;
    struct arena *arena;
};

/* The ticks between the frames that the file gives for the start and the finish. */
static struct tick_count timers_count(const struct clocked_run *c)
{
    const struct claim *claim = c->claim;
    if (claim->start_frame < 0 || claim->end_frame < claim->start_frame)
        return (struct tick_count){NAN, 0, false};
    const bool is_own = c->rules == rule_set_named(c->rec->rules);
    const double seconds =
        counted_seconds(claim, c->rec, is_own ? counting_rules(claim, c->rec) : c->rules);
    if (!isnan(seconds))
        return (struct tick_count){seconds / c->tick_seconds, claim->slack_ticks, true};
    const int64_t ticks =
        claim_frame_tick(c->rec, claim->end_frame) - claim_frame_tick(c->rec, claim->start_frame);
    const double cut = c->rules->adds_cut_ticks ? (double)c->rec->cut_ticks : 0;
    return (struct tick_count){(double)ticks + cut, ROUGH_TICKS + (double)claim->slack_ticks, true};
}

/* The timer's own count, unless it has none, or only the run rebuilt from the zones gives the
 * claim. */
static struct tick_count best_count(const struct clocked_run *c)
{
    const struct tick_count own = timers_count(c);
    if (!c->run)
        return own;
    const struct tick_count rebuilt = {
        c->run->time / c->tick_seconds,
        c->claim->slack_ticks + c->run->uncertainty / c->tick_seconds, false};
    const double precision = c->precision / c->tick_seconds;
    const double claimed = c->claim->time / c->tick_seconds;
    const bool only_rebuilt =
        fabs(claimed - rebuilt.ticks) <= precision && !(fabs(claimed - own.ticks) <= precision);
    return isnan(own.ticks) || only_rebuilt ? rebuilt : own;
}

/* Fills in the audit for a run that truly took `ticks`, whose claim may be out by `band`
 * seconds. */
static void conclude(struct clock_study *s, const char *model, double ticks, double band)
{
    struct audit *audit = s->audit;
    audit->true_time = ticks * s->c->tick_seconds;
    audit->firings = llround(ticks);
    audit->drift = s->c->claim->time - audit->true_time;
    audit->drift_per_firing = ticks > 0 ? audit->drift / ticks : NAN;
    audit->max_error = fabs(audit->drift);
    audit->band_seconds = band;
    audit->verdict = fabs(audit->drift) > band ? DRIFT_DRIFTING : DRIFT_STEADY;
    if (model)
        audit_add_model(audit, s->arena, model);
}

static bool claim_is(const struct clock_study *s, double ticks)
{
    return fabs(s->claimed_ticks - ticks) <= s->precision_ticks;
}

/* The fewest additions of the tick interval whose float sum reaches the claim. */
static int64_t additions_for(const struct clock_study *s)
{
    return float_sum_length(s->c->tick_seconds, s->c->claim->time - s->c->claim->last_digit / 2);
}

/* The number of additions, within `slack` of `ticks`, that gives the claim where multiplying does
 * not; or UNKNOWN. */
static int64_t additions_near(const struct clock_study *s, double ticks, int32_t slack)
{
    struct claim claim = *s->c->claim;
    claim.may_be_float_sum = true;
    claim.slack_ticks = slack;
    const double tick = s->c->tick_seconds;
    const struct time_comparison found = compare_time(&claim, ticks * tick, 0, tick);
    const bool is_product = claim.time == (float)found.ticks * (float)tick;
    return found.match == MATCH_FLOAT_SUM && !is_product ? found.ticks : UNKNOWN;
}

/* The number of additions that gives the claim, or UNKNOWN. One near the count is convincing. Any
 * other might match by chance, so it takes a timer that is known to add, or a very
 * precise claim. */
static int64_t float_sum_ticks(const struct clock_study *s)
{
    const struct claim *claim = s->c->claim;
    const bool counted = !isnan(s->count.ticks);
    if (counted && !claim->may_be_float_sum && claim_is(s, s->count.ticks))
        return UNKNOWN;
    const int64_t near = counted ? additions_near(s, s->count.ticks, ROUGH_TICKS) : UNKNOWN;
    if (near != UNKNOWN)
        return near;
    if (counted && claim->may_hide_fractions) {
        const double tick = s->c->tick_seconds;
        const struct time_comparison found = compare_time(claim, s->count.ticks * tick, 0, tick);
        if (found.match == MATCH_FLOAT_SUM)
            return found.ticks;
    }
    const bool convincing =
        claim->may_be_float_sum ||
        (!counted && s->precision_ticks < FLOAT_SUM_PRECISION && s->c->rec->count > 0);
    if (!convincing || claim_is(s, rint(s->claimed_ticks)))
        return UNKNOWN;
    return additions_near(s, (double)additions_for(s), 0);
}

static void explain_float_sum(struct clock_study *s, int64_t ticks)
{
    struct audit *audit = s->audit;
    const double tick = s->c->tick_seconds;
    conclude(s, "float-sum", (double)ticks, s->c->precision);
    struct error_point points[FLOAT_SUM_POINTS + 1];
    for (int64_t i = 0; i <= FLOAT_SUM_POINTS; i++) {
        const int64_t so_far = ticks * i / FLOAT_SUM_POINTS;
        const double time = (double)so_far * tick;
        points[i] = (struct error_point){time, float_sum(tick, so_far) - time};
    }
    audit_set_series(audit, s->arena, points, COUNT_OF(points));
    audit->explanation = arena_format(
        s->arena,
        "The claim is %s s added %" PRId64 " times to a 32-bit float, which rounds at every tick. "
        "The true time is %s%s.",
        trimmed(tick, 9).text, ticks, clock_time(audit->true_time, 6).text,
        audit->verdict == DRIFT_STEADY ? "; the rounding is too small to matter in a run this short"
                                       : "");
    audit->remedy = "Count ticks in an integer and multiply by the tick interval once, as current "
                    "timers do. An old record can be replaced by its true time.";
}

static void explain_exact(struct clock_study *s, double ticks, double slack)
{
    conclude(s, "exact", ticks, s->c->precision + slack * s->c->tick_seconds);
    s->audit->verdict = DRIFT_STEADY;
    s->audit->explanation = arena_format(
        s->arena, "The claim is %s ticks of %s s%s.", trimmed(ticks, 3).text,
        trimmed(s->c->tick_seconds, 9).text, slack > 0 ? ", as nearly as this file can show" : "");
}

/* With no count to go by, a claim and splits that fall on ticks or half ticks were counted. */
static bool explain_by_tick_grid(struct clock_study *s)
{
    const struct claim *claim = s->c->claim;
    const double ticks = rint(2 * s->claimed_ticks) / 2;
    if (!claim_is(s, ticks) || s->precision_ticks > ON_TICK_PRECISION)
        return false;
    explain_exact(s, ticks, 0);
    for (size_t i = 0; i < claim->splits.count; i++) {
        const struct claim_split *split = &claim->splits.items[i];
        const double halves = 2 * split->time / s->c->tick_seconds;
        if (!(fabs(halves - rint(halves)) / 2 > s->precision_ticks))
            continue;
        s->audit->verdict = DRIFT_UNDETERMINED;
        audit_add_finding(s->audit, s->arena, "off-tick", split->time,
                          "the split at %s s falls on neither a tick nor a half tick",
                          trimmed(split->time, 6).text);
        return true;
    }
    if (claim->splits.count > 0)
        s->audit->explanation = arena_format(s->arena, "%s Its %zu split%s on ticks or half ticks.",
                                             s->audit->explanation, claim->splits.count,
                                             claim->splits.count == 1 ? " falls" : "s fall");
    return true;
}

/* Whether the claim is the difference of two coarse readings. Each is rounded twice, as a tick
 * number and as a product, so the claim may be two steps of the grid from the count. The grid must
 * be at least `odds` times as coarse as one that the claim would be on anyway. */
static bool explain_coarse_clock(struct clock_study *s, double odds)
{
    const double grid = grid_of(s->c->claim->time, s->c->claim->last_digit);
    const double difference = fabs(s->claimed_ticks - s->count.ticks) * s->c->tick_seconds;
    const bool on_a_tick = claim_is(s, rint(s->claimed_ticks));
    const double by_chance = on_a_tick ? s->c->tick_seconds : s->c->precision;
    if (grid < odds * by_chance || difference > 2 * fmin(grid, 0.25))
        return false;
    conclude(s, "coarse-clock", s->count.ticks, s->c->precision);
    s->audit->explanation = arena_format(
        s->arena,
        "The claim is a multiple of %s s rather than the length of its ticks, %s. That is what "
        "subtracting two readings of a 32-bit server clock gives after long uptime.",
        trimmed(grid, 9).text, clock_time(s->audit->true_time, 6).text);
    s->audit->remedy = COARSE_CLOCK_REMEDY;
    return true;
}

/* For a claim that is between ticks, but as near to the count as the file can show. That is most
 * likely an exact clock with fractions of a tick, so a coarse one is named only at long odds, and
 * never for a grid under two ticks: at 64 ticks per second, every honest time is on one. */
static void explain_within_slack(struct clock_study *s)
{
    const double grid = grid_of(s->c->claim->time, s->c->claim->last_digit);
    if (grid < 2 * s->c->tick_seconds || !explain_coarse_clock(s, LONG_ODDS))
        explain_exact(s, s->count.ticks, s->count.slack);
}

/* Frames that the timer stored but did not count are no fault of its clock. */
static bool explain_by_lag(struct clock_study *s)
{
    const struct clocked_run *c = s->c;
    const int64_t start = c->run ? (int64_t)c->run->start.frame : c->claim->start_frame;
    const int64_t end = c->run ? (int64_t)c->run->end.frame : c->claim->end_frame;
    const double seconds = s->count.ticks * c->tick_seconds;
    const struct lag lag = judge_lag(c->rec, c->rules, c->claim,
                                     (struct span){(size_t)start + 1, (size_t)end + 1}, seconds, 0);
    if (lag.excuse == LAG_UNSEEN)
        s->audit->explanation = "The claim is less than the ticks that the timer counted, and the "
                                "frames that would show whether lag did that are missing.";
    if (lag.excuse == LAG_NO_EXCUSE || lag.excuse == LAG_UNSEEN)
        return lag.excuse == LAG_UNSEEN;
    explain_exact(s, (seconds - lag.seconds) / c->tick_seconds, 0);
    audit_add_finding(s->audit, s->arena, "uncounted-frames", NAN,
                      "the recording holds %s more frame%s than the timer counted, as under lag: "
                      "%zu repeat a position in mid-motion, and %zu while the player stands",
                      whole(lag.uncounted).text, plural((uint64_t)lag.uncounted), lag.interrupting,
                      lag.standing);
    return true;
}

static bool explain_by_counting(struct clock_study *s)
{
    const struct tick_count count = s->count;
    const double difference = s->claimed_ticks - count.ticks;
    const double whole = count.ticks + rint(difference);
    const bool within_slack = fabs(difference) <= count.slack + s->precision_ticks;
    if (claim_is(s, count.ticks) ||
        (within_slack && claim_is(s, whole) && s->precision_ticks < 0.5)) {
        explain_exact(s, claim_is(s, count.ticks) ? count.ticks : whole, 0);
    } else if (within_slack) {
        explain_within_slack(s);
    } else {
        return explain_by_lag(s);
    }
    return true;
}

static void leave_unexplained(struct clock_study *s)
{
    conclude(s, NULL, s->count.ticks, s->c->precision + s->count.slack * s->c->tick_seconds);
    s->audit->verdict = s->count.is_the_timers ? DRIFT_DRIFTING : DRIFT_UNDETERMINED;
    s->audit->explanation =
        arena_format(s->arena, "The claim differs from %s, %s, and no known clock explains it.",
                     s->count.is_the_timers ? "the length of the ticks that the timer counted"
                                            : "the rebuilt time",
                     clock_time(s->audit->true_time, 6).text);
    s->audit->remedy = "Run 'ticktrace verify' on this file: the cause may be a zone, a setting or "
                       "an edit rather than the clock.";
}

static void study_claim(struct clock_study *s)
{
    const int64_t additions = float_sum_ticks(s);
    if (additions >= 0)
        explain_float_sum(s, additions);
    else if (isnan(s->count.ticks) && !explain_by_tick_grid(s))
        s->audit->explanation = "The file does not say how many ticks the timer counted. With the "
                                "map's zones (--zones) they can be counted from its frames.";
    else if (!isnan(s->count.ticks) && !explain_by_counting(s) &&
             !explain_coarse_clock(s, SHORT_ODDS))
        leave_unexplained(s);
}

/* A timer that logged no time is judged by its events alone. */
static void study_events(const struct clocked_run *c, enum event_trend trend, struct audit *audit)
{
    if (audit->events.count < 2) {
        audit->explanation = "The file claims no time, and it takes the map's zones (--zones) and "
                             "two of the timer's events to compare them with the frames.";
        return;
    }
    const struct event_offset *events = audit->events.items;
    audit->drift = events[audit->events.count - 1].offset - events[0].offset;
    audit->true_time = c->run->time;
    audit->verdict = trend == EVENTS_DIFFER ? DRIFT_UNDETERMINED : DRIFT_STEADY;
    audit->explanation = trend == EVENTS_DIFFER
                             ? "The timer's events differ from the crossings, but show no trend."
                             : "The timer's events keep pace with the crossings.";
}

static void explain_growth(const struct clocked_run *c, struct audit *audit, struct arena *arena)
{
    struct error_point *points = arena_new(arena, audit->events.count, sizeof *points);
    const struct event_offset *events = audit->events.items;
    for (size_t i = 0; i < audit->events.count; i++)
        points[i] = (struct error_point){events[i].time, events[i].offset - events[0].offset};
    audit_set_series(audit, arena, points, audit->events.count);
    audit->verdict = DRIFT_DRIFTING;
    audit->model = NULL;
    audit->models.count = 0;
    audit->true_time = c->run->time;
    audit->firings = llround(c->run->time / c->tick_seconds);
    audit->drift = points[audit->events.count - 1].error;
    audit->drift_per_firing = audit->drift * c->tick_seconds / c->run->time;
    audit->band_seconds = c->tick_seconds + c->run->uncertainty;
    audit->explanation = "The timer's events do not keep pace with the frames: their offset from "
                         "the crossings grows over the run.";
    audit->remedy =
        "Have the timer count the same ticks as the recording, and multiply by the tick "
        "interval once.";
}

void audit_run_clock(const struct clocked_run *c, struct audit *audit, struct arena *arena)
{
    audit->interval_seconds = audit->tick_seconds = c->tick_seconds;
    audit->claimed_time = c->claim->time;
    audit->claim_last_digit = c->claim->last_digit;
    const enum event_trend trend = compare_events(c, audit, arena);
    if (isnan(c->claim->time)) {
        study_events(c, trend, audit);
    } else if (fabs(c->claim->time) > 1e9) {
        audit->explanation = "The claim is far too long to be the time of a run.";
    } else {
        struct clock_study study = {
            c,     best_count(c), c->claim->time / c->tick_seconds, c->precision / c->tick_seconds,
            audit, arena};
        if (!(fabs(study.count.ticks) < 1e13))
            study.count.ticks = NAN;
        study_claim(&study);
    }
    if (trend == EVENTS_GROWING && !(audit->model && audit->verdict == DRIFT_DRIFTING))
        explain_growth(c, audit, arena);
}
