/* A finish line counts as a claim only if the server wrote it, so most of this file decides whether
 * a player could have typed a line. Chat plugins make that hard: they swallow what a player says
 * and print it again as the server's own text. A line is marked as typed if the game's wording says
 * so, if a player is its sender, if it has a player's name before a colon, or if it repeats the
 * words of a player_say event from about the same time. */
#include "formats/demo/chat.h"

#include "base/number.h"
#include "base/text.h"

#include <stdlib.h>

enum {
    /* A plugin may print its copy of chat late, so it is looked for within this many ticks and
     * lines of the player_say event. */
    RELAY_TICKS = 64,
    RELAY_LINES = 64,
    /* Words shorter than this could appear in any line by chance, so they count as repeated only at
     * the end of one. */
    DISTINCT_LENGTH = 10,
};

struct chat chat_begin(struct capture *out, const struct string_tables *strings)
{
    return (struct chat){.out = out, .strings = strings, .values = {[SERVER_TIMESCALE] = 1}};
}

enum message_place chat_place(uint32_t destination)
{
    enum { HUD_PRINTTALK = 3, HUD_PRINTCENTER = 4 };
    if (destination == HUD_PRINTTALK)
        return MESSAGE_CHAT;
    return destination == HUD_PRINTCENTER ? MESSAGE_CENTRE : MESSAGE_CONSOLE;
}

static bool is_word_character(char character)
{
    return is_letter(character) || is_digit(character);
}

/* Whether the line has "NAME:" at its start, or "NAME: " after a rank or a tag. */
static bool quotes(const char *line, const char *name)
{
    const size_t length = strlen(name);
    for (const char *at = strstr(line, name); at && length > 0; at = strstr(at + 1, name)) {
        const char *after = at + length + strspn(at + length, " ");
        if (*after == ':' && (at == line || (after[1] == ' ' && !is_word_character(at[-1]))))
            return true;
    }
    return false;
}

static const char *trimmed_text(struct buffer *buffer)
{
    const char *all = buffer_text(buffer);
    const struct text text = text_trim((struct text){all, buffer->size});
    const size_t start = (size_t)(text.chars - all);
    buffer->size = start + text.length;
    return buffer_text(buffer) + start;
}

/* `text` as it would appear within a line, in `storage`. */
static const char *as_shown(const struct chat *chat, const char *text, struct buffer *storage)
{
    storage->size = 0;
    add_without_colours(storage, text, chat->strings->engine);
    return trimmed_text(storage);
}

static bool quotes_a_player(struct chat *chat, const char *line)
{
    if (!strchr(line, ':'))
        return false;
    for (size_t i = 0; i < DEMO_SLOTS; i++) {
        const struct demo_user *user = &chat->strings->users[i];
        if (user->present && quotes(line, as_shown(chat, user->name, &chat->name)))
            return true;
    }
    return false;
}

/* Whether a line's sender shows that a player typed it. The recorder does not count, because
 * bhoptimer gives the receiver of its own messages as their sender. What the recorder really typed
 * is caught by the other tests. */
static bool is_player(const struct chat *chat, uint32_t sender)
{
    return sender != 0 && sender != chat->recorder &&
           !(sender < DEMO_SLOTS && chat->strings->users[sender].is_sourcetv);
}

static void add_message(struct chat *chat, enum message_place place, bool typed, const char *text)
{
    struct capture *out = chat->out;
    text = without_addresses(text, &out->arena);
    *LIST_ADD(&out->arena, &out->messages) =
        (struct message){.place = place, .typed = typed, .text = text};
}

void chat_add_line(struct chat *chat, enum message_place place, uint32_t sender,
                   const struct wording *wording)
{
    chat->line.size = 0;
    const bool typed =
        wording_render(wording, chat->strings->engine, &chat->line) || is_player(chat, sender);
    const char *line = trimmed_text(&chat->line);
    if (*line)
        add_message(chat, place, typed || quotes_a_player(chat, line), line);
}

