#include "output/html/inputs_sections.h"

#include "output/html/plot.h"
#include "output/html/table.h"
#include "output/jump_view.h"

enum {
    MAX_REPORT_ROWS = 500, /* keeps the report under 1 MB, whatever the run */
    MAX_OPEN_ROWS = 20,    /* a longer table is folded away */
    MAX_DOTS = 60,
    MAX_CHART_POINTS = 2000,
};

/* The public bunny-hop records with the tightest timing have nine in ten of their start
 * offsets in this range. The highest gain over six jumps in any record is 91%. */
enum { STRONG_LOW = -3, STRONG_HIGH = 0 };
static const double strong_gain_percent = 91;

static void add_histogram(struct buffer *out, struct offsets offsets, enum offset_kind kind)
{
    static const char *const titles[] = {"start offsets: press less turn (frames)",
                                         "end offsets: release less turn (frames)",
                                         "key switches: press less release (frames)"};
    size_t counts[2 * MAX_OFFSET + 1] = {0};
    double highest = 0;
    for (size_t i = 0; i < offsets.count; i++)
        highest = greater(highest, (double)++counts[offsets.items[i].value + MAX_OFFSET]);
    struct plot plot = {
        .out = out,
        .x = {{kind == OFFSETS_SWITCH ? -1 : -MAX_OFFSET - 1, MAX_OFFSET + 1}, titles[kind], false},
        .y = {{0, greater(1.1 * highest, 6)}, "strafes", false}};
    plot_open(&plot, titles[kind]);
    if (kind == OFFSETS_START)
        plot_rectangle(&plot, "wash good", (struct point2){STRONG_LOW - 0.5, 0},
                       (struct point2){STRONG_HIGH + 0.5, plot.y.range.high});
    for (int32_t value = -MAX_OFFSET; value <= MAX_OFFSET; value++)
        if (counts[value + MAX_OFFSET] > 0)
            plot_rectangle(&plot, "bar b", (struct point2){value - 0.4, 0},
                           (struct point2){value + 0.4, (double)counts[value + MAX_OFFSET]});
    plot_overlay(&plot);
    plot_close(&plot);
}

static void add_offset_table(struct buffer *out, const struct input_figures *figures)
{
    struct heading headings[OFFSET_COLUMNS + 1] = {{0}};
    for (size_t k = 0; k < OFFSET_COLUMNS; k++)
        headings[k] = (struct heading){offset_headings()[k], k > 0 ? CELL_NUMBER : CELL_WORD};
    table_open(out, headings);
    for (enum offset_kind kind = 0; kind < OFFSET_KIND_COUNT; kind++) {
        const struct offset_row row = offset_row(figures, kind);
        html(out, "\n<tr>");
        for (size_t k = 0; k < OFFSET_COLUMNS; k++)
            add_cell(out, headings[k].kind, row.cells[k].text);
    }
    table_close(out);
}

static void add_timing(struct buffer *out, const struct run_inputs *inputs, struct arena *arena)
{
    section_open(out, "Strafe timing");
    html(out, "<p class=aside>Advisory. An offset is negative if the key comes before the mouse. A "
              "person's start offsets make a small hill, and a program's one or two lone bars. Key "
              "switches that are all 0 come from a null-movement bind, which many records "
              "use.</p><div class=views>");
    for (enum offset_kind kind = 0; kind < OFFSET_KIND_COUNT; kind++)
        add_histogram(out, inputs->offsets[kind], kind);
    html(out, "</div><div class=legend>");
    add_key(out, "b heavy", "this run");
    add_key(out, "area good", "where strong players have most of their start offsets");
    html(out, "</div>");
    add_offset_table(out, &inputs->figures);
    for (const char *const *sentence = input_sentences(&inputs->figures, arena); *sentence;
         sentence++)
        html(out, "<p>%s</p>", *sentence);
    html(out, "</section>");
}

static struct point2 jump_point(struct jump_table jumps, size_t index, bool is_gain)
{
    const struct jump_figures *jump = &jumps.items[index];
    return (struct point2){(double)index + 1, is_gain ? 100 * jump->strafing.gain : jump->speed};
}

