/* The claimed time against the header's own counts, and against the rebuilt time. */
#include "verify/checks.h"

#include "base/number.h"
#include "base/text.h"
#include "match/agreement.h"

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
    double seconds; /* NAN if there is none */
    double uncertainty;
    struct time_comparison comparison;
};

static struct reference reference_of(const struct run_context *context, double seconds,
                                     double uncertainty)
{
    struct reference reference = {seconds, uncertainty, {MATCH_EQUAL, 0}};
    if (!isnan(seconds))
        reference.comparison = compare_time(context->match.claim, seconds, uncertainty,
                                            context->match.rec->interval_seconds);
    return reference;
}

static struct reference header_reference(const struct run_context *context)
{
    const struct recording *rec = context->match.rec;
    const struct reference usual = reference_of(
        context, counted_seconds(context->match.claim, rec, rule_set_named(rec->rules)), 0);
    if (usual.comparison.match != MATCH_NONE || !rec->older_rules)
        return usual;
    const struct reference older = reference_of(
        context, counted_seconds(context->match.claim, rec, rule_set_named(rec->older_rules)), 0);
    return older.comparison.match != MATCH_NONE ? older : usual;
}

static struct reference rebuilt_reference(const struct run_context *context, struct findings *out)
{
    const struct run *run = context->match.run;
    if (!run)
        return reference_of(context, NAN, 0);
    const bool is_late = is_noticed_late(context->match.zones, run, context->match.claim);
    if (is_late)
        assume(out, "tick",
               "the timer is taken to have noticed the teleport into the end zone one tick late");
    return reference_of(context, run->time + is_late * context->match.rec->interval_seconds,
                        run->uncertainty);
}

/* Names a rule set that adds up the same fractions to the claim, as the end of a message. */
static const char *formula_hint(const struct run_context *context)
{
    const struct rule_set *own = rule_set_named(context->match.rec->rules);
    const struct rule_set *rules = NULL;
    for (size_t i = 0; own->trace == TRACE_ENGINE && (rules = rule_set_at(i)) != NULL; i++)
        if (rules->trace == own->trace && rules->start == own->start &&
            rules->adds_start_fraction == own->adds_start_fraction &&
            reference_of(context, counted_seconds(context->match.claim, context->match.rec, rules),
                         0)
                    .comparison.match != MATCH_NONE)
            return arena_format(
                context->scratch,
                ". The formula '%s' would fit, but files of this version are not written under it",
                rules->name);
    return "";
}

/* Under lag, a timer can record a frame for a tick that it does not count. */
static bool explained_by_lag(const struct run_context *context, struct findings *out,
                             struct reference reference)
{
    const struct claim *claim = context->match.claim;
    const double interval = context->match.rec->interval_seconds;
    const double ticks = rint((reference.seconds - claim->time) / interval);
    if (!context->match.frames || !(ticks >= 1) ||
        fabs(reference.seconds - ticks * interval - claim->time) >
            time_precision(claim->time, claim->last_digit) + reference.uncertainty)
        return false;
    const size_t first = first_set(context->match.frames->repeats, context->match.span);
    const size_t repeats = count_set(context->match.frames->repeats, context->match.span);
    if ((double)repeats < ticks)
        return false;
    report(out, FINDING_UNCOUNTED_FRAMES, SEVERITY_WARNING, (int64_t)first,
           "the claim is %s than the frames take, and %zu frame%s of the run repeat the previous "
           "position, from here on: lag can make a server record frames that it does not count",
           difference_text(context, reference.seconds), repeats, plural(repeats));
    return true;
}

static void note_loose_count(const struct run_context *context, struct findings *out,
                             struct reference header, struct reference rebuilt)
{
    const double interval = context->match.rec->interval_seconds;
    const struct reference *sum = header.comparison.match == MATCH_FLOAT_SUM ? &header : &rebuilt;
    if (sum->comparison.match == MATCH_FLOAT_SUM) {
        const double true_seconds = (double)sum->comparison.ticks * interval;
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
        fabs((double)rebuilt.comparison.ticks - rebuilt.seconds / interval) > 0.99;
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
    const bool header_differs = header.comparison.match == MATCH_NONE;
    const bool time_differs = rebuilt.comparison.match == MATCH_NONE && !crossing_moved;
    if ((header_differs || time_differs) &&
        explained_by_lag(context, out, header_differs ? header : rebuilt))
        return;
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

void check_claim(const struct run_context *context, struct findings *out)
{
    if (!context->match.claim || isnan(context->match.claim->time)) {
        skip_check(out, "claim",
                   "the file states no time to compare with; --claim TIME supplies one");
        return;
    }
    if (context->match.rec->interval_seconds == 0)
        return;
    check_fractions(context, out);
    check_stage_times(context, out);
    const struct run *run = context->match.run;
    const struct reference header = header_reference(context);
    const struct reference rebuilt = rebuilt_reference(context, out);
    report_differences(context, out, header, rebuilt, run && report_moved_crossings(context, out));
    note_loose_count(context, out, header, rebuilt);
    if (!run && context->match.forbidden)
        report(out, FINDING_TIME_DIFFERS, SEVERITY_ERROR, finish_frame(context),
               "under these settings the frames hold no run%s", settings_hint(context));
    if (context->match.rec->cut_ticks > 0 && header.comparison.match != MATCH_NONE)
        note_trimming(context, out);
}
