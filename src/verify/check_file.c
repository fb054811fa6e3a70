/* What the file as a whole, its server and the leaderboard say about the run. */
#include "verify/checks.h"

#include "base/number.h"
#include "base/text.h"
#include "verify/agreement.h"
#include "verify/leaderboard.h"
#include "verify/trials.h"

/* A timer saves the replay and the record a moment apart. */
enum { SAVING_SECONDS = 60 };

void check_truncation(struct subject *subject)
{
    const struct recording *rec = subject->rec;
    if (subject->submission->capture->damage)
        report(subject, FINDING_DAMAGED, SEVERITY_NOTE, UNKNOWN,
               "part of the file was passed over: %s", subject->submission->capture->damage);
    if (!rec->truncated)
        return;
    const char *amount = "in the middle of a frame";
    if (rec->missing_frames > 0)
        amount =
            arena_format(subject->submission->scratch, "%zu frame%s short of what its header says",
                         rec->missing_frames, plural(rec->missing_frames));
    report(subject, FINDING_TRUNCATED, SEVERITY_NOTE, (int64_t)rec->count - 1,
           "the file ends early, %s%s", amount, subject->run ? ", but the finish is in it" : "");
}

void check_hashes(struct subject *subject)
{
    const struct input *input = &subject->submission->input;
    const struct capture *capture = subject->submission->capture;
    if (capture->stated_sha1) {
        const struct digest actual = digest_sha1(input->bytes, input->size);
        if (!equal_nocase(actual.hex, capture->stated_sha1))
            report(
                subject, FINDING_HASH_DIFFERS, SEVERITY_ERROR, UNKNOWN,
                "the file's name gives its SHA-1 as %s, but it is %s: the file was changed after "
                "the game saved it, or renamed",
                capture->stated_sha1, actual.hex);
    }
    const struct course *course = subject->trials ? subject->trials->request.course : NULL;
    if (capture->map_sha1 && course && course->map_sha1 &&
        !equal_nocase(capture->map_sha1, course->map_sha1))
        report(subject, FINDING_HASH_DIFFERS, SEVERITY_ERROR, UNKNOWN,
               "the run was made on a map with SHA-1 %s, but %s has %s: it is another version",
               capture->map_sha1, course->file, course->map_sha1);
}

static void report_change(struct subject *subject, const struct server_change *change, size_t frame,
                          bool is_before)
{
    const char *when = is_before ? "was already" : "was set during the run to";
    const struct digits value = trimmed(change->value, 4);
    if (change->kind == SERVER_PAUSE && change->value != 0 && !is_before)
        report(subject, FINDING_PAUSE, SEVERITY_WARNING, (int64_t)frame,
               "the game was paused during the run, which stops the clock");
    else if (change->kind == SERVER_CHEATS && (change->value != 0 || !is_before))
        report(subject, FINDING_SV_CHEATS, is_before ? SEVERITY_NOTE : SEVERITY_WARNING,
               (int64_t)frame, "sv_cheats %s %s", when, value.text);
    else if (change->kind == SERVER_TIMESCALE && (change->value != 1 || !is_before))
        report(subject, FINDING_HOST_TIMESCALE, SEVERITY_WARNING, (int64_t)frame,
               "host_timescale, the speed of the whole game, %s %s", when, value.text);
}

static bool precedes(const struct server_change *change, uint32_t level, int32_t server_tick)
{
    return change->level == level ? change->server_tick <= server_tick : change->level < level;
}

void check_server_changes(struct subject *subject)
{
    const struct capture *capture = subject->submission->capture;
    const int32_t *ticks = subject->rec->server_tick;
    const struct span span = subject->span;
    if (!ticks || span.first >= span.end)
        return;
    struct server_change state[] = {
        {.kind = SERVER_PAUSE}, {.kind = SERVER_CHEATS}, {.kind = SERVER_TIMESCALE, .value = 1}};
    const uint32_t level = subject->rec->level;
    size_t next = 0;
    const struct server_change *changes = capture->changes.items;
    for (; next < capture->changes.count && precedes(&changes[next], level, ticks[span.first - 1]);
         next++)
        state[changes[next].kind] = changes[next];
    for (size_t i = 0; i < COUNT_OF(state); i++)
        report_change(subject, &state[i], span.first - 1, true);
    for (size_t frame = span.first; next < capture->changes.count; next++) {
        while (frame < span.end && !precedes(&changes[next], level, ticks[frame]))
            frame++;
        if (frame == span.end)
            break;
        if (changes[next].value != state[changes[next].kind].value)
            report_change(subject, &changes[next], frame, false);
        state[changes[next].kind] = changes[next];
    }
}

void check_record(struct subject *subject)
{
    const struct submission *submission = subject->submission;
    struct result *result = subject->result;
    if (!submission->terms->leaderboard)
        return;
    const bool has_claim = !isnan(result->claimed_time);
    const double time = has_claim || !result->is_timed ? result->claimed_time : result->run.time;
    const struct record *record = leaderboard_find(submission->terms->leaderboard, result, time);
    result->record = record;
    if (!record || isnan(time))
        return;
    const double allowed = has_claim ? subject->claim->last_digit : result->run.uncertainty;
    if (record_agrees(record, time, allowed))
        return;
    /* A file is no older than its run, so its own time is a safe stand-in for the header's. */
    const int64_t made = submission->capture->recorded_at != 0 ? submission->capture->recorded_at
                                                               : submission->modified;
    const bool is_later = made != 0 && record->date - SAVING_SECONDS > made;
    report(subject, FINDING_RECORD_DIFFERS, is_later ? SEVERITY_NOTE : SEVERITY_ERROR,
           subject->span.first < subject->span.end ? (int64_t)subject->span.end - 1 : UNKNOWN,
           "the leaderboard has %s s for this player, but the replay is of %s s%s",
           fixed(record->time, 6).text, fixed(time, 6).text,
           is_later ? "; the record's date shows that it is a later run" : "");
}
