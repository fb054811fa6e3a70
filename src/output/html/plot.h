/* A chart in inline SVG. Its lines stretch with the page while its text keeps its size, so that it
 * reads the same on a phone. In turn: plot_open, paths, plot_overlay, dots and labels, plot_close.
 * A `style` is a list of the style sheet's classes. */
#ifndef TICKTRACE_OUTPUT_HTML_PLOT_H
#define TICKTRACE_OUTPUT_HTML_PLOT_H

#include "geometry/volume.h"
#include "output/html/markup.h"

struct range {
    double low, high;
};

static inline struct range empty_range(void)
{
    return (struct range){INFINITY, -INFINITY};
}

/* NAN changes nothing. */
void range_include(struct range *range, double value);
/* At least `min_size` long, and then longer by `share` of that at each end. */
struct range range_padded(struct range range, double min_size, double share);

struct axis {
    struct range range; /* not empty, and longer than 0 */
    const char *title;  /* with its unit */
    bool is_clock;      /* its seconds are labelled as m:ss */
};

/* An axis from `low` to `high` seconds, labelled as m:ss if it is long. Its title lives in `arena`.
 */
struct axis time_axis(double low, double high, const char *what, struct arena *arena);

enum { PLOT_MAX_MARKS = 64 };

/* Fill in the first four members, and leave the rest zero. */
struct plot {
    struct buffer *out;
    struct axis x, y;
    bool is_square;

    struct point2 pen;
    struct box marks[PLOT_MAX_MARKS]; /* the boxes that dots and labels already cover */
    size_t mark_count;
};

void plot_open(struct plot *plot, const char *description);
void plot_overlay(struct plot *plot);
void plot_close(struct plot *plot);

void path_open(struct plot *plot, const char *style);
/* Draws to the point, or with `begins` moves there. */
void path_to(struct plot *plot, struct point2 point, bool begins);
void path_close(struct plot *plot);
void plot_line(struct plot *plot, const char *style, struct point2 from, struct point2 to);
void plot_polygon(struct plot *plot, const char *style, const struct point2 *points, size_t count);
void plot_rectangle(struct plot *plot, const char *style, struct point2 from, struct point2 to);

/* These two leave out what lies beyond the axes. `radius` is in pixels. */
void plot_dot(struct plot *plot, const char *style, struct point2 point, int radius,
              const char *tip);
/* Short ASCII text beside the point. It is left out if it would cover an earlier dot or label. */
void plot_label(struct plot *plot, const char *style, struct point2 point, const char *text);

/* One entry, within <div class=legend>. */
void add_key(struct buffer *out, const char *style, const char *meaning);

#endif
