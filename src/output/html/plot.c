#include "output/html/plot.h"

#include "base/number.h"

#include <string.h>

/* Paths use whole coordinates from 0 to GRID, which are short to write and finer than a pixel. */
enum { GRID = 4000 };
/* In pixels. Labels are placed for a phone, and only move apart on a wider screen. */
enum { MIN_WIDTH = 270, STRIP_HEIGHT = 190, LETTER_WIDTH = 8, LINE_HEIGHT = 13 };

void range_include(struct range *range, double value)
{
    range->low = fmin(range->low, value);
    range->high = fmax(range->high, value);
}

struct range range_padded(struct range range, double min_size, double share)
{
    if (range.low > range.high)
        range = (struct range){0, 0};
    const double middle = (range.low + range.high) / 2;
    const double length = greater(range.high - range.low, greater(min_size, fabs(middle) * 1e-9));
    return (struct range){middle - length * (0.5 + share), middle + length * (0.5 + share)};
}

struct axis time_axis(double low, double high, const char *what, struct arena *arena)
{
    const bool is_clock = high - low >= 120 && low >= 0 && high < 1e6;
    const char *clock_unit = high >= 3600 ? "h:mm:ss" : "m:ss";
    return (struct axis){{low, greater(high, low + greater(0.001, fabs(low) * 1e-9))},
                         arena_format(arena, "%s (%s)", what, is_clock ? clock_unit : "s"),
                         is_clock};
}

/* From 0 to 1, rightwards and downwards. */
static struct point2 share_of(const struct plot *plot, struct point2 point)
{
    const struct range x = plot->x.range;
    const struct range y = plot->y.range;
    return (struct point2){(point.x - x.low) / (x.high - x.low),
                           (y.high - point.y) / (y.high - y.low)};
}

/* The smallest round step between the axis's labels that divides it into at most `max_steps`. */
static double tick_step(const struct axis *axis, double max_steps)
{
    static const double clock_steps[] = {30, 60, 120, 180, 300, 600, 900, 1800, 3600, 7200, 21600};
    const double min_size = (axis->range.high - axis->range.low) / max_steps;
    for (size_t i = 0; axis->is_clock && i < COUNT_OF(clock_steps); i++)
        if (clock_steps[i] >= min_size)
            return clock_steps[i];
    const double power = pow(10, floor(log10(min_size)));
    if (min_size <= 2 * power)
        return min_size <= power ? power : 2 * power;
    return min_size <= 5 * power ? 5 * power : 10 * power;
}

static struct digits tick_words(const struct axis *axis, double value)
{
    return axis->is_clock ? clock_time(value, 0) : trimmed(value, 9);
}

static void draw_ticks(const struct plot *plot, bool is_x)
{
    enum { MAX_TICKS = 7 };
    const struct axis *axis = is_x ? &plot->x : &plot->y;
    double step = tick_step(axis, MAX_TICKS - 1);
    if (is_x && strlen(tick_words(axis, floor(axis->range.low / step) * step + step).text) > 5)
        step = tick_step(axis, 4);
    for (int32_t i = 0; i < MAX_TICKS; i++) {
        const double value = (ceil(axis->range.low / step) + i) * step;
        if (!(value <= axis->range.high))
            break;
        const struct point2 share = share_of(plot, (struct point2){value, value});
        const struct digits words = tick_words(axis, value);
        const double at = 100 * (is_x ? share.x : share.y);
        if (is_x)
            html(plot->out,
                 "<line class=grid x1='%.2f%%' x2='%.2f%%' y2='100%%'/>"
                 "<text x='%.2f%%' y='100%%' dy=16 text-anchor=middle>%s</text>",
                 at, at, at, words.text);
        else
            html(plot->out,
                 "<line class=grid y1='%.2f%%' y2='%.2f%%' x2='100%%'/>"
                 "<text y='%.2f%%' dx=-6 dy=4 text-anchor=end>%s</text>",
                 at, at, at, words.text);
    }
}

void plot_open(struct plot *plot, const char *description)
{
    html(plot->out,
         "<figure><figcaption>%s</figcaption><div class=frame>"
         "<svg class=%s role=img aria-label='%s'>\n",
         plot->y.title, plot->is_square ? "square" : "strip", description);
    draw_ticks(plot, true);
    draw_ticks(plot, false);
    html(plot->out,
         "<text class=title x='50%%' y='100%%' dy=34 text-anchor=middle>%s</text>\n"
         "<rect class=border width='100%%' height='100%%'/>"
         "<svg viewBox='0 0 %d %d' preserveAspectRatio=none>\n",
         plot->x.title, GRID, GRID);
}

void plot_overlay(struct plot *plot)
{
    html(plot->out, "</svg>\n");
}

