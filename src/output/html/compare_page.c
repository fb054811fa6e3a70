#include "output/html/compare_page.h"

#include "output/comparison_view.h"
#include "output/html/route.h"
#include "output/html/table.h"
#include "output/run_words.h"

enum { MAX_SPLITS = 100 };

struct compare_page {
    struct buffer *out;
    const struct comparison *comparison;
    const struct sketch *sketches;
    struct gap_segment segments[2 * MAX_GAP_SEGMENTS]; /* the gains, and then the losses */
    size_t segment_count;
    struct arena arena;
};

static void add_outcome(struct compare_page *page)
{
    const struct comparison *c = page->comparison;
    struct buffer *out = page->out;
    page_open(out, "compare", course_words(c->a->result, &page->arena), false);
    html(out, "<p><b class=a>A, the challenger:</b> %s</p><p><b class=b>B, the record:</b> %s</p>",
         compared_run_words(c->a, &page->arena), compared_run_words(c->b, &page->arena));
    html(out, "</header>");
    outcome_open(out, gap_tone(c->gap), NULL, outcome_words(c, &page->arena));
    html(out, "<div class=tiles>");
    add_tile(out, "A, the challenger", TONE_PLAIN, time_words(c->a->time).text, NULL);
    add_tile(out, "B, the record", TONE_PLAIN, time_words(c->b->time).text, NULL);
    add_tile(out, "Gap (s)", gap_tone(c->gap), signed_words(c->gap, 6).text, NULL);
    html(out, "</div><p class=aside>%s</p></section>", GAP_SIGN_WORDS);
}

/* All the dots, and then the labels, which avoid them. */
static void mark_segments(const struct compare_page *page, struct plot *plot)
{
    for (size_t i = 0; i < 2 * page->segment_count; i++) {
        const struct gap_segment segment =
            page->segments[i < page->segment_count ? i : i - page->segment_count];
        const struct gap_point *middle = segment.from + (segment.to - segment.from + 1) / 2;
        const struct point2 point = plot->is_square
                                        ? (struct point2){middle->position.x, middle->position.y}
                                        : (struct point2){middle->time, middle->gap};
        const char *style = tone_class(gap_tone(segment_change(segment)));
        const struct digits words = signed_words(segment_change(segment), 3);
        if (i < page->segment_count)
            plot_dot(plot, style, point, 4, words.text);
        else
            plot_label(plot, style, point, words.text);
    }
}

static void add_gap(struct compare_page *page)
{
    const struct gap_point *points = page->comparison->points.items;
    const size_t count = page->comparison->points.count;
    struct range gaps = {0, 0};
    for (size_t i = 0; i < count; i++)
        range_include(&gaps, points[i].gap);
    struct plot plot = {
        .out = page->out,
        .x = time_axis(0, points[count - 1].time, "time of A", &page->arena),
        .y = {range_padded(gaps, 0.02, 0.2), "gap (s): above 0, A is behind", false}};
    section_open(page->out, "The gap along the route");
    plot_open(&plot, "The gap along the route");
    for (size_t i = 0; i < page->segment_count; i++)
        plot_rectangle(&plot, segment_change(page->segments[i]) < 0 ? "wash good" : "wash bad",
                       (struct point2){page->segments[i].from->time, plot.y.range.low},
                       (struct point2){page->segments[i].to->time, plot.y.range.high});
    plot_line(&plot, "dashed b", (struct point2){0, 0}, (struct point2){plot.x.range.high, 0});
    path_open(&plot, "route a");
    for (size_t i = 0; i < count; i++)
        path_to(&plot, (struct point2){points[i].time, points[i].gap}, false);
    path_close(&plot);
    plot_overlay(&plot);
    mark_segments(page, &plot);
    plot_close(&plot);
    html(page->out, "<div class=legend>");
    add_key(page->out, "a", "A");
    add_key(page->out, "dashed b", "level with B");
    add_key(page->out, "area good", "A gains");
    add_key(page->out, "area bad", "A loses");
    html(page->out, "</div></section>");
}

