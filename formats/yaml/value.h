/* Checked values out of a YAML tree. Errors begin "LINE:COLUMN: ", and say what was expected. */
#ifndef TICKTRACE_FORMATS_YAML_VALUE_H
#define TICKTRACE_FORMATS_YAML_VALUE_H

#include "formats/yaml/tree.h"
#include "model/settings.h"

/* Fails at the node's place. */
#define TREE_FAIL(node, err, ...) error_line((err), (node)->line, (node)->column, __VA_ARGS__)

/* Fails with "NAME must be EXPECTED, not WHAT IS THERE". */
bool tree_expected(const struct tree *node, const char *name, const char *expected,
                   struct error *err);
/* Whether it is a map with no keys but those in the word list. */
bool tree_check_keys(const struct tree *node, const char *name, const char *const *keys,
                     struct error *err);
/* The value of a key in any letter case; NULL if there is none, or if `map` is no map. */
const struct tree *tree_get(const struct tree *map, const char *key);
/* Whether the map has every key in the word list. */
bool tree_require(const struct tree *map, const char *name, const char *const *keys,
                  struct error *err);

/* Each of these reads one key of a map, and leaves `value` alone if the key is absent. */
bool tree_text(const struct tree *map, const char *key, const char **value, struct error *err);
bool tree_number(const struct tree *map, const char *key, double least, double most, double *value,
                 struct error *err);
bool tree_integer(const struct tree *map, const char *key, int32_t least, int32_t most,
                  int32_t *value, struct error *err);
bool tree_boolean(const struct tree *map, const char *key, bool *value, struct error *err);
/* The index in a word list. */
bool tree_word(const struct tree *map, const char *key, const char *const *words, int32_t *value,
               struct error *err);
/* Whichever of `game`, `trigger` and `start` the map has. */
bool tree_settings(const struct tree *map, struct settings *settings, struct error *err);

#endif
