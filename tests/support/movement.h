/* The program's own player_move, over a flat floor, as a timer would record it. */
#ifndef TICKTRACE_TESTS_SUPPORT_MOVEMENT_H
#define TICKTRACE_TESTS_SUPPORT_MOVEMENT_H

#include "movement/player_move.h"

/* The floor is at 0, and the engine keeps a hull this far from whatever it rests on. */
#define MOVEMENT_FLOOR 0.03125f

struct player_state player_standing_at(float x, float y);

/* Those of a CS:S bunny-hop server, with no fixes. */
struct movement_rules bhop_rules(float interval_seconds, float gravity);

/* Moves the player by one tick, and returns the frame that a timer would record after it. The duck
 * key ducks at once, and a held jump key hops at every landing. */
struct frame movement_tick(struct player_state *player, struct user_command command,
                           const struct movement_rules *rules);

#endif
