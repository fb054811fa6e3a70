#include "output/html/run_page.h"

#include "output/answer.h"
#include "output/html/closeup.h"
#include "output/html/inputs_sections.h"
#include "output/html/route.h"
#include "output/html/table.h"
#include "output/run_words.h"
#include "output/statistics_view.h"

/* These keep the page under 1 MB, whatever the run. */
enum { MAX_FINDINGS = 80, MAX_NOTES_OF_A_KIND = 3, MAX_SPLITS = 100, MAX_FRAMES = 200 };

struct run_page {
    struct buffer *out;
    const struct result *result;
    struct sketch sketch;
    struct arena arena;
};

static void add_header(struct run_page *page)
{
    const struct result *result = page->result;
    struct digits storage;
    page_open(page->out, result->stages.verify ? "verify" : "time",
              result->map ? course_words(result, &page->arena) : result->file, false);
    html(page->out, "<p>");
    if (result->player.name || result->player.steam_id != 0)
        html(page->out, "<b class=strong>%s</b> &middot; ",
             player_words(&result->player, &storage));
    if (result->player.name && result->player.steam_id != 0)
        html(page->out, "%s &middot; ", whole((int64_t)result->player.steam_id).text);
    html(page->out, "%s", result->file);
    if (result->format)
        html(page->out, " &middot; %s", recording_words(result, &page->arena));
    html(page->out, "</p></header>");
}

static void add_other_time(struct run_page *page, const char *name, double seconds)
{
    const double difference = page->result->is_timed ? seconds - page->result->run.time : 0;
    if (!isnan(seconds))
        add_tile(page->out, name, TONE_PLAIN, time_words(seconds).text,
                 !shows_in_microseconds(difference)
                     ? NULL
                     : arena_format(&page->arena, "%s s", signed_words(difference, 6).text));
}

static void add_checks(struct run_page *page)
{
    static const struct heading headings[] = {
        {"check", CELL_WORD}, {"outcome", CELL_WORD}, {"detail", CELL_PROSE}, {0}};
    table_open(page->out, headings);
    for (size_t kind = 0; kind < CHECK_KIND_COUNT; kind++) {
        const struct check_line *check = &page->result->checks[kind];
        html(page->out, "\n<tr>");
        add_cell(page->out, CELL_WORD, check_words()[kind]);
        add_verdict_cell(page->out, outcome_tone(check->outcome), outcome_label(check->outcome));
        add_cell(page->out, CELL_PROSE, check->detail);
    }
    table_close(page->out);
}

static void add_outcome(struct run_page *page)
{
    const struct result *result = page->result;
    const bool has_verdict = result->stages.verify;
    if (has_verdict)
        outcome_open(page->out, verdict_tone(result->verdict), verdict_words()[result->verdict],
                     verdict_reason(result));
    else if (result->error != ERROR_NONE)
        outcome_open(page->out, TONE_WARNING, "no time", error_words(result));
    else
        outcome_open(page->out, TONE_FAINT, "timed", "from its positions and the zones alone");
    html(page->out, "<div class=tiles>");
    if (result->is_timed)
        add_tile(page->out, has_verdict ? "Rebuilt" : "Time", TONE_STRONG,
                 rebuilt_time_words(result).text,
                 !shows_in_microseconds(result->run.uncertainty)
                     ? NULL
                     : arena_format(&page->arena, "not exact: %s s either way",
                                    fixed(result->run.uncertainty, 6).text));
    add_other_time(page, "Claimed", result->claimed_time);
    add_other_time(page, "Database", result->record ? result->record->time : NAN);
    html(page->out, "</div>");
    if (result->checks && !result_is_unreadable(result))
        add_checks(page);
    if (has_verdict && result->error != ERROR_NONE &&
        (result->verdict == VERDICT_MISMATCH || result->verdict == VERDICT_REVIEW))
        html(page->out, "<p class=aside>No time: %s</p>", error_words(result));
    html(page->out, "</section>");
}