void chat_add_say(struct chat *chat, uint32_t user_id, const char *words)
{
    struct capture *out = chat->out;
    words = without_addresses(as_shown(chat, words, &chat->line), &out->arena);
    if (!*words)
        return;
    *LIST_ADD(&out->arena, &chat->says) = (struct chat_say){out->messages.count, words};

    chat->line.size = 0;
    for (size_t i = 0; i < DEMO_SLOTS && chat->line.size == 0; i++) {
        const struct demo_user *user = &chat->strings->users[i];
        if (user->present && (uint16_t)user->user_id == (uint16_t)user_id)
            buffer_format(&chat->line, "%s: ", as_shown(chat, user->name, &chat->name));
    }
    buffer_string(&chat->line, words);
    add_message(chat, MESSAGE_CHAT, true, buffer_text(&chat->line));
}

static void add_change(struct chat *chat, enum server_change_kind kind, double value)
{
    if (value == chat->values[kind])
        return;
    chat->values[kind] = value;
    *LIST_ADD(&chat->out->arena, &chat->out->changes) =
        (struct server_change){.kind = kind, .value = value};
}

void chat_add_pause(struct chat *chat, bool paused)
{
    add_change(chat, SERVER_PAUSE, paused);
}

/* The engine takes the number that a value begins with, so "1x" turns cheats on. */
static double leading_number(const char *text)
{
    double value = 0;
    text += strspn(text, " \t");
    for (size_t length = strlen(text); length > 0; length--)
        if (parse_number(text, length, &value))
            return value;
    return 0;
}

void chat_add_variable(struct chat *chat, const char *name, const char *value)
{
    if (equal_nocase(name, "sv_cheats"))
        add_change(chat, SERVER_CHEATS, leading_number(value));
    else if (equal_nocase(name, "host_timescale"))
        add_change(chat, SERVER_TIMESCALE, leading_number(value));
}

void chat_add_command(struct chat *chat, const char *command)
{
    static const char separators[] = " \t\"";
    char name[32] = {0};
    command += strspn(command, separators);
    const size_t length = strcspn(command, separators);
    const char *value = command + length + strspn(command + length, separators);
    /* Without a value it only shows the variable. */
    if (length < sizeof name && *value)
        chat_add_variable(chat, memcpy(name, command, length), value);
}

void chat_stamp(struct chat *chat, uint32_t level, int32_t server_tick)
{
    while (chat->stamped_messages < chat->out->messages.count) {
        struct message *message = &chat->out->messages.items[chat->stamped_messages++];
        message->level = level;
        message->server_tick = server_tick;
    }
    while (chat->stamped_changes < chat->out->changes.count) {
        struct server_change *change = &chat->out->changes.items[chat->stamped_changes++];
        change->level = level;
        change->server_tick = server_tick;
    }
}

static bool repeats(const char *line, const char *words)
{
    const size_t length = strlen(words);
    if (length >= DISTINCT_LENGTH)
        return strstr(line, words) != NULL;
    const size_t line_length = strlen(line);
    return ends_with_nocase(line, words) &&
           (line_length == length || line[line_length - length - 1] == ' ');
}

/* Marks the nearby lines that repeat what a player said as typed. Returns whether one of them is a
 * line of chat, in which case the line made from the event would be a duplicate. */
static bool mark_relays(struct capture *out, const struct chat_say *saying)
{
    const size_t own = saying->message;
    const int64_t tick = out->messages.items[own].server_tick;
    bool shown = false;
    for (size_t i = own > RELAY_LINES ? own - RELAY_LINES : 0;
         i < out->messages.count && i <= own + RELAY_LINES; i++) {
        struct message *message = &out->messages.items[i];
        if (i != own && message->text && llabs(message->server_tick - tick) <= RELAY_TICKS &&
            repeats(message->text, saying->words)) {
            message->typed = true;
            shown = shown || message->place == MESSAGE_CHAT;
        }
    }
    return shown;
}

void chat_finish(struct chat *chat)
{
    struct capture *out = chat->out;
    for (size_t i = 0; i < chat->says.count; i++)
        if (mark_relays(out, &chat->says.items[i]))
            out->messages.items[chat->says.items[i].message].text = NULL;
    size_t kept = 0;
    for (size_t i = 0; i < out->messages.count; i++)
        if (out->messages.items[i].text)
            out->messages.items[kept++] = out->messages.items[i];
    out->messages.count = kept;
    buffer_free(&chat->line);
    buffer_free(&chat->name);
}
