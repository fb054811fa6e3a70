/* The JSON zone files of bhoptimer and of Momentum. */
#include "io/json.h"
#include "base/encoding.h"
#include "formats/zone/reader.h"
#include "io/tree_limits.h"

#include <stdlib.h>
#include <string.h>

/* Jansson builds the whole tree before it returns, so the limits are checked first. */
static bool check_limits(struct text text, struct error *err)
{
    size_t depth = 0;
    size_t nodes = 0;
    bool quoted = false;
    struct place place = {0};
    for (size_t i = 0; i < text.length; i++) {
        const char character = text.chars[i];
        quoted = quoted != (character == '"');
        if (quoted) {
            i += character == '\\';
            continue;
        }
        const bool opens = character == '[' || character == '{';
        depth += opens;
        depth -= depth > 0 && (character == ']' || character == '}');
        nodes += opens || character == ',' || character == ':';
        place_move(&place, text.chars, i);
        if (!tree_check_limits(depth, nodes, place, err))
            return false;
    }
    return true;
}

/* NULL on failure. */
static json_t *load(const struct input *in, struct error *err)
{
    struct buffer storage = {0};
    struct text text;
    json_t *root = NULL;
    if (text_decode(in->bytes, in->size, &storage, &text, err) && check_limits(text, err)) {
        json_error_t problem;
        root = parse_json(text.chars, text.length, JSON_REJECT_DUPLICATES | JSON_DECODE_INT_AS_REAL,
                          &problem);
        if (!root)
            error_line(err, problem.line > 0 ? (size_t)problem.line : 1,
                       problem.column > 0 ? (size_t)problem.column : 1, "invalid JSON: %s",
                       problem.text);
    }
    buffer_free(&storage);
    return root;
}

static double number_in(const json_t *value, double absent)
{
    if (!value || json_is_null(value))
        return absent;
    if (json_is_string(value))
        return json_string_length(value) > 0 ? number_or(json_string_value(value), absent) : absent;
    return json_is_number(value) ? json_number_value(value) : (double)NAN;
}

static double member(const json_t *object, const char *key, double absent)
{
    return number_in(json_object_get(object, key), absent);
}

static double item(const json_t *array, size_t index)
{
    return number_in(json_array_get(array, index), NAN);
}

/* bhoptimer leaves out what is zero. */
static struct vec3 corner(const json_t *object, const char *key)
{
    const json_t *point = json_object_get(object, key);
    if (json_array_size(point) == 3)
        return (struct vec3){item(point, 0), item(point, 1), item(point, 2)};
    if (!point && !json_object_get(object, "point_a") && !json_object_get(object, "point_b"))
        return (struct vec3){0, 0, 0};
    return point_of_text(json_string_value(point));
}

static bool add_bhoptimer_zones(const json_t *root, struct zone_file *out, struct error *err)
{
    static const struct type_word types[] = {{"start", ZONE_START},
                                             {"end", ZONE_END},
                                             {"stage", ZONE_STAGE},
                                             {"checkpoint", ZONE_CHECKPOINT},
                                             {"stop", ZONE_STOP},
                                             {"slay", ZONE_STOP},
                                             {0}};
    struct zone_map *map = zone_file_map(out, NULL);
    map->course.precision = DUMPED_PRECISION; /* these files are often made from dumps */
    bool has_types = json_is_array(root) && json_array_size(root) == 0;
    for (size_t i = 0; i < json_array_size(root); i++) {
        const json_t *entry = json_array_get(root, i);
        const char *type = json_string_value(json_object_get(entry, "type"));
        struct zone_row row = {.file = out,
                               .map = map,
                               .unit = "entry",
                               .position = i + 1,
                               .track = member(entry, "track", 0),
                               .number = member(entry, "data", 0)};
        if (row.number == 0)
            row.number = member(entry, "index", 0);
        has_types = has_types || type;
        if (zone_row_type(&row, types, type))
            zone_row_add_form(&row, corner(entry, "point_a"), corner(entry, "point_b"),
                              member(entry, "form", 0));
    }
    return has_types || error_set(err, ERROR_UNKNOWN_FORMAT,
                                  "the JSON is neither bhoptimer's list of zones, each with a "
                                  "'type', nor Momentum's object with 'tracks'");
}

/* One zone for each region. */
static void add_region_list(const struct zone_row *row, const json_t *regions)
{
    for (size_t i = 0; i < json_array_size(regions); i++) {
        const json_t *region = json_array_get(regions, i);
        const json_t *pairs = json_object_get(region, "points");
        struct point2 *points = memory_new(json_array_size(pairs), sizeof *points);
        for (size_t k = 0; k < json_array_size(pairs); k++)
            points[k] = (struct point2){item(json_array_get(pairs, k), 0),
                                        item(json_array_get(pairs, k), 1)};
        zone_row_add_polygon(*row, points, json_array_size(pairs), member(region, "bottom", NAN),
                             member(region, "height", NAN));
        free(points);
    }
}