static void add_findings(struct run_page *page)
{
    const struct result *result = page->result;
    if (result->findings.count == 0)
        return;
    section_open(page->out, "Findings");
    size_t notes[FINDING_CODE_COUNT] = {0};
    size_t shown = 0;
    for (size_t i = 0; i < result->findings.count && shown < MAX_FINDINGS; i++) {
        const struct finding *finding = &result->findings.items[i];
        if (finding->severity == SEVERITY_NOTE && ++notes[finding->code] > MAX_NOTES_OF_A_KIND &&
            finding->count == 1)
            continue;
        add_finding(page->out, severity_tone(finding->severity),
                    severity_words()[finding->severity], finding_words()[finding->code],
                    place_words(finding, &page->arena), finding->message);
        shown++;
    }
    if (shown < result->findings.count)
        html(page->out, "<p class=aside>%zu more are only marked on the route.</p>",
             result->findings.count - shown);
    html(page->out, "</section>");
}

/* Returns false if the finding is on no frame of the sketch. */
static bool place_finding(const struct run_page *page, const struct finding *finding,
                          enum view view, struct point2 *point)
{
    const struct sample *sample = sketch_find(&page->sketch, finding->frame);
    if (!sample)
        return false;
    *point = sample_point(sample, view);
    point->y = isnan(point->y) ? 0 : point->y;
    return true;
}

/* The most severe findings are drawn last, to lie on top, and labelled first, while there is room.
 * Notes get only a dot, and only from above. Returns a bit for each severity that was drawn. */
static uint32_t mark_findings(struct run_page *page, struct plot *plot, enum view view)
{
    const struct finding *findings = page->result->findings.items;
    const size_t count = page->result->findings.count;
    uint32_t severities = 0;
    struct point2 point;
    for (size_t i = count; i-- > 0;) {
        const bool is_note = findings[i].severity == SEVERITY_NOTE;
        if ((is_note && view != VIEW_ABOVE) || !place_finding(page, &findings[i], view, &point))
            continue;
        severities |= 1U << findings[i].severity;
        plot_dot(plot, tone_class(severity_tone(findings[i].severity)), point, is_note ? 4 : 6,
                 finding_words()[findings[i].code]);
    }
    for (size_t i = 0; i < count; i++)
        if (findings[i].severity != SEVERITY_NOTE &&
            place_finding(page, &findings[i], view, &point))
            plot_label(plot, tone_class(severity_tone(findings[i].severity)), point,
                       finding_words()[findings[i].code]);
    return severities;
}

static void add_route(struct run_page *page)
{
    struct plot plot = plot_for(page->out, VIEW_ABOVE, &page->sketch, 1, &page->arena);
    section_open(page->out, "The route from above");
    plot_open(&plot, "The route from above, coloured by speed");
    const uint32_t types = draw_zones(&plot, &page->sketch, &page->arena);
    const struct range speeds = draw_by_speed(&plot, &page->sketch);
    plot_overlay(&plot);
    const uint32_t severities = mark_findings(page, &plot, VIEW_ABOVE);
    label_zones(&plot, &page->sketch, &page->arena);
    plot_close(&plot);
    html(page->out, "<div class=legend>");
    add_speed_key(page->out, speeds);
    add_zone_keys(page->out, types, &page->arena);
    for (enum severity severity = 0; severity < SEVERITY_COUNT; severity++)
        if (severities >> severity & 1)
            add_key(page->out,
                    arena_format(&page->arena, "dot %s", tone_class(severity_tone(severity))),
                    severity_words()[severity]);
    html(page->out, "</div></section>");
}

