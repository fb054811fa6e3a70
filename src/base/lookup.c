#include "base/lookup.h"

#include "base/text.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

struct lookup_slot {
    const char *key;
    size_t number;
};

static struct lookup_slot *slot_for(const struct lookup *table, const char *key)
{
    uint64_t hash = UINT64_C(0xCBF29CE484222325); /* FNV-1a */
    for (const char *at = key; *at; at++)
        hash = (hash ^ (uint8_t)(table->any_case ? ascii_lower(*at) : *at)) * 0x100000001B3;
    for (size_t i = (size_t)(hash ^ hash >> 32);; i++) {
        struct lookup_slot *slot = &table->slots[i & (table->capacity - 1)];
        if (!slot->key ||
            (table->any_case ? equal_nocase(slot->key, key) : strcmp(slot->key, key) == 0))
            return slot;
    }
}

bool lookup_find(const struct lookup *table, const char *key, size_t *number)
{
    if (table->count == 0)
        return false;
    const struct lookup_slot *slot = slot_for(table, key);
    *number = slot->number;
    return slot->key != NULL;
}

static void grow(struct lookup *table)
{
    struct lookup_slot *old = table->slots;
    const size_t old_capacity = table->capacity;
    table->capacity = old_capacity > 0 ? old_capacity * 2 : 16;
    table->slots = memory_new(table->capacity, sizeof *old);
    for (size_t i = 0; i < old_capacity; i++)
        if (old[i].key)
            *slot_for(table, old[i].key) = old[i];
    free(old);
}

bool lookup_add(struct lookup *table, const char *key, size_t *number)
{
    if (table->count * 2 >= table->capacity)
        grow(table);
    struct lookup_slot *slot = slot_for(table, key);
    const bool is_new = !slot->key;
    if (is_new)
        *slot = (struct lookup_slot){arena_string(&table->keys, key), table->count++};
    *number = slot->number;
    return is_new;
}

void lookup_free(struct lookup *table)
{
    free(table->slots);
    arena_free(&table->keys);
    *table = (struct lookup){.any_case = table->any_case};
}
