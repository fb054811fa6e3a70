/* One result in full. */
#include "config.h"

#include "output/run_text.h"

#include "base/text.h"
#include "output/answer.h"
#include "output/inputs_view.h"
#include "output/statistics_view.h"

#include <string.h>

enum {
    VALUE_COLUMN = 12,
    OUTCOME_COLUMN = 15,
    DETAIL_COLUMN = 28,
    AMOUNT_EDGE = 30,
    MAX_NOTES = 2
};

struct run_text {
    struct screen *screen;
    const struct result *result;
    struct arena arena;
};

static void label(const struct run_text *page, const char *name)
{
    screen_format(page->screen, TONE_FAINT, "%s", name);
    screen_tab(page->screen, VALUE_COLUMN);
}

static void line(const struct run_text *page, const char *name, enum tone tone, const char *text)
{
    label(page, name);
    screen_paragraph(page->screen, tone, text);
}

static void heading(const struct run_text *page, const char *title)
{
    screen_line(page->screen);
    screen_text(page->screen, TONE_STRONG, title);
    screen_line(page->screen);
}

static void show_identity(struct run_text *page, bool with_format)
{
    const struct result *result = page->result;
    const char *who = who_words(result, &page->arena);
    label(page, "File");
    screen_text(page->screen, TONE_PLAIN, result->file);
    screen_line(page->screen);
    if (result->format && with_format)
        line(page, "Format", TONE_PLAIN, recording_words(result, &page->arena));
    if (result->map)
        line(page, "Map", TONE_STRONG, course_words(result, &page->arena));
    if (who)
        line(page, "Player", TONE_STRONG, who);
}

static void show_other_time(const struct run_text *page, const char *name, double seconds)
{
    const struct result *result = page->result;
    if (isnan(seconds))
        return;
    label(page, name);
    screen_text(page->screen, TONE_PLAIN, time_words(seconds).text);
    const double difference = seconds - result->run.time;
    if (result->is_timed && result->stages.time && shows_in_microseconds(difference))
        screen_format(page->screen, TONE_PLAIN, "  (%s s)", signed_words(difference, 6).text);
    screen_line(page->screen);
}

/* For the commands that give no verdict. */
static void show_outcome(struct run_text *page)
{
    const struct result *result = page->result;
    screen_line(page->screen);
    if (result->error != ERROR_NONE)
        line(page, result->stages.contents ? "Error" : "No time", TONE_PLAIN, error_words(result));
    if (result->is_timed && result->stages.time) {
        label(page, "Time");
        screen_text(page->screen, TONE_STRONG, rebuilt_time_words(result).text);
        if (shows_in_microseconds(result->run.uncertainty))
            screen_format(page->screen, TONE_PLAIN, "  (not exact: uncertainty %s s either way)",
                          fixed(result->run.uncertainty, 6).text);
        screen_line(page->screen);
    }
    show_other_time(page, "Claimed", result->claimed_time);
}

static void show_verdict(struct run_text *page)
{
    const struct result *result = page->result;
    const char *times = times_words(result, &page->arena);
    if (times)
        line(page, "Time", TONE_STRONG, times);
    label(page, "Verdict");
    screen_text(page->screen, verdict_tone(result->verdict), verdict_words()[result->verdict]);
    screen_text(page->screen, TONE_PLAIN, ": ");
    screen_paragraph(page->screen, TONE_PLAIN, verdict_reason(result));
    for (size_t kind = 0;
         result->checks && !result_is_unreadable(result) && kind < CHECK_KIND_COUNT; kind++) {
        const struct check_line *check = &result->checks[kind];
        screen_format(page->screen, TONE_PLAIN, "  %s", check_words()[kind]);
        screen_tab(page->screen, OUTCOME_COLUMN);
        screen_text(page->screen, outcome_tone(check->outcome), outcome_label(check->outcome));
        screen_tab(page->screen, DETAIL_COLUMN);
        screen_text(page->screen, check->outcome == CHECK_NOT_MADE ? TONE_FAINT : TONE_PLAIN,
                    check->detail);
        screen_line(page->screen);
    }
    if (result->error != ERROR_NONE &&
        (result->verdict == VERDICT_MISMATCH || result->verdict == VERDICT_REVIEW))
        line(page, "No time", TONE_PLAIN, error_words(result));
}

