#include "output/audit.h"

#include "base/number.h"
#include "base/text.h"
#include "output/chart.h"
#include "output/run_fields.h"
#include "output/run_words.h"

#include <math.h>

enum { LABEL_COLUMN = 2, VALUE_COLUMN = 12 };

static void emit_run(struct emitter *e, const struct audit *audit)
{
    emit_count(e, "run", audit->run);
    emit_string(e, "map", audit->map);
    emit_count(e, "track", audit->track);
    emit_count(e, "stage", audit->stage);
    emit_count(e, "style", audit->style);
    emit_runner(e, &audit->player);
    emit_seconds(e, "claimed_time", audit->claimed_time);
    emit_seconds(e, "true_time", audit->true_time);
    emit_list(e, "events", "offset");
    for (size_t i = 0; i < audit->events.count; i++) {
        const struct event_offset *event = &audit->events.items[i];
        emit_object(e, NULL, true);
        emit_string(e, "name", event->name);
        emit_seconds(e, "time", event->time);
        emit_seconds(e, "offset", event->offset);
        emit_end(e);
    }
    emit_end(e);
}

static void emit_findings(struct emitter *e, const struct audit *audit)
{
    emit_list(e, "findings", "code");
    for (size_t i = 0; i < audit->findings.count; i++) {
        const struct audit_finding *finding = &audit->findings.items[i];
        emit_object(e, NULL, true);
        emit_string(e, "code", finding->code);
        emit_seconds(e, "time", finding->time);
        emit_string(e, "message", finding->message);
        emit_end(e);
    }
    emit_end(e);
}

void emit_audit(struct emitter *e, const struct audit *audit)
{
    emit_record(e, "timer", 1);
    emit_string(e, "file", audit->file);
    emit_string(e, "timer", audit->timer);
    emit_real(e, "interval", audit->interval_seconds, 9);
    emit_bool(e, "interval_inferred", audit->interval_inferred);
    emit_exact(e, "tick_interval", audit->tick_seconds);
    emit_count(e, "firings", audit->firings);
    emit_string(e, "verdict", drift_verdict_names[audit->verdict]);
    emit_seconds(e, "drift", audit->drift);
    emit_real(e, "drift_per_firing", audit->drift_per_firing, 9);
    emit_seconds(e, "max_error", audit->max_error);
    emit_seconds(e, "band", audit->band_seconds);
    emit_count(e, "missed", audit->missed);
    emit_count(e, "doubled", audit->doubled);
    emit_count(e, "early", audit->early);
    emit_count(e, "stalls", audit->stalls);
    emit_count(e, "sessions", audit->sessions);
    emit_count(e, "firings_needed", audit->firings_needed);
    emit_string(e, "model", audit->model);
    emit_list(e, "models", NULL);
    for (size_t i = 0; i < audit->models.count; i++)
        emit_string(e, NULL, audit->models.items[i]);
    emit_end(e);
    emit_string(e, "explanation", audit->explanation);
    emit_string(e, "remedy", audit->remedy);
    emit_run(e, audit);
    emit_error(e, audit->error, audit->error_message);
    emit_findings(e, audit);
    emit_end(e);
}

static void show_label(struct screen *screen, const char *label)
{
    screen_tab(screen, LABEL_COLUMN);
    screen_text(screen, TONE_FAINT, label);
    screen_tab(screen, VALUE_COLUMN);
}

static void show_prose(struct screen *screen, const char *label, const char *text)
{
    if (!text)
        return;
    show_label(screen, label);
    screen_paragraph(screen, TONE_PLAIN, text);
}

enum tone drift_tone(enum drift_verdict verdict)
{
    static const enum tone tones[] = {[DRIFT_STEADY] = TONE_GOOD,
                                      [DRIFT_DRIFTING] = TONE_BAD,
                                      [DRIFT_UNDETERMINED] = TONE_WARNING,
                                      [DRIFT_UNREADABLE] = TONE_BAD};
    return tones[verdict];
}

