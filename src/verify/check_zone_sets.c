/* Says whose zones a run was held against, and how far a difference is the zones' doing. */
#include "verify/checks.h"

#include "base/number.h"
#include "base/text.h"
#include "match/agreement.h"
#include "match/buttons.h"
#include "match/zone_sets.h"
#include "timing/touch.h"

/* A replay holds its zones as 32-bit floats. */
static const double stored_zone_error = 0.01;

/* The frame on which the timer started or stopped, as near as the file holds it; or UNKNOWN. */
static int64_t stored_frame(const struct matched_run *match, enum zone_type end)
{
    const int64_t frame = end == ZONE_START ? match->claim->start_frame : match->claim->end_frame;
    const int64_t last = (int64_t)match->rec->count - 1;
    return frame < last ? frame : last;
}

/* What one end of the nearest set comes to, against the timer's. */
struct end_difference {
    const char *words; /* NULL if it does not differ, or nothing shows whether it does */
    double seconds;    /* by which these zones make the run longer; NAN if that is unknown */
};

static struct end_difference moved_crossing(const struct matched_run *nearest, enum zone_type end,
                                            struct arena *arena)
{
    const struct claim *claim = nearest->claim;
    const bool is_start = end == ZONE_START;
    const struct crossing *rebuilt = run_crossing(nearest->run, end);
    const struct agreement agreement =
        agreement_of(nearest->zones, nearest->run, claim, nearest->lag.seconds);
    const enum end_match match = is_start ? agreement.start : agreement.end;
    const int64_t frame = stored_frame(nearest, end);
    if (frame == UNKNOWN || (match != END_DIFFERS && match != END_UNTESTED))
        return (struct end_difference){NULL, 0};
    const int64_t later =
        frame_tick(nearest->rec, rebuilt->frame) - frame_tick(nearest->rec, (size_t)frame);
    const double fraction = is_start ? claim->start_fraction : claim->end_fraction;
    const double ticks =
        (double)(is_start ? -later : later) + (isnan(fraction) ? 0 : rebuilt->fraction - fraction);
    const double seconds = ticks * nearest->rec->interval_seconds;
    if (match == END_UNTESTED && fabs(ticks) <= 1)
        return (struct end_difference){NULL, 0};
    return (struct end_difference){
        arena_format(arena, "the %s differs, and comes %s s %s than the timer's",
                     zone_type_words()[end], fixed(fabs(seconds), 6).text,
                     (seconds > 0) == is_start ? "sooner" : "later"),
        seconds};
}

/* Where the zones give no run, the player's speed says roughly what the distance is worth. */
static struct end_difference missed_zone(const struct matched_run *nearest, enum zone_type end,
                                         struct arena *arena)
{
    const struct recording *rec = nearest->rec;
    const struct track_zones *zones = nearest->zones;
    const int64_t frame = stored_frame(nearest, end);
    if (frame == UNKNOWN || rec->count < 2)
        return (struct end_difference){NULL, 0};
    const struct span at = {(size_t)frame, (size_t)frame + 1};
    const double gap = nearest_approach(zones, group_at(zones, end), at).gap;
    if (gap == 0)
        return (struct end_difference){NULL, 0};
    const double speed = step_speed(rec, frame > 0 ? (size_t)frame : 1);
    return (struct end_difference){
        arena_format(arena, "the %s differs: the timer %s with the player %s units from that zone",
                     zone_type_words()[end], end == ZONE_START ? "started" : "stopped",
                     trimmed(gap, 2).text),
        gap / greater(speed, usual_movement_vars()->max_speed)};
}

static struct end_difference missed_button(const struct matched_run *nearest, enum zone_type end,
                                           struct arena *arena)
{
    if (is_in_reach(nearest, end))
        return (struct end_difference){NULL, 0};
    return (struct end_difference){arena_format(arena, "the %s differs: %s", zone_type_words()[end],
                                                out_of_reach_words(nearest, end, arena)),
                                   NAN};
}

static struct end_difference difference_at(const struct matched_run *nearest, enum zone_type end,
                                           struct arena *arena)
{
    if (!nearest->run)
        return missed_zone(nearest, end, arena);
    return is_counted(&nearest->run->start) ? missed_button(nearest, end, arena)
                                            : moved_crossing(nearest, end, arena);
}

