/* The recorder's inputs: one user command for each tick of the player's clock. */
#ifndef TICKTRACE_DEMO_COMMANDS_H
#define TICKTRACE_DEMO_COMMANDS_H

#include "formats/demo/bits.h"
#include "model/recording.h"

struct user_command {
    bool present;
    uint32_t number;
    float pitch, yaw, forwardmove, sidemove, upmove;
    struct mouse_counts mouse;
    uint32_t buttons;
};

/* More than can be on their way to the server at once. */
enum { COMMANDS_HELD = 512 };

/* All zero is an empty history. */
struct user_commands {
    struct user_command held[COMMANDS_HELD];
    struct user_command latest;
};

/* Passes over a record that runs short or holds an absurd number. */
void user_commands_add(struct user_commands *commands, uint32_t number, struct bits in);
/* NULL if that command is not held. */
const struct user_command *user_commands_find(const struct user_commands *commands,
                                              uint32_t number);

#endif
