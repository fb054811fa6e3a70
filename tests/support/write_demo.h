/* Small synthetic demos, in the codings of CS:S (network protocol 24), Portal 2 and CS:GO.
 * Messages gather in a packet, which the next snapshot or demo_put_packet sends. */
#ifndef TICKTRACE_TESTS_WRITE_DEMO_H
#define TICKTRACE_TESTS_WRITE_DEMO_H

#include "formats/demo/dialect.h"
#include "io/stream.h"
#include "tests/support/put_bits.h"

/* It ticks 100 times a second, and has 8 slots. In a POV demo the recorder is entity 1. */
struct demo_plan {
    enum demo_engine engine;
    bool is_sourcetv, is_listen_server;
    const char *directory; /* NULL for the engine's own game */
};

struct demo_writer {
    struct demo_plan plan;
    struct buffer file;
    struct bit_writer packet;
    int32_t demo_tick, server_tick;
    uint32_t acknowledged; /* the last user command that the server has run */
};

enum written_action { WRITE_CHANGE, WRITE_LEAVE, WRITE_ENTER, WRITE_DELETE };
enum written_origin {
    WRITE_BOTH_ORIGINS,
    WRITE_LOCAL_ORIGIN,
    WRITE_SHARED_ORIGIN,
    WRITE_NO_ORIGIN
};

/* An entity above 8 is no player, and carries values of every other type instead. A player's
 * baseline has the hull 32 x 62, a yaw of 270, and origins at x = 7 (local) and x = 9 (shared). */
struct written_entity {
    uint32_t entity, serial;
    enum written_action action;
    enum written_origin origin;
    int32_t lead; /* of the player's clock over the server's tick */
    float x, y, z;
    uint32_t flags, teleport_counter;
    bool spectating, dead;
};

struct written_snapshot {
    int32_t server_tick;
    int32_t relative_to; /* 0 for a full snapshot */
    uint32_t baseline_set;
    bool updates_baselines;
    size_t stray_bits;                 /* damage: added after the records */
    struct written_entity entities[4]; /* rising; the list ends at entity 0 */
};

enum written_line { WRITE_SAY_TEXT, WRITE_SAY_TEXT_2, WRITE_TEXT_MESSAGE, WRITE_HINT };

/* The header, and a level on the map "worked". */
struct demo_writer demo_begin(struct demo_plan plan);
void demo_put_level(struct demo_writer *demo, const char *map);
/* The stop frame. The caller frees `demo->file`, which the result points into. */
struct input demo_end(struct demo_writer *demo);

/* Account 0 makes the SourceTV client, and a NULL name an empty slot. */
void demo_put_user(struct demo_writer *demo, uint32_t entity, const char *name, uint32_t account);
/* `number` is the sender, or a TextMsg's destination. */
void demo_put_line(struct demo_writer *demo, enum written_line kind, uint32_t number,
                   const char *text, const char *first, const char *second);
/* A player_say event. A player's user id is their account number. */
void demo_put_saying(struct demo_writer *demo, uint32_t account, const char *words);
void demo_put_pause(struct demo_writer *demo, bool paused);
void demo_put_variable(struct demo_writer *demo, const char *name, const char *value);
void demo_put_packet(struct demo_writer *demo);
void demo_put_snapshot(struct demo_writer *demo, const struct written_snapshot *snapshot);
void demo_put_console_command(struct demo_writer *demo, const char *command);
void demo_put_user_command(struct demo_writer *demo, uint32_t number, float yaw, float sidemove,
                           uint32_t buttons);

#endif