static bool is_retimed(const struct matched_run *match)
{
    return match->run && !is_counted(&match->run->start);
}

/* By how much the rebuilt time is longer than the claim. */
static double excess_of(const struct matched_run *match)
{
    return match->run->time - match->lag.seconds - match->claim->time;
}

static const char *stake_words(const struct matched_run *nearest, double estimate,
                               struct arena *arena)
{
    if (is_retimed(nearest)) {
        const double longer = excess_of(nearest);
        return arena_format(arena, "At stake are %s s, %s: these zones give %s s",
                            fixed(fabs(longer), 6).text,
                            longer > 0 ? "in the player's favour" : "to the player's cost",
                            fixed(nearest->run->time, 6).text);
    }
    if (!(estimate > 0))
        return "These zones give no time, so the whole claim is at stake";
    return arena_format(arena, "These zones give no time; at stake are roughly %s s",
                        fixed(estimate, 3).text);
}

static const char *difference_words(const struct matched_run *nearest, struct arena *arena)
{
    if (!nearest->zones)
        return arena_format(arena, "%s, so the whole claim is at stake", nearest->error->message);
    const struct end_difference start = difference_at(nearest, ZONE_START, arena);
    const struct end_difference end = difference_at(nearest, ZONE_END, arena);
    const char *ends = start.words ? start.words : end.words;
    if (start.words && end.words)
        ends = arena_format(arena, "%s; %s", start.words, end.words);
    else if (!ends && nearest->run)
        ends = "the timer stored nothing that shows at which end";
    else if (!ends)
        ends = nearest->zones->buttons.count > 0 || nearest->timings->chosen->runs.count == 0
                   ? timing_why_no_run(nearest->timings, nearest->timings->chosen)
                   : "no run through them ends near the timer's finish";
    return arena_format(arena, "%s. %s", ends,
                        stake_words(nearest, start.seconds + end.seconds, arena));
}

/* The gist, for the one line that a batch or a ranking has for the run. */
static const char *gist_of(const struct matched_run *nearest, struct arena *arena)
{
    static const char *const ends[] = {"", " at the start", " at the end", " at either end"};
    if (!nearest->zones)
        return "";
    const char *where = ends[(difference_at(nearest, ZONE_START, arena).words != NULL) +
                             2 * (difference_at(nearest, ZONE_END, arena).words != NULL)];
    if (!is_retimed(nearest))
        return where;
    return arena_format(arena, "%s (%s s at stake)", where,
                        fixed(fabs(excess_of(nearest)), 6).text);
}

static void report_misfit(const struct run_context *context, struct findings *out)
{
    const struct zone_trials *trials = context->match.trials;
    const struct matched_run *nearest = trials->nearest;
    const char *file = matched_course(nearest)->file;
    if (trials->is_circular) {
        report(out, FINDING_ZONES_INFERRED, SEVERITY_NOTE, UNKNOWN,
               "%s was inferred from this very run, so that it fits proves nothing", file);
        return;
    }
    struct arena *arena = context->scratch;
    const bool start_differs = nearest->zones && difference_at(nearest, ZONE_START, arena).words;
    const char *which =
        trials->count == 1
            ? arena_format(arena, "the published zones in %s do not reproduce the claim", file)
            : arena_format(arena,
                           "none of %zu sets of published zones reproduces the claim. In the "
                           "nearest, %s",
                           trials->count, file);
    if (out->result->error != ERROR_NONE)
        out->result->error_message = arena_format(context->keep, "%s%s", out->result->error_message,
                                                  gist_of(nearest, arena));
    struct run_context under_nearest = *context;
    under_nearest.match = *nearest;
    report(out, FINDING_ZONES_DIFFER, SEVERITY_NOTE,
           stored_frame(nearest, start_differs ? ZONE_START : ZONE_END), "%s: %s%s", which,
           difference_words(nearest, arena), settings_hint(&under_nearest));
}

