/* One result in full. */
#include "config.h"

#include "output/run_text.h"

#include "base/text.h"
#include "output/inputs_view.h"
#include "output/run_words.h"
#include "output/statistics_view.h"

enum { VALUE_COLUMN = 12, AMOUNT_EDGE = 30, MAX_NOTES = 2 };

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

static void show_identity(struct run_text *page)
{
    const struct result *result = page->result;
    const struct player *player = &result->player;
    label(page, "File");
    screen_text(page->screen, TONE_PLAIN, result->file);
    screen_line(page->screen);
    if (result->format)
        line(page, "Format", TONE_PLAIN, recording_words(result, &page->arena));
    if (result->map)
        line(page, "Map", TONE_STRONG, course_words(result, &page->arena));
    if (!player->name && player->steam_id == 0 && player->entity == 0)
        return;
    struct digits storage;
    label(page, "Player");
    screen_text(page->screen, TONE_STRONG, player_words(player, &storage));
    if (player->name && player->steam_id != 0)
        screen_format(page->screen, TONE_PLAIN, " (%s)", whole((int64_t)player->steam_id).text);
    if (player->entity > 0)
        screen_format(page->screen, TONE_PLAIN, ", #%d", (int)player->entity);
    screen_line(page->screen);
}

static void show_other_time(const struct run_text *page, const char *name, double seconds)
{
    const struct result *result = page->result;
    if (isnan(seconds))
        return;
    label(page, name);
    screen_text(page->screen, TONE_PLAIN, time_words(seconds).text);
    const double difference = seconds - result->run.time;
    if (result->is_timed && result->stages.time && fabs(difference) >= 5e-7)
        screen_format(page->screen, TONE_PLAIN, "  (%s s)", signed_words(difference, 6).text);
    screen_line(page->screen);
}

static void show_outcome(struct run_text *page)
{
    const struct result *result = page->result;
    screen_line(page->screen);
    if (result->stages.verify) {
        label(page, "Verdict");
        screen_text(page->screen, verdict_tone(result->verdict), verdict_words()[result->verdict]);
        screen_text(page->screen, TONE_PLAIN, ": ");
        screen_paragraph(page->screen, TONE_PLAIN, verdict_reason(result));
    }
    const bool error_is_shown = result->stages.verify && result->verdict != VERDICT_MISMATCH &&
                                result->verdict != VERDICT_REVIEW;
    if (result->error != ERROR_NONE && !error_is_shown)
        line(page, result->stages.contents ? "Error" : "No time", TONE_PLAIN, error_words(result));
    if (result->is_timed && result->stages.time) {
        label(page, result->stages.verify ? "Rebuilt" : "Time");
        screen_text(page->screen, TONE_STRONG, rebuilt_time_words(result).text);
        if (result->run.uncertainty >= 5e-7)
            screen_format(page->screen, TONE_PLAIN, "  (not exact: uncertainty %s s either way)",
                          fixed(result->run.uncertainty, 6).text);
        screen_line(page->screen);
    }
    show_other_time(page, "Claimed", result->claimed_time);
    show_other_time(page, "Database", result->record ? result->record->time : NAN);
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

static void show_findings(struct run_text *page)
{
    const struct result *result = page->result;
    if (result->findings.count > 0)
        heading(page, "Findings");
    size_t notes[FINDING_CODE_COUNT] = {0};
    for (size_t i = 0; i < result->findings.count; i++) {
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

void show_result(struct screen *screen, const struct result *result)
{
    struct run_text page = {screen, result, {0}};
    show_identity(&page);
    show_outcome(&page);
    if (result->stages.contents)
        show_facts(&page);
    show_findings(&page);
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
