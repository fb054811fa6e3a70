#include "formats/demo/net.h"

#include "base/number.h"
#include "formats/demo/net_text.h"

/* The ids of demo protocol 3, then the messages that only Portal 2 has. */
enum net_message {
    NET_NOP,
    NET_DISCONNECT,
    NET_FILE,
    NET_TICK,
    NET_STRING_COMMAND,
    NET_SET_VARIABLES,
    NET_SIGN_ON_STATE,
    NET_PRINT,
    NET_SERVER_INFO,
    NET_SEND_TABLE,
    NET_CLASS_INFO,
    NET_SET_PAUSE,
    NET_CREATE_STRING_TABLE,
    NET_UPDATE_STRING_TABLE,
    NET_VOICE_INIT,
    NET_VOICE_DATA,
    NET_SOUNDS = 17,
    NET_SET_VIEW,
    NET_FIX_ANGLE,
    NET_CROSSHAIR_ANGLE,
    NET_DECAL,
    NET_USER_MESSAGE = 23,
    NET_ENTITY_MESSAGE,
    NET_GAME_EVENT,
    NET_PACKET_ENTITIES,
    NET_TEMP_ENTITIES,
    NET_PREFETCH,
    NET_MENU,
    NET_GAME_EVENT_LIST,
    NET_GET_VARIABLE,
    NET_KEY_VALUES,
    NET_SET_PAUSE_TIMED,
    NET_SPLIT_SCREEN_USER = 64,
    NET_SPLIT_SCREEN,
    NET_PAINT,
    NET_MESSAGE_COUNT,
};

/* Portal 2's ids, where they differ from the above. */
static const uint8_t portal2_messages[64] = {
    [3] = NET_SPLIT_SCREEN_USER, [4] = NET_TICK,          [5] = NET_STRING_COMMAND,
    [6] = NET_SET_VARIABLES,     [7] = NET_SIGN_ON_STATE, [16] = NET_PRINT,
    [22] = NET_SPLIT_SCREEN,     [33] = NET_PAINT,
};

/* Bodies that are passed over: some bits, then a string or a length and that many units. */
static const struct plain_body {
    uint8_t fixed_bits, length_bits, unit_bits;
    bool has_string;
} plain_bodies[NET_MESSAGE_COUNT] = {
    [NET_DISCONNECT] = {0, 0, 0, true},        [NET_STRING_COMMAND] = {0, 0, 0, true},
    [NET_SEND_TABLE] = {1, 16, 1, false},      [NET_VOICE_DATA] = {16, 16, 1, false},
    [NET_SET_VIEW] = {11, 0, 0, false},        [NET_FIX_ANGLE] = {49, 0, 0, false},
    [NET_CROSSHAIR_ANGLE] = {48, 0, 0, false}, [NET_ENTITY_MESSAGE] = {20, 11, 1, false},
    [NET_MENU] = {16, 16, 8, false},           [NET_GET_VARIABLE] = {32, 0, 0, true},
    [NET_KEY_VALUES] = {0, 32, 8, false},      [NET_SPLIT_SCREEN_USER] = {1, 0, 0, false},
    [NET_SPLIT_SCREEN] = {1, 11, 1, false},    [NET_PAINT] = {0, 32, 1, false},
};

static bool is_portal2(const struct dialect *dialect)
{
    return dialect->engine == ENGINE_PORTAL2;
}

/* Whether the game has the changes of this network protocol. Portal 2's number is higher than any
 * of them, but its engine branched off earlier and has none. */
static bool is_at_least(const struct dialect *dialect, int32_t network_protocol)
{
    return !is_portal2(dialect) && dialect->network_protocol >= network_protocol;
}

static void skip_counted(struct bits *in, uint32_t length_bits, uint32_t unit_bits)
{
    const uint64_t length = bits_read(in, length_bits);
    bits_skip(in, length * unit_bits);
}

static uint32_t read_length(struct bits *in, const struct dialect *dialect, uint32_t older_bits)
{
    return is_at_least(dialect, 24) ? bits_varint(in) : bits_read(in, older_bits);
}

