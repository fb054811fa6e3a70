/* The claimed time against the header's own counts, and against the rebuilt time. */
#include "verify/checks.h"

#include "base/number.h"
#include "base/text.h"
#include "match/agreement.h"
#include "match/play_style.h"

static int64_t finish_frame(const struct run_context *context)
{
    if (context->match.run)
        return (int64_t)context->match.run->end.frame;
    if (context->match.claim->end_frame != UNKNOWN)
        return context->match.claim->end_frame;
    return (int64_t)context->match.rec->count - 1;
}

/* "0.020000 s (2 ticks) less" */
static const char *difference_text(const struct run_context *context, double from_seconds)
{
    const double difference = context->match.claim->time - from_seconds;
    const struct digits ticks = trimmed(fabs(difference) / context->match.rec->interval_seconds, 2);
    return arena_format(context->scratch, "%s s (%s tick%s) %s", fixed(fabs(difference), 6).text,
                        ticks.text, equal_nocase(ticks.text, "1") ? "" : "s",
                        difference < 0 ? "less" : "more");
}

static bool is_fraction(double stored)
{
    return isnan(stored) || (stored >= 0 && stored <= 1);
}

static void check_fractions(const struct run_context *context, struct findings *out)
{
    const struct claim *claim = context->match.claim;
    if (!is_fraction(claim->start_fraction))
        report(out, FINDING_HEADER_ARITHMETIC, SEVERITY_ERROR, claim->start_frame,
               "the header's start fraction is %s, but a part of a tick lies between 0 and 1",
               trimmed(claim->start_fraction, 6).text);
    if (!is_fraction(claim->end_fraction))
        report(out, FINDING_HEADER_ARITHMETIC, SEVERITY_ERROR, claim->end_frame,
               "the header's end fraction is %s, but a part of a tick lies between 0 and 1",
               trimmed(claim->end_fraction, 6).text);
}

/* One side that the claim is held against. */
struct reference {
    double seconds;  /* NAN if there is none */
    double interval; /* that each frame adds to it */
    struct time_comparison comparison;
};

static struct reference header_reference(const struct run_context *context)
{
    const struct recording *rec = context->match.rec;
    const struct claim *claim = context->match.claim;
    const struct rule_set *rules = counting_rules(claim, rec);
    const double seconds = counted_seconds(claim, rec, rules);
    const double interval = clock_interval(rules, rec);
    if (isnan(seconds))
        return (struct reference){NAN, interval, {MATCH_EQUAL, 0}};
    const double lagged = seconds - context->match.lag.seconds;
    return (struct reference){lagged, interval, compare_time(claim, lagged, 0, interval)};
}

static struct reference rebuilt_reference(const struct run_context *context,
                                          const struct agreement *agreement)
{
    const struct matched_run *match = &context->match;
    if (!match->run)
        return (struct reference){NAN, match->rec->interval_seconds, {MATCH_EQUAL, 0}};
    return (struct reference){agreement->seconds,
                              clock_interval(match->zones->request.rules, match->rec),
                              agreement->time};
}

/* Names what else would make the header's count give the claim, as the end of a message. */
static const char *formula_hint(const struct run_context *context)
{
    const struct claim *claim = context->match.claim;
    const struct rule_set *own = rule_set_named(context->match.rec->rules);
    struct recording as_stock = *context->match.rec;
    if (stock_style(context->options, context->match.rec, &as_stock.play_style) &&
        compare_count(claim, &as_stock, own) != MATCH_NONE)
        return arena_format(context->scratch,
                            ". The slow clock of the stock style %d would fit, but the player does "
                            "not move that slowly",
                            (int)as_stock.style);
    const struct rule_set *rules = NULL;
    for (size_t i = 0; own->trace == TRACE_ENGINE && (rules = rule_set_at(i)) != NULL; i++)
        if (rules->trace == own->trace && rules->adds_cut_ticks == own->adds_cut_ticks &&
            rules->adds_start_fraction == own->adds_start_fraction &&
            compare_count(claim, context->match.rec, rules) != MATCH_NONE)
            return arena_format(
                context->scratch,
                ". The formula '%s' would fit, but files of this version are not written under it",
                rules->name);
    return "";
}

