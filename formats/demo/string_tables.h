/* The two string tables that matter: who is in each slot, and each class's starting values. */
#ifndef TICKTRACE_DEMO_STRING_TABLES_H
#define TICKTRACE_DEMO_STRING_TABLES_H

#include "base/buffer.h"
#include "base/error.h"
#include "formats/demo/bits.h"
#include "formats/demo/dialect.h"

enum { USER_NAME_BYTES = 129, TABLE_TEXT_BYTES = 32 };

struct demo_user {
    bool present, is_sourcetv;
    uint32_t user_id;  /* new for each connection; game events name players by it */
    uint64_t steam_id; /* 0 for a bot */
    char name[USER_NAME_BYTES];
};

/* What the message that creates a table says of it. */
struct table_shape {
    char name[64];
    uint32_t capacity;
    bool fixed_size;
    uint32_t fixed_bits;
};

struct table_entry {
    bool exists;
    char text[TABLE_TEXT_BYTES]; /* as much as a later entry can refer to */
    struct buffer data;
};

enum kept_table { TABLE_USERS, TABLE_BASELINES, TABLES_KEPT };

struct string_table {
    bool created;
    uint32_t number;
    struct table_shape shape;
    LIST(struct table_entry) entries;
    uint64_t revision; /* rises whenever the table changes */
};

/* All zero but for `engine` is the state at the start of a level. */
struct string_tables {
    enum demo_engine engine;
    uint32_t count;
    struct string_table kept[TABLES_KEPT];
    struct demo_user users[DEMO_SLOTS]; /* by entity index */
};

bool string_tables_create(struct string_tables *tables, const struct table_shape *shape,
                          uint32_t entry_count, bool compressed, struct bits content,
                          struct error *err);
bool string_tables_update(struct string_tables *tables, uint32_t number, uint32_t entry_count,
                          struct bits content, struct error *err);
/* Applies a frame that lists the whole of every table. */
bool string_tables_replace(struct string_tables *tables, struct bits in, struct error *err);
void string_tables_free(struct string_tables *tables);

/* The property list that a class starts from, valid until the tables change. Empty if none. */
struct bits string_tables_baseline(const struct string_tables *tables, uint32_t class_id);

#endif