static void skip_class_info(struct bits *in)
{
    const uint32_t count = bits_read(in, 16);
    if (bits_flag(in))
        return;
    for (uint32_t i = 0; i < count && !bits_overrun(in); i++) {
        bits_skip(in, floor_log2(count) + 1);
        bits_skip_string(in);
        bits_skip_string(in);
    }
}

static void skip_decal(struct bits *in, const struct dialect *dialect)
{
    for (uint32_t axes = bits_read(in, 3); axes != 0; axes &= axes - 1)
        bits_coord(in);
    bits_skip(in, 9);
    bits_optional(in, is_at_least(dialect, 24) ? 11 + 13 : 11 + 11);
    bits_skip(in, 1);
}

static bool skip_plain_body(struct bits *in, const struct plain_body *body)
{
    bits_skip(in, body->fixed_bits);
    skip_counted(in, body->length_bits, body->unit_bits);
    if (body->has_string)
        bits_skip_string(in);
    return body->fixed_bits > 0 || body->length_bits > 0 || body->has_string;
}

/* Returns false if there is no such message. */
static bool skip_message(struct bits *in, const struct dialect *dialect, uint32_t message)
{
    switch (message) {
    case NET_NOP:
        break;
    case NET_FILE:
        bits_skip(in, 32);
        bits_skip_string(in);
        bits_skip(in, is_portal2(dialect) ? 2 : 1);
        break;
    case NET_SIGN_ON_STATE:
        bits_skip(in, 8 + 32);
        if (is_portal2(dialect)) {
            bits_skip(in, 32);
            skip_counted(in, 32, 8);
            skip_counted(in, 32, 8);
        }
        break;
    case NET_CLASS_INFO:
        skip_class_info(in);
        break;
    case NET_VOICE_INIT:
        bits_skip_string(in);
        if (bits_read(in, 8) == 255)
            bits_skip(in, is_portal2(dialect) ? 32 : 16);
        break;
    case NET_SOUNDS: {
        const bool reliable = bits_flag(in);
        bits_skip(in, reliable ? 0 : 8);
        skip_counted(in, reliable ? 8 : 16, 1);
        break;
    }
    case NET_DECAL:
        skip_decal(in, dialect);
        break;
    case NET_TEMP_ENTITIES:
        bits_skip(in, 8);
        bits_skip(in, read_length(in, dialect, 17));
        break;
    case NET_PREFETCH:
        bits_skip(in, is_at_least(dialect, 23) ? 14 : 13);
        break;
    default:
        return skip_plain_body(in, &plain_bodies[message]);
    }
    return true;
}

/* The readers below leave a message that is cut short for their caller to report. */
static bool read_server_info(struct demo_session *session, struct bits *in, struct error *err)
{
    const struct dialect *dialect = &session->dialect;
    struct server_info info = {0};
    bits_skip(in, 16 + 32); /* protocol, map load counter */
    info.is_sourcetv = bits_flag(in);
    info.is_dedicated = bits_flag(in);
    bits_skip(in, 32 + 16); /* client checksum, number of classes */
    bits_skip(in, is_portal2(dialect) ? 32 : 0);
    bits_skip(in, is_at_least(dialect, 18) ? 128 : 32); /* the map's checksum */
    info.recorder_slot = bits_read(in, 8);
    info.slots = bits_read(in, 8);
    info.interval_seconds = bits_float(in);
    bits_skip(in, 8);     /* operating system */
    bits_skip_string(in); /* game directory */
    bits_string(in, info.map, sizeof info.map);
    bits_skip_string(in); /* sky */
    bits_skip_string(in); /* the server's name, which often holds its address */
    bits_skip(in, is_at_least(dialect, 16) ? 1 : 0);
    return bits_overrun(in) || session_begin_level(session, &info, err);
}

static bool read_tick(struct demo_session *session, struct bits *in, struct error *err)
{
    const uint32_t server_tick = bits_read(in, 32);
    bits_skip(in, 16 + 16);
    return bits_overrun(in) || session_set_tick(session, server_tick, err);
}

static void read_pause(struct demo_session *session, struct bits *in, bool timed)
{
    const bool paused = bits_flag(in);
    bits_skip(in, timed ? 32 : 0);
    if (!bits_overrun(in))
        chat_add_pause(&session->chat, paused);
}

