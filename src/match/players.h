/* Choosing among a capture's players. */
#ifndef TICKTRACE_MATCH_PLAYERS_H
#define TICKTRACE_MATCH_PLAYERS_H

#include "model/capture.h"

/* Fails, listing the players there are, if `wanted` is given and names none of them. */
bool check_player(const struct capture *capture, const char *wanted, struct error *err);

/* "#2 Name, #3 Other" */
const char *player_list(const struct capture *capture, struct arena *arena);

#endif
