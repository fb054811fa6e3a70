#include "verify/check_record.h"

#include "base/number.h"
#include "verify/checks.h"

#include <math.h>
#include <stdlib.h>

/* A timer saves the replay and the record a moment apart. */
enum { SAVING_SECONDS = 60 };
/* A day begins this long before it does in UTC, in the earliest time zone. */
enum { EARLIEST_ZONE_SECONDS = 14 * 3600 };
/* A timer counts jump events and key presses by rules of its own, so small differences are usual.
 * Two counts are far apart if one is over twice the other, and by more than this. */
enum { MAX_COUNT_DIFFERENCE = 10 };

struct board_run board_run_of(const struct result *result)
{
    return (struct board_run){
        .name = {result->map, result->track, result->stage, result->style, result->category},
        .file = result->file,
        .player = result->player,
        .record = result->record,
        .claimed_time = result->claimed_time,
        .uncertainty = result->is_timed ? result->run.uncertainty : 0};
}

bool result_stands_for_record(const struct result *result)
{
    const struct finding *differs = first_finding(result, FINDING_RECORD_DIFFERS);
    return result->record &&
           (!differs || differs->severity != SEVERITY_NOTE || differs->is_accepted);
}

static bool agrees(const struct record_query *query, const struct result *result)
{
    const struct record *record = result->record;
    const bool by_frames = record_agrees(record, result->run.time, result->run.uncertainty);
    if (isnan(result->claimed_time))
        return by_frames;
    if (!isnan(query->claim_last_digit))
        return record_agrees(record, result->claimed_time, query->claim_last_digit);
    /* The claim may have been rounded to any digit, so a rebuilt time that it agreed with will do.
     */
    return record_agrees(record, result->claimed_time, 0) ||
           (by_frames && result->verdict != VERDICT_MISMATCH);
}

static void check_count(const struct record_query *query, const char *what, int64_t listed,
                        int64_t counted, struct findings *out)
{
    const int64_t fewer = listed < counted ? listed : counted;
    const int64_t difference = llabs(listed - counted);
    if (fewer >= 0 && difference > fewer && difference > MAX_COUNT_DIFFERENCE)
        report(out, FINDING_RECORD_COUNTS, SEVERITY_NOTE, query->frame,
               "the leaderboard has %s %s for this run, but the replay shows %s",
               whole(listed).text, what, whole(counted).text);
}

static void check_counts(const struct record_query *query, struct findings *out)
{
    const struct result *result = out->result;
    const struct statistics *counted = result->statistics;
    /* Frames that the timer cut held jumps and strafes too. */
    if (!counted || result->cut_ticks > 0)
        return;
    check_count(query, "jumps", result->record->jumps, counted->jumps, out);
    /* We count only the sideways keys. In a style that does without them, such as Sideways or
     * W-Only, the timer counts the others. */
    if (result->style <= 0 || counted->strafes > MAX_COUNT_DIFFERENCE)
        check_count(query, "strafes", result->record->strafes, counted->strafes, out);
}

static enum verdict check_rounded_id(const struct record_query *query, struct findings *out)
{
    const uint64_t steam_id = out->result->player.steam_id;
    const uint64_t listed = leaderboard_rounded_id(query->leaderboard, steam_id);
    if (listed == 0)
        return VERDICT_CONSISTENT;
    report(out, FINDING_RECORD_IDS_ROUNDED, SEVERITY_WARNING, UNKNOWN,
           "the leaderboard could not be checked, since a spreadsheet has rounded its Steam IDs: "
           "all end in 00, and this player's %s is there as %s. Export the column as text",
           whole((int64_t)steam_id).text, whole((int64_t)listed).text);
    return VERDICT_REVIEW;
}

enum verdict check_record(const struct record_query *query, struct findings *out)
{
    struct result *result = out->result;
    const double time = claimed_or_rebuilt_time(result);
    const struct board_run run = board_run_of(result);
    const struct record *record = leaderboard_find(query->leaderboard, &run, time);
    result->record = record;
    if (!record)
        return check_rounded_id(query, out);
    if (isnan(time) || fabs(record->time - query->checked_time) <= 1e-6)
        return VERDICT_CONSISTENT;
    if (agrees(query, result)) {
        check_counts(query, out);
        return VERDICT_CONSISTENT;
    }
    const int64_t earliest = record->date - (record->date_is_day ? EARLIEST_ZONE_SECONDS : 0);
    const bool is_later = query->made_at != 0 && earliest - SAVING_SECONDS > query->made_at;
    report(out, FINDING_RECORD_DIFFERS, is_later ? SEVERITY_NOTE : SEVERITY_ERROR, query->frame,
           "the leaderboard has %s s for this player, but the replay is of %s s%s",
           fixed(record->time, 6).text, fixed(time, 6).text,
           is_later ? "; the record's date shows that it is a later run" : "");
    return is_later ? VERDICT_CONSISTENT : VERDICT_MISMATCH;
}

void check_leaderboard(const struct run_context *context, struct findings *out)
{
    const struct matched_run *match = &context->match;
    /* A file is no older than its run, so its own time is a safe stand-in for the header's. */
    const int64_t recorded_at = context->file->capture->recorded_at;
    const struct record_query query = {
        .leaderboard = context->options->leaderboard,
        .claim_last_digit = match->claim ? match->claim->last_digit : 0,
        .made_at = recorded_at != 0 ? recorded_at : context->file->modified,
        .frame = has_span(match) ? (int64_t)match->span.end - 1 : UNKNOWN,
        .checked_time = NAN};
    if (!query.leaderboard)
        return;
    check_record(&query, out);
    const struct board_run run = board_run_of(out->result);
    out->result->placing =
        leaderboard_placing(query.leaderboard, &run, claimed_or_rebuilt_time(out->result));
}
