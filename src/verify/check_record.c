#include "verify/check_record.h"

#include "base/number.h"

#include <math.h>

/* A timer saves the replay and the record a moment apart. */
enum { SAVING_SECONDS = 60 };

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

bool check_record(const struct record_query *query, struct findings *out)
{
    struct result *result = out->result;
    const double time =
        isnan(result->claimed_time) && result->is_timed ? result->run.time : result->claimed_time;
    const struct record *record = leaderboard_find(query->leaderboard, result, time);
    result->record = record;
    if (!record || isnan(time) || fabs(record->time - query->checked_time) <= 1e-6 ||
        agrees(query, result))
        return false;
    const bool is_later = query->made_at != 0 && record->date - SAVING_SECONDS > query->made_at;
    report(out, FINDING_RECORD_DIFFERS, is_later ? SEVERITY_NOTE : SEVERITY_ERROR, query->frame,
           "the leaderboard has %s s for this player, but the replay is of %s s%s",
           fixed(record->time, 6).text, fixed(time, 6).text,
           is_later ? "; the record's date shows that it is a later run" : "");
    return true;
}
