#include "drift/file.h"

#include "base/encoding.h"
#include "drift/clock_audit.h"
#include "drift/timer_audit.h"
#include "formats/event/capture_events.h"
#include "formats/event/events_csv.h"
#include "formats/event/log.h"
#include "formats/replay/replay.h"
#include "match/agreement.h"
#include "match/prepare.h"
#include "ticktrace.h"

struct file_audit {
    const struct item *item;
    const struct verify_options *options;
    const struct event_patterns *patterns;
    struct audits *out;
};

static struct event_log log_with_tick(double tick_seconds)
{
    struct event_log log = event_log_empty();
    log.tick_seconds = tick_seconds;
    return log;
}

/* In a folder or an archive, a timer given by --event is listed only for the files in which it
 * fires. */
static void drop_absent_timers(const struct file_audit *job)
{
    struct audits *out = job->out;
    size_t kept = 0;
    for (size_t i = 0; i < out->all.count; i++)
        if (!out->was_found || out->all.items[i].subject != AUDIT_TIMER ||
            out->all.items[i].firings > 0)
            out->all.items[kept++] = out->all.items[i];
    out->all.count = kept;
}

static bool audit_events(const struct file_audit *job, bool is_log)
{
    const struct item *item = job->item;
    struct event_log log = log_with_tick(job->options->interval_seconds);
    struct input in;
    const bool read = is_log ? log_read(item->stream, job->patterns, &log, item->error)
                             : item_read(item, &in) && events_csv_read(&in, &log, item->error);
    if (read)
        audit_timers(&log, job->out);
    event_log_free(&log);
    drop_absent_timers(job);
    return read && (job->out->all.count > 0 ||
                    error_set(item->error, ERROR_NO_EVENTS, "%s",
                              is_log ? NO_TIMER_ADVICE : "there is no firing below the header"));
}

/* For an audit that has its verdict. Drift in the part of a file that could be read is still drift,
 * but a steady part does not make the whole steady. */
static void note_damage(const struct file_audit *job, struct audit *audit,
                        const struct recording *rec)
{
    const char *damage = job->item->workspace->capture.damage;
    if (damage)
        audit_add_finding(audit, job->out->arena, "damaged", NAN,
                          "part of the file was passed over, and is not audited: %s", damage);
    if (rec->truncated)
        audit_add_finding(audit, job->out->arena, "truncated", NAN,
                          "the file ends early, and is audited only as far as it goes");
    if ((damage || rec->truncated) && audit->verdict == DRIFT_STEADY) {
        audit->verdict = DRIFT_UNDETERMINED;
        audit->explanation = arena_format(
            job->out->arena, "%s But not all of the file could be read.", audit->explanation);
    }
}

static void name_recording(const struct file_audit *job, struct audit *audit,
                           const struct recording *rec)
{
    audit->map = arena_string(job->out->arena, rec->map);
    audit->track = rec->track;
    audit->stage = rec->stage;
    audit->style = rec->style;
    audit->player = rec->player;
    audit->player.name = arena_string(job->out->arena, rec->player.name);
    note_damage(job, audit, rec);
}

static void audit_clock(const struct file_audit *job, enum audit_subject what,
                        const struct clocked_run *c, const struct result *result)
{
    struct audit *audit =
        audits_add(job->out, what, what == AUDIT_RUN_CLOCK ? "run" : "player-clock");
    (what == AUDIT_RUN_CLOCK ? audit_run_clock : audit_player_clock)(c, audit, job->out->arena);
    name_recording(job, audit, c->rec);
    audit->run = result->number;
    audit->track = result->track;
}

static void audit_run(const struct file_audit *job, const struct run_context *context)
{
    const struct recording *rec = context->match.rec;
    struct claim claim = context->match.claim ? *context->match.claim : claim_of(NAN);
    /* The frames of a finish that was announced in a session are worked out from its time, so they
     * are no evidence, and the claim says nothing of the clock until its run is found. */
    if (rec->is_session)
        claim.start_frame = claim.end_frame = UNKNOWN;
    const bool timed = context->result->is_timed;
    const struct clocked_run c = {.rec = rec,
                                  .tick_seconds = rec->interval_seconds,
                                  .rules = context->match.zones
                                               ? context->match.zones->request.rules
                                               : context->result->rules,
                                  .claim = &claim,
                                  .precision = time_precision(claim.time, claim.last_digit),
                                  .run = timed ? context->match.run : NULL,
                                  .splits = timed ? &context->match.splits : NULL};
    if (context->match.claim && (timed || !rec->is_session))
        audit_clock(job, AUDIT_RUN_CLOCK, &c, context->result);
    if (timed && rec->server_tick)
        audit_clock(job, AUDIT_PLAYER_CLOCK, &c, context->result);
}

/* Audits the timers that a recording logged by name. `whole_clock` also asks for the player's clock
 * over all of it. */