static void add_regions(struct zone_row *row, enum zone_type type, const json_t *zone)
{
    const json_t *regions = json_object_get(zone, "regions");
    row->zone.type = type;
    row->position++;
    if (json_array_size(regions) == 0)
        zone_row_skip(row, "it has no regions");
    else if (type == ZONE_STOP && json_string_length(json_object_get(zone, "filtername")) > 0)
        zone_row_skip(row, "it cancels only those whom a filter of the map lets through");
    else
        add_region_list(row, regions);
}

static void add_momentum_track(struct zone_row *row, const json_t *zones)
{
    const json_t *segments = json_object_get(zones, "segments");
    size_t checkpoint_count = 0;
    for (size_t i = 0; i < json_array_size(segments); i++) {
        const json_t *segment = json_array_get(segments, i);
        const json_t *checkpoints = json_object_get(segment, "checkpoints");
        row->number = (double)i + 1;
        add_regions(row, i == 0 ? ZONE_START : ZONE_STAGE, json_array_get(checkpoints, 0));
        row->zone.required = json_is_true(json_object_get(segment, "checkpointsRequired"));
        for (size_t k = 1; k < json_array_size(checkpoints); k++) {
            row->number = (double)++checkpoint_count;
            add_regions(row, ZONE_CHECKPOINT, json_array_get(checkpoints, k));
        }
        row->zone.required = false;
        const json_t *cancels = json_object_get(segment, "cancel");
        for (size_t k = 0; k < json_array_size(cancels); k++)
            add_regions(row, ZONE_STOP, json_array_get(cancels, k));
    }
    add_regions(row, ZONE_END, json_object_get(zones, "end"));
}

static bool add_momentum_zones(const json_t *root, struct zone_file *out, struct error *err)
{
    const json_t *tracks = json_object_get(root, "tracks");
    const json_t *main_track = json_object_get(tracks, "main");
    const json_t *bonuses = json_object_get(tracks, "bonuses");
    if (!main_track && !bonuses)
        return error_set(err, ERROR_UNKNOWN_FORMAT, "the JSON has no 'tracks' with a 'main' track");
    struct zone_row row = {.file = out, .map = zone_file_map(out, NULL), .unit = "zone"};
    if (main_track)
        add_momentum_track(&row, json_object_get(main_track, "zones"));
    for (size_t i = 0; i < json_array_size(bonuses); i++) {
        const json_t *zones = json_object_get(json_array_get(bonuses, i), "zones");
        row.track = (double)i + 1;
        if (zones)
            add_momentum_track(&row, zones);
        else
            *LIST_ADD(&out->arena, &row.map->notes) =
                arena_format(&out->arena, "skipped bonus %zu: it has no zones of its own", i + 1);
    }
    row.position++;
    row.track = EVERY_TRACK;
    row.zone.type = ZONE_STOP;
    add_region_list(&row, json_object_get(json_object_get(root, "globalRegions"), "cancel"));
    return true;
}

static bool read_json(const struct input *in, struct zone_file *out, struct error *err)
{
    json_t *root = load(in, err);
    if (!root)
        return false;
    const bool is_momentum = json_object_get(root, "tracks") != NULL;
    out->format = is_momentum ? &momentum_json_format : &bhoptimer_json_format;
    const bool read =
        is_momentum ? add_momentum_zones(root, out, err) : add_bhoptimer_zones(root, out, err);
    json_decref(root);
    return read;
}

static char first_mark(const struct zone_head *head)
{
    return head->text[strspn(head->text, " \t\r\n")];
}

static bool detect_bhoptimer(const struct zone_head *head)
{
    return first_mark(head) == '[' && strstr(head->text, "\"type\"") &&
           (strstr(head->text, "\"point_a\"") || strstr(head->text, "\"form\""));
}

static bool detect_momentum(const struct zone_head *head)
{
    return first_mark(head) == '{' && strstr(head->text, "\"tracks\"") &&
           strstr(head->text, "\"segments\"");
}

static const char *const extensions[] = {"json", NULL};

const struct zone_format bhoptimer_json_format = {.name = "bhoptimer-json",
                                                  .extensions = extensions,
                                                  .detect = detect_bhoptimer,
                                                  .read = read_json};

const struct zone_format momentum_json_format = {.name = "momentum-json",
                                                 .extensions = extensions,
                                                 .detect = detect_momentum,
                                                 .read = read_json};
