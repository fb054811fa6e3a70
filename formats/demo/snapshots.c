#include "formats/demo/snapshots.h"

#include "base/number.h"

#include <stdlib.h>

enum entity_action { ACTION_CHANGE, ACTION_LEAVE, ACTION_ENTER, ACTION_DELETE };

struct snapshot_update {
    struct snapshots *all;
    const struct snapshot_message *message;
    struct snapshot *now;
    struct bits in;
    struct error *err;
};

static const struct snapshot *find_held(const struct snapshots *all, int32_t server_tick)
{
    for (size_t age = 0; age < SNAPSHOTS_HELD; age++) {
        const struct snapshot *old =
            all->ring[(all->newest + SNAPSHOTS_HELD - age) % SNAPSHOTS_HELD];
        if (!old)
            break;
        if (old->server_tick == server_tick)
            return old;
    }
    return NULL;
}

/* The oldest snapshot becomes a copy of `base`, or empty. */
static struct snapshot *begin_snapshot(struct snapshots *all, const struct snapshot *base)
{
    all->newest = (all->newest + 1) % SNAPSHOTS_HELD;
    if (!all->ring[all->newest])
        all->ring[all->newest] = memory_new(1, sizeof(struct snapshot) +
                                                   (all->slots + 1) * sizeof(struct player_entity));
    struct snapshot *now = all->ring[all->newest];
    const size_t players_size = (all->slots_used + 1) * sizeof(struct player_entity);
    if (!base) {
        memset(now, 0, sizeof *now + players_size);
    } else if (now != base) {
        if (now->classes_revision != base->classes_revision)
            memcpy(now->classes, base->classes, sizeof now->classes);
        now->classes_revision = base->classes_revision;
        memcpy(now->players, base->players, players_size);
    }
    return now;
}

static void set_class(struct snapshot_update *update, uint32_t entity, uint32_t class_id_plus_one)
{
    update->now->classes[entity] = (uint16_t)class_id_plus_one;
    update->now->classes_revision = ++update->all->last_revision;
    if (entity <= update->all->slots)
        update->now->players[entity].class = NULL;
}

/* m_flSimulationTime is sent as 8 bits: ticks above a base, which is the server's tick rounded down
 * to a multiple of 100 and staggered by the entity's index. Of the ticks that fit those bits, the
 * one within 127 of the server's is meant. */
static int32_t simulation_tick(uint32_t sent, int32_t server_tick, uint32_t entity)
{
    const int32_t staggered = server_tick - (int32_t)(entity % 32);
    const int32_t base = staggered < 0 ? -100 : staggered / 100 * 100;
    const uint32_t ahead = ((uint32_t)(base - server_tick) + sent + 127) % 256;
    return server_tick + (int32_t)ahead - 127;
}

static void set_clock(struct player_entity *player, uint32_t entity, int32_t server_tick,
                      bool entering)
{
    const struct field_values *values = &player->values;
    if (!has_field(player->class->fields, FIELD_SIMULATION_TIME))
        player->clock = server_tick;
    else if (entering || has_field(values->received, FIELD_SIMULATION_TIME))
        player->clock =
            simulation_tick(values->of[FIELD_SIMULATION_TIME].whole, server_tick, entity);
    /* A clock that lags behind the base is sent as 0. The tick base has no such flaw, but is
     * current only for the recorder. */
    const int64_t tick_base_clock = (int64_t)values->of[FIELD_TICK_BASE].whole - 1;
    if (has_field(values->received, FIELD_TICK_BASE) && !entering &&
        values->of[FIELD_SIMULATION_TIME].whole == 0 && llabs(tick_base_clock - server_tick) < 128)
        player->clock = (int32_t)tick_base_clock;
}

/* Of the two copies of the origin, the one that was sent last is current. If both were, the local
 * one is the more exact. */
static void choose_copy(uint32_t received, uint32_t axis, bool *local)
{
    if (has_field(received, FIELD_LOCAL_ORIGIN + axis))
        *local = true;
    else if (has_field(received, FIELD_SHARED_ORIGIN + axis))
        *local = false;
}

static bool read_values(struct snapshot_update *update, uint32_t entity,
                        const struct class_codec *class, bool entering)
{
    const bool is_player = entity <= update->all->slots_used && update->now->players[entity].class;
    struct player_entity *player = is_player ? &update->now->players[entity] : NULL;
    if (!values_read(&update->in, class, update->all->engine, player ? &player->values : NULL))
        return error_set(update->err, ERROR_DAMAGED, "the properties of entity %s are malformed",
                         whole(entity).text);
    if (player) {
        choose_copy(player->values.received, 0, &player->local_xy);
        choose_copy(player->values.received, 2, &player->local_z);
        set_clock(player, entity, update->now->server_tick, entering);
    }
    return true;
}

static bool start_from_class(struct snapshot_update *update, uint32_t entity, uint32_t class_id,
                             const struct class_codec *class)
{
    struct snapshots *all = update->all;
    const uint64_t revision = all->strings->kept[TABLE_BASELINES].revision;
    if (all->fresh.class != class || all->fresh_revision != revision) {
        struct bits baseline = string_tables_baseline(all->strings, class_id);
        all->fresh = (struct player_entity){0};
        if (bits_left(&baseline) > 0 &&
            !values_read(&baseline, class, all->engine, &all->fresh.values))
            return error_set(update->err, ERROR_DAMAGED, "the players' baseline is malformed");
        all->fresh.class = class;
        all->fresh_revision = revision;
    }
    struct player_entity *player = &update->now->players[entity];
    *player = all->fresh;
    /* A client is never sent the local copy of another player. */
    player->local_xy = player->local_z = has_field(class->fields, FIELD_LOCAL_ORIGIN) &&
                                         (all->recorder == 0 || all->recorder == entity ||
                                          !has_field(class->fields, FIELD_SHARED_ORIGIN));
    return true;
}