static void audit_recording(const struct file_audit *job, const struct recording *rec,
                            bool whole_clock)
{
    const size_t first = job->out->all.count;
    if (whole_clock && rec->server_tick && rec->count >= MIN_CLOCK_SAMPLES)
        audit_player_clock(&(struct clocked_run){.rec = rec, .tick_seconds = rec->interval_seconds},
                           audits_add(job->out, AUDIT_PLAYER_CLOCK, "player-clock"),
                           job->out->arena);
    struct event_log log = log_with_tick(rec->interval_seconds);
    events_of_recording(rec, &log);
    audit_timers(&log, job->out);
    event_log_free(&log);
    for (size_t i = first; i < job->out->all.count; i++)
        name_recording(job, &job->out->all.items[i], rec);
}

static void audit_messages(const struct file_audit *job, const struct capture *capture,
                           const struct recording *rec)
{
    const size_t first = job->out->all.count;
    struct event_log log = log_with_tick(rec->interval_seconds);
    events_of_messages(capture, job->patterns, &log);
    audit_timers(&log, job->out);
    event_log_free(&log);
    for (size_t i = first; i < job->out->all.count; i++) {
        job->out->all.items[i].map = arena_string(job->out->arena, rec->map);
        note_damage(job, &job->out->all.items[i], rec);
    }
    drop_absent_timers(job);
}

/* An audit needs neither frames nor zones, so most reasons why a run has no time do not stop it. */
static bool can_audit(const struct run_context *context, struct error *err)
{
    const struct result *result = context->result;
    if (result_is_unreadable(result) || result->error == ERROR_USAGE ||
        result->error == ERROR_BAD_ZONE_FILE) {
        error_set(err, result->error, "%s", result->error_message);
        err->names_file = true;
        return false;
    }
    return context->match.rec->interval_seconds > 0 ||
           error_set(err, ERROR_NO_TICKRATE, "the file states no tick rate; give --tickrate");
}

static bool audit_capture(const struct file_audit *job)
{
    struct workspace *workspace = job->item->workspace;
    const struct input_file file = ticktrace_read(job->options, job->item);
    if (file.failure)
        return false;
    const struct examined_runs examined =
        ticktrace_examine(job->options, &file, &workspace->scratch, &workspace->scratch);
    bool any_run = false;
    for (size_t i = 0; i < examined.count; i++) {
        if (!can_audit(&examined.items[i], job->item->error))
            return false;
        audit_run(job, &examined.items[i]);
        any_run |= examined.items[i].result->is_timed;
    }
    const struct capture *capture = &workspace->capture;
    for (size_t i = 0; i < capture->recordings.count; i++) {
        struct recording rec = capture->recordings.items[i];
        const char *assumption = NULL;
        struct error ignored; /* a contradiction with the options was reported for its runs */
        if (job->options->player && !player_matches(&rec.player, job->options->player))
            continue;
        prepare_recording(job->options, &rec, &workspace->scratch, &assumption, &ignored);
        audit_recording(job, &rec, !any_run);
    }
    if (capture->messages.count > 0)
        audit_messages(job, capture, examined.items->match.rec);
    return job->out->all.count > 0 ||
           error_set(job->item->error, ERROR_NO_EVENTS,
                     "it holds no claimed time, no timer's events and no clock to audit%s%s",
                     capture->damage ? "; part of it was passed over: " : "",
                     capture->damage ? capture->damage : "");
}

struct audits *audit_file(const struct item *item, const struct verify_options *options,
                          const struct event_patterns *patterns, struct arena *arena)
{
    const struct input head = item_head(item);
    char preview[256];
    const bool is_text =
        head.size > 0 && text_preview(head.bytes, head.size, preview, sizeof preview);
    const bool is_table = events_csv_detect(&head);
    /* A console's log may begin with any amount of other text. */
    const bool may_be_log = is_text && !item->was_found && !replay_has_extension(item->name);
    const bool is_log = !is_table && !replay_detect(&head) && (may_be_log || log_detect(&head));
    if (!is_table && !is_log && is_not_replay(item))
        return NULL;
    struct audits *out = arena_new(arena, 1, sizeof *out);
    *out = (struct audits){
        .file = arena_string(arena, item->name), .was_found = item->was_found, .arena = arena};
    const struct file_audit job = {item, options, patterns, out};
    if (!(is_table || is_log ? audit_events(&job, is_log) : audit_capture(&job))) {
        const enum error_code code = item->error->code;
        if (code == ERROR_UNKNOWN_FORMAT && item_may_be_skipped(item))
            return NULL;
        out->is_log_without_timers = is_log && code == ERROR_NO_EVENTS && item_may_be_skipped(item);
        if (out->is_log_without_timers)
            return out;
        error_in_file(item->error, item->name);
        audits_add_failure(out, item->error);
    }
    return out;
}
