#include "verify/retime.h"

#include "verify/fit.h"
#include "verify/pairing.h"
#include "verify/trials.h"

#include <string.h>

static void copy_header(const struct subject *subject, struct result *result)
{
    const struct capture *capture = subject->submission->capture;
    const struct recording *rec = subject->rec;
    struct arena *keep = subject->submission->keep;
    result->format = capture->format;
    result->format_version = capture->format_version;
    for (size_t i = 0; result->depth == DEPTH_INFO && i < capture->facts.count; i++)
        *LIST_ADD(keep, &result->facts) = (struct fact){
            capture->facts.items[i].name, arena_string(keep, capture->facts.items[i].value)};
    result->length_seconds = capture->length_seconds;
    if (!rec)
        return;
    result->map = arena_string(keep, rec->map);
    result->track = rec->track;
    result->stage = rec->stage;
    result->style = rec->style;
    result->style_name = style_of(subject->submission->terms, rec).name;
    result->player = rec->player;
    result->player.name = arena_string(keep, rec->player.name);
    if (rec->interval_seconds > 0)
        result->interval_seconds = rec->interval_seconds;
    if (isnan(result->length_seconds) && rec->count > 0)
        result->length_seconds = (double)(frame_tick(rec, rec->count - 1) - frame_tick(rec, 0)) *
                                 result->interval_seconds;
}

static void copy_claim(const struct claim *claim, struct result *result, struct arena *keep)
{
    result->claimed_time = claim->time;
    result->stored = claim->statistics;
    for (size_t i = 0; i < claim->splits.count; i++) {
        const struct claim_split *split = &claim->splits.items[i];
        *LIST_ADD(keep, &result->claimed_splits) =
            (struct split_time){split->type, split->number, NULL, split->frame, split->time, NAN};
    }
}

/* Claims come in order of their ends. Frames that an earlier one has are not checked again, or each
 * of many finishes without a start would answer for the whole recording up to it. */
static struct span unclaimed_part(const struct subject *subject, struct span span)
{
    size_t *until = &subject->trials->claimed_until[subject->claim->end_frame != UNKNOWN];
    if (span.first < *until)
        span.first = *until < span.end ? *until : span.end;
    if (span.end > *until)
        *until = span.end;
    return span;
}

static struct span span_of(const struct subject *subject)
{
    const struct recording *rec = subject->rec;
    const struct claim *claim = subject->claim;
    if (!subject->frames)
        return (struct span){0, 0};
    if (subject->run)
        return (struct span){subject->run->start.frame + 1, subject->run->end.frame + 1};
    const enum depth depth = subject->submission->terms->depth;
    /* Between the runs of a session, teleports and noclip are nobody's business. */
    const bool is_placed = claim && claim->start_frame != UNKNOWN;
    if (depth == DEPTH_TIME || (rec->is_session && depth == DEPTH_VERIFY && !is_placed))
        return (struct span){0, 0};
    struct span span = {1, rec->count};
    if (rec->is_session && depth == DEPTH_INFO)
        return span;
    if (claim && claim->end_frame >= 0 && (uint64_t)claim->end_frame < rec->count)
        span.end = (size_t)claim->end_frame + 1;
    if (is_placed && claim->start_frame >= 0)
        span.first =
            (uint64_t)claim->start_frame < span.end ? (size_t)claim->start_frame + 1 : span.end;
    return claim ? unclaimed_part(subject, span) : span;
}

/* The ticks that the timer had cut by the time the split was reached. */
static int64_t ticks_cut_before(const struct subject *subject, const struct split *split,
                                int64_t so_far)
{
    for (size_t i = 0; subject->claim && i < subject->claim->cuts.count; i++)
        if (split->type == ZONE_STAGE && subject->claim->cuts.items[i].stage == split->number)
            return subject->claim->cuts.items[i].ticks_so_far;
    return so_far;
}

static void copy_run(struct subject *subject, struct result *result)
{
    const struct recording *rec = subject->rec;
    const bool adds_cuts = subject->zones->request.rules->adds_cut_ticks;
    result->is_timed = true;
    result->run = *subject->run;
    result->cut_ticks = rec->cut_ticks;
    subject->splits = find_splits(subject->zones, subject->run, subject->submission->scratch);
    int64_t cut_ticks = 0;
    for (size_t i = 0; i < subject->splits.reached.count; i++) {
        const struct split *split = &subject->splits.reached.items[i];
        cut_ticks = adds_cuts ? ticks_cut_before(subject, split, cut_ticks) : 0;
        *LIST_ADD(subject->submission->keep, &result->splits) =
            (struct split_time){split->type,
                                split->number,
                                split->crossing.zone->name,
                                (int64_t)split->crossing.frame,
                                split->time + (double)cut_ticks * rec->interval_seconds,
                                split->exact_time};
    }
}

