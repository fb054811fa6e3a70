#include "tests/support/write_entities.h"

#include <string.h>

enum { INT, FLOAT, VECTOR, VECTOR_XY, STRING, ARRAY, TABLE };
enum { PLAIN, UNSIGNED, COORD, NOSCALE, EXCLUDE, IN_ARRAY, COLLAPSE, OFTEN, VARINT, MP_LOW };

/* The bit of each flag above under demo protocols 3 and 4. */
static const uint8_t flag_bits[][2] = {{4, 4}, {0, 0},   {1, 1},   {2, 2},  {6, 6},
                                       {8, 8}, {12, 11}, {10, 18}, {5, 19}, {14, 13}};

static const struct row {
    const char *table, *name;
    uint8_t type, flags[2], size; /* a bit count, or an array's length */
    const char *target;
} rows[] = {
    {"DT_CollisionProperty", "m_vecMins", VECTOR, {NOSCALE}, 0, NULL},
    {"DT_CollisionProperty", "m_vecMaxs", VECTOR, {NOSCALE}, 0, NULL},
    {"DT_BaseEntity", "m_flSimulationTime", INT, {UNSIGNED, OFTEN}, 8, NULL},
    {"DT_BaseEntity", "m_vecOrigin", VECTOR, {COORD, OFTEN}, 0, NULL},
    {"DT_BaseEntity", "m_Collision", TABLE, {PLAIN}, 0, "DT_CollisionProperty"},
    {"DT_BaseEntity", "movetype", INT, {UNSIGNED}, 4, NULL},
    {"DT_BaseEntity", "m_ubInterpolationFrame", INT, {UNSIGNED}, 2, NULL},
    {"DT_BasePlayer", "baseclass", TABLE, {COLLAPSE}, 0, "DT_BaseEntity"},
    {"DT_BasePlayer", "m_fFlags", INT, {UNSIGNED, VARINT}, 32, NULL},
    {"DT_BasePlayer", "m_lifeState", INT, {UNSIGNED}, 3, NULL},
    {"DT_CSLocalPlayerExclusive", "m_vecOrigin", VECTOR, {NOSCALE, OFTEN}, 0, NULL},
    {"DT_CSNonLocalPlayerExclusive", "m_vecOrigin", VECTOR, {COORD, OFTEN}, 0, NULL},
    {"DT_CSPlayer", "m_vecOrigin", INT, {EXCLUDE}, 0, "DT_BaseEntity"},
    {"DT_CSPlayer", "baseclass", TABLE, {PLAIN}, 0, "DT_BasePlayer"},
    {"DT_CSPlayer", "cslocaldata", TABLE, {PLAIN}, 0, "DT_CSLocalPlayerExclusive"},
    {"DT_CSPlayer", "csnonlocaldata", TABLE, {PLAIN}, 0, "DT_CSNonLocalPlayerExclusive"},
    {"DT_CSPlayer", "m_angEyeAngles[1]", FLOAT, {PLAIN}, 10, NULL},
    {"DT_Sign", "m_szText", STRING, {PLAIN}, 0, NULL},
    {"DT_Sign", "m_nCounts", INT, {IN_ARRAY}, 13, NULL},
    {"DT_Sign", "m_nCounts", ARRAY, {PLAIN}, 5, NULL},
    {"DT_Sign", "m_vecPlace", VECTOR_XY, {MP_LOW, NOSCALE}, 0, NULL},
};

/* The flat order of DT_CSPlayer, worked out apart from the reader. */
enum { CLOCK, LOCAL, SHARED, MOVETYPE, COUNTER, FLAGS, LIFE, HULL_MAX, HULL_MIN, YAW };

/* Every scaled float spans this much, so that ten bits give whole degrees. */
static const float scale_top = 1023;

static uint32_t flags_of(const struct row *row, enum demo_engine engine)
{
    const size_t column = engine != ENGINE_ORANGE_BOX;
    return 1U << flag_bits[row->flags[0]][column] | 1U << flag_bits[row->flags[1]][column];
}