static void add_steps(struct run_page *page)
{
    struct plot plot = plot_for(page->out, VIEW_ABOVE, &page->sketch, 1, &page->arena);
    html(page->out, "<div class=pair>");
    section_open(page->out, "How each step is explained");
    plot_open(&plot, "The route from above, coloured by the class of each step");
    draw_zones(&plot, &page->sketch, &page->arena);
    draw_by_steps(&plot, &page->sketch);
    plot_overlay(&plot);
    mark_findings(page, &plot, VIEW_ABOVE);
    plot_close(&plot);
    html(page->out, "<div class=legend>");
    add_step_keys(page->out, page->result->movement, &page->arena);
    html(page->out, "</div></section>");
    section_open(page->out, "What the classes mean");
    html(page->out,
         "<dl><dt>exact</dt><dd>The step ends where the view and keys put the player.</dd>"
         "<dt>slide</dt><dd>It runs along a ramp or a wall, as the step before did.</dd>"
         "<dt>bounded</dt><dd>A collision, a push, water, a ladder or lag could have done it.</dd>"
         "<dt>unexplained</dt><dd>It is longer than the keys allow. Teleports and boosters do this "
         "in honest runs, so only a finding counts against a run.</dd></dl></section></div>");
}

static void add_history(struct run_page *page, enum view view)
{
    const struct result *result = page->result;
    struct plot plot = plot_for(page->out, view, &page->sketch, 1, &page->arena);
    const size_t splits = at_most(result->splits.count, MAX_SPLITS);
    plot_open(&plot, plot.y.title);
    for (size_t i = 0; i < splits; i++) {
        const double time = result->splits.items[i].exact_time;
        plot_line(&plot, "dashed stage", (struct point2){time, plot.y.range.low},
                  (struct point2){time, plot.y.range.high});
    }
    draw_sketch(&plot, view == VIEW_SPEED ? "b" : "thin faint", &page->sketch, view);
    plot_overlay(&plot);
    mark_findings(page, &plot, view);
    plot_close(&plot);
}

static void add_charts(struct run_page *page)
{
    html(page->out, "<div class=pair>");
    add_route(page);
    section_open(page->out, "Speed and height");
    add_history(page, VIEW_SPEED);
    add_history(page, VIEW_HEIGHT);
    html(page->out, "<div class=legend>");
    add_key(page->out, "b", "speed");
    add_key(page->out, "faint", "height");
    if (page->result->splits.count > 0)
        add_key(page->out, "dashed stage", "split");
    html(page->out, "</div></section></div>");
    if (page->result->movement)
        add_steps(page);
}

static void add_working(struct run_page *page)
{
    static const struct heading headings[] = {
        {"part", CELL_WORD}, {"seconds", CELL_NUMBER}, {"how", CELL_PROSE}, {0}};
    const struct lines lines = working_lines(page->result, &page->arena);
    section_open(page->out, "Working");
    table_open(page->out, headings);
    for (size_t i = 0; i < lines.count; i++)
        html(page->out, "\n<tr><td>%s</td><td class=n>%s</td><td class=prose>%s</td>",
             lines.items[i].name, lines.items[i].amount, lines.items[i].text);
    table_close(page->out);
    html(page->out, "</section>");
}

static void add_splits(struct run_page *page, const char *title, const struct split_time *splits,
                       size_t count)
{
    static const struct heading headings[] = {{"split", CELL_PROSE},
                                              {"time", CELL_NUMBER},
                                              {"since the last", CELL_NUMBER},
                                              {"frame", CELL_NUMBER},
                                              {0}};
    if (count == 0)
        return;
    section_open(page->out, title);
    table_open(page->out, headings);
    for (size_t i = 0; i < at_most(count, MAX_SPLITS); i++) {
        html(page->out, "\n<tr>");
        add_remarked_cell(page->out, waypoint_words(splits[i].type, splits[i].number, &page->arena),
                          splits[i].name);
        add_cell(page->out, CELL_NUMBER, time_words(splits[i].time).text);
        add_cell(page->out, CELL_NUMBER,
                 time_words(splits[i].time - (i > 0 ? splits[i - 1].time : 0)).text);
        add_count_cell(page->out, splits[i].frame);
    }
    table_close(page->out);
    add_omission(page->out, MAX_SPLITS, count, "splits");
    html(page->out, "</section>");
}

