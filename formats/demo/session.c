#include "formats/demo/session.h"

#include "base/number.h"
#include "model/tickrate.h"

#include <stdlib.h>

/* Leaves room for a player's clock, which can run ahead of the server's. */
enum { MAX_SERVER_TICK = INT32_MAX - 1024 };

struct demo_session *session_new(const struct demo_header *header, struct capture *out)
{
    struct demo_session *session = memory_new(1, sizeof *session);
    session->out = out;
    session->dialect = header->dialect;
    session->strings.engine = header->dialect.engine;
    session->snapshots.engine = header->dialect.engine;
    session->snapshots.tables = &session->tables;
    session->snapshots.strings = &session->strings;
    session->players.out = out;
    session->players.game = header->dialect.game;
    session->players.map = header->map;
    session->players.interval_seconds = demo_header_interval(header);
    session->chat = chat_begin(out, &session->strings);
    return session;
}

static void end_level(struct demo_session *session)
{
    players_close(&session->players);
    snapshots_clear(&session->snapshots);
    data_tables_free(&session->tables);
    string_tables_free(&session->strings);
}

void session_finish(struct demo_session *session)
{
    end_level(session);
    chat_finish(&session->chat);
    free(session);
}

bool session_begin_level(struct demo_session *session, const struct server_info *info,
                         struct error *err)
{
    end_level(session);
    session->strings = (struct string_tables){.engine = session->dialect.engine};
    session->say.key_count = 0;
    session->counts.levels++;
    if (info->slots >= DEMO_SLOTS)
        return error_set(err, ERROR_DAMAGED, "the server has %s player slots",
                         whole(info->slots).text);
    session->is_sourcetv = info->is_sourcetv;
    session->recorder_is_host =
        !info->is_sourcetv && !info->is_dedicated && info->recorder_slot == 0;
    session->snapshots.slots = info->slots;
    session->snapshots.recorder = info->is_sourcetv ? 0 : info->recorder_slot + 1;
    session->chat.recorder = session->snapshots.recorder;
    if (info->map[0])
        session->players.map = without_addresses(info->map, &session->out->arena);
    if (!interval_is_plausible(info->interval_seconds))
        return error_set(err, ERROR_DAMAGED, "the server's tick interval is not a usable number");
    session->players.interval_seconds = interval_from_float(info->interval_seconds);
    return true;
}

bool session_set_tick(struct demo_session *session, uint32_t server_tick, struct error *err)
{
    if (server_tick > MAX_SERVER_TICK)
        return error_set(err, ERROR_DAMAGED, "the server tick %s is out of range",
                         whole(server_tick).text);
    session->server_tick = (int32_t)server_tick;
    return true;
}

/* A listen server does not send changes of variables to the player who hosts it, so they are read
 * from that player's console commands. Any other player's commands cannot change them. */
void session_read_console_command(struct demo_session *session, struct bits in)
{
    if (!session->recorder_is_host)
        return;
    char command[96];
    bits_string(&in, command, sizeof command);
    chat_add_command(&session->chat, command);
    chat_stamp(&session->chat, session->players.level, session->server_tick);
}

bool session_read_tables(struct demo_session *session, struct bits in, struct error *err)
{
    snapshots_clear(&session->snapshots);
    return data_tables_read(&session->tables, &session->dialect, in, err);
}

bool session_read_snapshot(struct demo_session *session, const struct snapshot_message *message,
                           struct error *err)
{
    struct demo_counts *counts = &session->counts;
    const struct snapshot *snapshot = NULL;
    counts->snapshots++;
    if (!snapshots_read(&session->snapshots, message, session->server_tick, &snapshot, err))
        return false;
    if (snapshot) {
        counts->exact_snapshots++;
        return players_sample(&session->players, &session->snapshots, snapshot, err);
    }
    /* A demo that was started in mid-game can begin with a few snapshots that build on ones from
     * before the recording. That is no damage. */
    if (session->snapshots.last_revision == 0 && counts->faults == 0) {
        counts->early_snapshots++;
        return true;
    }
    return error_set(err, ERROR_DAMAGED,
                     "a snapshot builds on that of server tick %s, which the demo lacks",
                     whole(message->relative_to).text);
}

void say_event_add_key(struct say_event *say, uint32_t type, const char *name)
{
    if (say->key_count == MAX_EVENT_KEYS)
        return;
    const enum event_key_role unless_user = strcmp(name, "text") == 0 ? KEY_TEXT : KEY_OTHER;
    say->keys[say->key_count].type = type;
    say->keys[say->key_count++].role = strcmp(name, "userid") == 0 ? KEY_USER : unless_user;
}
