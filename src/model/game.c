#include "model/game.h"

/* A jump of 301.99 rises 57 units under a gravity of 800. */
#define BHOP_SERVER                                                                                \
    .gravity = 800, .jump_impulse = 301.993377F, .max_speed = 260, .acceleration = 5,              \
    .air_acceleration = 1000, .friction = 4, .max_velocity = 3500

/* Counter-Strike ducks about the middle of the hull, and the other games about its top. */
static const struct game_info games[] = {
    [GAME_CSS] = {.hull = {32, 62, 45},
                  .trigger_inset = 31,
                  .vars = {BHOP_SERVER, .stop_speed = 75, .full_key = 400, .air_duck_rise = 8.5F}},
    [GAME_CSGO] = {.hull = {32, 72, 54},
                   .trigger_inset = 36,
                   .vars = {BHOP_SERVER, .stop_speed = 80, .full_key = 450, .air_duck_rise = 9}},
    /* A soldier, as in rocket jumping. */
    [GAME_TF2] = {.hull = {48, 82, 62},
                  .allows_any_prespeed = true,
                  .trigger_inset = 31,
                  .vars = {.gravity = 800,
                           .jump_impulse = 289,
                           .max_speed = 240,
                           .acceleration = 10,
                           .air_acceleration = 10,
                           .friction = 4,
                           .stop_speed = 100,
                           .max_velocity = 3500,
                           .full_key = 450,
                           .air_duck_rise = 20}},
    [GAME_HL2] = {.hull = {32, 72, 36},
                  .trigger_inset = 36,
                  .vars = {.gravity = 600,
                           .jump_impulse = 160,
                           .max_speed = 320,
                           .acceleration = 10,
                           .air_acceleration = 10,
                           .friction = 4,
                           .stop_speed = 100,
                           .max_velocity = 3500,
                           .full_key = 400,
                           .air_duck_rise = 36}},
};

const struct game_info *game_info(enum game game)
{
    return &games[game];
}
