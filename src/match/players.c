#include "match/players.h"

enum { MAX_PLAYERS_LISTED = 16 };

const char *player_list(const struct capture *capture, struct arena *arena)
{
    const char *list = "";
    for (size_t i = 0; i < capture->recordings.count && i < MAX_PLAYERS_LISTED; i++) {
        const struct player *player = &capture->recordings.items[i].player;
        list = arena_format(arena, "%s%s", list, i > 0 ? ", " : "");
        if (player->entity > 0)
            list = arena_format(arena, "%s#%d ", list, (int)player->entity);
        if (player->name || player->steam_id == 0)
            list = arena_format(arena, "%s%.40s", list, player->name ? player->name : "(unnamed)");
        else
            list = arena_format(arena, "%s%llu", list, (unsigned long long)player->steam_id);
    }
    return capture->recordings.count > MAX_PLAYERS_LISTED ? arena_format(arena, "%s and more", list)
                                                          : list;
}

bool check_player(const struct capture *capture, const char *wanted, struct error *err)
{
    for (size_t i = 0; i < capture->recordings.count; i++)
        if (!wanted || player_matches(&capture->recordings.items[i].player, wanted))
            return true;
    struct arena arena = {0};
    error_set(err, ERROR_USAGE, "there is no player '%.60s' in it, only %s", wanted,
              player_list(capture, &arena));
    arena_free(&arena);
    return false;
}