static void show_finding(struct run_text *page, const struct finding *finding)
{
    screen_format(page->screen, severity_tone(finding->severity), "  %s",
                  severity_words()[finding->severity]);
    screen_tab(page->screen, VALUE_COLUMN);
    screen_text(page->screen, TONE_STRONG, finding_words()[finding->code]);
    const char *place = place_words(finding, &page->arena);
    if (place)
        screen_format(page->screen, TONE_PLAIN, " on %s", place);
    screen_line(page->screen);
    screen_tab(page->screen, VALUE_COLUMN);
    screen_paragraph(page->screen, TONE_PLAIN, finding->message);
}

/* Those of at least this severity. */
static void show_findings(struct run_text *page, enum severity least)
{
    const struct result *result = page->result;
    if (result->findings.count > 0 && result->findings.items->severity >= least)
        heading(page, "Findings");
    size_t notes[FINDING_CODE_COUNT] = {0};
    for (size_t i = 0; i < result->findings.count && result->findings.items[i].severity >= least;
         i++) {
        const struct finding *finding = &result->findings.items[i];
        if (finding->severity != SEVERITY_NOTE ||
            (notes[finding->code] += finding->count) <= MAX_NOTES)
            show_finding(page, finding);
    }
    for (size_t code = 0; code < FINDING_CODE_COUNT; code++)
        if (notes[code] > MAX_NOTES)
            line(page, "  note", TONE_PLAIN,
                 arena_format(&page->arena, "%s %zu more time%s, %zu in all", finding_words()[code],
                              notes[code] - MAX_NOTES, plural(notes[code] - MAX_NOTES),
                              notes[code]));
}

static void show_amount(const struct run_text *page, const char *name, const char *amount,
                        const char *remark)
{
    screen_format(page->screen, TONE_PLAIN, "  %s", name);
    screen_right(page->screen, TONE_PLAIN, AMOUNT_EDGE, amount);
    screen_tab(page->screen, AMOUNT_EDGE + 2);
    screen_paragraph(page->screen, TONE_PLAIN, remark);
}

static void show_working(struct run_text *page)
{
    const struct lines lines = working_lines(page->result, &page->arena);
    heading(page, "Working");
    for (size_t i = 0; i < lines.count; i++)
        show_amount(page, lines.items[i].name, lines.items[i].amount, lines.items[i].text);
}

static void show_splits(struct run_text *page, const char *title, const struct split_time *splits,
                        size_t count)
{
    if (count > 0)
        heading(page, title);
    for (size_t i = 0; i < count; i++) {
        const char *remark = splits[i].frame == UNKNOWN ? ""
                                                        : arena_format(&page->arena, "frame %s",
                                                                       whole(splits[i].frame).text);
        if (splits[i].name)
            remark = arena_format(&page->arena, "%s, %s", remark, splits[i].name);
        show_amount(page, waypoint_words(splits[i].type, splits[i].number, &page->arena),
                    time_words(splits[i].time).text, remark);
    }
}

static void show_grounds(struct run_text *page)
{
    const struct lines lines = basis_lines(page->result, &page->arena);
    if (lines.count > 0)
        screen_line(page->screen);
    for (size_t i = 0; i < lines.count; i++)
        line(page, lines.items[i].name, TONE_PLAIN, lines.items[i].text);
}

static void show_facts(struct run_text *page)
{
    const struct result *result = page->result;
    if (!isnan(result->length_seconds))
        line(page, "Length", TONE_PLAIN, clock_time(result->length_seconds, 3).text);
    if (result->facts.count > 0)
        heading(page, "Header");
    for (size_t i = 0; i < result->facts.count; i++) {
        screen_format(page->screen, TONE_FAINT, "  %s", result->facts.items[i].name);
        screen_tab(page->screen, 22);
        screen_paragraph(page->screen, TONE_PLAIN, result->facts.items[i].value);
    }
}

