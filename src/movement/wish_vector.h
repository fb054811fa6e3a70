/* wish.h for several frames at a time. It is included after one instruction set's operations, such
 * as those of vector_avx2.h. */
#ifndef TICKTRACE_MOVEMENT_WISH_VECTOR_H
#define TICKTRACE_MOVEMENT_WISH_VECTOR_H

#include "movement/wish.h"

struct pairs {
    floats x, y;
};

VECTOR struct pairs heading(floats degrees)
{
    const floats quarters = nearest_whole(degrees * (1.0F / 90));
    const floats r = (degrees - quarters * 90.0F) * RADIANS_PER_DEGREE;
    const floats r2 = r * r;
    const words sine = (words)(r + r * r2 * (SINE_3 + r2 * SINE_5));
    const words cosine = (words)(1.0F + r2 * (COSINE_2 + r2 * (COSINE_4 + r2 * COSINE_6)));
    /* An odd quarter turn swaps the two, and a half turn negates both. */
    const words count = as_integers(quarters);
    const words swap = (sine ^ cosine) & -(count & 1);
    const words half = count >> 1 << 31;
    return (struct pairs){(floats)(cosine ^ swap ^ half ^ count << 31),
                          (floats)(sine ^ swap ^ half)};
}

/* wish_of. */
VECTOR struct pairs wish_direction(floats yaw, floats forward, floats side, floats *speed)
{
    const struct pairs facing = heading(yaw);
    *speed = root(forward * forward + side * side);
    const floats unit = where_positive(*speed, 1.0F / *speed);
    return (struct pairs){(forward * facing.x + side * facing.y) * unit,
                          (forward * facing.y - side * facing.x) * unit};
}

#endif
