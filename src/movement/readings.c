#include "movement/readings.h"

static size_t lagged(const struct recording *rec, size_t frame, int32_t lag)
{
    const size_t index = frame - (size_t)(int64_t)lag;
    return index < rec->count ? index : frame;
}

static void press_keys(struct user_command *command, uint32_t buttons, float full_key)
{
    command->forwardmove = full_key * key_pair(buttons, BUTTON_FORWARD, BUTTON_BACK);
    command->sidemove = full_key * key_pair(buttons, BUTTON_STRAFE_RIGHT, BUTTON_STRAFE_LEFT);
}

static inline void read_first(const struct recording *rec, const struct step_rules *rules,
                              size_t frame, struct user_command *command)
{
    const size_t keys = lagged(rec, frame, rules->key_lag);
    const size_t view = lagged(rec, frame, rules->view_lag);
    *command = (struct user_command){
        .yaw = rec->yaw ? rec->yaw[view] : 0,
        .buttons = rec->buttons ? rec->buttons[keys] & ~(uint32_t)BUTTON_JUMP : 0,
        .ducked = rec->state[frame] & STATE_DUCKED};
    command->is_ducking = command->ducked;
    /* Only a ladder heeds the pitch, and reading its column for nothing costs a miss in the cache.
     */
    if (rec->pitch && (!rec->movetype || rec->movetype[frame] != MOVETYPE_WALK ||
                       rec->movetype[frame - 1] != MOVETYPE_WALK))
        command->pitch = rec->pitch[view];
    if (rules->has_moves) {
        command->forwardmove = rec->forwardmove[keys];
        command->sidemove = rec->sidemove[keys];
    } else {
        press_keys(command, command->buttons, rules->movement.vars.full_key);
    }
}

struct user_command first_reading(const struct recording *rec, const struct step_rules *rules,
                                  size_t frame)
{
    struct user_command command;
    read_first(rec, rules, frame, &command);
    return command;
}

static void add_moves(struct readings *out, float forward, float side)
{
    struct user_command *command = &out->commands[out->count++];
    *command = out->commands[0];
    command->forwardmove = forward;
    command->sidemove = side;
}

static void add_key_changes(struct readings *out, uint32_t buttons_before, float full_key)
{
    const struct user_command now = out->commands[0];
    struct user_command before;
    press_keys(&before, buttons_before, full_key);
    if (before.forwardmove == now.forwardmove && before.sidemove == now.sidemove)
        return;
    add_moves(out, now.forwardmove == before.forwardmove ? now.forwardmove : now.forwardmove / 2,
              now.sidemove == before.sidemove ? now.sidemove : now.sidemove / 2);
    add_moves(out, before.forwardmove, before.sidemove);
    add_moves(out, 0, 0);
}

/* The duck's timers are not recorded, so it is open whether it slows the player on the ground, and
 * in the air while the key and the hull are changing. */
static bool is_ducking_open(const struct recording *rec, size_t frame,
                            const struct user_command *command)
{
    const uint8_t before = rec->state[frame - 1];
    const bool is_held = command->buttons & BUTTON_DUCK;
    return !(rec->columns & COLUMN_GROUND) || (before & STATE_GROUND) ||
           is_held != command->ducked || ((before & STATE_DUCKED) != 0) != command->ducked;
}

void fill_readings(const struct recording *rec, const struct step_rules *rules, size_t frame,
                   struct readings *out)
{
    const float key = rules->movement.vars.full_key;
    read_first(rec, rules, frame, out->commands);
    out->count = 1;
    if (is_ducking_open(rec, frame, out->commands)) {
        out->commands[out->count++] = out->commands[0];
        out->commands[1].is_ducking = !out->commands[0].is_ducking;
    }
    if (rules->has_moves) {
        /* GOKZ can store no move for a key that is held. */
        struct user_command keys;
        press_keys(&keys, out->commands[0].buttons, key);
        if ((out->commands[0].sidemove == 0 && keys.sidemove != 0) ||
            (out->commands[0].forwardmove == 0 && keys.forwardmove != 0))
            add_moves(out, keys.forwardmove, keys.sidemove);
        return;
    }
    if (rec->buttons) {
        add_key_changes(out, rec->buttons[lagged(rec, frame, rules->key_lag + 1)], key);
        /* Opposite keys cancel, except in Momentum Mod, where the newer one wins. */
        const uint32_t both = BUTTON_STRAFE_LEFT | BUTTON_STRAFE_RIGHT;
        for (int32_t side = -1; (out->commands[0].buttons & both) == both && side <= 1; side += 2)
            add_moves(out, out->commands[0].forwardmove, key * (float)side);
        return;
    }
    for (int32_t side = -1; side <= 1; side++)
        for (int32_t forward = -1; forward <= 1; forward++)
            if (side != 0 || forward != 0)
                add_moves(out, key * (float)forward, key * (float)side);
}
