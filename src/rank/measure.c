#include "rank/measure.h"

#include "base/number.h"
#include "match/buttons.h"

double to_microseconds(double seconds)
{
    double rounded = NAN;
    return isfinite(seconds) && parse_real(fixed(seconds, 6).text, &rounded) ? rounded : NAN;
}

static struct measurement no_time(const char *failure)
{
    return (struct measurement){NAN, NAN, NAN, failure, false};
}

static struct measurement of_run(const struct run *run, int64_t cut_ticks, double interval_seconds)
{
    const double cut_seconds = cut_ticks > 0 ? (double)cut_ticks * interval_seconds : 0;
    return (struct measurement){to_microseconds(run->time), to_microseconds(run->uncertainty),
                                to_microseconds(to_microseconds(run->exact_time) + cut_seconds),
                                NULL, false};
}

struct measurement measurement_of(const struct result *result)
{
    return result->is_timed ? of_run(&result->run, result->cut_ticks, result->interval_seconds)
                            : no_time(NULL);
}

/* Finds the examined run among `runs`, which were timed under other zones or settings. A recording
 * may hold several, so it must overlap the examined run's frames. NULL if none does. */
static const struct run *same_run(const struct run_context *context, const struct runs *runs)
{
    const struct run *own = context->match.run;
    if (!own)
        return context->match.claim ? run_of_claim(runs, context->match.rec, context->match.claim)
                                    : run_ending_near(runs, 0);
    const struct run *nearest = run_ending_near(runs, (int64_t)own->end.frame);
    if (nearest && nearest > runs->items && nearest->start.frame >= own->end.frame)
        nearest--;
    else if (nearest && nearest + 1 < runs->items + runs->count &&
             nearest->end.frame <= own->start.frame)
        nearest++;
    return nearest && nearest->start.frame < own->end.frame && nearest->end.frame > own->start.frame
               ? nearest
               : NULL;
}

static struct measurement time_again(const struct run_context *context,
                                     const struct timing_request *request)
{
    struct arena *keep = context->keep;
    struct error err;
    const struct timing *timing = timing_of_request(context->match.timings, request, &err);
    if (!timing)
        return no_time(arena_string(keep, err.message));
    const struct run *run = same_run(context, &timing->runs);
    if (!run)
        return no_time(timing->runs.count == 0
                           ? arena_string(keep, timing_why_no_run(context->match.timings, timing))
                           : "this attempt no longer goes from the start to the end");
    if (run->stop_frame > 0)
        return no_time(arena_format(keep, "a stop zone cancels it on frame %zu", run->stop_frame));
    const struct matched_run again = {.zones = &timing->zones, .run = run};
    if (request->course != context->match.timings->request.course &&
        !(is_in_reach(&again, ZONE_START) && is_in_reach(&again, ZONE_END)))
        return no_time("it does not begin and end within reach of the buttons");
    return of_run(run, context->match.rec->cut_ticks, context->match.rec->interval_seconds);
}

static void use_course(struct timing_request *request, const struct course *course,
                       const struct verify_options *options)
{
    request->course = course;
    for (enum setting setting = 0; setting < SETTING_COUNT; setting++)
        if (course->settings.value[setting] != SETTING_UNSET &&
            options->settings.value[setting] == SETTING_UNSET)
            request->settings.value[setting] = course->settings.value[setting];
}

bool measure_run(const struct measure *measure, const struct run_context *context,
                 struct measurement *out, struct error *err)
{
    *out = measurement_of(context->result);
    if (!context->match.timings)
        return true;
    struct timing_request request =
        context->match.zones ? context->match.zones->request : context->match.timings->request;
    const struct course *course = NULL;
    if (measure->new_zones) {
        course =
            find_course(*measure->new_zones, context->options->profile, context->result->map, err);
        if (course)
            use_course(&request, course, context->options);
        else if (err->code != ERROR_NO_ZONES)
            return false;
    }
    request.overrides.value[SETTING_START] = measure->start;
    if (course || (measure->is_exact && context->result->is_timed))
        *out = time_again(context, &request);
    out->has_new_zones = course != NULL;
    return true;
}