void plot_close(struct plot *plot)
{
    html(plot->out, "</svg></div></figure>\n");
}

void path_open(struct plot *plot, const char *style)
{
    html(plot->out, "<path class='%s' d='", style);
    plot->pen = (struct point2){NAN, NAN};
}

static double on_grid(double share)
{
    return rint(fmin(fmax(share, -1000), 1000) * GRID);
}

void path_to(struct plot *plot, struct point2 point, bool begins)
{
    const struct point2 share = share_of(plot, point);
    const struct point2 to = {on_grid(share.x), on_grid(share.y)};
    if (to.x == plot->pen.x && to.y == plot->pen.y)
        return;
    html(plot->out, "%s%.0f %.0f", begins || isnan(plot->pen.x) ? "M" : "L", to.x, to.y);
    plot->pen = to;
}

void path_close(struct plot *plot)
{
    html(plot->out, "'/>\n");
}

void plot_line(struct plot *plot, const char *style, struct point2 from, struct point2 to)
{
    path_open(plot, style);
    path_to(plot, from, true);
    path_to(plot, to, false);
    path_close(plot);
}

void plot_polygon(struct plot *plot, const char *style, const struct point2 *points, size_t count)
{
    if (count == 0)
        return;
    path_open(plot, style);
    for (size_t i = 0; i < count; i++)
        path_to(plot, points[i], false);
    html(plot->out, "Z");
    path_close(plot);
}

void plot_rectangle(struct plot *plot, const char *style, struct point2 from, struct point2 to)
{
    const struct point2 corners[] = {from, {to.x, from.y}, to, {from.x, to.y}};
    plot_polygon(plot, style, corners, COUNT_OF(corners));
}

static bool is_inside(struct point2 share)
{
    return share.x >= 0 && share.x <= 1 && share.y >= 0 && share.y <= 1;
}

static double min_height(const struct plot *plot)
{
    return plot->is_square ? MIN_WIDTH : STRIP_HEIGHT;
}

void plot_dot(struct plot *plot, const char *style, struct point2 point, int radius,
              const char *tip)
{
    const struct point2 share = share_of(plot, point);
    if (!is_inside(share))
        return;
    html(plot->out,
         "<circle class='%s' cx='%.2f%%' cy='%.2f%%' r='%d'><title>%s</title></circle>\n", style,
         100 * share.x, 100 * share.y, radius, tip);
    const struct vec3 centre = {share.x * MIN_WIDTH, share.y * min_height(plot), 0};
    if (plot->mark_count < PLOT_MAX_MARKS / 2) /* the rest are for labels */
        plot->marks[plot->mark_count++] = box_grow((struct box){centre, centre}, radius);
}

static bool take_room(struct plot *plot, struct box room, double height)
{
    if (room.min.x < 0 || room.max.x > MIN_WIDTH || room.min.y < 0 || room.max.y > height ||
        plot->mark_count == PLOT_MAX_MARKS)
        return false;
    for (size_t i = 0; i < plot->mark_count; i++)
        if (boxes_meet(room, plot->marks[i]))
            return false;
    plot->marks[plot->mark_count++] = room;
    return true;
}

void plot_label(struct plot *plot, const char *style, struct point2 point, const char *text)
{
    static const struct side {
        const char *anchor;
        double before; /* the share of the text that lies left of its anchor */
        int dx, dy;
    } sides[] = {{"middle", 0.5, 0, -9}, {"middle", 0.5, 0, 18}, {"start", 0, 9, 4},
                 {"end", 1, -9, 4},      {"start", 0, 4, -9},    {"end", 1, -4, -9},
                 {"start", 0, 4, 18},    {"end", 1, -4, 18}};
    const struct point2 share = share_of(plot, point);
    const double height = min_height(plot);
    const double width = (double)strlen(text) * LETTER_WIDTH;
    for (size_t i = 0; i < COUNT_OF(sides) && is_inside(share); i++) {
        const struct side *side = &sides[i];
        const double left = share.x * MIN_WIDTH + side->dx - side->before * width;
        const double bottom = share.y * height + side->dy + 2;
        if (!take_room(plot,
                       (struct box){{left, bottom - LINE_HEIGHT, 0}, {left + width, bottom, 0}},
                       height))
            continue;
        html(plot->out,
             "<text class='label %s' x='%.2f%%' y='%.2f%%' dx=%d dy=%d text-anchor=%s>%s</text>\n",
             style, 100 * share.x, 100 * share.y, side->dx, side->dy, side->anchor, text);
        return;
    }
}

void add_key(struct buffer *out, const char *style, const char *meaning)
{
    html(out, "<span><i class='%s'></i>%s</span>", style, meaning);
}