static void explain_no_run(struct subject *subject)
{
    const struct runs *runs = &subject->trials->chosen->runs;
    const struct recording *rec = subject->rec;
    const size_t players = subject->submission->capture->recordings.count;
    const char *reason =
        "the timer announced a finish, but no run through these zones ends near it";
    if (subject->run)
        reason = arena_format(subject->submission->scratch, "a stop zone cancelled it on frame %zu",
                              subject->run->stop_frame);
    else if (runs->count > 0 && subject->claim && subject->claim->end_frame >= (int64_t)rec->count)
        reason =
            "the recording stops before the timer's finish, so only its arithmetic can be checked";
    else if (runs->count == 0)
        reason = trial_why_no_run(subject->trials, subject->trials->chosen);
    const bool speaks_for_all =
        players > 1 && !subject->claim && !subject->submission->terms->player;
    struct error err;
    error_set(&err, ERROR_NO_RUN, "no run%s: %s%s", speaks_for_all ? " by any player" : "", reason,
              rec->truncated && !subject->run ? "; the file is cut short" : "");
    result_fail(subject->result, &err, subject->submission->keep);
}

static void time_subject(struct subject *subject)
{
    struct result *result = subject->result;
    const struct trial *trial = subject->trials->chosen;
    subject->zones = &trial->zones;
    if (result->depth == DEPTH_VERIFY && subject->claim && !isnan(subject->claim->time))
        trial = fit_settings(subject);
    subject->span = span_of(subject);
    result->track = subject->trials->request.track;
    if (!result->map)
        result->map = subject->zones->request.course->map;
    if (subject->run && subject->run->stop_frame == 0)
        copy_run(subject, result);
    else if (result->depth != DEPTH_INFO)
        explain_no_run(subject);
    if (result->depth != DEPTH_INFO)
        state_settings(subject, trial);
}

static void note_settings(const struct subject *subject, const struct pairing *pairing)
{
    struct result *result = subject->result;
    const struct terms *terms = subject->submission->terms;
    result->rules = rules_for(terms, subject->rec);
    if (pairing->trials)
        memcpy(result->settings, pairing->trials->choices, sizeof result->settings);
    else if (result->rules)
        choose_settings(terms, subject->rec, NULL, result->settings);
    if (pairing->trials && pairing->trials->request.course)
        result->zones = pairing->trials->request.course->file;
}

/* `info` says what a file holds, so that it cannot be timed is no error. */
static bool bears_on(const struct error *error, enum depth depth)
{
    return depth != DEPTH_INFO || error->code == ERROR_USAGE || error->code == ERROR_DAMAGED ||
           error->code == ERROR_BAD_ZONE_FILE;
}

static void fill_subject(struct subject *subject, const struct pairing *pairing)
{
    struct result *result = subject->result;
    const struct recording *rec = subject->rec;
    struct arena *keep = subject->submission->keep;
    result->frames = (int64_t)(rec->why_no_frames ? rec->header_frame_count : rec->count);
    subject->trials = pairing->trials;
    subject->frames = pairing->trials ? pairing->trials->frames : NULL;
    subject->run = pairing->run;
    subject->claim = pairing->claim;
    if (subject->claim)
        copy_claim(subject->claim, result, keep);
    if (pairing->rate_assumption)
        assume(subject, "tickrate", "%s", pairing->rate_assumption);
    if (pairing->error && bears_on(pairing->error, result->depth))
        result_fail(result, pairing->error, keep);
    else if (pairing->error && pairing->error->code == ERROR_NO_FRAMES)
        skip_check(subject, "statistics", pairing->error->message);
    note_settings(subject, pairing);
    if (pairing->trials && pairing->trials->chosen)
        time_subject(subject);
    else
        subject->span = span_of(subject);
}

static struct subject *add_subject(struct subjects *subjects, struct submission *submission,
                                   const struct recording *rec)
{
    struct subject *subject = LIST_ADD(submission->scratch, subjects);
    subject->submission = submission;
    subject->rec = rec;
    subject->hint = "";
    subject->result =
        result_new(submission->input.name, submission->terms->depth, submission->keep);
    copy_header(subject, subject->result);
    return subject;
}

struct subjects retime(struct submission *submission, const struct error *failure)
{
    const struct capture *capture = submission->capture;
    struct subjects subjects = {0};
    struct error no_player;
    if (!failure && !check_player(capture, submission->terms->player, &no_player))
        failure = &no_player;
    if (failure) {
        const struct recording *rec =
            capture->recordings.count > 0 ? capture->recordings.items : NULL;
        result_fail(add_subject(&subjects, submission, rec)->result, failure, submission->keep);
        return subjects;
    }
    const struct pairings pairings = pair_runs(submission);
    int32_t number = 0;
    for (size_t i = 0; i < pairings.count; i++) {
        struct subject *subject = add_subject(&subjects, submission, pairings.items[i].rec);
        fill_subject(subject, &pairings.items[i]);
        if (subject->run || subject->claim)
            subject->result->number = ++number;
    }
    return subjects;
}
