/* ticktrace's own zone files. */
#include "base/limits.h"
#include "base/number.h"
#include "base/path.h"
#include "formats/yaml/value.h"
#include "formats/zone/reader.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { NEWEST_VERSION = 1 };

static const char *const extensions[] = {"yaml", "yml", NULL};
static const char *const file_keys[] = {"version",   "map",       "game",  "trigger",       "start",
                                        "precision", "teleports", "zones", "inferred_from", NULL};

/* The stages, or the checkpoints, of one track. */
struct series {
    bool numbered;
    int32_t count;
};

struct course_reader {
    struct zone_file *file;
    struct course *course;
    struct lookup series_names;
    LIST(struct series) series;
    struct point2 points[LIMIT_SHAPE_PARTS];
    struct plane planes[LIMIT_SHAPE_PARTS];
};

/* A list of `count` numbers, or text that holds them. Text may hold `spare` more, which are
 * dropped: a position pasted from the console has a height that a polygon does not need. */
static bool read_numbers(const struct tree *node, const char *name, const char *expected,
                         size_t count, size_t spare, double *numbers, struct error *err)
{
    if (node->kind == TREE_LIST && node->count == 1)
        node = node->items[0].value;
    if (node->kind != TREE_LIST)
        return split_numbers(node->text, numbers, count + spare) >= count ||
               tree_expected(node, name, expected, err);
    if (node->count > count && node->count <= 2 * count)
        return TREE_FAIL(node, err,
                         "%s must be %s, not a list of %zu items; a decimal comma would split a "
                         "number, so write 0.5",
                         name, expected, (size_t)node->count);
    if (node->count != count)
        return tree_expected(node, name, expected, err);
    for (size_t i = 0; i < count; i++)
        if (!parse_real(node->items[i].value->text, &numbers[i]))
            return tree_expected(node->items[i].value, "a coordinate", "a finite number", err);
    return true;
}

static bool read_point(const struct tree *node, const char *name, struct vec3 *point,
                       struct error *err)
{
    double parts[3] = {0};
    const bool read = read_numbers(node, name, "3 numbers, as [x, y, z]", 3, 0, parts, err);
    *point = (struct vec3){parts[0], parts[1], parts[2]};
    return read;
}

static bool read_box(const struct tree *node, struct zone *zone, struct error *err)
{
    if (node->kind != TREE_LIST || node->count != 2)
        return tree_expected(node, "box", "two corners, as [[x, y, z], [x, y, z]]", err);
    return read_point(node->items[0].value, "a corner", &zone->box.min, err) &&
           read_point(node->items[1].value, "a corner", &zone->box.max, err);
}

/* Its middle, or the two corners of its brush. */
static bool read_button(const struct tree *node, struct zone *zone, struct error *err)
{
    if (zone->type != ZONE_START && zone->type != ZONE_END)
        return TREE_FAIL(node, err, "only a start or an end can be a button");
    if (node->kind == TREE_LIST && node->count == 2 && node->items[0].value->kind == TREE_LIST)
        return read_box(node, zone, err);
    const bool read = read_point(node, "button", &zone->box.min, err);
    zone->box.max = zone->box.min;
    return read;
}

static bool check_parts(const struct tree *node, const char *name, struct error *err)
{
    if (node->kind != TREE_LIST)
        return tree_expected(node, name, "a list", err);
    if (node->count <= LIMIT_SHAPE_PARTS)
        return true;
    TREE_FAIL(node, err, "there are %zu %s, more than the limit of 1,024", (size_t)node->count,
              name);
    err->code = ERROR_LIMIT;
    return false;
}