static void report_lag(const struct run_context *context, struct findings *out,
                       const struct lag *lag)
{
    const char *less = difference_text(context, context->match.claim->time + lag->seconds);
    if (lag->excuse == LAG_INTERRUPTED)
        report(out, FINDING_UNCOUNTED_FRAMES, SEVERITY_NOTE, (int64_t)lag->first_frame,
               "the claim is %s than the frames take, and from here on the player is held up in "
               "mid-motion for %zu frame%s: under lag a server records frames that it does not "
               "count, and the player gains nothing by them",
               less, lag->interrupting, plural(lag->interrupting));
    else if (lag->excuse == LAG_MADE_UP)
        report(out, FINDING_UNCOUNTED_FRAMES, SEVERITY_WARNING, (int64_t)lag->first_frame,
               "the claim is %s than the frames take, and from here on the player is held up for "
               "%zu frame%s, but leaps ahead to make up for %zu: lag that cost no time is no "
               "reason to take any off",
               less, lag->interrupting, plural(lag->interrupting), lag->made_up);
    else if (lag->excuse == LAG_UNUSUAL)
        report(out, FINDING_UNCOUNTED_FRAMES, SEVERITY_WARNING, (int64_t)lag->first_frame,
               "the claim is %s than the frames take, and from here on the player is held up for "
               "%zu frame%s, but this timer is not known to leave frames uncounted under lag",
               less, lag->interrupting, plural(lag->interrupting));
    else if (lag->excuse == LAG_STANDING)
        report(out, FINDING_UNCOUNTED_FRAMES, SEVERITY_WARNING, (int64_t)lag->first_frame,
               "the claim is %s than the frames take, but lag holds the player up in mid-motion "
               "for only %zu frame%s; the rest may be lag too, during the %zu in which the player "
               "stands still, or time that was taken off",
               less, lag->interrupting, plural(lag->interrupting), lag->standing);
    else if (lag->excuse == LAG_UNSEEN)
        skip_check(out, "claim",
                   arena_format(context->scratch,
                                "the claim is %s than the header's frame count gives, and the "
                                "frames that would show whether lag did that are missing",
                                less));
}

static void note_loose_count(const struct run_context *context, struct findings *out,
                             struct reference header, struct reference rebuilt)
{
    const struct reference *sum = header.comparison.match == MATCH_FLOAT_SUM ? &header : &rebuilt;
    if (sum->comparison.match == MATCH_FLOAT_SUM) {
        const double true_seconds = (double)sum->comparison.ticks * sum->interval;
        report(out, FINDING_FLOAT_DRIFT, SEVERITY_NOTE, finish_frame(context),
               "the timer added up %s ticks in a 32-bit float, which drifts: their true time is %s "
               "s, and the claim is %s",
               whole(sum->comparison.ticks).text, fixed(true_seconds, 6).text,
               difference_text(context, true_seconds));
    } else if (header.comparison.match == MATCH_WITHIN_SLACK) {
        report(out, FINDING_HEADER_ARITHMETIC, SEVERITY_NOTE, finish_frame(context),
               "the claim is %s than the header's frame count gives; this timer's count is often "
               "a tick out",
               difference_text(context, header.seconds));
    }
    const bool sums_other_count =
        rebuilt.comparison.match == MATCH_FLOAT_SUM &&
        fabs((double)rebuilt.comparison.ticks - rebuilt.seconds / rebuilt.interval) > 0.99;
    if (rebuilt.comparison.match == MATCH_WITHIN_SLACK || sums_other_count)
        assume(
            out, "tick",
            "the claim is %s than the rebuilt time, which is allowed: this timer's frames can be "
            "a tick out of step with its clock",
            difference_text(context, rebuilt.seconds));
}

