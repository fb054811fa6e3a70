#include "model/player.h"

#include "base/text.h"

#include <string.h>

static const uint64_t first_steam_id = UINT64_C(76561197960265728);

uint64_t steam_id_of_account(uint32_t account)
{
    return account > 0 ? first_steam_id + account : 0;
}

uint32_t account_of_steam_id(uint64_t steam_id)
{
    return (uint32_t)steam_id;
}

/* Digits followed by exactly `tail`. A Steam ID has too many of them for a double. */
static bool parse_digits(const char *text, const char *tail, uint64_t *value)
{
    const size_t length = leading_digits(text);
    *value = 0;
    for (size_t i = 0; i < length && i < 18; i++)
        *value = *value * 10 + (uint64_t)(text[i] - '0');
    return length > 0 && length <= 18 && strcmp(text + length, tail) == 0;
}

bool parse_steam_id(const char *text, uint64_t *steam_id)
{
    uint64_t account = 0;
    if (starts_with_nocase(text, "[U:1:")) {
        if (!parse_digits(text + 5, "]", &account))
            return false;
    } else if (glob_matches("STEAM_?:0:*", text) || glob_matches("STEAM_?:1:*", text)) {
        if (!parse_digits(text + 10, "", &account))
            return false;
        account = account * 2 + (text[8] == '1');
    } else if (!parse_digits(text, "", &account)) {
        return false;
    } else if (account >= first_steam_id) {
        account -= first_steam_id;
    }
    *steam_id = steam_id_of_account((uint32_t)account);
    return account <= UINT32_MAX;
}

bool player_matches(const struct player *player, const char *wanted)
{
    uint64_t number = 0;
    if (player->entity > 0 && wanted[0] == '#' && parse_digits(wanted + 1, "", &number))
        return number == (uint64_t)player->entity;
    if (player->steam_id != 0 && parse_steam_id(wanted, &number) && number == player->steam_id)
        return true;
    return player->name && equal_nocase(player->name, wanted);
}
