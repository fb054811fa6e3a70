/* Valve's KeyValues: quoted or bare words, `key value` or `key { ... }`, and // comments. */
#ifndef TICKTRACE_IO_KEYVALUES_H
#define TICKTRACE_IO_KEYVALUES_H

#include "io/stream.h"

struct keyvalue {
    const char *key;   /* empty for a block that has none, as a map's entities do */
    const char *value; /* NULL for a block */
    size_t line;
    const struct keyvalue *first, *next; /* its first member, and its next sibling */
};

/* Makes `root` a block that holds the whole file, in `arena`. */
bool keyvalues_read(const struct input *in, struct arena *arena, struct keyvalue *root,
                    struct error *err);
/* Whether `text`, from text_preview, begins with a block of that name. */
bool keyvalues_begin_with(const char *text, const char *key);

/* The first member with that key in any letter case, or NULL. `block` may be NULL. */
const struct keyvalue *keyvalue_find(const struct keyvalue *block, const char *key);
/* Its value, or NULL. */
const char *keyvalue_text(const struct keyvalue *block, const char *key);
/* The first member of that member, or NULL. */
const struct keyvalue *keyvalue_members(const struct keyvalue *block, const char *key);

#endif
