/* The state of a demo being read, and what the two codings of net messages do to it. */
#ifndef TICKTRACE_DEMO_SESSION_H
#define TICKTRACE_DEMO_SESSION_H

#include "formats/demo/chat.h"
#include "formats/demo/demo.h"
#include "formats/demo/header.h"
#include "formats/demo/players.h"

struct server_info {
    bool is_sourcetv, is_dedicated;
    uint32_t recorder_slot, slots;
    float interval_seconds;
    char map[260];
};

enum { MAX_EVENT_KEYS = 16 };

enum event_key_role { KEY_OTHER, KEY_USER, KEY_TEXT };

/* How the level codes player_say, the one game event that is read. */
struct say_event {
    uint32_t id;
    size_t key_count; /* 0 if it has none */
    struct {
        uint32_t type;
        enum event_key_role role;
    } keys[MAX_EVENT_KEYS];
};

struct demo_session {
    struct capture *out;
    struct dialect dialect;
    struct demo_counts counts;
    bool is_sourcetv, recorder_is_host;
    int32_t server_tick;

    struct string_tables strings;
    struct data_tables tables;
    struct snapshots snapshots;
    struct players players;
    struct chat chat;
    struct say_event say;
};

/* Never NULL. */
struct demo_session *session_new(const struct demo_header *header, struct capture *out);
/* Completes the capture's recordings and messages, and frees the session. */
void session_finish(struct demo_session *session);

bool session_begin_level(struct demo_session *session, const struct server_info *info,
                         struct error *err);
bool session_set_tick(struct demo_session *session, uint32_t server_tick, struct error *err);
void session_read_console_command(struct demo_session *session, struct bits in);
bool session_read_tables(struct demo_session *session, struct bits in, struct error *err);
bool session_read_snapshot(struct demo_session *session, const struct snapshot_message *message,
                           struct error *err);
void say_event_add_key(struct say_event *say, uint32_t type, const char *name);

#endif
