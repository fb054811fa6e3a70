/* A hash table from strings to positions in a list that the caller keeps. */
#ifndef TICKTRACE_BASE_LOOKUP_H
#define TICKTRACE_BASE_LOOKUP_H

#include "base/memory.h"

#include <stdbool.h>
#include <stddef.h>

/* All zero is an empty table that tells letter cases apart. */
struct lookup {
    bool any_case; /* set before the first key is added */
    struct lookup_slot *slots;
    size_t count, capacity;
    struct arena keys;
};

/* Keys are numbered from 0 in the order in which they were first added. */
bool lookup_find(const struct lookup *table, const char *key, size_t *number);
/* Finds the key or copies it in. Returns whether it is new. */
bool lookup_add(struct lookup *table, const char *key, size_t *number);
void lookup_free(struct lookup *table);

#endif
