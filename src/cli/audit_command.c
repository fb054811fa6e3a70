#include "base/text.h"
#include "cli/complain.h"
#include "cli/replay_batch.h"
#include "drift/file.h"
#include "output/audit.h"
#include "output/audit_summary.h"
#include "output/html/audit_page.h"

#include <string.h>

struct auditor {
    struct setup setup;
    struct event_patterns patterns;
    struct emitter emitter;
    struct screen screen;
    struct audit_tally tally;
    struct audit_sheets sheets;
    enum exit_status status;
    bool any_hidden, any_timer;
    size_t logs_without_timers;
    bool *has_result; /* for each pattern */
};

static void *audit_item(void *context, const struct item *item, struct arena *arena)
{
    const struct auditor *auditor = context;
    return audit_file(item, &auditor->setup.verify, &auditor->patterns, arena);
}

static void count_drift(struct auditor *auditor, enum drift_verdict verdict)
{
    count_verdict(auditor->setup.options, drift_verdict_names[verdict], &auditor->status);
}

/* Of an archive's runs, only the exceptions are shown. */
static bool deserves_text(const struct options *options, const struct audit *audit, bool was_found)
{
    return audit->subject == AUDIT_TIMER || audit->verdict != DRIFT_STEADY ||
           audit->findings.count > 0 || option_value(options, "all") ||
           options->where.conditions.count > 0 ||
           !(was_found || option_value(options, "files-from"));
}

static void note_result(struct auditor *auditor, const struct audit *audit)
{
    auditor->any_timer |= audit->subject == AUDIT_TIMER;
    for (size_t i = 0; audit->subject == AUDIT_TIMER && i < auditor->patterns.all.count; i++)
        auditor->has_result[i] |= strcmp(audit->timer, auditor->patterns.all.items[i].name) == 0;
}

static void complain_of_unmatched(struct auditor *auditor)
{
    for (size_t i = 0; i < auditor->patterns.all.count; i++) {
        if (auditor->has_result[i])
            continue;
        complain("--event: no message in any file matches the timer '%s'",
                 auditor->patterns.all.items[i].name);
        count_drift(auditor, DRIFT_UNDETERMINED);
    }
}

static bool deliver_audits(void *context, void *outcome)
{
    struct auditor *auditor = context;
    const struct options *options = auditor->setup.options;
    const struct audits *audits = outcome;
    auditor->logs_without_timers += audits->is_log_without_timers;
    for (size_t i = 0; i < audits->all.count; i++) {
        const struct audit *audit = &audits->all.items[i];
        note_result(auditor, audit);
        if (audit->error == ERROR_BAD_ZONE_FILE)
            auditor->status = STATUS_NOT_DONE;
        if (audit->verdict == DRIFT_UNREADABLE)
            setup_complain(&auditor->setup, audit->error_message);
        const struct filter_subject subject = {audit->map,     audit->style,
                                               audit->track,   audit->stage,
                                               &audit->player, drift_verdict_names[audit->verdict],
                                               audit->run};
        if (!filter_keeps(&options->where, &subject))
            continue;
        audit_tally_add(&auditor->tally, audit);
        count_drift(auditor, audit->verdict);
        if (options->format == FORMAT_HTML)
            audit_sheets_add(&auditor->sheets, audit);
        else if (options->format != FORMAT_TEXT)
            emit_audit(&auditor->emitter, audit);
        else if (deserves_text(options, audit, audits->was_found))
            show_audit(&auditor->screen, audit);
        else
            auditor->any_hidden = true;
    }
    return setup_flush(&auditor->setup);
}

static void emit_tally(struct emitter *emitter, const void *tally)
{
    emit_audit_summary(emitter, tally);
}

