#include "model/settings.h"

#include "base/text.h"

const char *setting_name(enum setting setting)
{
    static const char *const names[] = {"game", "trigger", "start"};
    return names[setting];
}

const char *const *setting_words(enum setting setting)
{
    static const char *const words[SETTING_COUNT][5] = {
        {"css", "csgo", "tf2", "hl2"}, {"edge", "center"}, {"leave", "ground", "rested"}};
    return words[setting];
}

const char *setting_word(enum setting setting, uint8_t value)
{
    return value == SETTING_UNSET ? NULL : setting_words(setting)[value - 1];
}

uint8_t setting_parse(enum setting setting, const char *word)
{
    return (uint8_t)(word_index(setting_words(setting), word) + 1);
}

struct hull_size game_hull(enum game game)
{
    static const struct hull_size sizes[] = {[GAME_CSS] = {32, 62, 45},
                                             [GAME_CSGO] = {32, 72, 54},
                                             [GAME_TF2] = {48, 82, 62},
                                             [GAME_HL2] = {32, 72, 36}};
    return sizes[game];
}