static bool read_polygon(struct course_reader *reader, const struct tree *node, struct zone *zone,
                         struct error *err)
{
    static const char *const keys[] = {"points", "bottom", "height", NULL};
    const struct tree *points = tree_get(node, "points");
    if (!tree_check_keys(node, "a polygon", keys, err) ||
        !tree_require(node, "a polygon", keys, err) || !check_parts(points, "points", err) ||
        !tree_number(node, "bottom", -LIMIT_COORDINATE, LIMIT_COORDINATE, &zone->bottom, err) ||
        !tree_number(node, "height", 0, LIMIT_COORDINATE, &zone->height, err))
        return false;
    for (size_t i = 0; i < points->count; i++) {
        double parts[3] = {0};
        if (!read_numbers(points->items[i].value, "a point", "2 numbers, as [x, y]", 2, 1, parts,
                          err))
            return false;
        reader->points[i] = (struct point2){parts[0], parts[1]};
    }
    zone->points = reader->points;
    zone->point_count = points->count;
    return true;
}

static bool read_planes(struct course_reader *reader, const struct tree *node, struct zone *zone,
                        struct error *err)
{
    if (!check_parts(node, "planes", err))
        return false;
    for (size_t i = 0; i < node->count; i++) {
        double parts[4] = {0};
        if (!read_numbers(node->items[i].value, "a plane", "4 numbers, as [nx, ny, nz, d]", 4, 0,
                          parts, err))
            return false;
        reader->planes[i] = (struct plane){{parts[0], parts[1], parts[2]}, parts[3]};
    }
    zone->planes = reader->planes;
    zone->plane_count = node->count;
    return true;
}

/* Reads the zone's one shape, and adds the zone to the course. */
static bool add_shaped(struct course_reader *reader, const struct tree *node, struct zone *zone,
                       struct error *err)
{
    const char *const *shapes = shape_words();
    const struct tree *shape = NULL;
    for (size_t i = 0; i < node->count; i++) {
        const int32_t index = word_index(shapes, node->items[i].key->text);
        if (index < 0)
            continue;
        if (shape)
            return TREE_FAIL(node->items[i].key, err,
                             "a zone has one shape; write a second zone for the %s", shapes[index]);
        shape = node->items[i].value;
        zone->shape = (enum shape)index;
    }
    if (!shape)
        return TREE_FAIL(node, err, "a zone needs a shape: box, polygon, planes or button");
    if ((zone->shape == SHAPE_BOX && !read_box(shape, zone, err)) ||
        (zone->shape == SHAPE_BUTTON && !read_button(shape, zone, err)) ||
        (zone->shape == SHAPE_POLYGON && !read_polygon(reader, shape, zone, err)) ||
        (zone->shape == SHAPE_PLANES && !read_planes(reader, shape, zone, err)))
        return false;
    return course_add_zone(reader->course, zone, &reader->file->arena, err) ||
           TREE_FAIL(shape, err, "%s", err->message);
}

/* Without numbers, a track's zones are counted in the file's order. Stage 1 is the start. */
static bool settle_number(struct course_reader *reader, const struct tree *node, struct zone *zone,
                          struct error *err)
{
    const bool numbered = tree_get(node, "number") != NULL;
    const char *type = zone_type_words()[zone->type];
    char name[48];
    snprintf(name, sizeof name, "%zu %d %s", reader->file->maps.count, (int)zone->track, type);
    size_t index = 0;
    if (lookup_add(&reader->series_names, name, &index))
        LIST_ADD(NULL, &reader->series)->numbered = numbered;
    struct series *series = &reader->series.items[index];
    if (series->numbered != numbered)
        return TREE_FAIL(node, err, "give a number to every %s of this track, or to none", type);
    if (!numbered)
        zone->number = ++series->count + (zone->type == ZONE_STAGE);
    return true;
}

static bool refuse_key(const struct tree *node, const char *key, const char *owner,
                       struct error *err)
{
    const struct tree *value = tree_get(node, key);
    return !value || TREE_FAIL(value, err, "only %s can have '%s'", owner, key);
}

