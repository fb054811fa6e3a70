#include "formats/profile/profile.h"

#include "base/limits.h"
#include "base/number.h"
#include "base/path.h"
#include "formats/yaml/value.h"
#include "io/unpack.h"
#include "platform/os_path.h"

enum { SHA256_DIGITS = 64, MAX_STYLES = 1000 };

static bool read_path(const struct tree *node, const char *key, const char *profile_path,
                      struct arena *arena, const char **path, struct error *err)
{
    if (node->kind != TREE_SCALAR || !node->text[0])
        return tree_expected(node, key, "a path", err);
    const int folder_length =
        os_is_absolute(node->text) ? 0 : (int)(os_file_name(profile_path) - profile_path);
    *path = arena_format(arena, "%.*s%s", folder_length, profile_path, node->text);
    return true;
}

/* NULL also for a key with nothing after it, as when its entries are commented out. */
static const struct tree *section(const struct tree *root, const char *key)
{
    const struct tree *node = tree_get(root, key);
    return node && node->kind != TREE_NULL ? node : NULL;
}

/* One path, or a list of them. */
static bool read_path_list(const struct tree *root, const char *key, const char *profile_path,
                           struct arena *arena, struct path_list *out, struct error *err)
{
    const struct tree *node = section(root, key);
    const bool many = node && node->kind == TREE_LIST;
    for (size_t i = 0; node && i < (many ? node->count : 1); i++)
        if (!read_path(many ? node->items[i].value : node, key, profile_path, arena,
                       LIST_ADD(arena, out), err))
            return false;
    return true;
}

static bool read_paths(const struct tree *root, const char *profile_path, struct profile *out,
                       struct error *err)
{
    if (!read_path_list(root, "zones", profile_path, &out->arena, &out->zones, err) ||
        !read_path_list(root, "published_zones", profile_path, &out->arena, &out->published_zones,
                        err) ||
        !read_path_list(root, "maps", profile_path, &out->arena, &out->maps, err))
        return false;
    /* `styles` is either the path, or the profile's own styles. */
    const struct tree *styles = section(root, "styles");
    const bool is_path = styles && styles->kind == TREE_SCALAR;
    if (is_path && section(root, "styles_file"))
        return TREE_FAIL(styles, err, "'styles' and 'styles_file' both name a file");
    const char *key = is_path ? "styles" : "styles_file";
    if (section(root, key) &&
        !read_path(section(root, key), key, profile_path, &out->arena, &out->styles_file, err))
        return false;
    const struct tree *records = section(root, "records");
    return !records || read_path(records, "records", profile_path, &out->arena, &out->records, err);
}

static bool read_style(struct tree_item item, struct profile *out, struct error *err)
{
    static const char *const keys[] = {"name",  "gravity", "timescale", "air_acceleration",
                                       "start", NULL};
    int32_t number = 0;
    if (!parse_int32(item.key->text, 0, MAX_STYLES, &number))
        return tree_expected(item.key, "a style's key", "its number, from 0 to 1000", err);
    if (style_numbered(&out->styles, number))
        return TREE_FAIL(item.key, err, "style %d is given twice", (int)number);
    struct style *style = LIST_ADD(&out->arena, &out->styles);
    struct settings settings = {0};
    const bool read =
        tree_check_keys(item.value, "a style", keys, err) &&
        tree_text(item.value, "name", &style->name, err) &&
        tree_number(item.value, "gravity", 0.001, 100000, &style->gravity, err) &&
        tree_number(item.value, "timescale", 0.001, 1000, &style->speed, err) &&
        tree_number(item.value, "air_acceleration", 0.001, 1e9, &style->air_acceleration, err) &&
        tree_settings(item.value, &settings, err);
    style->number = number;
    style->gravity = gravity_as_written(style->gravity);
    style->start = settings.value[SETTING_START];
    return read;
}

static bool read_alias(struct tree_item item, struct profile *out, struct error *err)
{
    if (item.value->kind != TREE_SCALAR || !item.value->text[0])
        return tree_expected(item.value, "an alias", "the map whose zones are used", err);
    *LIST_ADD(&out->arena, &out->aliases) = (struct alias){item.key->text, item.value->text};
    return true;
}

