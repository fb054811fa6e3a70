#include "formats/zone/reader.h"

#include "base/number.h"
#include "base/text.h"

struct zone_map *zone_file_map(struct zone_file *file, const char *name)
{
    name = map_short_name(name ? name : map_of_file_name(file->name, &file->arena));
    size_t number = 0;
    if (lookup_add(&file->map_names, name, &number))
        LIST_ADD(&file->arena, &file->maps)->course =
            (struct course){.map = arena_string(&file->arena, name), .file = file->name};
    return &file->maps.items[number];
}

void zone_row_skip(const struct zone_row *row, const char *reason)
{
    struct arena *arena = &row->file->arena;
    *LIST_ADD(arena, &row->map->notes) =
        arena_format(arena, "%s %zu: skipped the %s zone: %s", row->unit, row->position,
                     zone_type_words()[row->zone.type], reason);
}

static bool to_whole(double value, int32_t least, int32_t *out)
{
    if (!(value >= least && value <= MAX_ZONE_NUMBER) || value != floor(value))
        return false;
    *out = (int32_t)value;
    return true;
}

static bool has_numbers(const struct zone *zone)
{
    double sum = vec3_length(zone->box.min) + vec3_length(zone->box.max) + fabs(zone->bottom) +
                 fabs(zone->height);
    for (size_t i = 0; i < zone->point_count; i++)
        sum += fabs(zone->points[i].x) + fabs(zone->points[i].y);
    return !isnan(sum);
}

void zone_row_add(const struct zone_row *row)
{
    struct zone zone = row->zone;
    struct error err;
    if (!to_whole(row->track, EVERY_TRACK, &zone.track))
        zone_row_skip(row, "its track is not a valid number");
    else if (zone_type_is_numbered(zone.type) && !to_whole(row->number, 0, &zone.number))
        zone_row_skip(row, "its number is missing or not valid");
    else if (!has_numbers(&zone))
        zone_row_skip(row, "a coordinate is missing or not a number");
    else if (!course_add_zone(&row->map->course, &zone, &row->file->arena, &err))
        zone_row_skip(row, err.message);
}

static void shrink(double *a, double *b)
{
    const double step = copysign(lesser(1, fabs(*b - *a) / 2), *b - *a);
    *a = rounded(*a + step, 1e6);
    *b = rounded(*b - step, 1e6);
}

void zone_row_add_box(struct zone_row *row, struct vec3 a, struct vec3 b, bool is_map_trigger)
{
    if (vec3_length(a) == 0 && vec3_length(b) == 0) {
        zone_row_skip(row, is_map_trigger ? "it is a trigger in the map, and no corners are stored"
                                          : "its corners are all zero");
        return;
    }
    if (is_map_trigger) {
        shrink(&a.x, &b.x);
        shrink(&a.y, &b.y);
        shrink(&a.z, &b.z);
        row->zone.settings.value[SETTING_TRIGGER] = TRIGGER_EDGE;
    }
    row->zone.box = (struct box){a, b};
    zone_row_add(row);
}

void zone_row_add_form(struct zone_row *row, struct vec3 a, struct vec3 b, double form)
{
    if (form == 0 || form == 1 || form == 2)
        zone_row_add_box(row, a, b, form != 0);
    else
        zone_row_skip(row, form == 3 ? "it is a button" : "its form is unknown");
}

void zone_row_add_polygon(struct zone_row row, const struct point2 *points, size_t count,
                          double bottom, double height)
{
    row.zone.shape = SHAPE_POLYGON;
    row.zone.points = points;
    row.zone.point_count = count;
    row.zone.bottom = height < 0 ? bottom + height : bottom;
    row.zone.height = fabs(height);
    zone_row_add(&row);
}

bool zone_row_type(struct zone_row *row, const struct type_word *table, const char *word)
{
    for (; word && table->word; table++) {
        if (equal_nocase(table->word, word)) {
            row->zone.type = table->type;
            return true;
        }
    }
    row->map->other_types++;
    return false;
}

double number_or(const char *text, double absent)
{
    double value = absent;
    return !text || parse_real(text, &value) ? value : (double)NAN;
}

struct vec3 point_of_text(const char *text)
{
    double parts[3] = {0};
    if (!text || split_numbers(text, parts, 3) != 3)
        return (struct vec3){NAN, NAN, NAN};
    return (struct vec3){parts[0], parts[1], parts[2]};
}
