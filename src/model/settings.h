/* The three things about a server that decide a time and that replays do not store. */
#ifndef TICKTRACE_MODEL_SETTINGS_H
#define TICKTRACE_MODEL_SETTINGS_H

#include <stdbool.h>
#include <stdint.h>

enum setting { SETTING_GAME, SETTING_TRIGGER, SETTING_START, SETTING_COUNT };

/* A setting's values count from 1, so that zeroed settings say nothing. */
enum { SETTING_UNSET };
enum game { GAME_CSS = 1, GAME_CSGO, GAME_TF2, GAME_HL2 };
enum trigger { TRIGGER_EDGE = 1, TRIGGER_CENTER, TRIGGER_HEIGHT };
enum start_rule { START_LEAVE = 1, START_GROUND, START_RESTED, START_WAITED, START_CAPPED };
enum { LAST_START_RULE = START_CAPPED };

struct settings {
    uint8_t value[SETTING_COUNT];
};

/* "game", "trigger" or "start". */
const char *setting_name(enum setting setting);
/* The word list of its values; value N is word N - 1. */
const char *const *setting_words(enum setting setting);
const char *setting_word(enum setting setting, uint8_t value);
/* In any letter case. SETTING_UNSET if the word is none of them. */
uint8_t setting_parse(enum setting setting, const char *word);

#endif