static void add_jump_chart(struct buffer *out, struct jump_table jumps, bool is_gain)
{
    struct range values = empty_range();
    for (size_t i = 0; i < jumps.count; i++)
        range_include(&values, jump_point(jumps, i, is_gain).y);
    if (values.low > values.high)
        return;
    const char *style = is_gain ? "stage" : "b";
    struct plot plot = {.out = out,
                        .x = {{0.5, greater((double)jumps.count, 6) + 0.5}, "jump", false},
                        .y = {is_gain ? (struct range){0, 104} : range_padded(values, 20, 0.08),
                              is_gain ? "gain (%)" : "take-off speed (units per second)", false}};
    plot_open(&plot, is_gain ? "Gain by jump" : "Speed by jump");
    if (is_gain)
        plot_line(&plot, "dashed good", (struct point2){plot.x.range.low, strong_gain_percent},
                  (struct point2){plot.x.range.high, strong_gain_percent});
    path_open(&plot, jumps.count > MAX_DOTS ? (is_gain ? "thin stage" : "thin b") : style);
    bool begins = true;
    for (size_t i = 0; i < jumps.count; i += jumps.count / MAX_CHART_POINTS + 1) {
        const struct point2 point = jump_point(jumps, i, is_gain);
        if (!isnan(point.y))
            path_to(&plot, point, begins);
        begins = isnan(point.y);
    }
    path_close(&plot);
    plot_overlay(&plot);
    for (size_t i = 0; jumps.count <= MAX_DOTS && i < jumps.count; i++) {
        const struct point2 point = jump_point(jumps, i, is_gain);
        plot_dot(&plot, style, point, 4, figure_words(point.y, 0).text);
    }
    plot_close(&plot);
}

static void add_jump_table(struct buffer *out, struct jump_table jumps, size_t max_rows)
{
    struct heading headings[JUMP_COLUMNS + 1] = {{0}};
    for (size_t k = 0; k < JUMP_COLUMNS; k++)
        headings[k] =
            (struct heading){jump_headings()[k], k + 1 < JUMP_COLUMNS ? CELL_NUMBER : CELL_WORD};
    html(out, "<details%s><summary>The table of jumps</summary>",
         jumps.count <= MAX_OPEN_ROWS ? " open" : "");
    table_open(out, headings);
    for (size_t i = 0; i < at_most(jumps.count, max_rows); i++) {
        const struct jump_row row = jump_row(jumps, i);
        html(out, "\n<tr>");
        for (size_t k = 0; k < JUMP_COLUMNS; k++)
            add_cell(out, headings[k].kind, row.cells[k].text);
    }
    table_close(out);
    add_omission(out, max_rows, jumps.count, "jumps; 'ticktrace jumps' lists them all");
    html(out, "<p class=aside>Ground counts the frames on the ground before the jump. Speed is at "
              "take-off; the speed and the height gained are from there to the landing.</p>"
              "</details>");
}

void add_jumps(struct buffer *out, struct jump_table jumps, size_t max_rows)
{
    bool has_gain = false;
    for (size_t i = 0; i < jumps.count; i++)
        has_gain = has_gain || !isnan(jumps.items[i].strafing.gain);
    html(out, "<div class=pair>");
    add_jump_chart(out, jumps, false);
    add_jump_chart(out, jumps, true);
    html(out, "</div><div class=legend>");
    add_key(out, "b", "speed");
    if (has_gain) {
        add_key(out, "stage", "gain");
        add_key(out, "dashed good", "the most that strong players keep up for six jumps");
    }
    html(out, "</div>");
    add_jump_table(out, jumps, max_rows);
}

void add_inputs_sections(struct buffer *out, const struct run_inputs *inputs, struct arena *arena)
{
    if (inputs->offsets[OFFSETS_START].count > 0 || inputs->offsets[OFFSETS_SWITCH].count > 0)
        add_timing(out, inputs, arena);
    if (inputs->jumps.count == 0)
        return;
    section_open(out, "Jumps");
    add_jumps(out, jump_table_of(inputs, arena), MAX_REPORT_ROWS);
    html(out, "</section>");
}
