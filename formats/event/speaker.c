#include "formats/event/speaker.h"

#include "formats/event/shape.h"

#include <string.h>

/* The engine keeps 32 bytes of a name, and 128 in CS:GO. */
enum { MAX_NAME_BYTES = 128, MAX_NAMES = 200000 };

/* What stands where a nickname could, but is usual in a server's own messages. */
static const char *const server_labels[] = {
    "SM",     "AMXX",  "META",   "SourceMod", "CSTRIKE", "ENGINE",       "FAKEMETA", "FUN",
    "MySQL",  "SQL",   "DB",     "Server",    "Timer",   "HAMSANDWICH",  "Ad",       "Ads",
    "Advert", "Tip",   "Error",  "Warning",   "Info",    "Announcement", "Debug",    "Notice",
    "Status", "Stats", "Map",    "Players",   "Uptime",  "Heartbeat",    "Round",    "Time left",
    "Tick",   "HUD",   "Backup", "Countdown", NULL};

/* A Steam ID in each of its forms, and what chat loggers copy from the game's chat. */
static const char *const player_signs[] = {"STEAM_", "[U:1:",  "7656119",  "*DEAD*",
                                           "*SPEC*", "(TEAM)", "say_team", NULL};
static const char *const speech_signs[] = {" : ", " say ", " say:", " says", " said", NULL};
/* Parts of the names of plugins that log or pass on chat. */
static const char *const chat_plugins[] = {"*chat*",   "*say*",   "*talk*",
                                           "*logger*", "*relay*", "*discord*"};

static bool holds_any(const char *message, const char *const *signs)
{
    for (; *signs; signs++)
        if (strstr(message, *signs))
            return true;
    return false;
}

/* Copies as much as fits, and terminates it. */
static const char *terminated(char out[MAX_NAME_BYTES + 1], const char *chars, size_t length)
{
    length = length < MAX_NAME_BYTES ? length : MAX_NAME_BYTES;
    memcpy(out, chars, length);
    out[length] = '\0';
    return out;
}

static bool is_server_label(const char *chars, size_t length)
{
    char label[MAX_NAME_BYTES + 1];
    return word_index(server_labels, terminated(label, chars, length)) >= 0;
}

static bool is_chat_plugin(const char *tag, size_t length)
{
    char text[MAX_NAME_BYTES + 1];
    terminated(text, tag, length);
    for (size_t i = 0; i < COUNT_OF(chat_plugins); i++)
        if (glob_matches(chat_plugins[i], text))
            return true;
    return false;
}

/* "[Name] - text" and "<Name>: text" are chat. Without the dash or colon, the brackets may as well
 * hold a tag. */
static enum speaker speaker_in_brackets(const char *message)
{
    const size_t length = strcspn(message + 1, "]>)");
    if (is_server_label(message + 1, length))
        return SPEAKER_SERVER;
    const char *after = message + 1 + length;
    after += strspn(after, "]>) ");
    return *after == '-' || *after == ':' ? SPEAKER_PLAYER : SPEAKER_UNSURE;
}

/* Whether it begins as "Name: text", "Name - text", "Name> text" or "Name | text" does. */
static bool begins_with_a_name(const char *message)
{
    for (size_t i = 1; message[i]; i++) {
        const bool is_spaced_dash = message[i] == '-' && message[i - 1] == ' ';
        if (is_spaced_dash || strchr(":>|\t", message[i]))
            return !is_server_label(message, i - (message[i - 1] == ' '));
    }
    return false;
}

enum speaker speaker_of(const char *message)
{
    if (holds_any(message, player_signs))
        return SPEAKER_PLAYER;
    const size_t tag = plugin_tag_length(message);
    const char *text = message + tag + strspn(message + tag, " ");
    const bool is_bracketed = *text && strchr("[<(", *text);
    const enum speaker bracketed = is_bracketed ? speaker_in_brackets(text) : SPEAKER_SERVER;
    if (bracketed != SPEAKER_SERVER)
        return bracketed;
    /* A plugin's tag says who wrote the line, so its own "Label: value" is no chat. */
    const bool may_be_chat =
        tag > 0 ? is_chat_plugin(message, tag) : !is_bracketed && begins_with_a_name(text);
    return may_be_chat || holds_any(text, speech_signs) ? SPEAKER_UNSURE : SPEAKER_SERVER;
}

/* Returns whether it is new. One with nothing but # would match every hidden word. */
static bool add_name(struct lookup *names, const char *name)
{
    size_t number = 0;
    return names->count < MAX_NAMES && name[strspn(name, "# ")] && lookup_add(names, name, &number);
}

/* A name is looked for by its shape, since that is how it appears in a timer's name. It is kept as
 * written too, so that the shape is worked out only once. */
void player_names_add(struct lookup *names, struct text name)
{
    char text[MAX_NAME_BYTES + 1];
    name = text_trim(name);
    if (!add_name(names, terminated(text, name.chars, name.length)))
        return;
    struct message_shape shape;
    shape_of(text, &shape);
    add_name(names, shape.text);
}

static bool is_word_character(char character)
{
    return is_letter(character) || (uint8_t)character >= 0x80;
}

static bool is_inside_a_word(const char *text, size_t index)
{
    return index > 0 && is_word_character(text[index - 1]) && is_word_character(text[index]);
}

bool player_names_occur_in(const struct lookup *names, const char *shape_text)
{
    char part[MAX_NAME_BYTES + 1];
    size_t number = 0;
    const size_t size = strlen(shape_text);
    for (size_t first = 0; first < size; first++)
        for (size_t end = first + 1; end <= size && !is_inside_a_word(shape_text, first); end++)
            if (!is_inside_a_word(shape_text, end) &&
                lookup_find(names, terminated(part, shape_text + first, end - first), &number))
                return true;
    return false;
}
