#include "formats/bsp/entities.h"

#include "base/number.h"
#include "base/text.h"

#include <string.h>

bool bsp_read_entities(const struct bsp *map, struct arena *arena, struct keyvalue *root,
                       struct error *err)
{
    const struct bsp_lump *lump = &map->lumps[BSP_ENTITIES];
    const size_t length = lump->count > 0 ? strnlen((const char *)lump->bytes, lump->count) : 0;
    if (!keyvalues_read(&(struct input){"", lump->bytes, length}, arena, root, err))
        return error_set(err, err->code, "in the text of the entities lump, at %s", err->message);
    size_t count = 0;
    for (const struct keyvalue *entity = root->first; entity; entity = entity->next)
        count++;
    return count <= LIMIT_MAP_ENTITIES ||
           error_set(err, ERROR_LIMIT, "the map has more entities than the limit of 65,536");
}

const char *entity_text(const struct keyvalue *entity, const char *key)
{
    const char *text = keyvalue_text(entity, key);
    return text ? text : "";
}

double entity_number(const struct keyvalue *entity, const char *key, double otherwise)
{
    double value = 0;
    return parse_real(entity_text(entity, key), &value) ? value : otherwise;
}

struct vec3 entity_vector(const struct keyvalue *entity, const char *key)
{
    const char *text = keyvalue_text(entity, key);
    double parts[3] = {0};
    if (text && split_numbers(text, parts, 3) != 3)
        return (struct vec3){NAN, NAN, NAN};
    return (struct vec3){parts[0], parts[1], parts[2]};
}

static void turn(double *a, double *b, double degrees)
{
    const double radians = degrees * (M_PI / 180);
    const double turned = *a * cos(radians) - *b * sin(radians);
    *b = *a * sin(radians) + *b * cos(radians);
    *a = turned;
}

/* `angles` is pitch, yaw and roll. Rounding keeps a quarter turn exact, and imported zones short.
 */
static struct vec3 turned_by(struct vec3 v, struct vec3 angles)
{
    turn(&v.y, &v.z, angles.z);
    turn(&v.z, &v.x, angles.x);
    turn(&v.x, &v.y, angles.y);
    return (struct vec3){rounded(v.x, 1e9), rounded(v.y, 1e9), rounded(v.z, 1e9)};
}

struct vec3 entity_direction(const struct keyvalue *entity, const char *key)
{
    return turned_by((struct vec3){1, 0, 0}, entity_vector(entity, key));
}

bool entity_is_teleport(const struct keyvalue *entity)
{
    static const char *const classes[] = {"trigger_teleport", "trigger_momentum_teleport", NULL};
    return word_index(classes, entity_text(entity, "classname")) >= 0;
}

bool entity_has_brushes(const struct keyvalue *entity)
{
    return entity_text(entity, "model")[0] == '*';
}

bool entity_brushes(struct bsp *map, const struct keyvalue *entity, struct arena *arena,
                    struct bsp_brushes *out, struct error *err)
{
    const struct vec3 angles = entity_vector(entity, "angles");
    const struct vec3 origin = entity_vector(entity, "origin");
    const size_t first = out->brushes.count;
    int64_t model = 0;
    if (!entity_has_brushes(entity) ||
        !parse_integer(entity_text(entity, "model") + 1, 0, INT32_MAX, &model))
        return error_set(err, ERROR_DAMAGED, "it has no brush model");
    if (isnan(angles.x) || isnan(origin.x))
        return error_set(err, ERROR_DAMAGED, "its origin or its angles are not three numbers");
    if (!bsp_model_brushes(map, (size_t)model, arena, out, err))
        return false;
    for (size_t i = first; i < out->brushes.count; i++) {
        const struct bsp_brush brush = out->brushes.items[i];
        for (struct plane *plane = brush.planes; plane < brush.planes + brush.plane_count;
             plane++) {
            plane->normal = turned_by(plane->normal, angles);
            plane->distance = rounded(plane->distance + vec3_dot(plane->normal, origin), 1e6);
        }
    }
    return true;
}

bool entity_output_of(const struct keyvalue *key, struct arena *arena, struct entity_output *out)
{
    enum { TARGET, INPUT, PARAMETER, DELAY, FIELD_COUNT };
    const char *text = key->value;
    if (!text ||
        !(starts_with_nocase(key->key, "On") || starts_with_nocase(key->key, "Pressed") ||
          starts_with_nocase(key->key, "Unpressed") || starts_with_nocase(key->key, "Out")))
        return false;
    /* Later compilers part the fields with the escape character, so that one can hold a comma. */
    const char separator = strchr(text, '\x1B') ? '\x1B' : ',';
    const char *fields[FIELD_COUNT];
    for (size_t i = 0; i < FIELD_COUNT; i++) {
        const char *end = strchr(text, separator);
        if (!end)
            return false;
        fields[i] = arena_text(arena, text, (size_t)(end - text));
        text = end + 1;
    }
    *out = (struct entity_output){.input = fields[INPUT], .parameter = fields[PARAMETER]};
    parse_real(fields[DELAY], &out->delay_seconds);
    return true;
}