static void put_packed_property(struct bit_writer *out, const struct row *row,
                                enum demo_engine engine)
{
    put_bits(out, row->type, 5);
    put_bits_string(out, row->name);
    put_bits(out, flags_of(row, engine), engine == ENGINE_PORTAL2 ? 19 : 16);
    put_bits(out, 128, engine == ENGINE_PORTAL2 ? 8 : 0);
    if (row->target) {
        put_bits_string(out, row->target);
    } else if (row->type == ARRAY) {
        put_bits(out, row->size, 10);
    } else {
        put_bits_float(out, 0);
        put_bits_float(out, scale_top);
        put_bits(out, row->size, 7);
    }
}

static void put_proto_property(struct bit_writer *out, const struct row *row)
{
    struct bit_writer fields = {0};
    put_field_number(&fields, 1, row->type);
    put_field_string(&fields, 2, row->name);
    put_field_number(&fields, 3, flags_of(row, ENGINE_CSGO));
    put_field_number(&fields, 4, 128);
    if (row->target)
        put_field_string(&fields, 5, row->target);
    put_field_float(&fields, 8, scale_top);
    put_field_number(&fields, row->type == ARRAY ? 6 : 9, row->size);
    put_field_message(out, 4, &fields);
}

static void put_table(struct bit_writer *out, const struct row *first, size_t count,
                      enum demo_engine engine)
{
    if (engine == ENGINE_CSGO) {
        struct bit_writer table = {0};
        put_field_string(&table, 2, first->table);
        for (size_t i = 0; i < count; i++)
            put_proto_property(&table, &first[i]);
        put_delimited(out, 9, &table);
        return;
    }
    put_bits(out, 1, 2);
    put_bits_string(out, first->table);
    put_bits(out, count, 10);
    for (size_t i = 0; i < count; i++)
        put_packed_property(out, &first[i], engine);
}

void put_data_tables(struct bit_writer *out, enum demo_engine engine)
{
    static const char *const classes[][2] = {{"CCSPlayer", "DT_CSPlayer"}, {"CSign", "DT_Sign"}};
    for (size_t first = 0, end = 1; end <= COUNT_OF(rows); end++) {
        if (end == COUNT_OF(rows) || strcmp(rows[end].table, rows[first].table) != 0) {
            put_table(out, &rows[first], end - first, engine);
            first = end;
        }
    }
    if (engine == ENGINE_CSGO) {
        struct bit_writer last = {0};
        put_field_number(&last, 1, 1);
        put_delimited(out, 9, &last);
    } else {
        put_bits(out, 0, 1);
    }
    put_bits(out, COUNT_OF(classes), 16);
    for (size_t i = 0; i < COUNT_OF(classes); i++) {
        put_bits(out, i, 16);
        put_bits_string(out, classes[i][0]);
        put_bits_string(out, classes[i][1]);
    }
}

struct list {
    struct bit_writer *out;
    enum demo_engine engine;
    uint32_t next;
    struct bit_writer later; /* CS:GO's values, which follow all the indexes */
};

static struct list begin_list(struct bit_writer *out, enum demo_engine engine)
{
    put_bits(out, 1, engine == ENGINE_ORANGE_BOX ? 0 : 1);
    return (struct list){.out = out, .engine = engine};
}

/* Returns where the value goes. No step is above 15. */
static struct bit_writer *put_index(struct list *list, uint32_t index)
{
    const uint32_t step = index - list->next;
    list->next = index + 1;
    if (list->engine == ENGINE_ORANGE_BOX)
        put_bits(list->out, step << 3 | 1, 7);
    else if (step == 0)
        put_bits(list->out, 1, 1);
    else
        put_bits(list->out, step << 2 | (step < 8 ? 2 : 0), step < 8 ? 5 : 9);
    return list->engine == ENGINE_CSGO ? &list->later : list->out;
}

