#include "formats/demo/string_tables.h"

#include "base/number.h"
#include "formats/demo/compression.h"
#include "model/player.h"

#include <stdlib.h>

/* The engine makes the two kept tables with 256 and 1,024 entries, so MAX_ENTRIES is ample. An
 * entry may begin with the text of any of the 32 before it. */
enum { MAX_ENTRIES = 4096, HISTORY_ITEMS = 32 };

static const char *const kept_names[TABLES_KEPT] = {"userinfo", "instancebaseline"};

/* Offsets in a userinfo entry, which is the engine's player_info_t. */
static const struct user_layout {
    size_t name, name_size, user_id, id_text, account, is_bot, is_sourcetv;
} user_layouts[] = {
    [ENGINE_ORANGE_BOX] = {0, 32, 32, 36, 72, 108, 109},
    [ENGINE_PORTAL2] = {8, 32, 40, 44, 80, 116, 117},
    [ENGINE_CSGO] = {16, 128, 144, 148, 184, 316, 317},
};

static uint32_t user_number(const struct buffer *data, size_t offset, enum demo_engine engine)
{
    struct cursor in = cursor_over(data->bytes + offset, 4);
    in.big_endian = engine != ENGINE_ORANGE_BOX;
    return cursor_u32(&in);
}

static struct demo_user parse_user(const struct buffer *data, enum demo_engine engine)
{
    const struct user_layout *layout = &user_layouts[engine];
    if (data->size <= layout->is_sourcetv)
        return (struct demo_user){0};
    struct demo_user user = {.present = true,
                             .is_sourcetv = data->bytes[layout->is_sourcetv] != 0,
                             .user_id = user_number(data, layout->user_id, engine)};
    memcpy(user.name, data->bytes + layout->name, layout->name_size);
    char id_text[33] = {0};
    memcpy(id_text, data->bytes + layout->id_text, sizeof id_text - 1);
    if (data->bytes[layout->is_bot])
        return user;
    if (!parse_steam_id(id_text, &user.steam_id) || user.steam_id == 0)
        user.steam_id = steam_id_of_account(user_number(data, layout->account, engine));
    return user;
}

static struct string_table *table_named(struct string_tables *tables, const char *name)
{
    for (size_t i = 0; i < TABLES_KEPT; i++)
        if (strcmp(name, kept_names[i]) == 0)
            return &tables->kept[i];
    return NULL;
}

static void empty_table(struct string_tables *tables, struct string_table *table)
{
    for (size_t i = 0; i < table->entries.count; i++)
        buffer_free(&table->entries.items[i].data);
    table->entries.count = 0;
    table->revision++;
    if (table == &tables->kept[TABLE_USERS])
        memset(tables->users, 0, sizeof tables->users);
}

/* An entry that exists keeps its text. Returns NULL if the index is out of bounds. */
static const struct table_entry *store_entry(struct string_tables *tables,
                                             struct string_table *table, uint32_t index,
                                             const char text[TABLE_TEXT_BYTES], struct bits data)
{
    if (index >= MAX_ENTRIES)
        return NULL;
    while (table->entries.count <= index)
        LIST_ADD(NULL, &table->entries)->exists = false;
    struct table_entry *entry = &table->entries.items[index];
    if (!entry->exists)
        memcpy(entry->text, text, sizeof entry->text);
    entry->exists = true;
    entry->data.size = 0;
    while (bits_left(&data) > 0)
        buffer_char(&entry->data, (char)bits_read(&data, 8));
    table->revision++;
    if (table == &tables->kept[TABLE_USERS] && index + 1 < DEMO_SLOTS)
        tables->users[index + 1] = parse_user(&entry->data, tables->engine);
    return entry;
}

/* The texts of a message's latest entries, whose beginnings the next can reuse. */
struct text_history {
    char texts[HISTORY_ITEMS][TABLE_TEXT_BYTES];
    size_t added;
};

static bool read_entry_text(struct bits *in, const struct text_history *history,
                            char text[TABLE_TEXT_BYTES])
{
    size_t length = 0;
    if (!bits_flag(in))
        return true;
    if (bits_flag(in)) {
        const size_t item = bits_read(in, 5);
        if (item >= history->added)
            return false;
        const size_t oldest = history->added > HISTORY_ITEMS ? history->added - HISTORY_ITEMS : 0;
        const char *earlier = history->texts[(oldest + item) % HISTORY_ITEMS];
        length = strnlen(earlier, bits_read(in, 5));
        memcpy(text, earlier, length);
    }
    bits_string(in, text + length, TABLE_TEXT_BYTES - length);
    return true;
}

static struct bits read_entry_data(struct bits *in, const struct table_shape *shape)
{
    if (!bits_flag(in))
        return bits_take(in, 0);
    const uint32_t length = shape->fixed_size ? shape->fixed_bits : bits_read(in, 14) * 8;
    return bits_take(in, length);
}