/* The value of a key that has several spellings, of which exactly one must be there. */
static const struct tree *one_of(const struct tree *map, const char *const *keys, struct error *err)
{
    const struct tree *found = NULL;
    for (size_t i = 0; keys[i]; i++) {
        const struct tree *value = tree_get(map, keys[i]);
        if (value && found) {
            TREE_FAIL(value, err, "'%s' gives the %s a second time", keys[i], keys[0]);
            return NULL;
        }
        found = value ? value : found;
    }
    if (!found)
        TREE_FAIL(map, err, "an accepted finding needs the key '%s'", keys[0]);
    else if (found->kind != TREE_SCALAR || !found->text[0])
        tree_expected(found, keys[0], "text", err);
    else
        return found;
    return NULL;
}

static bool read_acceptance(struct tree_item item, struct profile *out, struct error *err)
{
    static const char *const keys[] = {"sha256", "code",    "reason", "replay",
                                       "hash",   "finding", NULL};
    static const char *const spellings[][4] = {
        {"sha256", "replay", "hash"}, {"code", "finding"}, {"reason"}};
    if (!tree_check_keys(item.value, "an accepted finding", keys, err))
        return false;
    const struct tree *hash = one_of(item.value, spellings[0], err);
    const struct tree *code = hash ? one_of(item.value, spellings[1], err) : NULL;
    const struct tree *reason = code ? one_of(item.value, spellings[2], err) : NULL;
    if (!reason)
        return false;
    if (!is_hex(hash->text, SHA256_DIGITS))
        return tree_expected(hash, "sha256", "the 64 digits that sha256sum gives for the replay",
                             err);
    *LIST_ADD(&out->arena, &out->accepted) =
        (struct acceptance){make_lower_case(arena_string(&out->arena, hash->text)),
                            make_lower_case(arena_string(&out->arena, code->text)), reason->text,
                            code->line, code->column};
    return true;
}

static bool read_sections(const struct tree *root, struct profile *out, struct error *err)
{
    static const struct {
        const char *key, *expected;
        enum tree_kind kind;
        bool (*read)(struct tree_item item, struct profile *out, struct error *err);
    } sections[] = {
        {"styles", "a path, or a map from style numbers to their keys", TREE_MAP, read_style},
        {"aliases", "a map, written 'map_name: other_map'", TREE_MAP, read_alias},
        {"accept", "a list, each item with sha256, code and reason", TREE_LIST, read_acceptance},
    };
    for (size_t i = 0; i < COUNT_OF(sections); i++) {
        const struct tree *node = section(root, sections[i].key);
        if (node && node->kind == TREE_SCALAR && sections[i].read == read_style)
            continue;
        if (node && node->kind != sections[i].kind)
            return tree_expected(node, sections[i].key, sections[i].expected, err);
        for (size_t k = 0; node && k < node->count; k++)
            if (!sections[i].read(node->items[k], out, err))
                return false;
    }
    return true;
}

static bool read_documents(const struct tree *documents, const char *path, struct profile *out,
                           struct error *err)
{
    static const char *const keys[] = {"zones",   "published_zones", "records", "game",
                                       "trigger", "start",           "styles",  "aliases",
                                       "accept",  "styles_file",     "maps",    NULL};
    if (documents->count == 0)
        return true;
    if (documents->count > 1)
        return TREE_FAIL(documents->items[1].value, err, "a profile has only one document");
    const struct tree *root = documents->items[0].value;
    return tree_check_keys(root, "a profile", keys, err) && read_paths(root, path, out, err) &&
           tree_settings(root, &out->settings, err) && read_sections(root, out, err);
}

bool profile_parse(const struct input *in, struct profile *out, struct error *err)
{
    struct tree documents;
    return (tree_load(in, &out->arena, &documents, err) &&
            read_documents(&documents, in->name, out, err)) ||
           error_in_file(err, in->name);
}

bool profile_read(const char *path, struct profile *out, struct error *err)
{
    const struct size_limit limit = {.bytes = LIMIT_ZONE_FILE_BYTES, .name = "for a profile"};
    struct buffer content = {0};
    const bool read = read_file(path, &limit, &content, err) &&
                      profile_parse(&(struct input){path, content.bytes, content.size}, out, err);
    buffer_free(&content);
    return read;
}