static void end_list(struct list *list)
{
    if (list->engine == ENGINE_ORANGE_BOX)
        put_bits(list->out, 0, 1);
    else
        put_bits(list->out, 0xFFFC, 16);
    put_bits_part(list->out, &list->later);
}

static void put_vector(struct list *list, uint32_t index, float x, float y, float z)
{
    struct bit_writer *out = put_index(list, index);
    void (*put)(struct bit_writer *, float) = index == SHARED ? put_bits_coord : put_bits_float;
    put(out, x);
    put(out, y);
    put(out, z);
}

void put_player_baseline(struct bit_writer *out, enum demo_engine engine)
{
    struct list list = begin_list(out, engine);
    put_vector(&list, LOCAL, 7, 0, 0);
    put_vector(&list, SHARED, 9, 0, 0);
    put_vector(&list, HULL_MAX, 16, 16, 62);
    put_vector(&list, HULL_MIN, -16, -16, 0);
    put_bits(put_index(&list, YAW), 270, 10);
    end_list(&list);
}

static void put_player(struct list *list, const struct written_entity *player, int32_t server_tick)
{
    const int32_t base = (server_tick - (int32_t)player->entity) / 100 * 100;
    put_bits(put_index(list, CLOCK), (uint32_t)(server_tick + player->lead - base), 8);
    if (player->origin == WRITE_BOTH_ORIGINS || player->origin == WRITE_LOCAL_ORIGIN)
        put_vector(list, LOCAL, player->x, player->y, player->z);
    if (player->origin == WRITE_BOTH_ORIGINS || player->origin == WRITE_SHARED_ORIGIN)
        put_vector(list, SHARED, player->x, player->y, player->z);
    put_bits(put_index(list, MOVETYPE), player->spectating ? 10 : 2, 4);
    put_bits(put_index(list, COUNTER), player->teleport_counter, 2);
    if (list->engine == ENGINE_PORTAL2) /* whose 19 flag bits leave no room for VARINT */
        put_bits(put_index(list, FLAGS), player->flags, 32);
    else
        put_bits_varint(put_index(list, FLAGS), player->flags);
    put_bits(put_index(list, LIFE), player->dead ? 2 : 0, 3);
}

static void put_sign(struct list *list)
{
    struct bit_writer *out = put_index(list, 0);
    put_bits(out, 4, 9);
    put_bits_bytes(out, "exit", 4);
    out = put_index(list, 1);
    put_bits(out, 2, 3);
    put_bits(out, 0x2AAAAAA, 2 * 13);
    out = put_index(list, 2);
    put_bits(out, 3, 3 + 11 + 3);
    put_bits(out, 2, 3 + 14 + 3);
}

uint32_t put_entity_records(struct bit_writer *out, enum demo_engine engine,
                            const struct written_snapshot *snapshot)
{
    uint32_t count = 0;
    for (uint32_t next = 0; count < COUNT_OF(snapshot->entities); count++) {
        const struct written_entity *entity = &snapshot->entities[count];
        if (entity->entity == 0)
            break;
        const uint32_t step = entity->entity - next;
        next = entity->entity + 1;
        put_bits(out, engine == ENGINE_ORANGE_BOX ? step << 2 | 2 : step / 16 << 6 | 32 | step % 16,
                 14);
        put_bits(out, entity->action, 2);
        if (entity->action == WRITE_LEAVE || entity->action == WRITE_DELETE)
            continue;
        const bool is_sign = entity->entity > WRITTEN_SLOTS;
        put_bits(out, entity->serial << 2 | is_sign, entity->action == WRITE_ENTER ? 2 + 10 : 0);
        struct list list = begin_list(out, engine);
        if (is_sign)
            put_sign(&list);
        else
            put_player(&list, entity, snapshot->server_tick);
        end_list(&list);
    }
    if (snapshot->relative_to != 0)
        put_bits(out, 0, engine == ENGINE_CSGO ? 6 : 1);
    put_bits(out, 0, snapshot->stray_bits);
    return count;
}