static void note_trimming(const struct run_context *context, struct findings *out)
{
    const struct claim *claim = context->match.claim;
    const struct recording *rec = context->match.rec;
    int64_t frame = claim->start_frame;
    for (size_t i = claim->cuts.count; i-- > 0;)
        for (size_t k = 0; k < claim->splits.count && claim->cuts.items[i].ticks_so_far > 0; k++)
            if (claim->splits.items[k].number == claim->cuts.items[i].stage)
                frame = claim->splits.items[k].frame;
    report(out, FINDING_TRIMMED, SEVERITY_NOTE, frame,
           "the timer itself cut %s frames (%s s) of failed stage attempts out of the replay; they "
           "count towards the time, but cannot be checked",
           whole(rec->cut_ticks).text,
           fixed((double)rec->cut_ticks * rec->interval_seconds, 3).text);
}

/* A timer that cuts failed stages also stores when each stage was reached, cuts included. */
static void check_stage_times(const struct run_context *context, struct findings *out)
{
    const struct claim *claim = context->match.claim;
    if (!rule_set_named(context->match.rec->rules)->adds_cut_ticks)
        return;
    for (size_t i = 0; i < claim->splits.count; i++) {
        const struct claim_split *split = &claim->splits.items[i];
        if (split->time > claim->time + context->match.rec->interval_seconds)
            report(out, FINDING_HEADER_ARITHMETIC, SEVERITY_ERROR, split->frame,
                   "the header says that stage %d was reached after %s s, which is later than the "
                   "finish that it claims, at %s s",
                   (int)split->number, fixed(split->time, 3).text, fixed(claim->time, 3).text);
    }
}

/* A tick rate that was measured from the fall is too high by as much as the style is slow. */
static const char *rate_hint(const struct run_context *context, double rebuilt_seconds)
{
    if (!context->match.rate_assumption ||
        !(fabs(rebuilt_seconds / context->match.claim->time - 1) > 0.1))
        return "";
    return ". The tick rate was only measured: for a style with its own speed or gravity, "
           "give --tickrate, with --timescale or --gravity";
}

static void report_differences(const struct run_context *context, struct findings *out,
                               struct reference header, struct reference rebuilt,
                               bool crossing_moved)
{
    const struct digits claimed = fixed(context->match.claim->time, 6);
    const struct matched_run *match = &context->match;
    const bool header_differs = header.comparison.match == MATCH_NONE;
    bool time_differs = rebuilt.comparison.match == MATCH_NONE && !crossing_moved;
    struct lag lag = match->lag;
    /* Where the timer stored no count, only the rebuilt time can show lag. */
    if (time_differs && isnan(header.seconds)) {
        lag = judge_lag(match->rec, match->zones->request.rules, match->claim, match->span,
                        rebuilt.seconds, match->run->uncertainty);
        time_differs = lag.excuse == LAG_NO_EXCUSE;
    }
    report_lag(context, out, &lag);
    if (time_differs)
        report(out, FINDING_TIME_DIFFERS, SEVERITY_ERROR, finish_frame(context),
               "the claim of %s s is %s than the %s s that the frames and zones give%s%s",
               claimed.text, difference_text(context, rebuilt.seconds),
               fixed(rebuilt.seconds, 6).text, settings_hint(context),
               rate_hint(context, rebuilt.seconds));
    if (header_differs)
        report(out, FINDING_HEADER_ARITHMETIC, SEVERITY_ERROR, finish_frame(context),
               "the claim of %s s is %s than the %s s that the header's own frame count and "
               "fractions give%s",
               claimed.text, difference_text(context, header.seconds),
               fixed(header.seconds, 6).text, formula_hint(context));
}

