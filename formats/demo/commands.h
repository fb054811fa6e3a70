/* The recorder's inputs: one user command for each tick of the player's clock. */
#ifndef TICKTRACE_DEMO_COMMANDS_H
#define TICKTRACE_DEMO_COMMANDS_H

#include "formats/demo/bits.h"
#include "model/recording.h"

struct demo_command {
    bool present;
    uint32_t number;
    float pitch, yaw, forwardmove, sidemove, upmove;
    struct mouse_counts mouse;
    uint32_t buttons;
};

/* More than can be on their way to the server at once. */
enum { COMMANDS_HELD = 512 };

/* All zero is an empty history. */
struct demo_commands {
    struct demo_command held[COMMANDS_HELD];
    struct demo_command latest;
};

/* Passes over a record that runs short or holds an absurd number. */
void demo_commands_add(struct demo_commands *commands, uint32_t number, struct bits in);
/* NULL if that command is not held. */
const struct demo_command *demo_commands_find(const struct demo_commands *commands,
                                              uint32_t number);

#endif