/* Returns a bit for each type of zone that was drawn. */
static uint32_t add_overlay(struct compare_page *page, enum view view)
{
    struct plot plot = plot_for(page->out, view, page->sketches, 2, &page->arena);
    plot_open(&plot, plot.is_square ? "Both routes from above" : plot.y.title);
    const uint32_t types = plot.is_square ? draw_zones(&plot, page->sketches, &page->arena) : 0;
    draw_sketch(&plot, plot.is_square ? "route b" : "thin b", &page->sketches[1], view);
    draw_sketch(&plot, plot.is_square ? "a" : "thin a", &page->sketches[0], view);
    plot_overlay(&plot);
    if (plot.is_square) {
        mark_segments(page, &plot);
        label_zones(&plot, page->sketches, &page->arena);
    }
    plot_close(&plot);
    return types;
}

static void close_overlays(struct compare_page *page, uint32_t types)
{
    html(page->out, "<div class=legend>");
    add_key(page->out, "a", "A, the challenger");
    add_key(page->out, "b", "B, the record");
    add_zone_keys(page->out, types, &page->arena);
    html(page->out, "</div></section>");
}

static void add_gap_cell(struct buffer *out, double gap, int32_t decimals)
{
    html(out, "<td class='n %s'>%s</td>", tone_class(gap_tone(gap)),
         signed_words(gap, decimals).text);
}

static void add_splits(struct compare_page *page)
{
    static const struct heading headings[] = {{"split", CELL_NAME},        {"A", CELL_NUMBER},
                                              {"B", CELL_NUMBER},          {"gap (s)", CELL_NUMBER},
                                              {"change (s)", CELL_NUMBER}, {0}};
    const struct comparison *c = page->comparison;
    section_open(page->out, "Split by split");
    table_open(page->out, headings);
    for (size_t i = 0; i < at_most(c->splits.count, MAX_SPLITS); i++) {
        const struct split_gap *split = &c->splits.items[i];
        html(page->out, "\n<tr><td class=name>%s <small>%s</small></td>",
             waypoint_words(split->type, split->number, &page->arena), split->name);
        add_cell(page->out, CELL_NUMBER, time_words(split->a_time).text);
        add_cell(page->out, CELL_NUMBER, time_words(split->b_time).text);
        add_gap_cell(page->out, split->gap, 6);
        add_gap_cell(page->out, split->change, 6);
    }
    table_close(page->out);
    add_omission(page->out, MAX_SPLITS, c->splits.count, "splits");
    html(page->out, "</section>");
}

static void add_segments(struct compare_page *page)
{
    static const struct heading headings[] = {
        {"change (s)", CELL_NUMBER}, {"where, in A's run", CELL_PROSE}, {0}};
    section_open(page->out, "The largest gains and losses");
    table_open(page->out, headings);
    for (size_t i = 0; i < page->segment_count; i++) {
        html(page->out, "\n<tr>");
        add_gap_cell(page->out, segment_change(page->segments[i]), 3);
        add_cell(page->out, CELL_PROSE, segment_words(page->segments[i], &page->arena));
    }
    table_close(page->out);
    html(page->out, "</section>");
}

void write_compare_page(struct buffer *out, const struct comparison *comparison,
                        const struct sketch sketches[2])
{
    struct compare_page page = {.out = out, .comparison = comparison, .sketches = sketches};
    for (size_t i = 0; i < comparison->gains.count; i++)
        page.segments[page.segment_count++] = comparison->gains.items[i];
    for (size_t i = 0; i < comparison->losses.count; i++)
        page.segments[page.segment_count++] = comparison->losses.items[i];
    add_outcome(&page);
    add_gap(&page);
    html(out, "<div class=pair>");
    section_open(out, "The routes from above");
    close_overlays(&page, add_overlay(&page, VIEW_ABOVE));
    section_open(out, "Speed and height");
    add_overlay(&page, VIEW_SPEED);
    close_overlays(&page, add_overlay(&page, VIEW_HEIGHT));
    html(out, "</div>");
    add_splits(&page);
    if (page.segment_count > 0)
        add_segments(&page);
    if (comparison->assumptions.count > 0) {
        section_open(out, "Assumed");
        for (size_t i = 0; i < comparison->assumptions.count; i++)
            html(out, "<p>%s</p>", comparison->assumptions.items[i].message);
        html(out, "</section>");
    }
    page_close(out);
    arena_free(&page.arena);
}
