/* What the server showed and changed: lines of text, pauses and variables. */
#ifndef TICKTRACE_DEMO_CHAT_H
#define TICKTRACE_DEMO_CHAT_H

#include "formats/demo/string_tables.h"
#include "formats/demo/wording.h"
#include "model/capture.h"

/* A player_say event. */
struct chat_say {
    size_t message;    /* the index of its own line */
    const char *words; /* as they appear at the end of that line */
};

struct chat {
    struct capture *out;
    const struct string_tables *strings;
    uint32_t recorder; /* the entity whose client made the demo; 0 for SourceTV */
    LIST(struct chat_say) says;
    size_t stamped_messages, stamped_changes;
    double values[SERVER_TIMESCALE + 1]; /* the current one of each kind of change */
    struct buffer line, name;
};

struct chat chat_begin(struct capture *out, const struct string_tables *strings);

/* The place that a TextMsg names by number. */
enum message_place chat_place(uint32_t destination);
/* `sender` is an entity index, or 0 for the server. */
void chat_add_line(struct chat *chat, enum message_place place, uint32_t sender,
                   const struct wording *wording);
void chat_add_say(struct chat *chat, uint32_t user_id, const char *words);
/* These three record only a value that differs from the one before, or from the default. */
void chat_add_pause(struct chat *chat, bool paused);
/* Passes over all but sv_cheats and host_timescale. */
void chat_add_variable(struct chat *chat, const char *name, const char *value);
/* A console command of the player who runs the server, which may set one of those. */
void chat_add_command(struct chat *chat, const char *command);

/* Gives this level and tick to everything added since the last call. It is called at the end of a
 * packet, because text can come before the message that holds the packet's tick. */
void chat_stamp(struct chat *chat, uint32_t level, int32_t server_tick);
/* Marks the lines that repeat what a player said, and releases the chat's own memory. */
void chat_finish(struct chat *chat);

#endif
