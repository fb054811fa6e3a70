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

/* A stretch's change belongs to all of it and to no one point, so the charts show only the number
 * that it has in the table. */
static void number_segments(struct compare_page *page, struct plot *plot)
{
    for (size_t i = 0; i < page->segment_count; i++) {
        const struct gap_segment segment = page->segments[i];
        const struct vec3 middle = segment.from[(segment.to - segment.from) / 2].position;
        const struct point2 point =
            plot->is_square
                ? (struct point2){middle.x, middle.y}
                : (struct point2){(segment.from->time + segment.to->time) / 2, plot->y.range.high};
        plot_label(plot, tone_class(gap_tone(segment_change(segment))), point,
                   arena_format(&page->arena, "#%zu", i + 1));
    }
}

/* Shades A's route from above over each stretch. */
static void shade_segments(const struct compare_page *page, struct plot *plot)
{
    const struct compared_run *run = page->comparison->a;
    for (size_t i = 0; i < page->segment_count; i++) {
        const struct gap_segment segment = page->segments[i];
        path_open(plot, segment_change(segment) < 0 ? "band good" : "band bad");
        size_t step = segment.from->frame - run->first_frame;
        for (const struct gap_point *point = segment.from; point <= segment.to; point++) {
            bool is_teleported = false;
            while (step < point->frame - run->first_frame)
                is_teleported |= run->steps[++step].is_teleport;
            path_to(plot, (struct point2){point->position.x, point->position.y}, is_teleported);
        }
        path_close(plot);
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
    number_segments(page, &plot);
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
    if (plot.is_square)
        shade_segments(page, &plot);
    draw_sketch(&plot, plot.is_square ? "route b" : "thin b", &page->sketches[1], view);
    draw_sketch(&plot, plot.is_square ? "a" : "thin a", &page->sketches[0], view);
    plot_overlay(&plot);
    if (plot.is_square) {
        number_segments(page, &plot);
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

/* Opens a table whose rows have a name, a change of the gap, prose, and both runs' figures. */
static void open_stretch_table(struct buffer *out, const char *name, const char *prose)
{
    struct heading headings[STRETCH_COLUMNS + 5] = {
        {name, CELL_WORD}, {"change (s)", CELL_NUMBER}, {prose, CELL_PROSE}, {"", CELL_WORD}};
    for (size_t k = 0; k < STRETCH_COLUMNS; k++)
        headings[4 + k] = (struct heading){stretch_headings()[k], CELL_NUMBER};
    table_open(out, headings);
}

/* `place` may be NULL. */
static void add_stretch(struct compare_page *page, const char *name, double change,
                        const struct side_by_side *figures, const char *place)
{
    const struct stretch_row a = stretch_row(&figures->a);
    const struct stretch_row b = stretch_row(&figures->b);
    html(page->out, "\n<tr>");
    add_cell(page->out, CELL_WORD, name);
    add_gap_cell(page->out, change, 3);
    add_remarked_cell(page->out, reason_words(figures, change, &page->arena), place);
    html(page->out, "<td><b class=a>A</b><br><b class=b>B</b></td>");
    for (size_t k = 0; k < STRETCH_COLUMNS; k++)
        html(page->out, "<td class=n>%s<br>%s</td>", a.cells[k].text, b.cells[k].text);
}

static void add_movement(struct compare_page *page)
{
    const struct comparison *c = page->comparison;
    section_open(page->out, "Movement");
    open_stretch_table(page->out, "part", "why");
    add_stretch(page, "whole run", c->gap, &c->figures, NULL);
    for (size_t i = 0; c->splits.count > 1 && i < at_most(c->splits.count, MAX_SPLITS); i++) {
        const struct split_gap *split = &c->splits.items[i];
        const char *name = waypoint_words(split->type, split->number, &page->arena);
        add_stretch(page, arena_format(&page->arena, "to %s", name), split->change, &split->figures,
                    NULL);
    }
    table_close(page->out);
    html(page->out,
         "<p class=aside>Speeds are horizontal means, in units per second.</p></section>");
}

static void add_segments(struct compare_page *page)
{
    section_open(page->out, "The largest gains and losses");
    open_stretch_table(page->out, "stretch", "why, and where in A's run");
    for (size_t i = 0; i < page->segment_count; i++) {
        const struct gap_segment *segment = &page->segments[i];
        add_stretch(page, arena_format(&page->arena, "#%zu", i + 1), segment_change(*segment),
                    &segment->figures, segment_words(*segment, &page->arena));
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
    if (page.segment_count > 0)
        add_segments(&page);
    html(out, "<div class=pair>");
    section_open(out, "The routes from above");
    close_overlays(&page, add_overlay(&page, VIEW_ABOVE));
    section_open(out, "Speed and height");
    add_overlay(&page, VIEW_SPEED);
    close_overlays(&page, add_overlay(&page, VIEW_HEIGHT));
    html(out, "</div>");
    add_splits(&page);
    add_movement(&page);
    if (comparison->assumptions.count > 0) {
        section_open(out, "Assumed");
        for (size_t i = 0; i < comparison->assumptions.count; i++)
            html(out, "<p>%s</p>", comparison->assumptions.items[i].message);
        html(out, "</section>");
    }
    page_close(out);
    arena_free(&page.arena);
}
