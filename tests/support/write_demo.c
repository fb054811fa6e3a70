#include "tests/support/write_demo.h"

#include "tests/support/put.h"
#include "tests/support/write_entities.h"

#include <string.h>

enum { SIGN_ON = 1, PACKET, SYNC, CONSOLE_COMMAND, USER_COMMAND, DATA_TABLES, STOP };
enum { USERS_TABLE = 1, SAY_EVENT = 21 };

static const char server_address[] = "192.0.2.7:27015";

static bool is_csgo(const struct demo_writer *demo)
{
    return demo->plan.engine == ENGINE_CSGO;
}

static bool is_portal2(const struct demo_writer *demo)
{
    return demo->plan.engine == ENGINE_PORTAL2;
}

static bool is_protocol_4(const struct demo_writer *demo)
{
    return demo->plan.engine != ENGINE_ORANGE_BOX;
}

static void begin_frame(struct demo_writer *demo, uint8_t type)
{
    put_integer(&demo->file, type, 1);
    put_integer(&demo->file, demo->demo_tick, 4);
    put_integer(&demo->file, 0, is_protocol_4(demo) ? 1 : 0);
}

static void end_frame(struct demo_writer *demo, struct bit_writer *payload)
{
    put_integer(&demo->file, (int64_t)payload->buffer.size, 4);
    if (payload->count > 0)
        buffer_add(&demo->file, payload->buffer.bytes, payload->buffer.size);
    buffer_free(&payload->buffer);
    *payload = (struct bit_writer){0};
}

static void send_packet(struct demo_writer *demo, uint8_t type)
{
    begin_frame(demo, type);
    put_padded(&demo->file, "", is_protocol_4(demo) ? 2 * 76 + 4 : 76 + 4);
    put_integer(&demo->file, demo->acknowledged, 4);
    end_frame(demo, &demo->packet);
}

void demo_put_packet(struct demo_writer *demo)
{
    send_packet(demo, PACKET);
}

static void put_message(struct demo_writer *demo, uint32_t id, struct bit_writer *body)
{
    if (is_csgo(demo)) {
        put_delimited(&demo->packet, id, body);
    } else {
        put_bits(&demo->packet, id, 6);
        put_bits_part(&demo->packet, body);
    }
}

/* A value as a field in CS:GO, and otherwise as so many bits. */
static void put_number(const struct demo_writer *demo, struct bit_writer *out, uint32_t field,
                       int64_t value, size_t bits)
{
    if (is_csgo(demo))
        put_field_number(out, field, value);
    else
        put_bits(out, (uint64_t)value, bits);
}

static void put_text(const struct demo_writer *demo, struct bit_writer *out, uint32_t field,
                     const char *text)
{
    if (is_csgo(demo))
        put_field_string(out, field, text);
    else
        put_bits_string(out, text);
}

/* With no `length_bits` the packed form has no length. */
static void put_part(const struct demo_writer *demo, struct bit_writer *out, uint32_t field,
                     struct bit_writer *part, size_t length_bits)
{
    if (is_csgo(demo))
        put_field_message(out, field, part);
    else
        put_bits_sized(out, part, length_bits);
}

/* What only the packed form has. */
static void put_packed(const struct demo_writer *demo, struct bit_writer *out, uint64_t value,
                       size_t bits)
{
    put_bits(out, value, is_csgo(demo) ? 0 : bits);
}

static void put_server_info(struct demo_writer *demo, const char *map)
{
    struct bit_writer body = {0};
    put_packed(demo, &body, 0, 16 + 32);
    put_number(demo, &body, 5, demo->plan.is_sourcetv, 1);
    put_number(demo, &body, 3, !demo->plan.is_listen_server, 1);
    put_packed(demo, &body, 0, 32 + 16 + (is_portal2(demo) ? 64 : 128));
    put_number(demo, &body, 13, 0, 8);
    put_number(demo, &body, 11, WRITTEN_SLOTS, 8);
    if (is_csgo(demo))
        put_field_float(&body, 14, 0.01f);
    else
        put_bits_float(&body, 0.01f);
    put_packed(demo, &body, 'l', 8);
    put_text(demo, &body, 15, demo->plan.directory);
    put_text(demo, &body, 16, map);
    put_text(demo, &body, 18, "sky");
    put_text(demo, &body, 19, server_address);
    put_bits(&body, 0, is_protocol_4(demo) ? 0 : 1);
    put_message(demo, 8, &body);
}

/* A list of one entry, in a table of 256. */
static struct bit_writer entry_list(const struct demo_writer *demo, uint32_t index,
                                    const struct buffer *data)
{
    struct bit_writer list = {0};
    put_bits(&list, 0, is_protocol_4(demo) ? 2 : 1);
    put_bits(&list, index, 8);
    put_bits(&list, 1, 2);
    put_bits_string(&list, "0");
    put_bits(&list, data->size << 1 | (data->size > 0), data->size > 0 ? 15 : 1);
    put_bits_bytes(&list, data->bytes, data->size);
    return list;
}

