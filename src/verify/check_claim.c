/* The claimed time against the header's own counts, and against the rebuilt time. */
#include "verify/checks.h"

#include "base/number.h"
#include "base/text.h"
#include "verify/agreement.h"

static int64_t finish_frame(const struct subject *subject)
{
    if (subject->run)
        return (int64_t)subject->run->end.frame;
    if (subject->claim->end_frame != UNKNOWN)
        return subject->claim->end_frame;
    return (int64_t)subject->rec->count - 1;
}

/* "0.020000 s (2 ticks) less" */
static const char *difference_text(const struct subject *subject, double from_seconds)
{
    const double difference = subject->claim->time - from_seconds;
    const struct digits ticks = trimmed(fabs(difference) / subject->rec->interval_seconds, 2);
    return arena_format(subject->submission->scratch, "%s s (%s tick%s) %s",
                        fixed(fabs(difference), 6).text, ticks.text,
                        equal_nocase(ticks.text, "1") ? "" : "s", difference < 0 ? "less" : "more");
}

static bool is_fraction(double stored)
{
    return isnan(stored) || (stored >= 0 && stored <= 1);
}

static void check_fractions(struct subject *subject)
{
    const struct claim *claim = subject->claim;
    if (!is_fraction(claim->start_fraction))
        report(subject, FINDING_HEADER_ARITHMETIC, SEVERITY_ERROR, claim->start_frame,
               "the header's start fraction is %s, but a part of a tick lies between 0 and 1",
               trimmed(claim->start_fraction, 6).text);
    if (!is_fraction(claim->end_fraction))
        report(subject, FINDING_HEADER_ARITHMETIC, SEVERITY_ERROR, claim->end_frame,
               "the header's end fraction is %s, but a part of a tick lies between 0 and 1",
               trimmed(claim->end_fraction, 6).text);
}

/* One side that the claim is held against. */
struct reference {
    double seconds; /* NAN if there is none */
    double uncertainty;
    struct comparison comparison;
};

static struct reference reference_of(const struct subject *subject, double seconds,
                                     double uncertainty)
{
    struct reference reference = {seconds, uncertainty, {MATCH_EQUAL, 0}};
    if (!isnan(seconds))
        reference.comparison =
            compare_time(subject->claim, seconds, uncertainty, subject->rec->interval_seconds);
    return reference;
}

static struct reference header_reference(const struct subject *subject)
{
    const struct recording *rec = subject->rec;
    const struct reference usual =
        reference_of(subject, counted_seconds(subject->claim, rec, rule_set_named(rec->rules)), 0);
    if (usual.comparison.match != MATCH_NONE || !rec->older_rules)
        return usual;
    const struct reference older = reference_of(
        subject, counted_seconds(subject->claim, rec, rule_set_named(rec->older_rules)), 0);
    return older.comparison.match != MATCH_NONE ? older : usual;
}

static struct reference rebuilt_reference(struct subject *subject)
{
    const struct run *run = subject->run;
    if (!run)
        return reference_of(subject, NAN, 0);
    const bool is_late = is_noticed_late(subject->zones, run, subject->claim);
    if (is_late)
        assume(subject, "tick",
               "the timer is taken to have noticed the teleport into the end zone one tick late");
    return reference_of(subject, run->time + is_late * subject->rec->interval_seconds,
                        run->uncertainty);
}

/* Names a rule set that adds up the same fractions to the claim, as the end of a message. */
static const char *formula_hint(const struct subject *subject)
{
    const struct rule_set *own = rule_set_named(subject->rec->rules);
    const struct rule_set *rules = NULL;
    for (size_t i = 0; own->margin > 0 && (rules = rule_set_at(i)) != NULL; i++)
        if (rules->margin == own->margin && rules->start == own->start &&
            rules->adds_start_fraction == own->adds_start_fraction &&
            reference_of(subject, counted_seconds(subject->claim, subject->rec, rules), 0)
                    .comparison.match != MATCH_NONE)
            return arena_format(
                subject->submission->scratch,
                ". The formula '%s' would fit, but files of this version are not written under it",
                rules->name);
    return "";
}

/* Under lag, a timer can record a frame for a tick that it does not count. */
static bool explained_by_lag(struct subject *subject, struct reference reference)
{
    const struct claim *claim = subject->claim;
    const double interval = subject->rec->interval_seconds;
    const double ticks = rint((reference.seconds - claim->time) / interval);
    if (!subject->frames || !(ticks >= 1) ||
        fabs(reference.seconds - ticks * interval - claim->time) >
            time_precision(claim->time, claim->last_digit) + reference.uncertainty)
        return false;
    const size_t first = first_set(subject->frames->repeats, subject->span);
    const size_t repeats = count_set(subject->frames->repeats, subject->span);
    if ((double)repeats < ticks)
        return false;
    report(subject, FINDING_UNCOUNTED_FRAMES, SEVERITY_WARNING, (int64_t)first,
           "the claim is %s than the frames take, and %zu frame%s of the run repeat the previous "
           "position, from here on: lag can make a server record frames that it does not count",
           difference_text(subject, reference.seconds), repeats, plural(repeats));
    return true;
}

