/* What was found about a timer, put into words. */
#include "drift/timer_history.h"

#include "base/buffer.h"
#include "base/calendar.h"
#include "base/text.h"

#include <inttypes.h>

enum { MAX_FINDINGS_OF_A_KIND = 5 };

static const char *const incident_codes[] = {"stall", "doubled", "early", "clock-change"};

static const char *moment(const struct event_log *log, double time, struct arena *arena)
{
    if (!log->wall_clock)
        return arena_format(arena, "%s s", trimmed(time, 3).text);
    return arena_string(arena, calendar_text(log->clock_start + (int64_t)floor(time)).text);
}

static const char *stall_outcome(const struct incident *stall, struct arena *arena)
{
    if (stall->missed > 0)
        return arena_format(arena, "%" PRId64 " firing%s missed", stall->missed,
                            stall->missed == 1 ? " was" : "s were");
    return stall->caught_up ? "the timer caught up and missed nothing" : "no firing was missed";
}

static const char *incident_text(const struct incident *incident, struct arena *arena)
{
    const struct digits size = trimmed(fabs(incident->seconds), 3);
    switch (incident->kind) {
    case INCIDENT_STALL:
        if (incident->on_schedule)
            return arena_format(
                arena, "is on schedule, but %s before it: the timer may not print every time",
                stall_outcome(incident, arena));
        return arena_format(arena, "came %s s late, as after a stall or hibernation; %s", size.text,
                            stall_outcome(incident, arena));
    case INCIDENT_DOUBLED:
        return "is one too many: the timer may have been created twice, or print several lines";
    case INCIDENT_EARLY:
        return arena_format(
            arena, "came %s s early: the timer may have been triggered or restarted", size.text);
    default:
        return "is an hour out, which is taken as a change of the clock";
    }
}

void report_incidents(const struct timer_history *h, struct audit *audit, struct arena *arena)
{
    int64_t counts[COUNT_OF(incident_codes)] = {0};
    audit->missed = 0;
    for (size_t i = 0; i < h->incidents.count; i++) {
        const struct incident *incident = &h->incidents.items[i];
        const double time = h->firings[incident->firing].time;
        audit->missed += incident->missed < INT64_MAX - audit->missed ? incident->missed : 0;
        if (counts[incident->kind]++ < MAX_FINDINGS_OF_A_KIND)
            audit_add_finding(audit, arena, incident_codes[incident->kind], time,
                              "firing %zu, at %s, %s", incident->firing + 1,
                              moment(h->log, time, arena), incident_text(incident, arena));
    }
    for (size_t kind = 0; kind < COUNT_OF(counts); kind++)
        if (counts[kind] > MAX_FINDINGS_OF_A_KIND)
            audit_add_finding(audit, arena, incident_codes[kind], NAN,
                              "and %" PRId64 " more like it",
                              counts[kind] - MAX_FINDINGS_OF_A_KIND);
    audit->stalls = counts[INCIDENT_STALL];
    audit->doubled = counts[INCIDENT_DOUBLED];
    audit->early = counts[INCIDENT_EARLY];
}

void report_overtaking(const struct timer_history *h, const struct overtaking *overtaking,
                       struct audit *audit, struct arena *arena)
{
    const double time = h->firings[overtaking->firing].time;
    const size_t later = overtaking->count - 1;
    audit_add_finding(
        audit, arena, "order", time,
        "firing %zu, at %s, came after only %zu firing%s of %s, though %zu were due before it%s",
        overtaking->firing + 1, moment(h->log, time, arena), overtaking->other_fired,
        plural(overtaking->other_fired), h->log->timers.items[overtaking->other].name,
        overtaking->other_due,
        later > 0 ? arena_format(arena, "; %zu more came out of order", later) : "");
}

/* A timer that fires a whole number of times too often, or too seldom, may be a sound one with
 * copies or with silent firings. The times cannot tell, so say both. */
static void describe_lookalike(const struct timer_history *h, struct buffer *out)
{
    const double period = h->interval_seconds + h->slope;
    const double ratio = fmax(period / h->interval_seconds, h->interval_seconds / period);
    const struct digits times = fixed(ratio, 0);
    if (!(period > 0 && ratio > 1.5 && fabs(ratio - rint(ratio)) < 0.01))
        return;
    if (h->slope < 0)
        buffer_format(out, " %s evenly spaced copies of a sound timer would look the same.",
                      times.text);
    else
        buffer_format(out, " A sound timer that prints on one firing in %s would look the same.",
                      times.text);
}

