#include "batch/summary.h"

#include "base/number.h"
#include "base/text.h"
#include "batch/duplicates.h"
#include "batch/unusual_timing.h"
#include "formats/zone/library.h"
#include "verify/check_record.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Fewer runs than this may share a difference by chance. */
enum { MIN_SHARING = 3 };

void summary_start(struct summary *summary, struct stages stages,
                   const struct leaderboard *leaderboard)
{
    *summary = (struct summary){.stages = stages, .leaderboard = leaderboard};
    if (leaderboard)
        summary->record_is_matched =
            arena_new(&summary->arena, leaderboard->records.rows.count, sizeof(bool));
}

static void count_cause(struct summary *summary, struct causes *causes, const char *code,
                        const char *message, const char *file)
{
    size_t number = 0;
    if (lookup_add(&causes->keys, message ? message : code, &number))
        *LIST_ADD(&summary->arena, causes) =
            (struct cause){code, arena_string(&summary->arena, message), 0, file};
    causes->items[number].runs++;
}

static void count_difference(struct summary *summary, const struct result *result, const char *file)
{
    const double seconds = result->claimed_time - result->run.time;
    const double ticks = seconds / result->interval_seconds;
    if (!result->is_timed || !isfinite(ticks))
        return;
    char message[160];
    const bool is_whole = fabs(ticks) > 0.5 && fabs(ticks - rint(ticks)) < 0.05;
    snprintf(message, sizeof message, "the claim is %s %s%s too %s: likely the server's own rule",
             is_whole ? fixed(fabs(ticks), 0).text : trimmed(fabs(seconds), 4).text,
             is_whole ? "tick" : "s", is_whole && fabs(ticks) > 1.5 ? "s" : "",
             seconds < 0 ? "short" : "long");
    count_cause(summary, &summary->shared, "time-differs", message, file);
}

static void count_findings(struct summary *summary, const struct result *result, const char *file)
{
    bool seen[FINDING_CODE_COUNT] = {false};
    for (size_t i = 0; i < result->findings.count; i++) {
        const struct finding *finding = &result->findings.items[i];
        if (finding->severity == SEVERITY_NOTE || seen[finding->code])
            continue;
        seen[finding->code] = true;
        const char *code = finding_words()[finding->code];
        count_cause(summary, &summary->causes, code, NULL, file);
        if (finding->code != FINDING_START_DIFFERS && finding->code != FINDING_END_DIFFERS)
            continue;
        char message[256];
        snprintf(message, sizeof message,
                 "the %s of %.100s, track %d, is elsewhere: likely a moved zone",
                 finding->code == FINDING_START_DIFFERS ? "start" : "end",
                 result->map ? result->map : "the map", (int)result->track);
        count_cause(summary, &summary->shared, code, message, file);
    }
    if (seen[FINDING_TIME_DIFFERS] || seen[FINDING_HEADER_ARITHMETIC] ||
        seen[FINDING_UNCOUNTED_FRAMES])
        count_difference(summary, result, file);
}

static void count_settings(struct summary *summary, const struct result *result,
                           struct summary_run *run)
{
    const bool reproduces =
        result->is_timed && !isnan(result->claimed_time) && result->verdict != VERDICT_MISMATCH;
    for (enum setting setting = 0; reproduces && setting < SETTING_COUNT; setting++) {
        const struct choice choice = run->settings[setting] = result->settings[setting];
        if (choice.source != SOURCE_FITTED)
            continue;
        char message[128];
        snprintf(message, sizeof message,
                 "the claim fits only %s '%s': likely the server's setting", setting_name(setting),
                 setting_word(setting, choice.value));
        count_cause(summary, &summary->shared, setting_name(setting), message, run->file);
    }
}

bool is_wanted(const struct result *result, const struct filter *where)
{
    const bool has_verdict = result->stages.verify;
    const struct filter_subject subject = {
        result->map,   result->style,   result->track,
        result->stage, &result->player, has_verdict ? verdict_words()[result->verdict] : NULL,
        result->number};
    return filter_keeps(where, &subject);
}

