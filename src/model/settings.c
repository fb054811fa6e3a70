#include "model/settings.h"

#include "base/text.h"

const char *setting_name(enum setting setting)
{
    static const char *const names[] = {"game", "trigger", "start"};
    return names[setting];
}

const char *const *setting_words(enum setting setting)
{
    static const char *const words[SETTING_COUNT][LAST_START_RULE + 1] = {
        {"css", "csgo", "tf2", "hl2"},
        {"edge", "center", "height"},
        {"leave", "ground", "rested", "waited", "capped"}};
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
