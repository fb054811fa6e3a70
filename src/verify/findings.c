#include "verify/findings.h"

#include "base/text.h"

#include <string.h>

enum { MAX_LISTED = 16 };

static void locate(const struct findings *out, struct finding *finding, int64_t frame)
{
    if (frame < 0 || out->match->rec->count == 0)
        return;
    const struct recording *rec = out->match->rec;
    const size_t index = (uint64_t)frame < rec->count ? (size_t)frame : rec->count - 1;
    finding->frame = (int64_t)index;
    finding->position = frame_position(rec, index);
    if (has_span(out->match))
        finding->time = greater(seconds_between(rec, out->match->span.first, index), 0);
}

bool is_still_listed(const struct findings *out, enum finding_code code, enum severity severity)
{
    return out->tally[code][severity] < MAX_LISTED;
}

void report(struct findings *out, enum finding_code code, enum severity severity, int64_t frame,
            const char *format, ...)
{
    if (++out->tally[code][severity] > MAX_LISTED)
        return;
    struct arena *keep = out->arena;
    struct finding *finding = LIST_ADD(keep, &out->result->findings);
    *finding = finding_nowhere(code, severity);
    locate(out, finding, frame);
    va_list arguments;
    va_start(arguments, format);
    finding->message = arena_vformat(keep, format, arguments);
    va_end(arguments);
}

void assume(struct findings *out, const char *code, const char *format, ...)
{
    struct arena *keep = out->arena;
    va_list arguments;
    va_start(arguments, format);
    const char *message = arena_vformat(keep, format, arguments);
    va_end(arguments);
    *LIST_ADD(keep, &out->result->assumptions) = (struct remark){code, message};
}

void skip_check(struct findings *out, const char *code, const char *reason)
{
    struct arena *keep = out->arena;
    *LIST_ADD(keep, &out->result->skipped) = (struct remark){code, arena_string(keep, reason)};
}

static void sum_up_unlisted(struct findings *out)
{
    for (size_t i = out->result->findings.count; i-- > 0;) {
        struct finding *last = &out->result->findings.items[i];
        uint32_t *tally = &out->tally[last->code][last->severity];
        if (*tally > MAX_LISTED) {
            last->count += *tally - MAX_LISTED;
            last->message = arena_format(out->arena, "%s; %zu more like it follow, %u in all",
                                         last->message, last->count - 1, (unsigned)*tally);
        }
        *tally = 0;
    }
}

static void apply_acceptances(const struct run_context *context, struct finding *finding)
{
    const struct profile *profile = context->options->profile;
    for (size_t i = 0; i < profile->accepted.count && finding->severity != SEVERITY_NOTE; i++) {
        const struct acceptance *accepted = &profile->accepted.items[i];
        if (!equal_nocase(accepted->code, finding_words()[finding->code]) ||
            !equal_nocase(accepted->sha256, file_sha256(context)->hex))
            continue;
        finding->severity = SEVERITY_NOTE;
        finding->is_accepted = true;
        finding->message = arena_format(context->keep, "%s (accepted: %s)", finding->message,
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

void close_findings(const struct run_context *context, struct findings *out)
{
    struct result *result = out->result;
    sum_up_unlisted(out);
    for (size_t i = 0; i < result->findings.count; i++)
        apply_acceptances(context, &result->findings.items[i]);
    LIST_SORT(&result->findings, compare_findings);
    result->verdict = result_verdict(result);
}