/* A style that slows the clock must slow the player as much, or a normal run could be given its
 * number and half the time. The check on gravity sees to that, unless there is too little flight;
 * then the player must at least be no faster than the ground allows. */
static void check_slow_clock(const struct run_context *context, struct findings *out)
{
    const struct matched_run *match = &context->match;
    const struct style *style = &match->rec->play_style;
    if (!(style->clock_scale > 0 && style->clock_scale < 1) || !has_span(match) ||
        measured_drop(match->frames, match->span, context->scratch) > 0)
        return;
    double distance = 0;
    for (size_t i = match->span.first; i < match->span.end; i++)
        if (!is_set(match->frames->teleports, i))
            distance += vec3_flat_length(frame_step(match->rec, i));
    const int64_t ticks =
        frame_tick(match->rec, match->span.end - 1) - frame_tick(match->rec, match->span.first - 1);
    const double speed = distance / ((double)ticks * movement_interval(match->rec));
    const double usual = usual_movement_vars()->max_speed;
    if (speed > greater(style->run_speed, usual) * MAX_PRESTRAFE_SPEED / usual)
        report(out, FINDING_PHYSICS, SEVERITY_WARNING, (int64_t)match->span.first,
               "the style slows the clock to %s of its rate, but nothing shows that it slowed the "
               "player, who hardly flies and would be running at %s units per second",
               trimmed(style->clock_scale, 4).text, fixed(speed, 0).text);
}

static void check_announcement(const struct run_context *context, struct findings *out)
{
    const struct claim *announced = context->match.announced;
    if (!announced)
        return;
    const int32_t decimals =
        announced->last_digit > 0 ? (int32_t)lesser(-rint(log10(announced->last_digit)), 6) : 6;
    const double difference = context->match.claim->time - announced->time;
    report(out, FINDING_TIME_DIFFERS, SEVERITY_ERROR, finish_frame(context),
           "the claim of %s s is %s s %s than the %s that the timer announced in this recording",
           fixed(context->match.claim->time, 6).text, trimmed(fabs(difference), 6).text,
           difference < 0 ? "less" : "more", clock_time(announced->time, decimals).text);
}

static void state_allowances(const struct agreement *agreement, struct findings *out)
{
    if (agreement->is_noticed_late)
        assume(out, "tick",
               "the timer is taken to have noticed the teleport into the end zone one tick late");
    if (agreement->skipped_start_fraction)
        assume(out, "style",
               "the start's fraction of a tick is left out, as this style does for a player who is "
               "rising or falling");
}

void check_claim(const struct run_context *context, struct findings *out)
{
    if (!has_claimed_time(&context->match)) {
        skip_check(out, "claim",
                   "the file states no time to compare with; --claim TIME supplies one");
        return;
    }
    check_announcement(context, out);
    if (context->match.rec->header_doubt)
        report(out, FINDING_HEADER_ARITHMETIC, SEVERITY_NOTE, UNKNOWN, "%s",
               context->match.rec->header_doubt);
    if (context->match.rec->interval_seconds == 0)
        return;
    check_fractions(context, out);
    check_stage_times(context, out);
    check_slow_clock(context, out);
    const struct run *run = context->match.run;
    const struct agreement agreement =
        run ? agreement_of(context->match.zones, run, context->match.claim,
                           context->match.lag.seconds)
            : (struct agreement){0};
    const struct reference header = header_reference(context);
    const struct reference rebuilt = rebuilt_reference(context, &agreement);
    state_allowances(&agreement, out);
    report_differences(context, out, header, rebuilt, run && report_moved_crossings(context, out));
    note_loose_count(context, out, header, rebuilt);
    if (!run && context->match.forbidden)
        report(out, FINDING_TIME_DIFFERS, SEVERITY_ERROR, finish_frame(context),
               "under these settings the frames hold no run%s", settings_hint(context));
    if (context->match.rec->cut_ticks > 0 && header.comparison.match != MATCH_NONE)
        note_trimming(context, out);
}
