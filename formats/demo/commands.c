#include "formats/demo/commands.h"

static float optional_float(struct bits *in)
{
    return float_from_bits(bits_optional(in, 32));
}

/* Reads the fields that follow the buttons. A record that ends before the mouse is still good. */
static struct mouse_counts read_mouse(struct bits in)
{
    bits_optional(&in, 8); /* the impulse */
    if (bits_flag(&in)) {
        bits_skip(&in, 11); /* the weapon selected, and its subtype */
        bits_optional(&in, 6);
    }
    const int16_t x = (int16_t)bits_optional(&in, 16);
    const int16_t y = (int16_t)bits_optional(&in, 16);
    return bits_overrun(&in) ? (struct mouse_counts){0} : (struct mouse_counts){x, y};
}

void demo_commands_add(struct demo_commands *commands, uint32_t number, struct bits in)
{
    struct demo_command command = {.present = true, .number = number};
    bits_optional(&in, 32); /* the number again */
    bits_optional(&in, 32); /* the client's tick */
    command.pitch = optional_float(&in);
    command.yaw = optional_float(&in);
    optional_float(&in); /* roll */
    command.forwardmove = optional_float(&in);
    command.sidemove = optional_float(&in);
    command.upmove = usable_or_zero(optional_float(&in));
    command.buttons = bits_optional(&in, 32);
    command.mouse = read_mouse(in);

    const struct frame as_frame = {.pitch = command.pitch,
                                   .yaw = command.yaw,
                                   .forwardmove = command.forwardmove,
                                   .sidemove = command.sidemove};
    if (!bits_overrun(&in) && !frame_fault(&as_frame))
        commands->latest = commands->held[number % COMMANDS_HELD] = command;
}

const struct demo_command *demo_commands_find(const struct demo_commands *commands, uint32_t number)
{
    const struct demo_command *command = &commands->held[number % COMMANDS_HELD];
    return command->present && command->number == number ? command : NULL;
}
