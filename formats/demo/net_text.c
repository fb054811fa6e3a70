#include "formats/demo/net_text.h"

enum { USER_SAY_TEXT = 3, USER_SAY_TEXT_2 = 4, USER_TEXT_MESSAGE = 5, EVENT_STRING = 1 };

static void read_line(struct demo_session *session, struct bits *in, enum message_place place,
                      uint32_t sender, bool has_arguments)
{
    struct wording wording;
    bits_string(in, wording.text, sizeof wording.text);
    struct bits rest = bits_take(in, has_arguments ? bits_left(in) : 0);
    for (size_t i = 0; i < WORDING_ARGUMENTS; i++)
        bits_string(&rest, wording.arguments[i], sizeof wording.arguments[i]);
    chat_add_line(&session->chat, place, sender, &wording);
}

void net_read_print(struct demo_session *session, struct bits *in)
{
    read_line(session, in, MESSAGE_CONSOLE, 0, false);
}

void net_read_variables(struct demo_session *session, struct bits *in)
{
    for (uint32_t left = bits_read(in, 8); left > 0; left--) {
        char name[64], value[64];
        bits_string(in, name, sizeof name);
        bits_string(in, value, sizeof value);
        if (bits_overrun(in))
            return;
        chat_add_variable(&session->chat, name, value);
    }
}

void net_read_user_message(struct demo_session *session, struct bits *in)
{
    const uint32_t kind = bits_read(in, 8);
    const uint32_t length = bits_read(in, session->dialect.engine == ENGINE_PORTAL2 ? 12 : 11);
    struct bits body = bits_take(in, length);
    if (kind == USER_SAY_TEXT || kind == USER_SAY_TEXT_2) {
        const uint32_t sender = bits_read(&body, 8);
        bits_skip(&body, kind == USER_SAY_TEXT_2 ? 8 : 0);
        read_line(session, &body, MESSAGE_CHAT, sender, kind == USER_SAY_TEXT_2);
    } else if (kind == USER_TEXT_MESSAGE) {
        const enum message_place place = chat_place(bits_read(&body, 8));
        read_line(session, &body, place, 0, true);
    } else if (kind == session->dialect.game->hint_kind) {
        read_line(session, &body, MESSAGE_HINT, 0, false);
    }
}

void net_read_event_list(struct demo_session *session, struct bits *in)
{
    const uint32_t count = bits_read(in, 9);
    const uint32_t length = bits_read(in, 20);
    struct bits list = bits_take(in, length);
    for (uint32_t i = 0; i < count && !bits_overrun(&list); i++) {
        struct say_event event = {.id = bits_read(&list, 9)};
        char name[64], key[64];
        bits_string(&list, name, sizeof name);
        for (uint32_t type = bits_read(&list, 3); type != 0 && !bits_overrun(&list);
             type = bits_read(&list, 3)) {
            bits_string(&list, key, sizeof key);
            say_event_add_key(&event, type, key);
        }
        if (strcmp(name, "player_say") == 0)
            session->say = event;
    }
}

void net_read_event(struct demo_session *session, struct bits *in)
{
    /* A key's type is local, string, float, long, short, byte or bool. */
    static const uint8_t bits_of_type[8] = {0, 0, 32, 32, 16, 8, 1, 0};
    const struct say_event *say = &session->say;
    const uint32_t length = bits_read(in, 11);
    struct bits body = bits_take(in, length);
    if (say->key_count == 0 || bits_read(&body, 9) != say->id)
        return;
    uint32_t user_id = 0;
    char words[WORDING_BYTES] = "";
    for (size_t i = 0; i < say->key_count; i++) {
        if (say->keys[i].type != EVENT_STRING) {
            const uint32_t value = bits_read(&body, bits_of_type[say->keys[i].type]);
            user_id = say->keys[i].role == KEY_USER ? value : user_id;
        } else if (say->keys[i].role == KEY_TEXT) {
            bits_string(&body, words, sizeof words);
        } else {
            bits_skip_string(&body);
        }
    }
    chat_add_say(&session->chat, user_id, words);
}