static void show_evidence(struct run_text *page, const struct evidence *evidence)
{
    struct screen *screen = page->screen;
    heading(page, "Evidence");
    line(page, "  SHA-256", TONE_PLAIN, evidence->file_sha256.hex);
    if (evidence->zones_fingerprint.hex[0])
        line(page, "  zones", TONE_PLAIN, evidence->zones_fingerprint.hex);
    line(page, "  rules", TONE_PLAIN, page->result->rules->name);
    line(page, "  version", TONE_PLAIN, PACKAGE_STRING);
    if (evidence->frames.count == 0)
        return;
    screen_format(screen, TONE_FAINT, "  %8s %14s %14s %14s  state", "frame", "x", "y", "z");
    screen_line(screen);
    for (size_t i = 0; i < evidence->frames.count; i++) {
        const struct frame *frame = &evidence->frames.items[i].frame;
        screen_format(screen, TONE_PLAIN, "  %8zu %14s %14s %14s  %s",
                      evidence->frames.items[i].index, fixed(frame->x, 6).text,
                      fixed(frame->y, 6).text, fixed(frame->z, 6).text, state_words(frame));
        screen_line(screen);
    }
}

/* As many whole items of a list as fit in `room` columns, with dots for the rest. */
static const char *shortened(const char *list, size_t room, struct arena *arena)
{
    static const char dots[] = ", ...";
    if (strlen(list) <= room)
        return list;
    size_t end = room - strlen(dots);
    while (end > 0 && list[end] != ',' && list[end] != ';')
        end--;
    return arena_format(arena, "%.*s%s", (int)end, list, dots);
}

/* One line, so that the answer to a sound run stays short however much there is behind it. */
static void show_rest_in_brief(struct run_text *page)
{
    const struct result *result = page->result;
    const char *notes = notes_words(result, &page->arena);
    const char *assumed = NULL;
    for (size_t i = 0; i < result->assumptions.count; i++)
        if (is_open_assumption(result, &result->assumptions.items[i]))
            assumed = arena_format(&page->arena, "%s%s%s",
                                   assumed ? assumed : "assumed: ", assumed ? ", " : "",
                                   result->assumptions.items[i].code);
    if (!notes && !assumed)
        return;
    label(page, "Notes");
    static const char pointer[] = "; see --explain";
    const char *list = arena_format(&page->arena, "%s%s%s", notes ? notes : "",
                                    notes && assumed ? "; " : "", assumed ? assumed : "");
    screen_text(page->screen, TONE_PLAIN,
                shortened(list, SCREEN_WIDTH - VALUE_COLUMN - strlen(pointer), &page->arena));
    screen_text(page->screen, TONE_FAINT, pointer);
    screen_line(page->screen);
}

void show_answer(struct screen *screen, const struct result *result)
{
    struct run_text page = {screen, result, {0}};
    show_identity(&page, false);
    show_verdict(&page);
    show_rest_in_brief(&page);
    /* A run that is unverifiable for all its zones has the reason in a note. */
    const bool needs_notes = result->verdict == VERDICT_UNVERIFIABLE &&
                             result->error == ERROR_NONE && !isnan(result->claimed_time);
    show_findings(&page, needs_notes ? SEVERITY_NOTE : SEVERITY_WARNING);
    arena_free(&page.arena);
}

void show_result(struct screen *screen, const struct result *result)
{
    struct run_text page = {screen, result, {0}};
    show_identity(&page, true);
    if (result->stages.verify)
        show_verdict(&page);
    else
        show_outcome(&page);
    if (result->stages.contents)
        show_facts(&page);
    show_findings(&page, SEVERITY_NOTE);
    if (result->is_timed && result->stages.time) {
        show_working(&page);
        show_splits(&page, "Splits", result->splits.items, result->splits.count);
    } else {
        show_splits(&page, "The timer's splits", result->claimed_splits.items,
                    result->claimed_splits.count);
    }
    show_grounds(&page);
    show_statistics(screen, result);
    show_inputs(screen, result->inputs);
    if (result->evidence)
        show_evidence(&page, result->evidence);
    arena_free(&page.arena);
}
