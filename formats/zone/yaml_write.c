#include "formats/zone/yaml_write.h"

#include "base/encoding.h"
#include "base/number.h"

#include <string.h>
#include <yaml.h>

static int append(void *out, unsigned char *bytes, size_t size)
{
    buffer_add(out, bytes, size);
    return 1;
}

/* The events are well formed and their text is valid, so only memory can fail. */
static void send(yaml_emitter_t *yaml, yaml_event_t *event, int initialised)
{
    if (!initialised || !yaml_emitter_emit(yaml, event))
        memory_exhausted();
}

static void scalar(yaml_emitter_t *yaml, const char *text, yaml_scalar_style_t style)
{
    yaml_event_t event;
    send(yaml, &event,
         yaml_scalar_event_initialize(&event, NULL, NULL, (const yaml_char_t *)text, -1, 1, 1,
                                      style));
}

static void word(yaml_emitter_t *yaml, const char *text)
{
    scalar(yaml, text, YAML_PLAIN_SCALAR_STYLE);
}

static void pair(yaml_emitter_t *yaml, const char *key, const char *value)
{
    word(yaml, key);
    word(yaml, value);
}

/* Text from a file, made valid UTF-8, and quoted if a YAML tool could take it for
 * something else. */
static void text_pair(yaml_emitter_t *yaml, const char *key, const char *text)
{
    static const char *const special[] = {"null", "true", "false", "yes", "no",
                                          "on",   "off",  "y",     "n",   NULL};
    const bool plain = is_letter(text[0]) && word_index(special, text) < 0;
    struct buffer valid = {0};
    for (size_t left = strlen(text); left > 0;) {
        uint32_t code_point = 0;
        size_t length = utf8_next(text, left, &code_point);
        utf8_add(&valid, length > 0 ? code_point : 0xFFFD);
        length += length == 0;
        text += length;
        left -= length;
    }
    word(yaml, key);
    scalar(yaml, buffer_text(&valid),
           plain ? YAML_ANY_SCALAR_STYLE : YAML_DOUBLE_QUOTED_SCALAR_STYLE);
    buffer_free(&valid);
}

static void open_map(yaml_emitter_t *yaml)
{
    yaml_event_t event;
    send(yaml, &event,
         yaml_mapping_start_event_initialize(&event, NULL, NULL, 1, YAML_BLOCK_MAPPING_STYLE));
}

static void close_map(yaml_emitter_t *yaml)
{
    yaml_event_t event;
    send(yaml, &event, yaml_mapping_end_event_initialize(&event));
}

static void open_list(yaml_emitter_t *yaml, bool on_one_line)
{
    yaml_event_t event;
    send(yaml, &event,
         yaml_sequence_start_event_initialize(&event, NULL, NULL, 1,
                                              on_one_line ? YAML_FLOW_SEQUENCE_STYLE
                                                          : YAML_BLOCK_SEQUENCE_STYLE));
}

static void close_list(yaml_emitter_t *yaml)
{
    yaml_event_t event;
    send(yaml, &event, yaml_sequence_end_event_initialize(&event));
}

/* Without an exponent where that is exact, since YAML 1.1 tools take 1e-05 for text. */
static struct digits number(double value)
{
    const struct digits plain = trimmed(value, 9);
    double back = 0;
    return parse_real(plain.text, &back) && back == value ? plain : shortest(value);
}

static void numbers(yaml_emitter_t *yaml, const double *values, size_t count)
{
    open_list(yaml, true);
    for (size_t i = 0; i < count; i++)
        word(yaml, number(values[i]).text);
    close_list(yaml);
}

static void point(yaml_emitter_t *yaml, struct vec3 at)
{
    numbers(yaml, (double[]){at.x, at.y, at.z}, 3);
}

static void write_settings(yaml_emitter_t *yaml, struct settings settings)
{
    for (enum setting setting = 0; setting < SETTING_COUNT; setting++)
        if (settings.value[setting] != SETTING_UNSET)
            pair(yaml, setting_name(setting), setting_word(setting, settings.value[setting]));
}