static void add_statistics(struct run_page *page)
{
    const struct result *result = page->result;
    struct heading headings[STATISTICS_COLUMNS + 1] = {{0}};
    for (size_t k = 0; k < STATISTICS_COLUMNS; k++)
        headings[k] = (struct heading){statistics_headings()[k], k > 0 ? CELL_NUMBER : CELL_WORD};
    section_open(page->out, "Movement");
    html(page->out, "<p class=aside>Advisory. Speeds are in units per second.</p>");
    table_open(page->out, headings);
    for (size_t i = 0; i <= at_most(result->sections.count, MAX_SPLITS); i++) {
        const struct statistics_row row =
            statistics_row(result, i > 0 ? &result->sections.items[i - 1] : NULL);
        html(page->out, "\n<tr>");
        for (size_t k = 0; k < STATISTICS_COLUMNS; k++)
            add_cell(page->out, headings[k].kind, row.cells[k].text);
    }
    table_close(page->out);
    add_omission(page->out, MAX_SPLITS, result->sections.count, "sections");
    html(page->out, "</section>");
}

static void add_frames(struct run_page *page, const struct evidence *evidence)
{
    static const struct heading headings[] = {{"frame", CELL_WORD}, {"x", CELL_NUMBER},
                                              {"y", CELL_NUMBER},   {"z", CELL_NUMBER},
                                              {"state", CELL_WORD}, {0}};
    html(page->out, "<details><summary>The frames around each crossing</summary>");
    table_open(page->out, headings);
    for (size_t i = 0; i < at_most(evidence->frames.count, MAX_FRAMES); i++) {
        const struct frame *frame = &evidence->frames.items[i].frame;
        html(page->out,
             "\n<tr><td>%zu</td><td class=n>%.6f</td><td class=n>%.6f</td><td class=n>%.6f</td>"
             "<td>%s</td>",
             evidence->frames.items[i].index, frame->x, frame->y, frame->z, state_words(frame));
    }
    table_close(page->out);
    add_omission(page->out, MAX_FRAMES, evidence->frames.count, "frames");
    html(page->out, "</details>");
}

static void add_evidence(struct run_page *page)
{
    const struct evidence *evidence = page->result->evidence;
    const struct lines lines = basis_lines(page->result, &page->arena);
    if (!evidence && lines.count == 0)
        return;
    section_open(page->out, "Evidence");
    html(page->out, "<dl>");
    for (size_t i = 0; i < lines.count; i++)
        add_fact(page->out, lines.items[i].name, lines.items[i].text);
    if (evidence)
        html(page->out, "<dt>File's SHA-256</dt><dd><code>%s</code></dd>",
             evidence->file_sha256.hex);
    if (evidence && evidence->zones_fingerprint.hex[0])
        html(page->out, "<dt>Zones' fingerprint</dt><dd><code>%s</code></dd>",
             evidence->zones_fingerprint.hex);
    html(page->out, "</dl>");
    if (evidence && evidence->frames.count > 0)
        add_frames(page, evidence);
    html(page->out, "</section>");
}

void open_run_page(struct buffer *out, const struct run_context *context)
{
    const struct result *result = context->result;
    struct run_page page = {.out = out, .result = result};
    page.sketch = sketch_of(context, &page.arena);
    add_header(&page);
    add_outcome(&page);
    add_findings(&page);
    if (page.sketch.samples.count > 0)
        add_charts(&page);
    if (result->is_timed) {
        add_working(&page);
        add_closeups(out, context, &page.arena);
        add_splits(&page, "Splits", result->splits.items, result->splits.count);
    } else {
        add_splits(&page, "The timer's splits", result->claimed_splits.items,
                   result->claimed_splits.count);
    }
    if (result->statistics)
        add_statistics(&page);
    if (context->inputs)
        add_inputs_sections(out, context->inputs, &page.arena);
    add_evidence(&page);
    arena_free(&page.arena);
}
