/* Charts of runs: from above, and over time. Every sketch must have samples. */
#ifndef TICKTRACE_OUTPUT_HTML_ROUTE_H
#define TICKTRACE_OUTPUT_HTML_ROUTE_H

#include "output/html/plot.h"
#include "output/html/sketch.h"

enum view { VIEW_ABOVE, VIEW_SPEED, VIEW_HEIGHT };

struct point2 sample_point(const struct sample *sample, enum view view);
/* Axes that hold all of the sketches; from above, also the first one's start and end zones. */
struct plot plot_for(struct buffer *out, enum view view, const struct sketch *sketches,
                     size_t count, struct arena *arena);
/* One line, broken at teleports. */
void draw_sketch(struct plot *plot, const char *style, const struct sketch *sketch, enum view view);
/* Draws the route from above, coloured by speed. Returns the speeds at the two ends of the scale.
 */
struct range draw_by_speed(struct plot *plot, const struct sketch *sketch);
void add_speed_key(struct buffer *out, struct range speeds);

/* Draws the route from above, coloured by the classes of its steps, with the worst on top. */
void draw_by_steps(struct plot *plot, const struct sketch *sketch);
void add_step_keys(struct buffer *out, const struct movement_report *movement, struct arena *arena);

/* Draws the zones that lie within the axes, from above. Returns a bit for each type that was drawn.
 */
uint32_t draw_zones(struct plot *plot, const struct sketch *sketch, struct arena *arena);
void label_zones(struct plot *plot, const struct sketch *sketch, struct arena *arena);
void add_zone_keys(struct buffer *out, uint32_t types, struct arena *arena);
const char *zone_style(enum zone_type type, struct arena *arena);

#endif