bool summary_add(struct summary *summary, const struct result *result, const struct filter *where)
{
    if (summary->leaderboard && result_stands_for_record(result))
        summary->record_is_matched[result->record - summary->leaderboard->records.rows.items] =
            true;
    const bool has_verdict = summary->stages.verify;
    if (!is_wanted(result, where))
        return false;

    struct summary_run *run = LIST_ADD(NULL, &summary->runs);
    *run = (struct summary_run){.file = arena_string(&summary->arena, result->file),
                                .order = summary->results++,
                                .player = result->player,
                                .number = result->number,
                                .route_hash = result->route_hash,
                                .timing = run_timing_of(result)};
    if (result->route_shape.frames > 0)
        run->shape = arena_copy(&summary->arena, &result->route_shape, 1, sizeof *run->shape);
    run->player.name = arena_string(&summary->arena, result->player.name);
    summary->timed += result->is_timed;
    if (result->error != ERROR_NONE)
        count_cause(summary, &summary->causes, error_code_name(result->error), NULL, run->file);
    summary->needs_zones_advice |=
        result->error == ERROR_NO_ZONES && strstr(result->error_message, no_zones_advice);
    count_findings(summary, result, run->file);
    if (!has_verdict)
        return true;
    summary->verdicts[result->verdict]++;
    if (result->is_timed && isnan(result->claimed_time))
        count_cause(summary, &summary->causes, "no-claim", NULL, run->file);
    count_settings(summary, result, run);
    if (summary->leaderboard && !result->record && result->stage <= 0 &&
        result->verdict != VERDICT_UNREADABLE)
        *LIST_ADD(&summary->arena, &summary->unrecorded_files) = run->file;
    return true;
}

void summary_count_unmade_checks(struct summary *summary, const struct result *result)
{
    if (!result->checks || result->verdict != VERDICT_CONSISTENT)
        return;
    for (size_t kind = 0; kind < CHECK_KIND_COUNT; kind++) {
        const struct check_line *check = &result->checks[kind];
        struct unmade_check *unmade = &summary->unmade_checks[kind];
        if (check->outcome != CHECK_NOT_MADE)
            continue;
        if (unmade->runs++ == 0)
            unmade->reason = arena_string(&summary->arena, check->detail);
        unmade->has_other_reasons |= strcmp(unmade->reason, check->detail) != 0;
    }
}

static void find_minorities(struct summary *summary, enum setting setting)
{
    size_t votes[UINT8_MAX + 1] = {0};
    uint8_t usual = 1;
    for (size_t i = 0; i < summary->runs.count; i++) {
        const uint8_t value = summary->runs.items[i].settings[setting].value;
        if (value != SETTING_UNSET && ++votes[value] > votes[usual])
            usual = value;
    }
    for (size_t i = 0; i < summary->runs.count; i++) {
        const struct choice choice = summary->runs.items[i].settings[setting];
        /* On a `center` server, a run that needs the default is the odd one out. */
        const bool is_open = choice.source == SOURCE_FITTED ||
                             (setting == SETTING_TRIGGER && choice.source == SOURCE_DEFAULT);
        if (choice.value != SETTING_UNSET && is_open && votes[choice.value] < votes[usual])
            *LIST_ADD(&summary->arena, &summary->minorities) = (struct minority){
                summary->runs.items[i].file, setting, choice.value, usual, votes[usual]};
    }
}

static void find_unreplayed_firsts(struct summary *summary, const struct filter *where)
{
    const struct record *rows = summary->leaderboard->records.rows.items;
    struct lookup boards = {.any_case = true};
    size_t *firsts =
        arena_new(&summary->arena, summary->leaderboard->records.rows.count, sizeof *firsts);
    struct buffer key = {0};
    for (size_t i = 0; i < summary->leaderboard->records.rows.count; i++) {
        summary->records_matched += summary->record_is_matched[i];
        key.size = 0;
        add_board_key(&key, board_of_record(&rows[i]));
        size_t board = 0;
        if (lookup_add(&boards, buffer_text(&key), &board))
            firsts[board] = i;
        const double best = rows[firsts[board]].time;
        if (rows[i].time < best || (rows[i].time == best && summary->record_is_matched[i]))
            firsts[board] = i;
    }
    for (size_t i = 0; i < boards.count; i++) {
        const struct record *row = &rows[firsts[i]];
        if (!summary->record_is_matched[firsts[i]] && filter_keeps_record(where, row))
            *LIST_ADD(&summary->arena, &summary->unreplayed_firsts) = row;
    }
    buffer_free(&key);
    lookup_free(&boards);
}

static int compare_causes(const void *left, const void *right)
{
    const struct cause *a = left;
    const struct cause *b = right;
    if (a->runs != b->runs)
        return COMPARE(b->runs, a->runs);
    return a->message ? strcmp(a->message, b->message) : strcmp(a->code, b->code);
}

void summary_finish(struct summary *summary, const struct filter *where)
{
    LIST_SORT(&summary->causes, compare_causes);
    LIST_SORT(&summary->shared, compare_causes);
    while (summary->shared.count > 0 &&
           summary->shared.items[summary->shared.count - 1].runs < MIN_SHARING)
        summary->shared.count--;
    for (enum setting setting = 0; setting < SETTING_COUNT; setting++)
        find_minorities(summary, setting);
    find_duplicates(summary);
    find_unusual_timings(summary);
    if (summary->leaderboard)
        find_unreplayed_firsts(summary, where);
}

void summary_free(struct summary *summary)
{
    lookup_free(&summary->causes.keys);
    lookup_free(&summary->shared.keys);
    free(summary->runs.items);
    arena_free(&summary->arena);
}
