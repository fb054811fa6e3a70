/* The timer triggers, buttons and teleport destinations among a map's entities. */
#include "base/number.h"
#include "base/text.h"
#include "formats/bsp/entities.h"
#include "formats/zone/reader.h"

#include <string.h>

enum { DESTINATION_REACH = 64 };

/* Moves `text` past the prefix, if it is there. */
static bool skip_prefix(const char **text, const char *prefix)
{
    if (!starts_with_nocase(*text, prefix))
        return false;
    *text += strlen(prefix);
    return true;
}

static bool set_type(struct zone_row *row, const char *word, const char *start, const char *end)
{
    row->zone.type = equal_nocase(word, start) ? ZONE_START : ZONE_END;
    return equal_nocase(word, start) || equal_nocase(word, end);
}

static bool classify_momentum(const struct keyvalue *entity, const char *kind, struct zone_row *row)
{
    row->track = number_or(keyvalue_text(entity, "track_number"), 0);
    row->number = number_or(keyvalue_text(entity, kind),
                            number_or(keyvalue_text(entity, "zone_number"), NAN));
    if (set_type(row, kind, "start", "stop"))
        return true;
    row->zone.type = equal_nocase(kind, "stage") ? ZONE_STAGE : ZONE_CHECKPOINT;
    return equal_nocase(kind, zone_type_words()[row->zone.type]);
}

/* What follows the first `word` in the name, in any letter case; NULL if there is none. */
static const char *after_word(const char *name, const char *word)
{
    for (; *name; name++)
        if (skip_prefix(&name, word))
            return name;
    return NULL;
}

/* The number that the text begins with, after an optional underscore. */
static double leading_number(const char *text, double absent)
{
    double number = absent;
    skip_prefix(&text, "_");
    parse_number(text, leading_digits(text), &number);
    return number;
}

/* As bhoptimer reads a trigger's name: after the prefix, it looks for each word anywhere. What the
 * name calls a checkpoint is one of its stage zones. */
static bool classify_name(const char *name, struct zone_row *row)
{
    if (!skip_prefix(&name, "mod_zone_") && !skip_prefix(&name, "climb_"))
        return false;
    const char *bonus = after_word(name, "bonus");
    const char *checkpoint = after_word(name, "checkpoint");
    row->track = bonus ? leading_number(bonus, 1) : 0;
    if (checkpoint) {
        row->zone.type = ZONE_STAGE;
        row->number = leading_number(checkpoint, NAN);
        return true;
    }
    row->zone.type = after_word(name, "start") ? ZONE_START : ZONE_END;
    return row->zone.type == ZONE_START || after_word(name, "end");
}

/* GOKZ takes only these very names: climb_startbutton, climb_bonus2_endbutton and their like. */
static bool classify_button(const char *name, struct zone_row *row)
{
    row->zone.shape = SHAPE_BUTTON;
    if (!skip_prefix(&name, "climb_"))
        return false;
    if (skip_prefix(&name, "bonus")) {
        row->track = leading_number(name, NAN);
        name += leading_digits(name);
        if (!(row->track > 0) || !skip_prefix(&name, "_"))
            return false;
    }
    return set_type(row, name, "startbutton", "endbutton");
}

/* Sets the row's type, track and number. Returns false if the entity is none of a timer's. */
static bool classify(const struct keyvalue *entity, struct zone_row *row)
{
    const char *class = entity_text(entity, "classname");
    if (skip_prefix(&class, "trigger_momentum_timer_"))
        return classify_momentum(entity, class, row);
    if (equal_nocase(class, "func_button"))
        return classify_button(entity_text(entity, "targetname"), row);
    return equal_nocase(class, "trigger_multiple") &&
           classify_name(entity_text(entity, "targetname"), row);
}

/* Whether the planes are just the six sides of a box. */
static bool as_box(const struct plane *planes, size_t count, struct box *box)
{
    double sides[6] = {0};
    uint32_t seen = 0;
    for (size_t i = 0; i < count; i++) {
        for (size_t axis = 0; axis < 3; axis++) {
            const double along = vec3_axis(planes[i].normal, axis);
            const size_t side = along > 0 ? axis + 3 : axis;
            if (fabs(along) == 1 && vec3_length(planes[i].normal) == 1) {
                sides[side] = planes[i].distance * along + 0.0;
                seen |= UINT32_C(1) << side;
            }
        }
    }
    *box = (struct box){{sides[0], sides[1], sides[2]}, {sides[3], sides[4], sides[5]}};
    return count == 6 && seen == 0x3F && boxes_meet(*box, *box);
}

static void add_brush(struct zone_row row, struct bsp_brush brush)
{
    struct box box;
    if (as_box(brush.planes, brush.plane_count, &box)) {
        row.zone.box = box;
    } else {
        row.zone.shape = SHAPE_PLANES;
        row.zone.planes = brush.planes;
        row.zone.plane_count = brush.plane_count;
    }
    row.zone.settings.value[SETTING_TRIGGER] = TRIGGER_EDGE;
    zone_row_add(&row);
}