static bool read_zone(struct course_reader *reader, const struct tree *node, struct error *err)
{
    static const char *const keys[] = {"type",      "track",    "number", "name",    "box",
                                       "polygon",   "planes",   "button", "trigger", "start",
                                       "max_speed", "required", NULL};
    static const char *const needed[] = {"type", NULL};
    struct zone zone = {0};
    int32_t type = 0;
    if (!tree_check_keys(node, "a zone", keys, err) || !tree_require(node, "a zone", needed, err) ||
        !tree_word(node, "type", zone_type_words(), &type, err) ||
        !tree_integer(node, "track", EVERY_TRACK, MAX_ZONE_NUMBER, &zone.track, err) ||
        !tree_integer(node, "number", 0, MAX_ZONE_NUMBER, &zone.number, err) ||
        !tree_text(node, "name", &zone.name, err) || !tree_settings(node, &zone.settings, err) ||
        !tree_number(node, "max_speed", 0, LIMIT_COORDINATE, &zone.max_speed, err) ||
        !tree_boolean(node, "required", &zone.required, err))
        return false;
    zone.type = (enum zone_type)type;
    if (zone.type != ZONE_START && !refuse_key(node, "max_speed", "a start zone", err))
        return false;
    const bool valid = zone_type_is_numbered(zone.type)
                           ? settle_number(reader, node, &zone, err)
                           : refuse_key(node, "number", "a stage or a checkpoint", err) &&
                                 refuse_key(node, "required", "a stage or a checkpoint", err);
    return valid && add_shaped(reader, node, &zone, err);
}

static bool read_source(const struct tree *node, struct zone_source *source, struct error *err)
{
    static const char *const keys[] = {"sha256", "steps", "route", NULL};
    const char *hash = "";
    if (!tree_check_keys(node, "a source", keys, err) ||
        !tree_require(node, "a source", keys, err) || !tree_text(node, "sha256", &hash, err) ||
        !tree_integer(node, "steps", 0, INT32_MAX, &source->route.steps, err))
        return false;
    const size_t digits = sizeof source->sha256.hex - 1;
    if (!is_hex(hash, digits))
        return tree_expected(tree_get(node, "sha256"), "sha256", "64 hexadecimal digits", err);
    memcpy(source->sha256.hex, hash, digits);
    const struct tree *route = tree_get(node, "route");
    if (route->kind != TREE_LIST || route->count != ROUTE_MARK_POINTS)
        return tree_expected(route, "route", "three points", err);
    for (size_t i = 0; i < ROUTE_MARK_POINTS; i++)
        if (!read_point(route->items[i].value, "a point", &source->route.points[i], err))
            return false;
    return true;
}

static bool read_sources(struct course_reader *reader, const struct tree *node, struct error *err)
{
    if (!node)
        return true;
    if (node->kind != TREE_LIST || node->count == 0)
        return tree_expected(node, "inferred_from", "a list of one or more runs", err);
    reader->course->is_published = true;
    for (size_t i = 0; i < node->count; i++)
        if (!read_source(node->items[i].value,
                         LIST_ADD(&reader->file->arena, &reader->course->sources), err))
            return false;
    return true;
}

/* Before any other key is judged, since a newer version may have new ones. */
static bool check_version(const struct tree *document, struct error *err)
{
    int32_t version = NEWEST_VERSION;
    if (!tree_integer(document, "version", 1, MAX_ZONE_NUMBER, &version, err))
        return false;
    if (version <= NEWEST_VERSION)
        return true;
    TREE_FAIL(tree_get(document, "version"), err,
              "version %d needs a newer ticktrace; this one reads version %d", (int)version,
              NEWEST_VERSION);
    err->code = ERROR_UNSUPPORTED;
    return false;
}