static void note_loose_count(struct subject *subject, struct reference header,
                             struct reference rebuilt)
{
    const double interval = subject->rec->interval_seconds;
    const struct reference *sum = header.comparison.match == MATCH_FLOAT_SUM ? &header : &rebuilt;
    if (sum->comparison.match == MATCH_FLOAT_SUM) {
        const double true_seconds = (double)sum->comparison.ticks * interval;
        report(subject, FINDING_FLOAT_DRIFT, SEVERITY_NOTE, finish_frame(subject),
               "the timer added up %s ticks in a 32-bit float, which drifts: their true time is %s "
               "s, and the claim is %s",
               whole(sum->comparison.ticks).text, fixed(true_seconds, 6).text,
               difference_text(subject, true_seconds));
    } else if (header.comparison.match == MATCH_WITHIN_SLACK) {
        report(subject, FINDING_HEADER_ARITHMETIC, SEVERITY_NOTE, finish_frame(subject),
               "the claim is %s than the header's frame count gives; this timer's count is often "
               "a tick out",
               difference_text(subject, header.seconds));
    }
    const bool sums_other_count =
        rebuilt.comparison.match == MATCH_FLOAT_SUM &&
        fabs((double)rebuilt.comparison.ticks - rebuilt.seconds / interval) > 0.99;
    if (rebuilt.comparison.match == MATCH_WITHIN_SLACK || sums_other_count)
        assume(
            subject, "tick",
            "the claim is %s than the rebuilt time, which is allowed: this timer's frames can be "
            "a tick out of step with its clock",
            difference_text(subject, rebuilt.seconds));
}

static void note_trimming(struct subject *subject)
{
    const struct claim *claim = subject->claim;
    const struct recording *rec = subject->rec;
    int64_t frame = claim->start_frame;
    for (size_t i = claim->cuts.count; i-- > 0;)
        for (size_t k = 0; k < claim->splits.count && claim->cuts.items[i].ticks_so_far > 0; k++)
            if (claim->splits.items[k].number == claim->cuts.items[i].stage)
                frame = claim->splits.items[k].frame;
    report(subject, FINDING_TRIMMED, SEVERITY_NOTE, frame,
           "the timer itself cut %s frames (%s s) of failed stage attempts out of the replay; they "
           "count towards the time, but cannot be checked",
           whole(rec->cut_ticks).text,
           fixed((double)rec->cut_ticks * rec->interval_seconds, 3).text);
}

/* A timer that cuts failed stages also stores when each stage was reached, cuts included. */
static void check_stage_times(struct subject *subject)
{
    const struct claim *claim = subject->claim;
    if (!rule_set_named(subject->rec->rules)->adds_cut_ticks)
        return;
    for (size_t i = 0; i < claim->splits.count; i++) {
        const struct claim_split *split = &claim->splits.items[i];
        if (split->time > claim->time + subject->rec->interval_seconds)
            report(subject, FINDING_HEADER_ARITHMETIC, SEVERITY_ERROR, split->frame,
                   "the header says that stage %d was reached after %s s, which is later than the "
                   "finish that it claims, at %s s",
                   (int)split->number, fixed(split->time, 3).text, fixed(claim->time, 3).text);
    }
}

/* A tick rate that was measured from the fall is too high by as much as the style is slow. */
static const char *rate_hint(const struct subject *subject, double rebuilt_seconds)
{
    const double ratio = rebuilt_seconds / subject->claim->time;
    const struct remarks *assumed = &subject->result->assumptions;
    for (size_t i = 0; i < assumed->count && fabs(ratio - 1) > 0.1; i++)
        if (equal_nocase(assumed->items[i].code, "tickrate"))
            return ". The tick rate was only measured: for a style with its own speed or gravity, "
                   "give --tickrate, with --timescale or --gravity";
    return "";
}

static void report_differences(struct subject *subject, struct reference header,
                               struct reference rebuilt, bool crossing_moved)
{
    const struct digits claimed = fixed(subject->claim->time, 6);
    const bool header_differs = header.comparison.match == MATCH_NONE;
    const bool time_differs = rebuilt.comparison.match == MATCH_NONE && !crossing_moved;
    if ((header_differs || time_differs) &&
        explained_by_lag(subject, header_differs ? header : rebuilt))
        return;
    if (time_differs)
        report(subject, FINDING_TIME_DIFFERS, SEVERITY_ERROR, finish_frame(subject),
               "the claim of %s s is %s than the %s s that the frames and zones give%s%s",
               claimed.text, difference_text(subject, rebuilt.seconds),
               fixed(rebuilt.seconds, 6).text, subject->hint, rate_hint(subject, rebuilt.seconds));
    if (header_differs)
        report(subject, FINDING_HEADER_ARITHMETIC, SEVERITY_ERROR, finish_frame(subject),
               "the claim of %s s is %s than the %s s that the header's own frame count and "
               "fractions give%s",
               claimed.text, difference_text(subject, header.seconds),
               fixed(header.seconds, 6).text, formula_hint(subject));
}

void check_claim(struct subject *subject)
{
    if (!subject->claim || isnan(subject->claim->time)) {
        skip_check(subject, "claim",
                   "the file states no time to compare with; --claim TIME supplies one");
        return;
    }
    if (subject->rec->interval_seconds == 0)
        return;
    check_fractions(subject);
    check_stage_times(subject);
    const struct run *run = subject->run;
    const struct reference header = header_reference(subject);
    const struct reference rebuilt = rebuilt_reference(subject);
    report_differences(subject, header, rebuilt, run && report_moved_crossings(subject));
    note_loose_count(subject, header, rebuilt);
    if (!run && *subject->hint)
        report(subject, FINDING_TIME_DIFFERS, SEVERITY_ERROR, finish_frame(subject),
               "under these settings the frames hold no run%s", subject->hint);
    if (subject->rec->cut_ticks > 0 && header.comparison.match != MATCH_NONE)
        note_trimming(subject);
}
