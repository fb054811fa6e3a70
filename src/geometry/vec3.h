/* Points and boxes, in game units. z is up. */
#ifndef TICKTRACE_GEOMETRY_VEC3_H
#define TICKTRACE_GEOMETRY_VEC3_H

#include <math.h>
#include <stdbool.h>
#include <stddef.h>

struct vec3 {
    double x, y, z;
};

struct box {
    struct vec3 min, max;
};

/* Like fmin and fmax, for numbers that are not NaN. These compile to one instruction, where the
 * library's functions are calls. */
static inline double lesser(double a, double b)
{
    return a < b ? a : b;
}

static inline double greater(double a, double b)
{
    return a > b ? a : b;
}

/* Axis 0 is x, 1 is y and 2 is z. */
static inline double vec3_axis(struct vec3 v, size_t axis)
{
    const double parts[] = {v.x, v.y, v.z};
    return parts[axis];
}

static inline struct vec3 vec3_add(struct vec3 a, struct vec3 b)
{
    return (struct vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline struct vec3 vec3_sub(struct vec3 a, struct vec3 b)
{
    return (struct vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline struct vec3 vec3_scale(struct vec3 v, double factor)
{
    return (struct vec3){v.x * factor, v.y * factor, v.z * factor};
}

static inline double vec3_dot(struct vec3 a, struct vec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline struct vec3 vec3_cross(struct vec3 a, struct vec3 b)
{
    return (struct vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double vec3_length(struct vec3 v)
{
    return sqrt(vec3_dot(v, v));
}

static inline double vec3_flat_length(struct vec3 v)
{
    return sqrt(v.x * v.x + v.y * v.y);
}

static inline struct vec3 vec3_between(struct vec3 from, struct vec3 to, double fraction)
{
    return vec3_add(from, vec3_scale(vec3_sub(to, from), fraction));
}

static inline struct box box_union(struct box a, struct box b)
{
    return (struct box){
        {lesser(a.min.x, b.min.x), lesser(a.min.y, b.min.y), lesser(a.min.z, b.min.z)},
        {greater(a.max.x, b.max.x), greater(a.max.y, b.max.y), greater(a.max.z, b.max.z)}};
}

/* From two opposite corners, in any order. */
static inline struct box box_of(struct vec3 a, struct vec3 b)
{
    return box_union((struct box){a, a}, (struct box){b, b});
}

/* Whether they overlap or touch. */
static inline bool boxes_meet(struct box a, struct box b)
{
    return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y &&
           a.min.z <= b.max.z && b.min.z <= a.max.z;
}

/* The shortest distance between two boxes; 0 if they meet. */
static inline double box_gap(struct box a, struct box b)
{
    const struct vec3 before = vec3_sub(b.min, a.max);
    const struct vec3 after = vec3_sub(a.min, b.max);
    return vec3_length((struct vec3){greater(greater(before.x, after.x), 0),
                                     greater(greater(before.y, after.y), 0),
                                     greater(greater(before.z, after.z), 0)});
}

static inline struct box box_grow(struct box box, double margin)
{
    const struct vec3 all = {margin, margin, margin};
    return (struct box){vec3_sub(box.min, all), vec3_add(box.max, all)};
}

#endif
