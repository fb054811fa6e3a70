#include "model/game.h"

#define BHOP_SERVER .max_speed = 260, .air_acceleration = 1000, .max_velocity = 3500

static const struct game_info games[] = {
    [GAME_CSS] = {.hull = {32, 62, 45}, .vars = {BHOP_SERVER, .gravity = 800, .full_key = 400}},
    [GAME_CSGO] = {.hull = {32, 72, 54}, .vars = {BHOP_SERVER, .gravity = 800, .full_key = 450}},
    [GAME_TF2] = {.hull = {48, 82, 62}, .vars = {BHOP_SERVER, .gravity = 800, .full_key = 450}},
    [GAME_HL2] = {.hull = {32, 72, 36}, .vars = {BHOP_SERVER, .gravity = 600, .full_key = 400}},
};

const struct game_info *game_info(enum game game)
{
    return &games[game];
}