static void write_polygon(yaml_emitter_t *yaml, const struct zone *zone)
{
    enum { MAX_POINTS_ON_A_LINE = 4 };
    open_map(yaml);
    word(yaml, "points");
    open_list(yaml, zone->point_count <= MAX_POINTS_ON_A_LINE);
    for (size_t i = 0; i < zone->point_count; i++)
        numbers(yaml, (double[]){zone->points[i].x, zone->points[i].y}, 2);
    close_list(yaml);
    pair(yaml, "bottom", number(zone->bottom).text);
    pair(yaml, "height", number(zone->height).text);
    close_map(yaml);
}

static void write_shape(yaml_emitter_t *yaml, const struct zone *zone)
{
    word(yaml, shape_words()[zone->shape]);
    if (zone->shape == SHAPE_POLYGON) {
        write_polygon(yaml, zone);
        return;
    }
    if (zone->shape == SHAPE_BUTTON && vec3_length(vec3_sub(zone->box.max, zone->box.min)) == 0) {
        point(yaml, zone->box.min);
        return;
    }
    open_list(yaml, zone->shape != SHAPE_PLANES);
    if (zone->shape != SHAPE_PLANES) {
        point(yaml, zone->box.min);
        point(yaml, zone->box.max);
    }
    for (size_t i = 0; i < zone->plane_count; i++) {
        const struct plane plane = zone->planes[i];
        numbers(yaml, (double[]){plane.normal.x, plane.normal.y, plane.normal.z, plane.distance},
                4);
    }
    close_list(yaml);
}

static void write_zone(yaml_emitter_t *yaml, const struct zone *zone)
{
    open_map(yaml);
    pair(yaml, "type", zone_type_words()[zone->type]);
    if (zone->track != 0)
        pair(yaml, "track", whole(zone->track).text);
    if (zone_type_is_numbered(zone->type))
        pair(yaml, "number", whole(zone->number).text);
    if (zone->name)
        text_pair(yaml, "name", zone->name);
    write_settings(yaml, zone->settings);
    if (zone->max_speed > 0)
        pair(yaml, "max_speed", number(zone->max_speed).text);
    if (zone->required)
        pair(yaml, "required", "true");
    write_shape(yaml, zone);
    close_map(yaml);
}

static void write_sources(yaml_emitter_t *yaml, const struct course *course)
{
    word(yaml, "inferred_from");
    open_list(yaml, false);
    for (size_t i = 0; i < course->sources.count; i++) {
        const struct zone_source *source = &course->sources.items[i];
        open_map(yaml);
        word(yaml, "sha256");
        scalar(yaml, source->sha256.hex, YAML_DOUBLE_QUOTED_SCALAR_STYLE);
        pair(yaml, "steps", whole(source->route.steps).text);
        word(yaml, "route");
        open_list(yaml, true);
        for (size_t k = 0; k < ROUTE_MARK_POINTS; k++)
            point(yaml, source->route.points[k]);
        close_list(yaml);
        close_map(yaml);
    }
    close_list(yaml);
}

static void write_course(yaml_emitter_t *yaml, const struct course *course)
{
    open_map(yaml);
    pair(yaml, "version", "1");
    text_pair(yaml, "map", course->map);
    write_settings(yaml, course->settings);
    if (course->precision > 0)
        pair(yaml, "precision", number(course->precision).text);
    if (course->listed_teleports)
        pair(yaml, "teleports", "listed");
    word(yaml, "zones");
    open_list(yaml, false);
    /* The main track first, and what all tracks share last. */
    for (size_t i = 0; i < course->zones.count; i++)
        write_zone(yaml,
                   &course->zones.items[(course->shared_zone_count + i) % course->zones.count]);
    close_list(yaml);
    if (course->sources.count > 0)
        write_sources(yaml, course);
    close_map(yaml);
}

void zone_yaml_write(const struct course *course, struct buffer *out)
{
    yaml_emitter_t yaml;
    yaml_event_t event;
    if (!yaml_emitter_initialize(&yaml))
        memory_exhausted();
    yaml_emitter_set_output(&yaml, append, out);
    yaml_emitter_set_unicode(&yaml, 1);
    yaml_emitter_set_width(&yaml, -1);
    send(&yaml, &event, yaml_stream_start_event_initialize(&event, YAML_UTF8_ENCODING));
    send(&yaml, &event, yaml_document_start_event_initialize(&event, NULL, NULL, NULL, 1));
    write_course(&yaml, course);
    send(&yaml, &event, yaml_document_end_event_initialize(&event, 1));
    send(&yaml, &event, yaml_stream_end_event_initialize(&event));
    yaml_emitter_delete(&yaml);
}
