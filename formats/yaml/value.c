#include "formats/yaml/value.h"

#include "base/number.h"
#include "base/text.h"

#include <stdio.h>

bool tree_expected(const struct tree *node, const char *name, const char *expected,
                   struct error *err)
{
    if (node->kind == TREE_SCALAR)
        return TREE_FAIL(node, err, "%s must be %s, not '%.80s'", name, expected, node->text);
    if (node->kind == TREE_LIST)
        return TREE_FAIL(node, err, "%s must be %s, not a list of %zu item%s", name, expected,
                         (size_t)node->count, plural(node->count));
    return TREE_FAIL(node, err, "%s must be %s, not %s", name, expected,
                     node->kind == TREE_MAP ? "a map of keys" : "empty");
}

bool tree_check_keys(const struct tree *node, const char *name, const char *const *keys,
                     struct error *err)
{
    if (node->kind != TREE_MAP)
        return tree_expected(node, name, "a map of keys, written 'key: value'", err);
    for (size_t i = 0; i < node->count; i++) {
        const struct tree *key = node->items[i].key;
        if (word_index(keys, key->text) < 0)
            return TREE_FAIL(key, err, "unknown key '%.80s' in %s: %s", key->text, name,
                             word_advice(keys, key->text).text);
    }
    return true;
}

const struct tree *tree_get(const struct tree *map, const char *key)
{
    for (size_t i = 0; map->kind == TREE_MAP && i < map->count; i++)
        if (equal_nocase(map->items[i].key->text, key))
            return map->items[i].value;
    return NULL;
}

bool tree_require(const struct tree *map, const char *name, const char *const *keys,
                  struct error *err)
{
    for (size_t i = 0; keys[i]; i++)
        if (!tree_get(map, keys[i]))
            return TREE_FAIL(map, err, "%s needs the key '%s'", name, keys[i]);
    return true;
}

bool tree_text(const struct tree *map, const char *key, const char **value, struct error *err)
{
    const struct tree *node = tree_get(map, key);
    if (!node || node->kind == TREE_NULL)
        return true;
    if (node->kind != TREE_SCALAR)
        return tree_expected(node, key, "text", err);
    if (node->text[0])
        *value = node->text;
    return true;
}

static bool fail_range(const struct tree *node, const char *key, const char *kind, double least,
                       double most, struct error *err)
{
    char expected[160];
    snprintf(expected, sizeof expected, "a %s from %s to %s", kind, shortest(least).text,
             shortest(most).text);
    return tree_expected(node, key, expected, err);
}

bool tree_number(const struct tree *map, const char *key, double least, double most, double *value,
                 struct error *err)
{
    const struct tree *node = tree_get(map, key);
    return !node || (parse_real(node->text, value) && *value >= least && *value <= most) ||
           fail_range(node, key, "number", least, most, err);
}

bool tree_integer(const struct tree *map, const char *key, int32_t least, int32_t most,
                  int32_t *value, struct error *err)
{
    const struct tree *node = tree_get(map, key);
    return !node || parse_int32(node->text, least, most, value) ||
           fail_range(node, key, "whole number", least, most, err);
}

bool tree_boolean(const struct tree *map, const char *key, bool *value, struct error *err)
{
    const struct tree *node = tree_get(map, key);
    return !node || parse_boolean(node->text, value) ||
           tree_expected(node, key, "true or false", err);
}

bool tree_word(const struct tree *map, const char *key, const char *const *words, int32_t *value,
               struct error *err)
{
    const struct tree *node = tree_get(map, key);
    if (!node)
        return true;
    const int32_t index = word_index(words, node->text);
    if (index >= 0) {
        *value = index;
        return true;
    }
    if (node->kind != TREE_SCALAR)
        return TREE_FAIL(node, err, "%s must be one word: %s", key, word_advice(words, "").text);
    return TREE_FAIL(node, err, "unknown %s '%.80s': %s", key, node->text,
                     word_advice(words, node->text).text);
}

bool tree_settings(const struct tree *map, struct settings *settings, struct error *err)
{
    for (enum setting setting = 0; setting < SETTING_COUNT; setting++) {
        int32_t index = settings->value[setting] - 1;
        if (!tree_word(map, setting_name(setting), setting_words(setting), &index, err))
            return false;
        settings->value[setting] = (uint8_t)(index + 1);
    }
    return true;
}
