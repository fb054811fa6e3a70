/* Who made a run. */
#ifndef TICKTRACE_MODEL_PLAYER_H
#define TICKTRACE_MODEL_PLAYER_H

#include <stdbool.h>
#include <stdint.h>

struct player {
    const char *name;  /* NULL if unknown */
    uint64_t steam_id; /* 0 if unknown */
    int32_t entity;    /* in a demo; otherwise 0 */
};

/* 0 for account 0, which timers store when they know none. */
uint64_t steam_id_of_account(uint32_t account);
uint32_t account_of_steam_id(uint64_t steam_id);
/* 76561197960266729, [U:1:1001], STEAM_0:1:500, or the bare account number 1001. */
bool parse_steam_id(const char *text, uint64_t *steam_id);
/* Whether `wanted`, a name in any letter case, a Steam ID or #ENTITY, means this player. */
bool player_matches(const struct player *player, const char *wanted);

#endif