static bool read_new_table(struct demo_session *session, struct bits *in, struct error *err)
{
    struct table_shape shape = {0};
    bits_string(in, shape.name, sizeof shape.name);
    shape.capacity = bits_read(in, 16);
    const uint32_t count = bits_read(in, floor_log2(shape.capacity) + 1);
    const uint32_t length = read_length(in, &session->dialect, 20);
    shape.fixed_size = bits_flag(in);
    if (shape.fixed_size) {
        bits_skip(in, 12);
        shape.fixed_bits = bits_read(in, 4);
    }
    const bool compressed = session->dialect.network_protocol >= 15 && bits_flag(in);
    bits_skip(in, is_portal2(&session->dialect) ? 1 : 0);
    const struct bits content = bits_take(in, length);
    return bits_overrun(in) ||
           string_tables_create(&session->strings, &shape, count, compressed, content, err);
}

static bool read_table_update(struct demo_session *session, struct bits *in, struct error *err)
{
    const uint32_t number = bits_read(in, 5);
    const uint32_t count = bits_flag(in) ? bits_read(in, 16) : 1;
    const uint32_t length = bits_read(in, 20);
    const struct bits content = bits_take(in, length);
    return bits_overrun(in) || string_tables_update(&session->strings, number, count, content, err);
}

static bool read_snapshot(struct demo_session *session, struct bits *in, struct error *err)
{
    struct snapshot_message message = {0};
    bits_skip(in, 11);
    message.is_relative = bits_flag(in);
    message.relative_to = message.is_relative ? (int32_t)bits_read(in, 32) : 0;
    message.baseline_set = bits_read(in, 1);
    message.record_count = bits_read(in, 11);
    const uint32_t length = bits_read(in, 20);
    message.updates_baselines = bits_flag(in);
    message.records = bits_take(in, length);
    return bits_overrun(in) || session_read_snapshot(session, &message, err);
}

static bool read_message(struct demo_session *session, struct bits *in, uint32_t message,
                         struct error *err)
{
    switch (message) {
    case NET_TICK:
        return read_tick(session, in, err);
    case NET_SERVER_INFO:
        return read_server_info(session, in, err);
    case NET_CREATE_STRING_TABLE:
        return read_new_table(session, in, err);
    case NET_UPDATE_STRING_TABLE:
        return read_table_update(session, in, err);
    case NET_PACKET_ENTITIES:
        return read_snapshot(session, in, err);
    case NET_SET_PAUSE:
    case NET_SET_PAUSE_TIMED:
        read_pause(session, in, message == NET_SET_PAUSE_TIMED);
        return true;
    case NET_SET_VARIABLES:
        net_read_variables(session, in);
        return true;
    case NET_PRINT:
        net_read_print(session, in);
        return true;
    case NET_USER_MESSAGE:
        net_read_user_message(session, in);
        return true;
    case NET_GAME_EVENT_LIST:
        net_read_event_list(session, in);
        return true;
    case NET_GAME_EVENT:
        net_read_event(session, in);
        return true;
    default:
        return skip_message(in, &session->dialect, message) ||
               error_set(err, ERROR_DAMAGED, "%s is not a type of net message",
                         whole(message).text);
    }
}

bool net_read_packed(struct demo_session *session, struct bits in, struct error *err)
{
    const struct dialect *dialect = &session->dialect;
    while (bits_left(&in) >= dialect->message_id_bits) {
        const uint32_t id = bits_read(&in, dialect->message_id_bits);
        const bool renumbered = is_portal2(dialect) && portal2_messages[id] != 0;
        if (!read_message(session, &in, renumbered ? portal2_messages[id] : id, err))
            return false;
        if (bits_overrun(&in))
            return error_set(err, ERROR_DAMAGED, "a net message of type %s is cut short",
                             whole(id).text);
    }
    return true;
}

void net_detect_id_width(struct dialect *dialect, struct bits sign_on)
{
    if (dialect->network_protocol != 15)
        return;
    uint32_t id = bits_read(&sign_on, 5);
    for (; id == NET_PRINT && !bits_overrun(&sign_on); id = bits_read(&sign_on, 5))
        bits_skip_string(&sign_on);
    if (id == NET_SERVER_INFO && bits_read(&sign_on, 16) == 15)
        dialect->message_id_bits = 5;
}