static void show_heading(struct screen *screen, const struct audit *audit)
{
    screen_format(screen, TONE_PLAIN, "%s: ", audit->file);
    if (audit->timer) {
        screen_text(screen, TONE_STRONG, audit->timer);
        if (audit->run > 1)
            screen_format(screen, TONE_PLAIN, " (run %s)", whole(audit->run).text);
        if (audit->player.name)
            screen_format(screen, TONE_PLAIN, " of %s", audit->player.name);
        screen_text(screen, TONE_PLAIN, ": ");
    }
    screen_text(screen, drift_tone(audit->verdict), drift_verdict_names[audit->verdict]);
    if (audit->model && (audit->subject != AUDIT_TIMER || audit->verdict == DRIFT_DRIFTING))
        screen_format(screen, TONE_PLAIN, " (%s)", audit->model);
    screen_line(screen);
}

static void show_count(struct screen *screen, int64_t count, const char *word)
{
    if (count > 0)
        screen_format(screen, TONE_PLAIN, ", %s %s", whole(count).text, word);
}

static void show_firings(struct screen *screen, const struct audit *audit)
{
    show_label(screen, "firings");
    screen_text(screen, TONE_PLAIN, whole(audit->firings).text);
    if (!isnan(audit->interval_seconds))
        screen_format(screen, TONE_PLAIN, ", due every %s s",
                      trimmed(audit->interval_seconds, 6).text);
    if (audit->sessions > 1)
        screen_format(screen, TONE_PLAIN, ", in %s sessions", whole(audit->sessions).text);
    show_count(screen, audit->missed, "missed");
    show_count(screen, audit->doubled, "doubled");
    show_count(screen, audit->early, "early");
    screen_line(screen);
}

static void show_signed(struct screen *screen, double seconds, int32_t decimals, const char *after)
{
    screen_format(screen, TONE_PLAIN, "%s s%s", signed_words(seconds, decimals).text, after);
}

static void show_drift(struct screen *screen, const struct audit *audit)
{
    const int32_t decimals = audit->subject == AUDIT_RUN_CLOCK ? 6 : 3;
    show_label(screen, "drift");
    show_signed(screen, audit->drift, decimals, "");
    if (audit->subject == AUDIT_TIMER && !isnan(audit->drift_per_firing)) {
        screen_text(screen, TONE_PLAIN, ", ");
        show_signed(screen, audit->drift_per_firing, 4, " per firing");
    }
    if (audit->series.count > 1)
        screen_format(screen, TONE_PLAIN, "; worst error %s s",
                      fixed(audit->max_error, decimals).text);
    screen_line(screen);
}

static void show_events(struct screen *screen, const struct audit *audit)
{
    for (size_t i = 0; i < audit->events.count; i++) {
        const struct event_offset *event = &audit->events.items[i];
        show_label(screen, i == 0 ? "events" : "");
        screen_text(screen, TONE_PLAIN, event->name);
        screen_right(screen, TONE_PLAIN, VALUE_COLUMN + 26, clock_time(event->time, 3).text);
        screen_text(screen, TONE_PLAIN, "  the timer's is ");
        show_signed(screen, event->offset, 3, " from the crossing");
        screen_line(screen);
    }
}

void show_audit(struct screen *screen, const struct audit *audit)
{
    show_heading(screen, audit);
    show_prose(screen, "error", audit->error_message);
    if (audit->subject == AUDIT_TIMER)
        show_firings(screen, audit);
    if (!isnan(audit->claimed_time))
        show_prose(screen, "claim", clock_time(audit->claimed_time, 6).text);
    if (!isnan(audit->drift))
        show_drift(screen, audit);
    show_error_chart(screen, audit);
    show_events(screen, audit);
    show_prose(screen, "why", audit->explanation);
    for (size_t i = 0; i < audit->findings.count; i++) {
        screen_tab(screen, LABEL_COLUMN);
        screen_text(screen, TONE_WARNING, audit->findings.items[i].code);
        screen_tab(screen, VALUE_COLUMN);
        screen_paragraph(screen, TONE_PLAIN, audit->findings.items[i].message);
    }
    show_prose(screen, "remedy", audit->remedy);
    screen_line(screen);
}
