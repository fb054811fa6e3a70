#include "formats/demo/commands.h"

#include "model/recording.h"

static float optional_float(struct bits *in)
{
    return float_from_bits(bits_optional(in, 32));
}

void user_commands_add(struct user_commands *commands, uint32_t number, struct bits in)
{
    struct user_command command = {.present = true, .number = number};
    bits_optional(&in, 32); /* the number again */
    bits_optional(&in, 32); /* the client's tick */
    command.pitch = optional_float(&in);
    command.yaw = optional_float(&in);
    optional_float(&in); /* roll */
    command.forwardmove = optional_float(&in);
    command.sidemove = optional_float(&in);
    optional_float(&in); /* upmove */
    command.buttons = bits_optional(&in, 32);

    const struct frame as_frame = {.pitch = command.pitch,
                                   .yaw = command.yaw,
                                   .forwardmove = command.forwardmove,
                                   .sidemove = command.sidemove};
    if (!bits_overrun(&in) && !frame_fault(&as_frame))
        commands->latest = commands->held[number % COMMANDS_HELD] = command;
}

const struct user_command *user_commands_find(const struct user_commands *commands, uint32_t number)
{
    const struct user_command *command = &commands->held[number % COMMANDS_HELD];
    return command->present && command->number == number ? command : NULL;
}