/* An entity that comes into view is sent as a difference from a baseline. That is its own earlier
 * state, if the server has had the client save one, and otherwise its class's. The client has two
 * sets of saved states, and the message says which to use and whether to save into the other. */
static bool read_entering(struct snapshot_update *update, uint32_t entity)
{
    struct snapshots *all = update->all;
    const struct snapshot_message *message = update->message;
    const uint32_t class_count = (uint32_t)all->tables->classes.count;
    const uint32_t class_id = bits_read(&update->in, floor_log2(class_count) + 1);
    const uint16_t serial = (uint16_t)bits_read(&update->in, 10);
    const struct class_codec *class =
        class_id < class_count ? class_codec(all->tables, class_id, all->engine) : NULL;
    if (!class)
        return error_set(update->err, ERROR_DAMAGED,
                         "entity %s is of class %s, which the data tables do not describe",
                         whole(entity).text, whole(class_id).text);
    set_class(update, entity, class_id + 1);
    if (entity == 0 || entity > all->slots)
        return read_values(update, entity, class, true);

    struct player_entity *player = &update->now->players[entity];
    if (class->is_player) {
        const struct player_entity *own = &all->baselines[message->baseline_set][entity];
        if (message->is_relative && own->class == class)
            *player = *own;
        else if (!start_from_class(update, entity, class_id, class))
            return false;
        player->serial = serial;
        all->slots_used = entity > all->slots_used ? entity : all->slots_used;
    }
    if (!read_values(update, entity, class, true))
        return false;
    if (message->updates_baselines)
        all->baselines[1 - message->baseline_set][entity] = *player;
    return true;
}

static bool read_record(struct snapshot_update *update, uint32_t entity)
{
    const uint32_t action = bits_read(&update->in, 2);
    if (action == ACTION_ENTER)
        return read_entering(update, entity);
    if (action == ACTION_LEAVE || action == ACTION_DELETE) {
        set_class(update, entity, 0);
        return true;
    }
    const uint32_t class_id_plus_one = update->now->classes[entity];
    if (class_id_plus_one == 0)
        return error_set(update->err, ERROR_DAMAGED,
                         "a snapshot changes entity %s, which is absent", whole(entity).text);
    return read_values(update, entity,
                       update->all->tables->classes.items[class_id_plus_one - 1].codec, false);
}

static void read_deletions(struct snapshot_update *update)
{
    struct bits *in = &update->in;
    if (update->all->engine != ENGINE_CSGO) {
        while (bits_flag(in) && !bits_overrun(in))
            set_class(update, bits_read(in, 11), 0);
        return;
    }
    /* A player who goes has a record of their own as well, so these can be passed over. */
    for (uint32_t left = bits_ubitvar(in); left > 0 && !bits_overrun(in); left--)
        bits_ubitvar(in);
}

static bool read_records(struct snapshot_update *update)
{
    struct bits *in = &update->in;
    const enum demo_engine engine = update->all->engine;
    const uint64_t start = in->at;
    uint64_t entity = 0;
    for (uint32_t i = 0; i < update->message->record_count && !bits_overrun(in); i++, entity++) {
        entity += engine == ENGINE_ORANGE_BOX ? bits_gap(in) : bits_ubitvar(in);
        if (entity >= DEMO_ENTITIES)
            return error_set(update->err, ERROR_DAMAGED, "a snapshot names entity %s, of only 2048",
                             whole((int64_t)entity).text);
        if (!read_record(update, (uint32_t)entity))
            return false;
    }
    if (update->message->is_relative)
        read_deletions(update);
    /* CS:GO states the length in bytes. */
    if (bits_overrun(in) || bits_left(in) > (engine == ENGINE_CSGO ? 7U : 0U))
        return error_set(update->err, ERROR_DAMAGED, "a snapshot uses %s bits, but states %s",
                         whole((int64_t)(in->at - start)).text,
                         whole((int64_t)(in->end - start)).text);
    return true;
}

bool snapshots_read(struct snapshots *snapshots, const struct snapshot_message *message,
                    int32_t server_tick, const struct snapshot **result, struct error *err)
{
    *result = NULL;
    const struct snapshot *base =
        message->is_relative ? find_held(snapshots, message->relative_to) : NULL;
    if (message->is_relative && !base)
        return true;
    for (size_t set = 0; set < COUNT_OF(snapshots->baselines); set++)
        if (!snapshots->baselines[set])
            snapshots->baselines[set] =
                memory_new(snapshots->slots + 1, sizeof(struct player_entity));
    if (message->updates_baselines)
        memcpy(snapshots->baselines[1 - message->baseline_set],
               snapshots->baselines[message->baseline_set],
               (snapshots->slots_used + 1) * sizeof(struct player_entity));

    struct snapshot_update update = {snapshots, message, begin_snapshot(snapshots, base),
                                     message->records, err};
    update.now->server_tick = server_tick;
    if (!read_records(&update)) {
        snapshots_clear(snapshots);
        return false;
    }
    *result = update.now;
    return true;
}

void snapshots_clear(struct snapshots *snapshots)
{
    for (size_t i = 0; i < SNAPSHOTS_HELD; i++)
        free(snapshots->ring[i]);
    free(snapshots->baselines[0]);
    free(snapshots->baselines[1]);
    *snapshots = (struct snapshots){.engine = snapshots->engine,
                                    .tables = snapshots->tables,
                                    .strings = snapshots->strings,
                                    .slots = snapshots->slots,
                                    .recorder = snapshots->recorder};
}