/* A zone's corners are found by clipping each of its planes with every other. */
static bool count_corner_work(struct bsp *map, const struct bsp_brushes *found, struct error *err)
{
    uint64_t work = 0;
    for (size_t i = 0; i < found->brushes.count; i++)
        work += found->brushes.items[i].plane_count * found->brushes.items[i].plane_count;
    return bsp_spend(map, work, err);
}

static struct box rounded_box(struct box box)
{
    return (struct box){
        {rounded(box.min.x, 1e6), rounded(box.min.y, 1e6), rounded(box.min.z, 1e6)},
        {rounded(box.max.x, 1e6), rounded(box.max.y, 1e6), rounded(box.max.z, 1e6)}};
}

/* The bounds of the button's brushes, or without any its origin. */
static void add_button(struct zone_row row, const struct keyvalue *entity,
                       const struct bsp_brushes *found, struct arena *arena)
{
    struct volumes volumes = {0};
    struct error err;
    for (size_t i = 0; i < found->brushes.count; i++) {
        const struct bsp_brush brush = found->brushes.items[i];
        if (!volumes_of_planes(brush.planes, brush.plane_count, arena, &volumes, &err)) {
            zone_row_skip(&row, err.message);
            return;
        }
    }
    const struct vec3 origin = entity_vector(entity, "origin");
    struct box box = volumes.count > 0 ? volumes.items[0].bounds : (struct box){origin, origin};
    for (size_t i = 1; i < volumes.count; i++)
        box = box_union(box, volumes.items[i].bounds);
    row.zone.box = rounded_box(box);
    zone_row_add(&row);
}

static bool add_trigger(struct bsp *map, const struct keyvalue *entity, const struct zone_row *row,
                        struct error *err)
{
    struct arena arena = {0};
    struct bsp_brushes found = {0};
    bool within_limit = true;
    const bool is_button = row->zone.shape == SHAPE_BUTTON;
    if ((!is_button || entity_has_brushes(entity)) &&
        (!entity_brushes(map, entity, &arena, &found, err) ||
         !count_corner_work(map, &found, err))) {
        within_limit = err->code != ERROR_LIMIT;
        zone_row_skip(row, err->message);
    } else if (is_button) {
        add_button(*row, entity, &found, &arena);
    } else if (found.brushes.count == 0) {
        zone_row_skip(row, "its model has no brushes");
    } else {
        for (size_t i = 0; i < found.brushes.count; i++)
            add_brush(*row, found.brushes.items[i]);
    }
    arena_free(&arena);
    return within_limit;
}

static void add_destination(struct zone_row row, const struct keyvalue *entity)
{
    const struct vec3 origin = entity_vector(entity, "origin");
    const struct box box = box_grow((struct box){origin, origin}, DESTINATION_REACH);
    row.track = EVERY_TRACK;
    row.zone = (struct zone){.type = ZONE_DESTINATION,
                             .name = entity_text(entity, "targetname"),
                             .box = rounded_box(box)};
    zone_row_add(&row);
}

static bool add_entities(struct bsp *map, const struct keyvalue *root, struct zone_file *out,
                         struct error *err)
{
    struct lookup targets = {.any_case = true};
    size_t number = 0;
    for (const struct keyvalue *entity = root->first; entity; entity = entity->next)
        if (entity_is_teleport(entity) && entity_text(entity, "target")[0])
            lookup_add(&targets, entity_text(entity, "target"), &number);
    struct zone_row blank = {.file = out, .map = zone_file_map(out, NULL), .unit = "entity"};
    bool added = true;
    for (const struct keyvalue *entity = root->first; entity && added; entity = entity->next) {
        blank.position++;
        struct zone_row row = blank;
        if (classify(entity, &row))
            added = add_trigger(map, entity, &row, err);
        if (lookup_find(&targets, entity_text(entity, "targetname"), &number))
            add_destination(blank, entity);
    }
    lookup_free(&targets);
    return added;
}

static bool read_bsp(const struct input *in, struct zone_file *out, struct error *err)
{
    struct bsp map;
    struct arena arena = {0};
    struct keyvalue root;
    struct stream *stream = stream_over(in->bytes, in->size);
    const bool read = bsp_open(&map, stream, BSP_ENTITY_BRUSHES, err) &&
                      bsp_read_entities(&map, &arena, &root, err) &&
                      add_entities(&map, &root, out, err);
    if (read)
        zone_file_map(out, NULL)->course.map_sha1 =
            arena_string(&out->arena, digest_sha1(in->bytes, in->size).hex);
    bsp_close(&map);
    stream_close(stream);
    arena_free(&arena);
    return read;
}

static bool detect_bsp(const struct zone_head *head)
{
    return bsp_has_magic(&head->in);
}

const struct zone_format bsp_format = {.name = "bsp",
                                       .extensions = (const char *const[]){"bsp", NULL},
                                       .is_large = true,
                                       .is_compiled_map = true,
                                       .detect = detect_bsp,
                                       .read = read_bsp};
