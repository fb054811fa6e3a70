/* Convex volumes, prepared for tests against an axis-aligned box. */
#ifndef TICKTRACE_GEOMETRY_VOLUME_H
#define TICKTRACE_GEOMETRY_VOLUME_H

#include "base/error.h"
#include "base/limits.h"
#include "base/memory.h"
#include "geometry/vec3.h"

/* The engine's traces stop this many units short of what they hit (its DIST_EPSILON), so a player
 * stands that far above a floor. */
#define TRACE_MARGIN (1.0F / 32)

/* Inside is normal . p <= distance. */
struct plane {
    struct vec3 normal;
    double distance;
};

/* Whether a plane with this normal is square to an axis. */
static inline bool is_axial(struct vec3 normal)
{
    return (normal.x != 0) + (normal.y != 0) + (normal.z != 0) <= 1;
}

/* Cuts off the part of `bounds` that is outside a plane which is square to an axis. */
void tighten_bounds(struct box *bounds, struct plane plane);

struct point2 {
    double x, y;
};

/* Twice the area of the triangle: positive if it runs anticlockwise. */
static inline double turn_of(struct point2 a, struct point2 b, struct point2 c)
{
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

/* The part of `bounds` that is inside every plane; with no planes, the box itself. The planes have
 * unit normals. They are the volume's own faces and its bevels, which are planes through its
 * outline as seen along each axis. With the bevels, a box is outside the volume exactly when it is
 * outside the bounds or outside some plane. */
struct volume {
    struct box bounds;
    const struct plane *planes;
    size_t plane_count;
    /* Its convex outline from above, anticlockwise, for drawing. None for a box. */
    const struct point2 *outline;
    size_t outline_count;
};

struct volumes {
    struct volume *items;
    size_t count, capacity;
};

/* These append to `out`, in `arena`. Their errors give the cause, and leave the place to the
 * caller. A polygon may be concave and wound either way, but must not cross itself. Planes need no
 * unit normals, but must enclose something. Either shape may have no thickness. */
bool volumes_of_polygon(const struct point2 *points, size_t count, double bottom, double height,
                        struct arena *arena, struct volumes *out, struct error *err);
bool volumes_of_planes(const struct plane *planes, size_t count, struct arena *arena,
                       struct volumes *out, struct error *err);

/* For drawing: gives `take` the corners of each face in turn, anticlockwise from outside. */
void volume_faces(const struct volume *volume,
                  void (*take)(void *context, const struct vec3 *corners, size_t count),
                  void *context);

/* Whether one reaches into the other. Merely sharing a face does not count. */
bool volumes_overlap(const struct volume *a, const struct volume *b);

/* Whether each coordinate is a number within LIMIT_COORDINATE. */
static inline bool is_on_a_map(struct vec3 point)
{
    return fabs(point.x) <= LIMIT_COORDINATE && fabs(point.y) <= LIMIT_COORDINATE &&
           fabs(point.z) <= LIMIT_COORDINATE;
}

#endif
