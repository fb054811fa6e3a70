#include "formats/yaml/tree.h"

#include "base/encoding.h"
#include "base/limits.h"
#include "base/lookup.h"
#include "io/tree_limits.h"

#include <stdlib.h>
#include <string.h>
#include <yaml.h>

/* Long text counts as several nodes, so that aliases cannot multiply it without bound. */
enum { BYTES_PER_NODE = 64 };

struct anchor {
    const struct tree *node;
    size_t weight, height; /* its nodes and its levels, with aliases expanded */
};

/* A list or map whose end has not been seen. */
struct open_collection {
    struct tree *node;
    const char *anchor;
    const struct tree *key; /* waiting for its value */
    size_t first_item, nodes_before, height;
};

struct loader {
    yaml_parser_t parser;
    struct text text;
    struct arena *arena;
    LIST(struct tree_item) items; /* of all open levels, the innermost last */
    struct open_collection levels[LIMIT_ZONE_NESTING + 1];
    size_t depth, nodes;
    struct lookup anchor_names;
    LIST(struct anchor) anchors;
};

static bool fail_syntax(const struct loader *loader, struct error *err)
{
    const yaml_parser_t *parser = &loader->parser;
    if (parser->error == YAML_MEMORY_ERROR)
        memory_exhausted();
    struct place place = {0, parser->problem_mark.line + 1, parser->problem_mark.column + 1};
    if (parser->error == YAML_READER_ERROR) {
        place = (struct place){0};
        place_move(&place, loader->text.chars, parser->problem_offset);
    }
    const bool at_tab = parser->error == YAML_SCANNER_ERROR && *parser->buffer.pointer == '\t';
    if (at_tab)
        return error_line(err, place.line, place.column, "YAML is indented with spaces, not tabs");
    if (!parser->context)
        return error_line(err, place.line, place.column, "invalid YAML: %s", parser->problem);
    return error_line(err, place.line, place.column, "invalid YAML: %s (%s from line %zu)",
                      parser->problem, parser->context, parser->context_mark.line + 1);
}

static bool count_nodes(struct loader *loader, size_t weight, size_t height, yaml_mark_t mark,
                        struct error *err)
{
    loader->nodes += weight;
    return tree_check_limits(loader->depth + height, loader->nodes,
                             (struct place){0, mark.line + 1, mark.column + 1}, err);
}

static struct tree *new_node(struct loader *loader, enum tree_kind kind, yaml_mark_t mark)
{
    struct tree *node = arena_new(loader->arena, 1, sizeof *node);
    *node = (struct tree){kind, (uint32_t)mark.line + 1, (uint32_t)mark.column + 1, 0, "", NULL};
    return node;
}

/* Gives a finished node to the level that holds it. */
static void attach(struct loader *loader, struct anchor finished, const char *anchor_name)
{
    if (anchor_name) {
        size_t number = 0;
        if (lookup_add(&loader->anchor_names, anchor_name, &number))
            *LIST_ADD(NULL, &loader->anchors) = finished;
        loader->anchors.items[number] = finished;
    }
    struct open_collection *level = &loader->levels[loader->depth];
    if (finished.height > level->height)
        level->height = finished.height;
    if (level->node->kind == TREE_MAP && !level->key) {
        level->key = finished.node;
    } else if (loader->depth > 0 || finished.node->kind != TREE_NULL) {
        *LIST_ADD(NULL, &loader->items) = (struct tree_item){level->key, finished.node};
        level->key = NULL;
    }
}

static bool add_scalar(struct loader *loader, const yaml_event_t *event, struct error *err)
{
    static const char *const nulls[] = {"", "~", "null", NULL};
    const struct text text =
        text_trim((struct text){(const char *)event->data.scalar.value, event->data.scalar.length});
    const size_t weight = 1 + text.length / BYTES_PER_NODE;
    if (!count_nodes(loader, weight, 0, event->start_mark, err))
        return false;
    struct tree *node = new_node(loader, TREE_SCALAR, event->start_mark);
    node->text = arena_text(loader->arena, text.chars, text.length);
    if (strlen(node->text) != text.length)
        return error_line(err, node->line, node->column, "the text holds a zero character");
    if (event->data.scalar.style == YAML_PLAIN_SCALAR_STYLE && word_index(nulls, node->text) >= 0)
        node->kind = TREE_NULL;
    attach(loader, (struct anchor){node, weight, 0}, (const char *)event->data.scalar.anchor);
    return true;
}

static bool add_alias(struct loader *loader, const yaml_event_t *event, struct error *err)
{
    const char *name = (const char *)event->data.alias.anchor;
    size_t number = 0;
    if (!lookup_find(&loader->anchor_names, name, &number) || number >= loader->anchors.count)
        return error_line(err, event->start_mark.line + 1, event->start_mark.column + 1,
                          "the alias *%.80s names no anchor that is complete by then", name);
    const struct anchor anchor = loader->anchors.items[number];
    if (!count_nodes(loader, anchor.weight, anchor.height, event->start_mark, err))
        return false;
    attach(loader, anchor, NULL);
    return true;
}

