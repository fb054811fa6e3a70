#include "tests/support/movement.h"

/* The whole world is a floor at height 0. */
static struct sweep sweep_floor(void *world, const struct box_move *move)
{
    (void)world;
    struct sweep sweep = {.fraction = 1, .end = move->to};
    if (move->to.z > 0 || move->to.z >= move->from.z)
        return sweep;
    sweep.fraction = greaterf(move->from.z - MOVEMENT_FLOOR, 0) / (move->from.z - move->to.z);
    sweep.end = vec3f_advance(move->from, sweep.fraction, vec3f_sub(move->to, move->from));
    sweep.normal = (struct vec3f){0, 0, 1};
    return sweep;
}

struct player_state player_standing_at(float x, float y)
{
    return (struct player_state){
        .origin = {x, y, MOVEMENT_FLOOR}, .surface_friction = 1, .on_ground = true};
}

struct movement_rules bhop_rules(float interval_seconds, float gravity)
{
    struct movement_rules rules = {*usual_movement_vars(), game_info(GAME_CSS)->hull,
                                   interval_seconds, 0};
    rules.vars.gravity = gravity;
    return rules;
}

struct frame movement_tick(struct player_state *player, struct user_command command,
                           const struct movement_rules *rules)
{
    /* Standing up in the air lowers the feet, which needs room below. */
    const bool has_room =
        player->on_ground || player->origin.z - rules->vars.air_duck_rise >= MOVEMENT_FLOOR;
    command.ducked = (command.buttons & BUTTON_DUCK) || (player->ducked && !has_room);
    command.is_ducking = command.ducked;
    player_move(player, &command, rules, &(struct tracer){sweep_floor, NULL});
    return (struct frame){.x = player->origin.x,
                          .y = player->origin.y,
                          .z = player->origin.z,
                          .pitch = command.pitch,
                          .yaw = command.yaw,
                          .forwardmove = command.forwardmove,
                          .sidemove = command.sidemove,
                          .buttons = command.buttons,
                          .flags = (player->on_ground ? STATE_GROUND : 0U) |
                                   (player->ducked ? STATE_DUCKED : 0U),
                          .movetype = MOVETYPE_WALK};
}