static void put_new_table(struct demo_writer *demo, const char *name, const struct buffer *data)
{
    struct bit_writer body = {0};
    struct bit_writer list = entry_list(demo, 0, data);
    put_text(demo, &body, 1, name);
    put_number(demo, &body, 2, 256, 16);
    put_number(demo, &body, 3, 1, 9);
    if (!is_protocol_4(demo))
        put_bits_varint(&body, list.count);
    put_bits(&body, list.count, is_portal2(demo) ? 20 : 0);
    put_packed(demo, &body, 0, is_portal2(demo) ? 3 : 2);
    put_part(demo, &body, 8, &list, 0);
    put_message(demo, 12, &body);
}

static void put_event_list(struct demo_writer *demo)
{
    static const char *const names[] = {"userid", "text"};
    struct bit_writer body = {0}, event = {0}, key = {0};
    put_number(demo, &event, 1, SAY_EVENT, 9);
    put_text(demo, &event, 2, "player_say");
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        put_number(demo, &key, 1, i == 0 ? 4 : 1, 3);
        put_text(demo, &key, 2, names[i]);
        put_part(demo, &event, 3, &key, 0);
    }
    put_packed(demo, &event, 0, 3);
    put_packed(demo, &body, 1, 9);
    put_part(demo, &body, 1, &event, 20);
    put_message(demo, 30, &body);
}

void demo_put_level(struct demo_writer *demo, const char *map)
{
    struct bit_writer content = {0};
    put_server_info(demo, map);
    put_player_baseline(&content, demo->plan.engine);
    put_new_table(demo, "instancebaseline", &content.buffer);
    buffer_free(&content.buffer);
    put_new_table(demo, "userinfo", &(struct buffer){0});
    put_event_list(demo);
    send_packet(demo, SIGN_ON);

    content = (struct bit_writer){0};
    put_data_tables(&content, demo->plan.engine);
    begin_frame(demo, DATA_TABLES);
    end_frame(demo, &content);
    demo->demo_tick = demo->server_tick = 0;
    begin_frame(demo, SYNC);
}

struct demo_writer demo_begin(struct demo_plan plan)
{
    static const struct {
        const char *directory;
        int32_t network_protocol;
    } games[] = {[ENGINE_ORANGE_BOX] = {"cstrike", 24},
                 [ENGINE_PORTAL2] = {"portal2", 2001},
                 [ENGINE_CSGO] = {"csgo", 13775}};
    if (!plan.directory)
        plan.directory = games[plan.engine].directory;
    struct demo_writer demo = {.plan = plan};
    put_cstr(&demo.file, "HL2DEMO");
    put_integer(&demo.file, is_protocol_4(&demo) ? 4 : 3, 4);
    put_integer(&demo.file, games[plan.engine].network_protocol, 4);
    put_padded(&demo.file, server_address, 260);
    put_padded(&demo.file, plan.is_sourcetv ? "SourceTV Demo" : "recorder", 260);
    put_padded(&demo.file, "worked", 260);
    put_padded(&demo.file, plan.directory, 260);
    put_f32(&demo.file, -1.5f);
    put_integer(&demo.file, -100, 4);
    put_integer(&demo.file, 0, 8);
    demo_put_level(&demo, "worked");
    return demo;
}

struct input demo_end(struct demo_writer *demo)
{
    if (demo->packet.count > 0)
        demo_put_packet(demo);
    put_integer(&demo->file, STOP, 4);
    return (struct input){"synthetic.dem", demo->file.bytes, demo->file.size};
}

void demo_put_user(struct demo_writer *demo, uint32_t entity, const char *name, uint32_t account)
{
    static const struct {
        size_t size, name, user_id, account, is_sourcetv;
    } layouts[] = {[ENGINE_ORANGE_BOX] = {132, 0, 32, 72, 109},
                   [ENGINE_PORTAL2] = {144, 8, 40, 80, 117},
                   [ENGINE_CSGO] = {340, 16, 144, 184, 317}};
    const enum demo_engine engine = demo->plan.engine;
    uint8_t bytes[340] = {0};
    if (name)
        memcpy(bytes + layouts[engine].name, name, strlen(name) + 1);
    for (size_t i = 0; i < 4; i++) {
        const size_t place = is_protocol_4(demo) ? 3 - i : i;
        bytes[layouts[engine].user_id + place] = (uint8_t)(account >> 8 * i);
        bytes[layouts[engine].account + place] = (uint8_t)(account >> 8 * i);
    }
    bytes[layouts[engine].is_sourcetv] = account == 0;
    const struct buffer data = {bytes, name ? layouts[engine].size : 0, 0};
    struct bit_writer body = {0};
    struct bit_writer list = entry_list(demo, entity - 1, &data);
    put_number(demo, &body, 1, USERS_TABLE, 5);
    put_number(demo, &body, 2, is_csgo(demo), 1);
    put_part(demo, &body, 3, &list, 20);
    put_message(demo, 13, &body);
}

