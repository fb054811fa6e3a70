/* What the file as a whole and its server say about the run. */
#include "verify/checks.h"

#include "base/number.h"
#include "base/text.h"

void check_truncation(const struct run_context *context, struct findings *out)
{
    const struct recording *rec = context->match.rec;
    if (context->file->capture->damage)
        report(out, FINDING_DAMAGED, SEVERITY_NOTE, UNKNOWN, "part of the file was passed over: %s",
               context->file->capture->damage);
    if (!rec->truncated)
        return;
    const char *amount = "in the middle of a frame";
    if (rec->missing_frames > 0)
        amount = arena_format(context->scratch, "%zu frame%s short of what its header says",
                              rec->missing_frames, plural(rec->missing_frames));
    report(out, FINDING_TRUNCATED, SEVERITY_NOTE, (int64_t)rec->count - 1,
           "the file ends early, %s%s", amount,
           context->match.run ? ", but the finish is in it" : "");
}

void check_hashes(const struct run_context *context, struct findings *out)
{
    const struct input *input = &context->file->input;
    const struct capture *capture = context->file->capture;
    if (capture->stated_sha1) {
        const struct digest actual = digest_sha1(input->bytes, input->size);
        if (!equal_nocase(actual.hex, capture->stated_sha1))
            report(
                out, FINDING_HASH_DIFFERS, SEVERITY_ERROR, UNKNOWN,
                "the file's name gives its SHA-1 as %s, but it is %s: the file was changed after "
                "the game saved it, or renamed",
                capture->stated_sha1, actual.hex);
    }
    const struct course *course = matched_course(&context->match);
    if (capture->map_sha1 && course && course->map_sha1 &&
        !equal_nocase(capture->map_sha1, course->map_sha1))
        report(out, FINDING_HASH_DIFFERS, SEVERITY_ERROR, UNKNOWN,
               "the run was made on a map with SHA-1 %s, but %s has %s: it is another version",
               capture->map_sha1, course->file, course->map_sha1);
}

static void report_change(struct findings *out, const struct server_change *change, size_t frame,
                          bool is_before)
{
    const char *when = is_before ? "was already" : "was set during the run to";
    const struct digits value = trimmed(change->value, 4);
    if (change->kind == SERVER_PAUSE && change->value != 0 && !is_before)
        report(out, FINDING_PAUSE, SEVERITY_WARNING, (int64_t)frame,
               "the game was paused during the run, which stops the clock");
    else if (change->kind == SERVER_CHEATS && (change->value != 0 || !is_before))
        report(out, FINDING_SV_CHEATS, is_before ? SEVERITY_NOTE : SEVERITY_WARNING, (int64_t)frame,
               "sv_cheats %s %s", when, value.text);
    else if (change->kind == SERVER_TIMESCALE && (change->value != 1 || !is_before))
        report(out, FINDING_HOST_TIMESCALE, SEVERITY_WARNING, (int64_t)frame,
               "host_timescale, the speed of the whole game, %s %s", when, value.text);
}

static bool precedes(const struct server_change *change, uint32_t level, int32_t server_tick)
{
    return change->level == level ? change->server_tick <= server_tick : change->level < level;
}

void check_server_changes(const struct run_context *context, struct findings *out)
{
    const struct capture *capture = context->file->capture;
    const int32_t *ticks = context->match.rec->server_tick;
    const struct span span = context->match.span;
    if (!ticks || span.first >= span.end)
        return;
    struct server_change state[] = {
        {.kind = SERVER_PAUSE}, {.kind = SERVER_CHEATS}, {.kind = SERVER_TIMESCALE, .value = 1}};
    const uint32_t level = context->match.rec->level;
    size_t next = 0;
    const struct server_change *changes = capture->changes.items;
    for (; next < capture->changes.count && precedes(&changes[next], level, ticks[span.first - 1]);
         next++)
        state[changes[next].kind] = changes[next];
    for (size_t i = 0; i < COUNT_OF(state); i++)
        report_change(out, &state[i], span.first - 1, true);
    for (size_t frame = span.first; next < capture->changes.count; next++) {
        while (frame < span.end && !precedes(&changes[next], level, ticks[frame]))
            frame++;
        if (frame == span.end)
            break;
        if (changes[next].value != state[changes[next].kind].value)
            report_change(out, &changes[next], frame, false);
        state[changes[next].kind] = changes[next];
    }
}