static void sum_up(struct auditor *auditor)
{
    const struct setup *setup = &auditor->setup;
    struct audit_tally *tally = &auditor->tally;
    const size_t quiet_logs = auditor->logs_without_timers;
    tally->files = setup->counts.files - quiet_logs;
    tally->skipped = setup->counts.skipped + quiet_logs;
    if (audit_tally_finish(tally, setup->verify.leaderboard ? &setup->leaderboard.records : NULL))
        count_drift(auditor, DRIFT_DRIFTING);
    complain_of_unmatched(auditor);
    if (quiet_logs > 0 && !auditor->any_timer && auditor->patterns.all.count == 0)
        complain("found no timer in %zu log%s: " NO_TIMER_ADVICE, quiet_logs, plural(quiet_logs));
    if (tally->files + tally->records + setup->counts.older == 0) {
        complain("found nothing to audit");
        count_drift(auditor, DRIFT_UNDETERMINED);
    }
    if (setup->options->format == FORMAT_TEXT)
        show_audit_summary(&auditor->screen, tally);
    if (setup->options->format == FORMAT_HTML)
        write_audit_page(auditor->screen.out, &auditor->sheets, tally);
    if (auditor->any_hidden)
        screen_paragraph(&auditor->screen, TONE_FAINT,
                         "Steady clocks are not listed; --all lists them.");
}

static enum exit_status audit_paths(struct auditor *auditor, const struct options *options)
{
    struct setup *setup = &auditor->setup;
    if (!setup_open(setup, options, STAGES_OF_AUDIT))
        return STATUS_NOT_DONE;
    auditor->screen = (struct screen){.out = &setup->out.pending, .color = options->color};
    emit_start(&auditor->emitter, options->format, &setup->out.pending);
    if (setup_run(setup, &(struct task){auditor, audit_item, deliver_audits})) {
        sum_up(auditor);
        emit_finish(&auditor->emitter);
    } else {
        auditor->status = STATUS_NOT_DONE;
        emit_abandon(&auditor->emitter);
    }
    return setup_close(
        setup, sink_flush(&setup->out)
                   ? write_summary_file(options, emit_tally, &auditor->tally, auditor->status)
                   : STATUS_NOT_DONE);
}

static enum exit_status run_audit(const struct options *options)
{
    struct auditor auditor = {0};
    struct arena arena = {0};
    struct error err;
    bool usable = true;
    for (size_t i = 0; usable && i < options->given.count; i++)
        if (equal_nocase(options->given.items[i].name, "event"))
            usable =
                event_patterns_add(&auditor.patterns, options->given.items[i].value, &arena, &err);
    auditor.has_result = arena_new(&arena, auditor.patterns.all.count + 1, sizeof(bool));
    const enum exit_status status =
        usable ? audit_paths(&auditor, options)
               : refuse_usage(options->command, arena_format(&arena, "--event: %s", err.message));
    audit_sheets_free(&auditor.sheets);
    audit_tally_free(&auditor.tally);
    arena_free(&arena);
    return status;
}

static const struct option_spec audit_options[] = {
    {"event", 0, "NAME=INTERVAL:REGEX",
     "a timer, by the message that it leaves in a log or demo; repeatable. Without it, the "
     "messages that repeat regularly are found"},
    {"all", 0, NULL, "in the text for a folder or an archive, list the steady clocks too"},
    {0},
};

const struct command audit_command = {
    .name = "audit",
    .summary = "audit timer events and clocks for drift",
    .operands = "PATH...",
    .description =
        "Tells for each repeating timer in an events CSV, a frames CSV, a log or a demo "
        "whether it drifts, which scheduler explains it, and what to do. For a replay it "
        "audits the clock that timed the run, and with zones the timer's own events. See "
        "ticktrace-audit(1).",
    .examples = "ticktrace audit events.csv\n"
                "ticktrace audit --event 'advert=60:Visit our forum' addons/sourcemod/logs/\n"
                "ticktrace audit --where verdict=drifting --records times.sql replays/\n",
    .groups = OPTIONS_FOR_REPLAYS | OPTIONS_BATCH | OPTIONS_CLAIM | OPTIONS_RECORDS,
    .own_options = audit_options,
    .takes_records_alone = true,
    .has_html = true,
    .run = run_audit,
};
