/* CS:GO's net messages. The numbers of messages and fields are those of the game's
 * netmessages.proto and cstrike15_usermessages.proto. */
#include "formats/demo/net.h"

#include "base/number.h"
#include "formats/demo/protobuf.h"

enum {
    NET_TICK = 4,
    NET_SET_VARIABLES = 6,
    NET_SERVER_INFO = 8,
    NET_SET_PAUSE = 11,
    NET_CREATE_STRING_TABLE = 12,
    NET_UPDATE_STRING_TABLE = 13,
    NET_PRINT = 16,
    NET_USER_MESSAGE = 23,
    NET_GAME_EVENT = 25,
    NET_PACKET_ENTITIES = 26,
    NET_GAME_EVENT_LIST = 30,
    /* Any other is passed over by its size. */
    NET_WANTED = 1 << NET_TICK | 1 << NET_SET_VARIABLES | 1 << NET_SERVER_INFO |
                 1 << NET_SET_PAUSE | 1 << NET_CREATE_STRING_TABLE | 1 << NET_UPDATE_STRING_TABLE |
                 1 << NET_PRINT | 1 << NET_USER_MESSAGE | 1 << NET_GAME_EVENT |
                 1 << NET_PACKET_ENTITIES | 1 << NET_GAME_EVENT_LIST,
};

enum { USER_SAY_TEXT = 5, USER_SAY_TEXT_2 = 6, USER_TEXT_MESSAGE = 7 };

static bool read_server_info(struct demo_session *session, const struct proto_field *field,
                             struct error *err)
{
    struct server_info info = {.is_dedicated = field[3].value != 0,
                               .is_sourcetv = field[5].value != 0,
                               .slots = field[11].value,
                               .recorder_slot = field[13].value,
                               .interval_seconds = float_from_bits(field[14].value)};
    proto_string(field[16].content, info.map, sizeof info.map);
    return session_begin_level(session, &info, err);
}

static bool read_new_table(struct demo_session *session, const struct proto_field *field,
                           struct error *err)
{
    struct table_shape shape = {.capacity = field[2].value,
                                .fixed_size = field[4].value != 0,
                                .fixed_bits = field[6].value};
    proto_string(field[1].content, shape.name, sizeof shape.name);
    return string_tables_create(&session->strings, &shape, field[3].value, false, field[8].content,
                                err);
}

static bool read_snapshot(struct demo_session *session, const struct proto_field *field,
                          struct error *err)
{
    const struct snapshot_message message = {.record_count = field[2].value,
                                             .is_relative = field[3].value != 0,
                                             .updates_baselines = field[4].value != 0,
                                             .baseline_set = field[5].value != 0,
                                             .relative_to = (int32_t)field[6].value,
                                             .records = field[7].content};
    return session_read_snapshot(session, &message, err);
}

static void read_variables(struct demo_session *session, struct bits list)
{
    struct bits content;
    struct proto_message variable;
    while (proto_next(&list, 1, &content) && proto_parse(content, &variable)) {
        char name[64], value[64];
        proto_string(variable.field[1].content, name, sizeof name);
        proto_string(variable.field[2].content, value, sizeof value);
        chat_add_variable(&session->chat, name, value);
    }
}

static void next_string(struct bits *in, uint32_t number, char text[WORDING_BYTES])
{
    struct bits content = {0};
    proto_next(in, number, &content);
    proto_string(content, text, WORDING_BYTES);
}

/* Field 0 does not exist, so it stands for a line without arguments. */
static void read_line(struct demo_session *session, struct bits in, enum message_place place,
                      uint32_t sender, uint32_t text_field, uint32_t argument_field)
{
    struct wording wording;
    next_string(&in, text_field, wording.text);
    for (size_t i = 0; i < WORDING_ARGUMENTS; i++)
        next_string(&in, argument_field, wording.arguments[i]);
    chat_add_line(&session->chat, place, sender, &wording);
}