static bool read_entries(struct string_tables *tables, struct string_table *table, uint32_t count,
                         struct bits in, struct error *err)
{
    const struct table_shape *shape = &table->shape;
    if (tables->engine != ENGINE_ORANGE_BOX && count > 0 && bits_flag(&in))
        return error_set(err, ERROR_UNSUPPORTED,
                         "the %s table is coded with a dictionary, which is not supported",
                         shape->name);
    struct text_history history = {0};
    uint32_t next = 0;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t index = bits_flag(&in) ? next : bits_read(&in, floor_log2(shape->capacity));
        char text[TABLE_TEXT_BYTES] = {0};
        const bool has_text = read_entry_text(&in, &history, text);
        const struct bits data = read_entry_data(&in, shape);
        const struct table_entry *entry = has_text && index < shape->capacity && !bits_overrun(&in)
                                              ? store_entry(tables, table, index, text, data)
                                              : NULL;
        if (!entry)
            return error_set(err, ERROR_DAMAGED, "entry %s of the %s table is malformed",
                             whole(index).text, shape->name);
        memcpy(history.texts[history.added++ % HISTORY_ITEMS], entry->text, TABLE_TEXT_BYTES);
        next = index + 1;
    }
    return true;
}

static bool unpack_content(struct bits content, struct buffer *plain, struct error *err)
{
    bits_skip(&content, 32); /* the plain size, which the packed data repeats */
    const uint32_t stated = bits_read(&content, 32);
    const size_t size =
        stated < bits_left(&content) / 8 ? stated : (size_t)(bits_left(&content) / 8);
    uint8_t *packed = memory_new(size, 1);
    bits_copy(&content, packed, size);
    const bool ok = demo_decompress(packed, size, plain, err);
    free(packed);
    return ok;
}

bool string_tables_create(struct string_tables *tables, const struct table_shape *shape,
                          uint32_t entry_count, bool compressed, struct bits content,
                          struct error *err)
{
    const uint32_t number = tables->count++;
    struct string_table *table = table_named(tables, shape->name);
    if (!table)
        return true;
    empty_table(tables, table);
    table->created = true;
    table->number = number;
    table->shape = *shape;
    if (!compressed)
        return read_entries(tables, table, entry_count, content, err);
    struct buffer plain = {0};
    const bool ok =
        unpack_content(content, &plain, err) &&
        read_entries(tables, table, entry_count, bits_over(plain.bytes, plain.size), err);
    buffer_free(&plain);
    return ok;
}

bool string_tables_update(struct string_tables *tables, uint32_t number, uint32_t entry_count,
                          struct bits content, struct error *err)
{
    for (size_t i = 0; i < TABLES_KEPT; i++)
        if (tables->kept[i].created && tables->kept[i].number == number)
            return read_entries(tables, &tables->kept[i], entry_count, content, err);
    return true;
}

/* With no `table` the entries are passed over. */
static bool read_listed_entries(struct string_tables *tables, struct string_table *table,
                                struct bits *in)
{
    const uint32_t count = bits_read(in, 16);
    for (uint32_t i = 0; i < count; i++) {
        char text[TABLE_TEXT_BYTES] = {0};
        bits_string(in, text, sizeof text);
        const uint32_t size = bits_optional(in, 16);
        const struct bits data = bits_take(in, size * 8);
        if (bits_overrun(in) || (table && !store_entry(tables, table, i, text, data)))
            return false;
    }
    return !bits_overrun(in);
}

bool string_tables_replace(struct string_tables *tables, struct bits in, struct error *err)
{
    size_t replaced = 0;
    /* The engine cuts this frame off when its buffer is full, so stop once the two are read. */
    for (uint32_t left = bits_read(&in, 8); left > 0 && replaced < TABLES_KEPT; left--) {
        char name[64];
        bits_string(&in, name, sizeof name);
        struct string_table *table = table_named(tables, name);
        if (table) {
            empty_table(tables, table);
            replaced++;
        }
        if (!read_listed_entries(tables, table, &in) ||
            (bits_flag(&in) && !read_listed_entries(tables, NULL, &in)))
            return error_set(err, ERROR_DAMAGED, "the list of string tables is malformed");
    }
    return true;
}

void string_tables_free(struct string_tables *tables)
{
    for (size_t i = 0; i < TABLES_KEPT; i++) {
        empty_table(tables, &tables->kept[i]);
        free(tables->kept[i].entries.items);
    }
}

struct bits string_tables_baseline(const struct string_tables *tables, uint32_t class_id)
{
    const struct string_table *table = &tables->kept[TABLE_BASELINES];
    const struct digits key = whole(class_id);
    for (size_t i = 0; i < table->entries.count; i++) {
        const struct table_entry *entry = &table->entries.items[i];
        if (strcmp(entry->text, key.text) == 0)
            return bits_over(entry->data.bytes, entry->data.size);
    }
    return bits_over(NULL, 0);
}