static bool open_level(struct loader *loader, enum tree_kind kind, const yaml_char_t *anchor,
                       yaml_mark_t mark, struct error *err)
{
    if (!count_nodes(loader, 1, 1, mark, err))
        return false;
    loader->levels[++loader->depth] =
        (struct open_collection){.node = new_node(loader, kind, mark),
                                 .anchor = arena_string(loader->arena, (const char *)anchor),
                                 .first_item = loader->items.count,
                                 .nodes_before = loader->nodes - 1};
    return true;
}

/* Adds the members of `source`, a map or a list of maps, whose keys are not there yet. */
static bool merge(struct loader *loader, const struct tree *source, struct lookup *keys,
                  struct error *err)
{
    const bool many = source->kind == TREE_LIST;
    for (size_t i = 0; i < (many ? source->count : 1); i++) {
        const struct tree *map = many ? source->items[i].value : source;
        if (map->kind != TREE_MAP)
            return error_line(err, map->line, map->column, "<< takes a map, or a list of maps");
        size_t number = 0;
        for (size_t k = 0; k < map->count; k++)
            if (lookup_add(keys, map->items[k].key->text, &number))
                *LIST_ADD(NULL, &loader->items) = map->items[k];
    }
    return true;
}

static bool settle_keys(struct loader *loader, size_t first, struct lookup *keys, struct error *err)
{
    const struct tree *merged = NULL;
    size_t kept = first;
    for (size_t i = first; i < loader->items.count; i++) {
        const struct tree_item item = loader->items.items[i];
        size_t number = 0;
        if (item.key->kind != TREE_SCALAR)
            return error_line(err, item.key->line, item.key->column, "a key must be a word");
        if (!lookup_add(keys, item.key->text, &number))
            return error_line(err, item.key->line, item.key->column,
                              "the key '%.80s' is given twice", item.key->text);
        if (strcmp(item.key->text, "<<") == 0)
            merged = item.value;
        else
            loader->items.items[kept++] = item;
    }
    loader->items.count = kept;
    return !merged || merge(loader, merged, keys, err);
}

static void take_items(struct loader *loader, const struct open_collection *level)
{
    const size_t count = loader->items.count - level->first_item;
    level->node->count = (uint32_t)count;
    if (count > 0)
        level->node->items = arena_copy(loader->arena, loader->items.items + level->first_item,
                                        count, sizeof(struct tree_item));
    loader->items.count = level->first_item;
}

static bool close_level(struct loader *loader, struct error *err)
{
    const struct open_collection *level = &loader->levels[loader->depth--];
    struct lookup keys = {.any_case = true};
    const bool settled =
        level->node->kind != TREE_MAP || settle_keys(loader, level->first_item, &keys, err);
    lookup_free(&keys);
    if (!settled)
        return false;
    take_items(loader, level);
    attach(loader,
           (struct anchor){level->node, loader->nodes - level->nodes_before, level->height + 1},
           level->anchor);
    return true;
}

static bool take_event(struct loader *loader, const yaml_event_t *event, struct error *err)
{
    switch (event->type) {
    case YAML_SCALAR_EVENT:
        return add_scalar(loader, event, err);
    case YAML_ALIAS_EVENT:
        return add_alias(loader, event, err);
    case YAML_SEQUENCE_START_EVENT:
        return open_level(loader, TREE_LIST, event->data.sequence_start.anchor, event->start_mark,
                          err);
    case YAML_MAPPING_START_EVENT:
        return open_level(loader, TREE_MAP, event->data.mapping_start.anchor, event->start_mark,
                          err);
    case YAML_SEQUENCE_END_EVENT:
    case YAML_MAPPING_END_EVENT:
        return close_level(loader, err);
    default:
        return true;
    }
}

static bool take_events(struct loader *loader, struct error *err)
{
    for (bool ended = false; !ended;) {
        yaml_event_t event;
        if (!yaml_parser_parse(&loader->parser, &event))
            return fail_syntax(loader, err);
        ended = event.type == YAML_STREAM_END_EVENT;
        const bool taken = take_event(loader, &event, err);
        yaml_event_delete(&event);
        if (!taken)
            return false;
    }
    take_items(loader, &loader->levels[0]);
    return true;
}

bool tree_load(const struct input *in, struct arena *arena, struct tree *documents,
               struct error *err)
{
    *documents = (struct tree){TREE_LIST, 1, 1, 0, "", NULL};
    struct loader loader = {.arena = arena, .levels = {{.node = documents}}};
    struct buffer storage = {0};
    if (!yaml_parser_initialize(&loader.parser))
        memory_exhausted();
    bool loaded = text_decode(in->bytes, in->size, &storage, &loader.text, err);
    if (loaded) {
        yaml_parser_set_encoding(&loader.parser, YAML_UTF8_ENCODING);
        yaml_parser_set_input_string(&loader.parser, (const unsigned char *)loader.text.chars,
                                     loader.text.length);
        loaded = take_events(&loader, err);
    }
    yaml_parser_delete(&loader.parser);
    buffer_free(&storage);
    lookup_free(&loader.anchor_names);
    free(loader.anchors.items);
    free(loader.items.items);
    return loaded;
}