static void describe_verdict(const struct timer_history *h, const struct audit *audit,
                             struct buffer *out)
{
    const struct digits band = trimmed(audit->band_seconds, 3);
    if (audit->verdict == DRIFT_DRIFTING) {
        buffer_format(
            out, "It fires every %s s instead of every %s s, and has %s %s s.",
            trimmed(h->interval_seconds + (isnan(h->slope) ? audit->drift : h->slope), 4).text,
            trimmed(h->interval_seconds, 6).text,
            audit->drift < 0 ? "run ahead by" : "fallen behind by",
            trimmed(fabs(audit->drift), 3).text);
    } else if (h->accumulated != 0) {
        buffer_format(
            out,
            "Too short to tell: it has fallen behind by %s s in two steps, which in times this "
            "rough may be brief lag or a slow drift. Drift would make a third within about %" PRId64
            " more firings.",
            trimmed(h->accumulated, 3).text, audit->firings_needed);
    } else if (audit->verdict == DRIFT_UNDETERMINED) {
        buffer_format(
            out,
            "Too short to tell: drift would take about %" PRId64 " more firing%s in a row "
            "(%s) to show past the %s s that jitter can explain.",
            audit->firings_needed, plural((uint64_t)audit->firings_needed),
            clock_time((double)audit->firings_needed * h->interval_seconds, 0).text, band.text);
    } else if (h->count == 1) {
        buffer_string(out, "It fired once, on time.");
    } else if (audit->max_error > audit->band_seconds + TIME_EPSILON) {
        buffer_string(out, "Its error does not accumulate.");
    } else {
        buffer_format(out, "Its error%s stays within the %s s that jitter can explain.",
                      audit->stalls > 0 ? ", stalls aside," : "", band.text);
    }
}

static void describe_models(const struct timer_history *h, const struct model_fit *fit,
                            const struct audit *audit, struct buffer *out)
{
    const size_t count = audit->models.count;
    buffer_string(out, " The ");
    for (size_t i = 0; i < count; i++) {
        if (i > 0)
            buffer_string(out, i + 1 < count ? ", " : " and ");
        buffer_string(out, audit->models.items[i]);
    }
    buffer_string(out, count == 1 ? " scheduler reproduces" : " schedulers each reproduce");
    buffer_string(out, audit->doubled + audit->early > 0 && !fit->float32 ? " the regular firings"
                                                                          : " the firings");
    if (fit->float32)
        buffer_string(out, " in 32-bit floats");
    if (fit->lagged)
        buffer_string(out, ", but for brief lag");
    if (h->log->tick_seconds <= 0 && count == 1)
        buffer_format(out, ", for example at %s ticks per second",
                      trimmed(1 / fit->tick_seconds, 2).text);
    buffer_char(out, '.');
}

static const char *remedy(const struct timer_history *h, const struct model_fit fits[MODEL_COUNT])
{
    if (h->interval_seconds < h->log->tick_seconds)
        return "No timer can fire more often than the server ticks. Use a longer interval.";
    if (h->interval_seconds < GATE_SECONDS)
        return "Timers are looked at only every 0.1 s, so none can fire more often. Use an "
               "interval of 0.1 s or more, or do the work on every game frame.";
    if (fits[MODEL_CORRECTED].float32 || fits[MODEL_SOURCEMOD].float32)
        return "The server's 32-bit clock has run so long that it is too coarse for this timer. "
               "Change the map or restart the server more often.";
    if (fits[MODEL_NAIVE].reproduces)
        return "Count each deadline from the old deadline instead of from now (next += interval), "
               "as SourceMod has done since November 2007. If a plugin creates the timer anew in "
               "its callback, use one repeating timer. Measure time by the clock, not by counting "
               "firings.";
    if (fits[MODEL_AMXX].reproduces)
        return "The passes come further apart than the interval, because their gate counts from "
               "now. Use a longer interval, or measure time by the clock, not by counting firings.";
    return "Check that this is the interval the plugin asks for, and that the server keeps up its "
           "tick rate. Use one repeating timer whose deadline counts from the old deadline, and "
           "measure time by the clock, not by counting firings.";
}

void report_cause(const struct timer_history *h, const struct model_fit fits[MODEL_COUNT],
                  struct audit *audit, struct arena *arena)
{
    const struct model_fit *first = NULL;
    for (size_t model = 0; model < MODEL_COUNT; model++) {
        if (!fits[model].reproduces)
            continue;
        first = first ? first : &fits[model];
        audit_add_model(audit, arena, scheduler_model_names[model]);
    }
    struct buffer text = {0};
    describe_verdict(h, audit, &text);
    if (first)
        describe_models(h, first, audit, &text);
    if (!first && audit->verdict == DRIFT_DRIFTING) {
        buffer_string(&text, " No known scheduler reproduces the firings.");
        describe_lookalike(h, &text);
        if (h->log->resolution_seconds > h->wait_seconds && h->accumulated > 0 &&
            h->slope < fmax(h->wait_seconds, MAX_LAG_SHARE * h->interval_seconds))
            buffer_format(&text,
                          " Repeated stalls of under %s s, which these times cannot show, would "
                          "look the same.",
                          trimmed(2 * h->log->resolution_seconds, 1).text);
    }
    audit->explanation = arena_string(arena, buffer_text(&text));
    buffer_free(&text);
    if (audit->verdict == DRIFT_DRIFTING)
        audit->remedy = remedy(h, fits);
}
