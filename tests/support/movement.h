/* Source's player movement over a flat floor, in 32-bit floats and in the engine's own order. */
#ifndef TICKTRACE_TESTS_MOVEMENT_H
#define TICKTRACE_TESTS_MOVEMENT_H

#include "model/recording.h"

/* The floor is at 0, and the engine keeps a hull this far from whatever it rests on. */
#define MOVEMENT_FLOOR 0.03125f

struct physics {
    float interval_seconds;
    float gravity;        /* 800 on a normal style */
    float air_accelerate; /* 1000 on a bhop server */
};

struct body {
    float x, y, z;
    float speed_x, speed_y, speed_z;
    bool on_ground, ducked;
};

/* What a client sends for one tick. A held jump button hops at every landing. */
struct command {
    float pitch, yaw, forwardmove, sidemove;
    uint32_t buttons;
};

struct body body_standing_at(float x, float y);
float body_flat_speed(const struct body *body);

/* Moves `body` by one tick, and returns the frame that a timer would record after it. */
struct frame movement_tick(struct body *body, const struct command *command,
                           const struct physics *physics);

#endif