/* The bounds of all of a track's zones of one type. Returns false if it has none. */
static bool bounds_of_type(const struct course *course, int32_t number, enum zone_type type,
                           struct box *bounds)
{
    const struct track *track = course_track(course, number);
    bool found = false;
    for (size_t i = 0; track && i < track_zone_count(course, track); i++) {
        const struct zone *zone = track_zone(course, track, i);
        if (zone->type != type || zone->shape == SHAPE_BUTTON)
            continue;
        *bounds = found ? box_union(*bounds, zone->bounds) : zone->bounds;
        found = true;
    }
    return found;
}

/* Zones that were given win over those that the file holds, but the two should agree. */
static void compare_own_zones(const struct run_context *context, struct findings *out)
{
    const struct course *own = context->file->capture->course;
    const struct course *given = matched_course(&context->match);
    /* A draft's faces are mostly guessed, so they differ anyway. */
    if (!own || !given || given == own || given->sources.count > 0)
        return;
    const int32_t track = context->match.timings->request.track;
    for (enum zone_type type = ZONE_START; type <= ZONE_END; type++) {
        struct box a = {0};
        struct box b = {0};
        if (!bounds_of_type(own, track, type, &a) || !bounds_of_type(given, track, type, &b))
            continue;
        double apart = 0;
        for (size_t axis = 0; axis < 3; axis++)
            apart = greater(apart, greater(fabs(vec3_axis(vec3_sub(a.min, b.min), axis)),
                                           fabs(vec3_axis(vec3_sub(a.max, b.max), axis))));
        if (apart > given->precision + own->precision + stored_zone_error)
            report(out, FINDING_ZONES_DIFFER, SEVERITY_NOTE, UNKNOWN,
                   "the %s zone that the replay itself holds is up to %s units from that in %s, "
                   "which is the one used",
                   zone_type_words()[type], trimmed(apart, 2).text, given->file);
    }
}

void check_zone_source(const struct run_context *context, struct findings *out)
{
    const struct zone_trials *trials = context->match.trials;
    const struct course *course = matched_course(&context->match);
    if (trials && trials->unread)
        skip_check(out, "zones",
                   arena_format(context->scratch, "one more set of zones could not be tried: %s",
                                trials->unread));
    if (trials && trials->nearest)
        report_misfit(context, out);
    compare_own_zones(context, out);
    if (!course || !course->is_published)
        return;
    const size_t sources = course->sources.count;
    const char *kind =
        sources == 0 ? "published ones, which may not be the server's own"
                     : arena_format(context->scratch, "inferred from %zu run%s, and partly guessed",
                                    sources, plural(sources));
    const char *choice = "";
    if (trials && context->match.run)
        choice = trials->count == 1
                     ? "; they are taken because they fit"
                     : arena_format(context->scratch, "; of %zu sets tried, they fit best",
                                    trials->count);
    assume(out, "zones", "the zones are %s%s", kind, choice);
}

static bool blames_zones(const struct finding *finding)
{
    return finding->code == FINDING_START_DIFFERS || finding->code == FINDING_END_DIFFERS ||
           finding->code == FINDING_TIME_DIFFERS;
}

void check_zone_blame(const struct run_context *context, struct findings *out)
{
    const struct matched_run *match = &context->match;
    struct result *result = out->result;
    if (!match->trials || match->trials->nearest || matched_course(match)->is_published)
        return;
    struct finding *first = NULL;
    bool is_alone = !match->announced;
    for (size_t i = 0; i < result->findings.count; i++) {
        struct finding *finding = &result->findings.items[i];
        if (finding->severity != SEVERITY_ERROR)
            continue;
        is_alone = is_alone && blames_zones(finding);
        if (!first && blames_zones(finding))
            first = finding;
    }
    const struct course *later = match->trials->later_fit;
    const char *other =
        later ? arena_format(context->scratch, ". The zones in %s would fit", later->file) : "";
    if (first) {
        first->rests_on_zones = is_alone;
        first->message = arena_format(
            context->keep, "%s%s%s", first->message,
            is_alone ? ". This rests on the zones alone, so see that they are the server's" : "",
            other);
    } else if (result->error != ERROR_NONE) {
        result->error_message = arena_format(context->keep, "%s%s", result->error_message, other);
    }
}
