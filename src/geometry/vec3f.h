/* Points and boxes in 32-bit floats, for code that has to round as the engine does. */
#ifndef TICKTRACE_GEOMETRY_VEC3F_H
#define TICKTRACE_GEOMETRY_VEC3F_H

#include "geometry/vec3.h"

struct vec3f {
    float x, y, z;
};

struct boxf {
    struct vec3f min, max;
};

static inline float lesserf(float a, float b)
{
    return a < b ? a : b;
}

static inline float greaterf(float a, float b)
{
    return a > b ? a : b;
}

static inline struct vec3f vec3f_of(struct vec3 v)
{
    return (struct vec3f){(float)v.x, (float)v.y, (float)v.z};
}

static inline struct vec3 vec3_of(struct vec3f v)
{
    return (struct vec3){v.x, v.y, v.z};
}

static inline struct vec3f vec3f_add(struct vec3f a, struct vec3f b)
{
    return (struct vec3f){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline struct vec3f vec3f_sub(struct vec3f a, struct vec3f b)
{
    return (struct vec3f){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline struct vec3f vec3f_scale(struct vec3f v, float factor)
{
    return (struct vec3f){v.x * factor, v.y * factor, v.z * factor};
}

/* `from` plus `factor` times `v`: the engine's VectorMA. */
static inline struct vec3f vec3f_advance(struct vec3f from, float factor, struct vec3f v)
{
    return vec3f_add(from, vec3f_scale(v, factor));
}

/* The horizontal part. */
static inline struct vec3f vec3f_flat(struct vec3f v)
{
    return (struct vec3f){v.x, v.y, 0};
}

static inline float vec3f_dot(struct vec3f a, struct vec3f b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline struct vec3f vec3f_cross(struct vec3f a, struct vec3f b)
{
    return (struct vec3f){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline float vec3f_length(struct vec3f v)
{
    return sqrtf(vec3f_dot(v, v));
}

static inline float vec3f_flat_length(struct vec3f v)
{
    return sqrtf(v.x * v.x + v.y * v.y);
}

static inline struct boxf boxf_union(struct boxf a, struct boxf b)
{
    return (struct boxf){
        {lesserf(a.min.x, b.min.x), lesserf(a.min.y, b.min.y), lesserf(a.min.z, b.min.z)},
        {greaterf(a.max.x, b.max.x), greaterf(a.max.y, b.max.y), greaterf(a.max.z, b.max.z)}};
}

/* From two opposite corners, in any order. */
static inline struct boxf boxf_of(struct vec3f a, struct vec3f b)
{
    return boxf_union((struct boxf){a, a}, (struct boxf){b, b});
}

static inline struct boxf boxf_grow(struct boxf box, float margin)
{
    const struct vec3f all = {margin, margin, margin};
    return (struct boxf){vec3f_sub(box.min, all), vec3f_add(box.max, all)};
}

/* Whether they overlap or touch. */
static inline bool boxf_meets(struct boxf a, struct boxf b)
{
    return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y &&
           a.min.z <= b.max.z && b.min.z <= a.max.z;
}

static inline bool boxf_holds(struct boxf outer, struct boxf inner)
{
    return outer.min.x <= inner.min.x && inner.max.x <= outer.max.x && outer.min.y <= inner.min.y &&
           inner.max.y <= outer.max.y && outer.min.z <= inner.min.z && inner.max.z <= outer.max.z;
}

#endif
