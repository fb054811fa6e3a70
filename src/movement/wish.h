/* Where the view and the keys ask the player to go, and how the air answers. The vector passes
 * repeat this arithmetic in the same order, so that they give the same bits. */
#ifndef TICKTRACE_MOVEMENT_WISH_H
#define TICKTRACE_MOVEMENT_WISH_H

#include "geometry/vec3f.h"
#include "model/game.h"

#include <stdint.h>

/* Sine and cosine within 45 degrees of zero, to about one part in a million. */
#define RADIANS_PER_DEGREE 0.017453292F
#define SINE_3 (-0.16662834F)
#define SINE_5 0.0081529922F
#define COSINE_2 (-0.49999895F)
#define COSINE_4 0.041656294F
#define COSINE_6 (-0.0013597823F)

struct angle {
    float cosine, sine;
};

/* By our own polynomials, since the C library's sine and cosine differ between machines. */
static inline struct angle angle_of(float degrees)
{
    const float quarters = rintf(degrees * (1.0F / 90));
    const float r = (degrees - quarters * 90) * RADIANS_PER_DEGREE;
    const float r2 = r * r;
    const float sine = r + r * r2 * (SINE_3 + r2 * SINE_5);
    const float cosine = 1 + r2 * (COSINE_2 + r2 * (COSINE_4 + r2 * COSINE_6));
    const struct angle turned[] = {
        {cosine, sine}, {-sine, cosine}, {-cosine, -sine}, {sine, -cosine}};
    return turned[(uint32_t)(int32_t)quarters & 3];
}

/* The engine's wishdir, a horizontal unit vector or zero, and wishspeed. */
struct wish {
    float x, y, speed;
};

/* The speed is not yet cut to the player's top speed. A positive `side` is to the right. */
static inline struct wish wish_of(float yaw, float forward, float side)
{
    const struct angle facing = angle_of(yaw);
    const float speed = sqrtf(forward * forward + side * side);
    const float unit = speed > 0 ? 1 / speed : 0;
    return (struct wish){(forward * facing.cosine + side * facing.sine) * unit,
                         (forward * facing.sine - side * facing.cosine) * unit, speed};
}

/* How much speed is still missing along the wish, up to `target`. */
static inline float room_along(struct vec3f velocity, struct wish wish, float target)
{
    return target - (velocity.x * wish.x + velocity.y * wish.y);
}

/* Adds that much, but never more than `most`, and never takes any away. */
static inline struct vec3f accelerate(struct vec3f velocity, struct wish wish, float room,
                                      float most)
{
    const float gain = greaterf(lesserf(room, most), 0);
    return (struct vec3f){velocity.x + wish.x * gain, velocity.y + wish.y * gain, velocity.z};
}

/* Faster upwards than this, a player is never on the ground (NON_JUMP_VELOCITY). */
enum { MAX_GROUND_CLIMB = 140 };

/* A ground test that finds nothing while the player rises slowly leaves the surface friction at a
 * quarter, and that scales the next tick's acceleration, even in the air. */
static inline float air_surface_friction(float climb)
{
    return climb > 0 && climb <= MAX_GROUND_CLIMB ? 0.25F : 1;
}

/* 1 or -1 for whichever of two opposite keys is held, and 0 for both or neither. */
static inline float key_pair(uint32_t buttons, uint32_t positive, uint32_t negative)
{
    return (float)(((buttons & positive) != 0) - ((buttons & negative) != 0));
}

#endif