static void read_user_message(struct demo_session *session, uint32_t kind, struct bits body)
{
    struct proto_message fields;
    if (!proto_parse(body, &fields))
        return;
    const uint32_t first = fields.field[1].value;
    if (kind == USER_SAY_TEXT)
        read_line(session, body, MESSAGE_CHAT, first, 2, 0);
    else if (kind == USER_SAY_TEXT_2)
        read_line(session, body, MESSAGE_CHAT, first, 3, 4);
    else if (kind == USER_TEXT_MESSAGE)
        read_line(session, body, chat_place(first), 0, 3, 3);
    else if (kind == session->dialect.game->hint_kind)
        read_line(session, body, MESSAGE_HINT, 0, 1, 0);
}

static void read_event_list(struct demo_session *session, struct bits list)
{
    struct bits event, key;
    struct proto_message fields;
    while (proto_next(&list, 1, &event) && proto_parse(event, &fields)) {
        char name[64];
        proto_string(fields.field[2].content, name, sizeof name);
        if (strcmp(name, "player_say") != 0)
            continue;
        session->say = (struct say_event){.id = fields.field[1].value};
        while (proto_next(&event, 3, &key) && proto_parse(key, &fields)) {
            proto_string(fields.field[2].content, name, sizeof name);
            say_event_add_key(&session->say, fields.field[1].value, name);
        }
    }
}

static void read_say_event(struct demo_session *session, struct bits event)
{
    const struct say_event *say = &session->say;
    uint32_t user_id = 0;
    char words[WORDING_BYTES] = "";
    struct bits key;
    struct proto_message value;
    for (size_t i = 0;
         i < say->key_count && proto_next(&event, 3, &key) && proto_parse(key, &value); i++) {
        if (say->keys[i].role == KEY_USER)
            user_id = value.field[5].value;
        else if (say->keys[i].role == KEY_TEXT)
            proto_string(value.field[2].content, words, sizeof words);
    }
    chat_add_say(&session->chat, user_id, words);
}

static bool read_message(struct demo_session *session, uint32_t id, struct bits body,
                         struct error *err)
{
    struct proto_message message;
    if (!proto_parse(body, &message))
        return error_set(err, ERROR_DAMAGED, "a net message of type %s is malformed",
                         whole(id).text);
    const struct proto_field *field = message.field;
    switch (id) {
    case NET_TICK:
        return session_set_tick(session, field[1].value, err);
    case NET_SERVER_INFO:
        return read_server_info(session, field, err);
    case NET_CREATE_STRING_TABLE:
        return read_new_table(session, field, err);
    case NET_UPDATE_STRING_TABLE:
        return string_tables_update(&session->strings, field[1].value, field[2].value,
                                    field[3].content, err);
    case NET_PACKET_ENTITIES:
        return read_snapshot(session, field, err);
    case NET_SET_VARIABLES:
        read_variables(session, field[1].content);
        break;
    case NET_SET_PAUSE:
        chat_add_pause(&session->chat, field[1].value != 0);
        break;
    case NET_PRINT:
        read_line(session, body, MESSAGE_CONSOLE, 0, 1, 0);
        break;
    case NET_USER_MESSAGE:
        read_user_message(session, field[1].value, field[2].content);
        break;
    case NET_GAME_EVENT_LIST:
        read_event_list(session, body);
        break;
    default:
        if (field[2].value == session->say.id)
            read_say_event(session, body);
    }
    return true;
}

bool net_read_protobuf(struct demo_session *session, struct bits in, struct error *err)
{
    while (bits_left(&in) > 0) {
        uint32_t id = 0;
        struct bits body;
        if (!proto_delimited(&in, &id, &body))
            return error_set(err, ERROR_DAMAGED, "a net message of type %s is cut short",
                             whole(id).text);
        if (id < 32 && ((uint32_t)NET_WANTED >> id & 1) && !read_message(session, id, body, err))
            return false;
    }
    return true;
}