static bool read_document(struct course_reader *reader, const struct tree *document,
                          struct error *err)
{
    static const char *const teleport_words[] = {"any", "listed", NULL};
    static const char *const needed[] = {"zones", NULL};
    const char *name = NULL;
    if (!check_version(document, err) ||
        !tree_check_keys(document, "a zone file", file_keys, err) ||
        !tree_require(document, "a zone file", needed, err) ||
        !tree_text(document, "map", &name, err))
        return false;
    const size_t maps_before = reader->file->maps.count;
    struct course *course = &zone_file_map(reader->file, name)->course;
    if (reader->file->maps.count == maps_before)
        return TREE_FAIL(name ? tree_get(document, "map") : document, err,
                         "this is a second document for the map %.80s; join the two", course->map);
    int32_t teleports = 0;
    if (!tree_settings(document, &course->settings, err) ||
        !tree_number(document, "precision", 0, 1000, &course->precision, err) ||
        !tree_word(document, "teleports", teleport_words, &teleports, err))
        return false;
    course->listed_teleports = teleports == 1;
    reader->course = course;
    const struct tree *zones = tree_get(document, "zones");
    if (zones->kind != TREE_LIST)
        return tree_expected(zones, "zones", "a list, each zone beginning '- type:'", err);
    for (size_t i = 0; i < zones->count; i++)
        if (!read_zone(reader, zones->items[i].value, err))
            return false;
    return read_sources(reader, tree_get(document, "inferred_from"), err);
}

/* YAML of another kind has no `map`, and no list of zones under any key. A server profile has
 * `zones`, but as paths. */
static bool is_of_another_kind(const struct tree *document)
{
    if (document->kind != TREE_MAP || tree_get(document, "map"))
        return false;
    for (size_t i = 0; i < document->count; i++) {
        const struct tree *value = document->items[i].value;
        const struct tree *first =
            value->kind == TREE_LIST && value->count > 0 ? value->items[0].value : value;
        if (equal_nocase(document->items[i].key->text, "zones")
                ? first->kind != TREE_SCALAR
                : first != value && tree_get(first, "type"))
            return false;
    }
    return true;
}

static bool read_documents(struct course_reader *reader, const struct tree *documents,
                           struct error *err)
{
    for (size_t i = 0; i < documents->count; i++) {
        if (read_document(reader, documents->items[i].value, err))
            continue;
        if (i == 0 && is_of_another_kind(documents->items[0].value))
            err->code = ERROR_UNKNOWN_FORMAT;
        return false;
    }
    return documents->count > 0 ||
           TREE_FAIL(documents, err, "the file is empty; a zone file needs the key 'zones'");
}

static bool read_yaml(const struct input *in, struct zone_file *out, struct error *err)
{
    struct arena arena = {0};
    struct tree documents;
    struct course_reader *reader = memory_new(1, sizeof *reader);
    reader->file = out;
    const bool read =
        tree_load(in, &arena, &documents, err) && read_documents(reader, &documents, err);
    lookup_free(&reader->series_names);
    free(reader->series.items);
    free(reader);
    arena_free(&arena);
    return read;
}

static bool begins_with_file_key(const char *text)
{
    for (text += strspn(text, " \t\r\n{\"'"); *text == '#' || *text == '%' || *text == '-';) {
        text += *text == '-' ? 1 : strcspn(text, "\r\n");
        text += strspn(text, " \t\r\n{\"'");
    }
    for (size_t i = 0; file_keys[i]; i++) {
        if (starts_with_nocase(text, file_keys[i])) {
            text += strlen(file_keys[i]);
            return text[strspn(text, " \"'")] == ':';
        }
    }
    return false;
}

static bool detect_yaml(const struct zone_head *head)
{
    const bool may_have_zones = strstr(head->text, "zones") || strstr(head->text, "map:") ||
                                (head->text[0] && head->in.size == STREAM_HEAD_BYTES);
    return may_have_zones &&
           (begins_with_file_key(head->text) || path_has_extension(head->in.name, extensions));
}

const struct zone_format zone_yaml_format = {.name = "yaml",
                                             .extensions = extensions,
                                             .names_maps = true,
                                             .is_written_by_hand = true,
                                             .detect = detect_yaml,
                                             .read = read_yaml};
