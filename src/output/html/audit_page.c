#include "output/html/audit_page.h"

#include "output/audit.h"
#include "output/audit_summary.h"
#include "output/html/plot.h"
#include "output/html/table.h"
#include "output/run_words.h"

enum { MAX_SECTIONS = 30, MAX_FINDINGS = 20 };

static const enum drift_verdict worst_first[] = {DRIFT_DRIFTING, DRIFT_UNREADABLE,
                                                 DRIFT_UNDETERMINED, DRIFT_STEADY};

static void add_chart(struct buffer *out, const struct audit *audit, struct arena *arena)
{
    const struct error_point *points = audit->series.items;
    const size_t count = audit->series.count;
    const double band = isnan(audit->band_seconds) ? 0 : audit->band_seconds;
    struct range errors = {-band, band};
    for (size_t i = 0; i < count; i++)
        range_include(&errors, points[i].error);
    const bool is_small = errors.high - errors.low < 1;
    const double scale = is_small ? 1000 : 1;
    struct plot plot = {
        .out = out,
        .x = time_axis(0, points[count - 1].time - points[0].time, "time elapsed", arena),
        .y = {range_padded((struct range){errors.low * scale, errors.high * scale}, 0.01, 0.15),
              is_small ? "error (ms)" : "error (s)", false}};
    const char *tone = tone_class(drift_tone(audit->verdict));
    plot_open(&plot, "The error over time, against the band that is allowed");
    plot_rectangle(&plot, "area b", (struct point2){0, -band * scale},
                   (struct point2){plot.x.range.high, band * scale});
    path_open(&plot, tone);
    for (size_t i = 0; i < count; i++)
        path_to(&plot, (struct point2){points[i].time - points[0].time, points[i].error * scale},
                false);
    path_close(&plot);
    plot_overlay(&plot);
    plot_close(&plot);
    html(out, "<div class=legend>");
    add_key(out, tone,
            audit->subject == AUDIT_TIMER ? "error: above 0 is late"
                                          : "error: above 0 shows too much");
    add_key(out, "area b",
            arena_format(arena, "allowed: %s ms either way", trimmed(1000 * band, 3).text));
    html(out, "</div>");
}

static void add_figures(struct buffer *out, const struct audit *audit, struct arena *arena)
{
    const int32_t decimals = audit->subject == AUDIT_RUN_CLOCK ? 6 : 3;
    html(out, "<div class=tiles>");
    if (!isnan(audit->drift))
        add_tile(out, "Drift", TONE_STRONG,
                 arena_format(arena, "%s s", signed_words(audit->drift, decimals).text),
                 audit->model);
    if (audit->series.count > 1)
        add_tile(out, "Worst error", TONE_PLAIN,
                 arena_format(arena, "%s s", fixed(audit->max_error, decimals).text), NULL);
    if (audit->subject == AUDIT_TIMER)
        add_tile(
            out, "Firings", TONE_PLAIN, whole(audit->firings).text,
            isnan(audit->interval_seconds)
                ? NULL
                : arena_format(arena, "due every %s s", trimmed(audit->interval_seconds, 6).text));
    if (!isnan(audit->claimed_time))
        add_tile(out, "Claimed", TONE_PLAIN, time_words(audit->claimed_time).text, NULL);
    html(out, "</div>");
}

static void add_section(struct buffer *out, const struct audit *audit, const char *name,
                        struct arena *arena)
{
    outcome_open(out, drift_tone(audit->verdict), drift_verdict_names[audit->verdict], name);
    html(out, "<div class=pair><div><p class=aside>%s</p>", audit->file);
    add_figures(out, audit, arena);
    html(out, "<dl>");
    add_fact(out, "Error", audit->error_message);
    add_fact(out, "Why", audit->explanation);
    add_fact(out, "Remedy", audit->remedy);
    for (size_t i = 0; i < at_most(audit->events.count, MAX_FINDINGS); i++)
        add_fact(out, audit->events.items[i].name,
                 arena_format(arena, "%s s from the crossing at %s",
                              signed_words(audit->events.items[i].offset, 3).text,
                              clock_time(audit->events.items[i].time, 3).text));
    html(out, "</dl>");
    add_omission(out, MAX_FINDINGS, audit->events.count, "events");
    for (size_t i = 0; i < at_most(audit->findings.count, MAX_FINDINGS); i++)
        add_finding(out, TONE_WARNING, NULL, audit->findings.items[i].code, NULL,
                    audit->findings.items[i].message);
    add_omission(out, MAX_FINDINGS, audit->findings.count, "findings");
    html(out, "</div>");
    if (audit->series.count > 1) {
        html(out, "<div>");
        add_chart(out, audit, arena);
        html(out, "</div>");
    }
    html(out, "</div></section>");
}

void audit_sheets_add(struct audit_sheets *sheets, const struct audit *audit)
{
    struct audit_group *group = &sheets->of[audit->verdict];
    struct buffer *out = &group->rows;
    struct arena arena = {0};
    const char *name = audit->timer ? audit->timer : "the file";
    if (audit->run > 1)
        name = arena_format(&arena, "%s (run %s)", name, whole(audit->run).text);
    if (audit->player.name)
        name = arena_format(&arena, "%s of %s", name, audit->player.name);
    if (group->count++ < MAX_SECTIONS)
        add_section(&group->sections, audit, name, &arena);
    sortable_row(out, drift_verdict_names[audit->verdict]);
    add_verdict_cell(out, drift_tone(audit->verdict), drift_verdict_names[audit->verdict]);
    add_cell(out, CELL_NAME, name);
    add_cell(out, CELL_WORD, audit->model ? audit->model : "-");
    add_cell(out, CELL_NUMBER, signed_words(audit->drift, 6).text);
    add_remarked_cell(out, audit->file, audit->error_message);
    arena_free(&arena);
}

void audit_sheets_free(struct audit_sheets *sheets)
{
    for (size_t i = 0; i < COUNT_OF(sheets->of); i++) {
        buffer_free(&sheets->of[i].sections);
        buffer_free(&sheets->of[i].rows);
    }
}

void write_audit_page(struct buffer *out, const struct audit_sheets *sheets,
                      const struct audit_tally *tally)
{
    static const struct heading headings[] = {{"verdict", CELL_VERDICT}, {"timer", CELL_NAME},
                                              {"model", CELL_WORD},      {"drift (s)", CELL_NUMBER},
                                              {"file", CELL_PROSE},      {0}};
    const char *kinds[COUNT_OF(worst_first) + 1] = {NULL};
    struct buffer text = {0};
    page_open(out, "audit", "Timers and clocks", true);
    html(out, "</header>");
    show_audit_summary(&(struct screen){.out = &text}, tally);
    add_text_section(out, &text);
    for (size_t i = 0; i < COUNT_OF(worst_first); i++) {
        const struct audit_group *group = &sheets->of[worst_first[i]];
        kinds[i] = drift_verdict_names[worst_first[i]];
        buffer_add(out, group->sections.bytes, group->sections.size);
        add_omission(out, MAX_SECTIONS, group->count, "with that verdict; the table has them all");
    }
    if (tally->results > 1) {
        section_open(out, "All results");
        sortable_open(out, headings, "Any verdict", kinds);
        for (size_t i = 0; i < COUNT_OF(worst_first); i++)
            buffer_add(out, sheets->of[worst_first[i]].rows.bytes,
                       sheets->of[worst_first[i]].rows.size);
        sortable_close(out);
        html(out, "</section>");
    }
    page_close(out);
}
