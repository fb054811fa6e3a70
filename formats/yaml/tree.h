/* A YAML file as a tree, within the limits for a zone file. Aliases and merge keys are resolved. */
#ifndef TICKTRACE_FORMATS_YAML_TREE_H
#define TICKTRACE_FORMATS_YAML_TREE_H

#include "io/stream.h"

/* TREE_NULL is a value that was left out, or written as ~ or null. */
enum tree_kind { TREE_NULL, TREE_SCALAR, TREE_LIST, TREE_MAP };

struct tree_item {
    const struct tree *key; /* in a map: a scalar, unique in any letter case */
    const struct tree *value;
};

struct tree {
    enum tree_kind kind;
    uint32_t line, column;
    uint32_t count;
    const char *text; /* trimmed; empty for a list or a map */
    const struct tree_item *items;
};

/* `documents` becomes a list of the file's documents, without the empty ones, in `arena`. */
bool tree_load(const struct input *in, struct arena *arena, struct tree *documents,
               struct error *err);

#endif
