#include "output/crossing_step.h"

#include <math.h>

struct crossing_step crossing_step_of(const struct track_zones *zones,
                                      const struct crossing *crossing, bool is_start)
{
    const size_t outer_frame = is_start ? crossing->frame + 1 : crossing->frame - 1;
    struct crossing_step step = {.outer_frame = outer_frame,
                                 .inner_frame = crossing->frame,
                                 .outer = frame_position(zones->frames->rec, outer_frame),
                                 .inner = frame_position(zones->frames->rec, crossing->frame),
                                 .hull =
                                     frame_hull(zones, is_start ? outer_frame : crossing->frame),
                                 .has_ray = !isnan(crossing->corner.x)};
    const struct vec3 move = vec3_sub(step.inner, step.outer);
    const double length = vec3_length(move);
    step.ray_start = vec3_add(step.outer, crossing->corner);
    step.ray_end = vec3_add(step.ray_start,
                            vec3_scale(move, length > 0 ? crossing->corner_distance / length : 0));
    return step;
}
