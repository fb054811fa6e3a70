#include "tests/support/zone_checks.h"

#include "base/number.h"
#include "formats/zone/yaml_write.h"

#include <check.h>
#include <string.h>

static void describe_zone(struct buffer *out, const struct zone *zone)
{
    buffer_format(out, " %s%s@%d", zone_type_words()[zone->type],
                  zone->number != 0 ? whole(zone->number).text : "", (int)zone->track);
    for (size_t i = 0; i < 6; i++)
        buffer_format(
            out, "%c%s", i % 3 == 0 ? ' ' : ',',
            trimmed(vec3_axis(i < 3 ? zone->bounds.min : zone->bounds.max, i % 3), 5).text);
    for (enum setting setting = 0; setting < SETTING_COUNT; setting++)
        if (zone->settings.value[setting] != SETTING_UNSET)
            buffer_format(out, " %s", setting_word(setting, zone->settings.value[setting]));
    buffer_string(out, zone->required ? " required;" : ";");
}

const char *zones_described(struct input in, struct arena *arena)
{
    struct zone_file file = {0};
    struct error err = {0};
    struct buffer out = {0};
    const bool read = zone_file_read(&in, &file, &err);
    for (size_t i = 0; read && i < file.maps.count; i++) {
        const struct zone_map *map = &file.maps.items[i];
        buffer_format(&out, "%s%s:", i > 0 ? " | " : "", map->course.map);
        for (size_t k = 0; k < map->course.zones.count; k++)
            describe_zone(&out, &map->course.zones.items[k]);
        if (map->other_types > 0)
            buffer_format(&out, " +%zu", map->other_types);
        for (size_t k = 0; k < map->notes.count; k++)
            buffer_format(&out, " !%s", map->notes.items[k]);
    }
    const char *text = arena_string(arena, read ? buffer_text(&out) : err.message);
    buffer_free(&out);
    zone_file_free(&file);
    return text;
}

void check_yaml_round_trip(const struct zone_file *file)
{
    for (size_t i = 0; i < file->maps.count; i++) {
        const struct course *course = &file->maps.items[i].course;
        struct buffer yaml = {0};
        struct zone_file back = {0};
        struct error err = {0};
        zone_yaml_write(course, &yaml);
        const struct input in = {"written.yaml", yaml.bytes, yaml.size};
        ck_assert_msg(zone_file_read(&in, &back, &err), "%s: %s", course->map, err.message);
        const struct zone_map *map = zone_file_find(&back, course->map);
        ck_assert_msg(map && strcmp(course_fingerprint(course).hex,
                                    course_fingerprint(&map->course).hex) == 0,
                      "%s reads back as another course", course->map);
        zone_file_free(&back);
        buffer_free(&yaml);
    }
}
