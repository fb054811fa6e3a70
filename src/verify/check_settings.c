/* Says which settings were assumed, and which would have fitted. */
#include "verify/checks.h"

#include "base/number.h"
#include "match/agreement.h"
#include "match/fit.h"

const char *settings_hint(const struct run_context *context)
{
    static const char *const fixers[] = {[SOURCE_ZONE] = "the zone's own key",
                                         [SOURCE_OPTION] = "the option",
                                         [SOURCE_ZONE_FILE] = "the zone file"};
    if (!context->match.forbidden)
        return "";
    const struct variant variant = context->match.forbidden->variant;
    struct arena *arena = context->scratch;
    const char *fitting = "";
    const char *fixed_ones = "";
    for (enum setting setting = 0; setting < SETTING_COUNT; setting++) {
        const struct choice chosen = context->match.timings->choices[setting];
        if (variant.changed.value[setting] == SETTING_UNSET)
            continue;
        fitting = arena_format(arena, "%s%s%s '%s'", fitting, *fitting ? " and " : "",
                               setting_name(setting),
                               setting_word(setting, variant.changed.value[setting]));
        if (is_fixed(chosen))
            fixed_ones =
                arena_format(arena, "%s%s%s says '%s'", fixed_ones, *fixed_ones ? " and " : "",
                             fixers[chosen.source], setting_word(setting, chosen.value));
    }
    if (variant.rules)
        fitting = arena_format(arena, "%s%srules '%s'", fitting, *fitting ? " and " : "",
                               variant.rules->name);
    if (!*fixed_ones)
        fixed_ones =
            arena_format(arena, "--rules says '%s'", context->match.timings->request.rules->name);
    return arena_format(arena, ". It would fit with %s, but %s", fitting, fixed_ones);
}

/* Fitting must not launder a forgery: a forger can move the stored start to a later frame, at which
 * another start rule would have restarted the clock. */
static void check_late_start(const struct run_context *context, struct findings *out)
{
    struct variant usual = context->match.fitted;
    usual.changed.value[SETTING_START] = SETTING_UNSET;
    const struct run *run = context->match.run;
    const struct run *usual_run = run_ending_near(
        &timing_under(context->match.timings, usual)->runs, (int64_t)run->end.frame);
    if (!usual_run || usual_run->time - run->time <= time_precision(run->time, 0))
        return;
    report(out, FINDING_LATE_START, SEVERITY_WARNING, (int64_t)run->start.frame,
           "the claim holds only if the clock restarted here, under the start rule '%s'; under the "
           "usual '%s' it starts on frame %zu, and the run takes %s s longer",
           setting_word(SETTING_START, context->match.fitted.changed.value[SETTING_START]),
           setting_word(SETTING_START, context->match.timings->choices[SETTING_START].value),
           usual_run->start.frame, fixed(usual_run->time - run->time, 6).text);
}

/* What the run comes to under other settings, as the end of a sentence. */
static const char *outcome_under(const struct run_context *context, struct variant variant)
{
    const struct runs *runs = &timing_under(context->match.timings, variant)->runs;
    const struct run *own = context->match.run;
    const struct run *run = run_ending_near(runs, own ? (int64_t)own->end.frame : 0);
    if (!run || run->stop_frame > 0 ||
        (own && (run->start.frame >= own->end.frame || run->end.frame <= own->start.frame)))
        return "no run";
    return arena_format(context->scratch, "%s s", fixed(run->time, 6).text);
}

static void state_setting(const struct run_context *context, struct findings *out,
                          enum setting setting)
{
    struct variant variant = context->match.fitted;
    const struct choice chosen = context->match.timings->choices[setting];
    const uint8_t fitted = variant.changed.value[setting];
    const char *name = setting_name(setting);
    if (fitted != SETTING_UNSET) {
        variant.changed.value[setting] = SETTING_UNSET;
        assume(out, name, "%s '%s' is assumed because it reproduces %s; '%s' would give %s", name,
               setting_word(setting, fitted),
               context->match.fit_is_partial ? "most of the claim" : "the claim",
               setting_word(setting, chosen.value), outcome_under(context, variant));
    } else if (setting == SETTING_TRIGGER && !is_fixed(chosen)) {
        const uint8_t other = chosen.value == TRIGGER_CENTER ? TRIGGER_EDGE : TRIGGER_CENTER;
        variant.changed.value[setting] = other;
        assume(out, name, "trigger '%s' is assumed; '%s' would give %s",
               setting_word(setting, chosen.value), setting_word(setting, other),
               outcome_under(context, variant));
    }
}

static void state_style(const struct recording *rec, struct findings *out)
{
    const struct style *style = &rec->play_style;
    if (style->source != STYLE_STOCK)
        return;
    assume(out, "style",
           "style %d is assumed to be the timer's stock '%s'%s; a server may renumber its styles, "
           "and --styles reads its own",
           (int)style->number, timers_style(rec->style_set, style->number)->name,
           style->allows_saved_states ? ", which allows saved states"
                                      : ", because the player falls as in that style");
}

static void state_carrying(const struct run *run, struct findings *out)
{
    if (run->start.is_carried)
        assume(out, "start-step",
               "the timer stores no frame in the start zone, so the first step is carried back "
               "for one tick, which reaches it");
    if (run->end.is_carried)
        assume(out, "end-step",
               "the timer stores no frame in the end zone, so the last step is carried on for one "
               "tick, which reaches it");
}

void check_settings(const struct run_context *context, struct findings *out)
{
    state_style(context->match.rec, out);
    if (!context->match.zones)
        return;
    const bool is_retimed = !needs_button(context->match.zones) &&
                            !(context->match.run && is_counted(&context->match.run->start));
    for (size_t i = 0; is_retimed && i < COUNT_OF(likeliest_first); i++)
        state_setting(context, out, likeliest_first[i]);
    if (context->match.fitted.rules)
        assume(out, "rules", "the formula '%s' is assumed because it reproduces the claim",
               context->match.fitted.rules->name);
    if (context->match.zones->request.rules->has_offsets_off && !context->options->rules)
        assume(out, "rules",
               "the server is assumed to have the timer's fractions of a tick turned off, because "
               "the header stores 0 for both and the time is a whole number of ticks");
    const struct course *course = context->match.zones->request.course;
    if (course->omission)
        assume(out, "zones",
               "the track is assumed to have no stop zone or split, since the reader %s",
               course->omission);
    if (course == context->file->capture->course)
        assume(out, "zones",
               "the zones are those stored in the replay itself, so they are only the file's own "
               "word; give --zones to check the run against the map's");
    if (context->match.run)
        state_carrying(context->match.run, out);
    if (context->match.run && context->match.fitted.changed.value[SETTING_START] != SETTING_UNSET &&
        !context->match.fit_is_partial)
        check_late_start(context, out);
}
