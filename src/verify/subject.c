#include "verify/subject.h"

#include "base/text.h"

#include <string.h>

enum { MAX_LISTED = 16 };

const char *submission_sha256(struct submission *submission)
{
    if (!submission->sha256.hex[0])
        submission->sha256 = digest_sha256(submission->input.bytes, submission->input.size);
    return submission->sha256.hex;
}

static void locate(const struct subject *subject, struct finding *finding, int64_t frame)
{
    const struct recording *rec = subject->rec;
    if (frame < 0 || rec->count == 0)
        return;
    const size_t index = (uint64_t)frame < rec->count ? (size_t)frame : rec->count - 1;
    finding->frame = (int64_t)index;
    finding->position = frame_position(rec, index);
    if (subject->span.first < subject->span.end)
        finding->time =
            greater((double)(frame_tick(rec, index) - frame_tick(rec, subject->span.first)), 0) *
            rec->interval_seconds;
}

bool is_still_listed(const struct subject *subject, enum finding_code code, enum severity severity)
{
    return subject->tally[code][severity] < MAX_LISTED;
}

void report(struct subject *subject, enum finding_code code, enum severity severity, int64_t frame,
            const char *format, ...)
{
    if (++subject->tally[code][severity] > MAX_LISTED)
        return;
    struct arena *keep = subject->submission->keep;
    struct finding *finding = LIST_ADD(keep, &subject->result->findings);
    *finding = (struct finding){code, severity, UNKNOWN, NAN, {NAN, NAN, NAN}, 1, NULL, false};
    locate(subject, finding, frame);
    va_list arguments;
    va_start(arguments, format);
    finding->message = arena_vformat(keep, format, arguments);
    va_end(arguments);
}

void assume(struct subject *subject, const char *code, const char *format, ...)
{
    struct arena *keep = subject->submission->keep;
    va_list arguments;
    va_start(arguments, format);
    const char *message = arena_vformat(keep, format, arguments);
    va_end(arguments);
    *LIST_ADD(keep, &subject->result->assumptions) = (struct remark){code, message};
}

void skip_check(struct subject *subject, const char *code, const char *reason)
{
    struct arena *keep = subject->submission->keep;
    *LIST_ADD(keep, &subject->result->skipped) = (struct remark){code, arena_string(keep, reason)};
}

static void sum_up_unlisted(struct subject *subject)
{
    for (size_t i = subject->result->findings.count; i-- > 0;) {
        struct finding *last = &subject->result->findings.items[i];
        uint32_t *tally = &subject->tally[last->code][last->severity];
        if (*tally > MAX_LISTED) {
            last->count += *tally - MAX_LISTED;
            last->message =
                arena_format(subject->submission->keep, "%s; %zu more like it follow, %u in all",
                             last->message, last->count - 1, (unsigned)*tally);
        }
        *tally = 0;
    }
}

static void apply_acceptances(struct subject *subject, struct finding *finding)
{
    const struct profile *profile = subject->submission->terms->profile;
    for (size_t i = 0; i < profile->accepted.count && finding->severity != SEVERITY_NOTE; i++) {
        const struct acceptance *accepted = &profile->accepted.items[i];
        if (!equal_nocase(accepted->code, finding_words()[finding->code]) ||
            !equal_nocase(accepted->sha256, submission_sha256(subject->submission)))
            continue;
        finding->severity = SEVERITY_NOTE;
        finding->is_accepted = true;
        finding->message =
            arena_format(subject->submission->keep, "%s (accepted: %s)", finding->message,
                         accepted->reason ? accepted->reason : "no reason given");
    }
}

static int compare_findings(const void *left, const void *right)
{
    const struct finding *a = left;
    const struct finding *b = right;
    if (a->severity != b->severity)
        return COMPARE(b->severity, a->severity);
    if (a->frame != b->frame)
        return COMPARE(a->frame, b->frame);
    return a->code != b->code ? COMPARE(a->code, b->code) : strcmp(a->message, b->message);
}

void close_findings(struct subject *subject)
{
    struct result *result = subject->result;
    sum_up_unlisted(subject);
    for (size_t i = 0; i < result->findings.count; i++)
        apply_acceptances(subject, &result->findings.items[i]);
    LIST_SORT(&result->findings, compare_findings);
    result->verdict = result_verdict(result);
}