void demo_put_line(struct demo_writer *demo, enum written_line kind, uint32_t number,
                   const char *text, const char *first, const char *second)
{
    static const uint8_t kinds[][4] = {[ENGINE_ORANGE_BOX] = {3, 4, 5, 23},
                                       [ENGINE_PORTAL2] = {3, 4, 5, 22},
                                       [ENGINE_CSGO] = {5, 6, 7, 23}};
    static const uint8_t text_fields[] = {2, 3, 3, 1};
    struct bit_writer body = {0}, line = {0};
    if (kind != WRITE_HINT)
        put_number(demo, &line, 1, number, 8);
    put_packed(demo, &line, 1, kind == WRITE_SAY_TEXT_2 ? 8 : 0);
    put_text(demo, &line, text_fields[kind], text);
    put_packed(demo, &line, 1, kind == WRITE_SAY_TEXT ? 8 : 0);
    if (first)
        put_text(demo, &line, kind == WRITE_SAY_TEXT_2 ? 4 : 3, first);
    if (second)
        put_text(demo, &line, kind == WRITE_SAY_TEXT_2 ? 4 : 3, second);
    put_number(demo, &body, 1, kinds[demo->plan.engine][kind], 8);
    put_part(demo, &body, 2, &line, is_portal2(demo) ? 12 : 11);
    put_message(demo, 23, &body);
}

void demo_put_saying(struct demo_writer *demo, uint32_t account, const char *words)
{
    struct bit_writer body = {0}, event = {0}, key = {0};
    put_number(demo, &event, 2, SAY_EVENT, 9);
    put_number(demo, &key, 5, account, 16);
    put_part(demo, &event, 3, &key, 0);
    put_text(demo, &key, 2, words);
    put_part(demo, &event, 3, &key, 0);
    put_bits_sized(&body, &event, is_csgo(demo) ? 0 : 11);
    put_message(demo, 25, &body);
}

void demo_put_pause(struct demo_writer *demo, bool paused)
{
    struct bit_writer body = {0};
    put_number(demo, &body, 1, paused, 1);
    put_message(demo, 11, &body);
}

void demo_put_variable(struct demo_writer *demo, const char *name, const char *value)
{
    struct bit_writer body = {0}, list = {0}, variable = {0};
    put_text(demo, &variable, 1, name);
    put_text(demo, &variable, 2, value);
    put_packed(demo, &list, 1, 8);
    put_part(demo, &list, 1, &variable, 0);
    put_part(demo, &body, 1, &list, 0);
    put_message(demo, is_protocol_4(demo) ? 6 : 5, &body);
}

void demo_put_snapshot(struct demo_writer *demo, const struct written_snapshot *snapshot)
{
    struct bit_writer body = {0}, records = {0};
    put_number(demo, &body, 1, snapshot->server_tick, 64);
    put_message(demo, is_protocol_4(demo) ? 4 : 3, &body);

    const uint32_t count = put_entity_records(&records, demo->plan.engine, snapshot);
    const bool is_relative = snapshot->relative_to != 0;
    put_number(demo, &body, 1, 2047, 11);
    put_number(demo, &body, 3, is_relative, 1);
    put_number(demo, &body, 6, is_relative ? snapshot->relative_to : -1, is_relative ? 32 : 0);
    put_number(demo, &body, 5, snapshot->baseline_set, 1);
    put_number(demo, &body, 2, count, 11);
    put_packed(demo, &body, records.count, 20);
    put_number(demo, &body, 4, snapshot->updates_baselines, 1);
    put_part(demo, &body, 7, &records, 0);
    put_message(demo, 26, &body);

    if (demo->server_tick != 0)
        demo->demo_tick += snapshot->server_tick - demo->server_tick;
    demo->server_tick = snapshot->server_tick;
    demo_put_packet(demo);
}

void demo_put_console_command(struct demo_writer *demo, const char *command)
{
    struct bit_writer payload = {0};
    put_bits_string(&payload, command);
    begin_frame(demo, CONSOLE_COMMAND);
    end_frame(demo, &payload);
}

void demo_put_user_command(struct demo_writer *demo, uint32_t number, float yaw, float sidemove,
                           uint32_t buttons)
{
    struct bit_writer payload = {0};
    put_bits(&payload, 8, 4);
    put_bits_float(&payload, yaw);
    put_bits(&payload, 4, 3);
    put_bits_float(&payload, sidemove);
    put_bits(&payload, 2, 2);
    put_bits(&payload, buttons, 32 + 4);
    begin_frame(demo, USER_COMMAND);
    put_integer(&demo->file, number, 4);
    end_frame(demo, &payload);
}
