/* The state of the entities at each server tick, rebuilt from differences. */
#ifndef TICKTRACE_DEMO_SNAPSHOTS_H
#define TICKTRACE_DEMO_SNAPSHOTS_H

#include "formats/demo/string_tables.h"
#include "formats/demo/values.h"

/* A snapshot builds on the last one that the client acknowledged, which may be many back. The
 * game's own client keeps this many. */
enum { SNAPSHOTS_HELD = 128 };

struct player_entity {
    const struct class_codec *class; /* NULL if no player is here */
    struct field_values values;
    /* Only one copy of the origin is kept current, and x and y travel apart from z. */
    bool local_xy, local_z;
    uint16_t serial;
    int32_t clock; /* the player's own tick */
};

struct snapshot {
    int32_t server_tick;
    uint64_t classes_revision;       /* where this is equal, `classes` need not be copied */
    uint16_t classes[DEMO_ENTITIES]; /* the class id + 1, or 0 for an absent entity */
    struct player_entity players[];  /* by entity index, up to the number of slots */
};

/* The fields of a PacketEntities message. */
struct snapshot_message {
    bool is_relative, updates_baselines;
    uint32_t baseline_set, record_count;
    int32_t relative_to;
    struct bits records;
};

/* The first five are the owner's to set; the rest starts as zero. */
struct snapshots {
    enum demo_engine engine;
    struct data_tables *tables;
    const struct string_tables *strings;
    uint32_t slots;
    uint32_t recorder; /* the entity whose client made the demo; 0 for SourceTV */

    struct snapshot *ring[SNAPSHOTS_HELD];
    size_t newest;
    uint64_t last_revision;
    uint32_t slots_used; /* no player has had a higher entity index */
    struct player_entity *baselines[2];
    /* The values that the player class last started from, and the table that they came from. */
    struct player_entity fresh;
    uint64_t fresh_revision;
};

/* Sets `*result` to the new snapshot, which is valid until the next call, or to NULL if the message
 * is relative to one that is not held. Fails unless the records use exactly their stated bits; then
 * nothing is held until the next full snapshot. */
bool snapshots_read(struct snapshots *snapshots, const struct snapshot_message *message,
                    int32_t server_tick, const struct snapshot **result, struct error *err);
/* Forgets every entity, and keeps the owner's fields. */
void snapshots_clear(struct snapshots *snapshots);

#endif
