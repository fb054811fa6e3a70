/* The KeyValues zone files: Momentum's .zon and Influx's .ini. */
#include "base/number.h"
#include "base/text.h"
#include "formats/zone/reader.h"
#include "io/keyvalues.h"

#include <stdlib.h>

static double number_at(const struct keyvalue *block, const char *key, double absent)
{
    return number_or(keyvalue_text(block, key), absent);
}

/* A start's speed_limit is no max_speed. The game clamps the speed as the player leaves and lets it
 * grow again within the tick, so an honest run can measure above the limit. */
static void add_momentum_trigger(struct zone_row row, const struct keyvalue *trigger)
{
    static const struct type_word types[] = {
        {"0", ZONE_END}, {"1", ZONE_START}, {"2", ZONE_STAGE}, {"3", ZONE_CHECKPOINT}, {0}};
    if (!zone_row_type(&row, types, keyvalue_text(trigger, "type")))
        return;
    row.position = trigger->line;
    row.number = number_at(trigger, "zoneNum", row.number);
    if (row.zone.type == ZONE_START) {
        const struct keyvalue *properties =
            keyvalue_find(keyvalue_find(trigger, "zoneProps"), "properties");
        const double on_jump = number_at(properties, "start_on_jump", NAN);
        if (!isnan(on_jump))
            row.zone.settings.value[SETTING_START] = on_jump > 0 ? START_GROUND : START_LEAVE;
    }
    LIST(struct point2) points = {0};
    for (const struct keyvalue *point = keyvalue_members(trigger, "points"); point;
         point = point->next) {
        double parts[3] = {0};
        if (!point->value || split_numbers(point->value, parts, 3) < 2)
            parts[0] = NAN;
        *LIST_ADD(NULL, &points) = (struct point2){parts[0], parts[1]};
    }
    zone_row_add_polygon(row, points.items, points.count, number_at(trigger, "pointsZPos", NAN),
                         number_at(trigger, "pointsHeight", NAN));
    free(points.items);
}

static void add_momentum_track(struct zone_row row, const struct keyvalue *track)
{
    row.track = number_or(track->key, NAN);
    for (const struct keyvalue *zone = track->first; zone; zone = zone->next) {
        row.number = number_at(zone, "zoneNum", number_or(zone->key, NAN));
        for (const struct keyvalue *group = zone->first; group; group = group->next)
            for (const struct keyvalue *trigger = group->first;
                 trigger && equal_nocase(group->key, "triggers"); trigger = trigger->next)
                add_momentum_trigger(row, trigger);
    }
}

static void add_influx_zone(struct zone_row row, const struct keyvalue *zone)
{
    static const struct type_word types[] = {{"start", ZONE_START},
                                             {"end", ZONE_END},
                                             {"stage", ZONE_STAGE},
                                             {"checkpoint", ZONE_CHECKPOINT},
                                             {0}};
    if (!zone_row_type(&row, types, keyvalue_text(zone, "type")))
        return;
    const double run = number_at(zone, "run_id", 1);
    row.position = zone->line;
    row.track = run >= 1 ? run - 1 : (double)NAN;
    row.number = number_at(zone, row.zone.type == ZONE_STAGE ? "stage_num" : "cp_num", NAN);
    zone_row_add_box(&row, point_of_text(keyvalue_text(zone, "Mins")),
                     point_of_text(keyvalue_text(zone, "Maxs")), false);
}

/* Gives `add` each block inside the outermost blocks called `name`. */
static bool read_blocks(const struct input *in, const char *name,
                        void (*add)(struct zone_row row, const struct keyvalue *block),
                        struct zone_file *out, struct error *err)
{
    struct arena arena = {0};
    struct keyvalue root;
    const bool read = keyvalues_read(in, &arena, &root, err) &&
                      (keyvalue_find(&root, name) ||
                       error_set(err, ERROR_UNKNOWN_FORMAT, "it has no block called \"%s\"", name));
    if (!read && !keyvalue_find(&root, name))
        err->code = ERROR_UNKNOWN_FORMAT;
    const struct zone_row row = {.file = out, .map = zone_file_map(out, NULL), .unit = "line"};
    for (const struct keyvalue *outer = root.first; read && outer; outer = outer->next)
        for (const struct keyvalue *block = outer->first; block && equal_nocase(outer->key, name);
             block = block->next)
            if (!block->value)
                add(row, block);
    arena_free(&arena);
    return read;
}

static bool detect_momentum(const struct zone_head *head)
{
    return keyvalues_begin_with(head->text, "tracks");
}

static bool read_momentum(const struct input *in, struct zone_file *out, struct error *err)
{
    return read_blocks(in, "tracks", add_momentum_track, out, err);
}

static bool detect_influx(const struct zone_head *head)
{
    return keyvalues_begin_with(head->text, "zones");
}

static bool read_influx(const struct input *in, struct zone_file *out, struct error *err)
{
    return read_blocks(in, "Zones", add_influx_zone, out, err);
}

const struct zone_format momentum_zon_format = {.name = "momentum-zon",
                                                .extensions = (const char *const[]){"zon", NULL},
                                                .detect = detect_momentum,
                                                .read = read_momentum};

const struct zone_format influx_format = {.name = "influx",
                                          .extensions = (const char *const[]){"ini", NULL},
                                          .detect = detect_influx,
                                          .read = read_influx};
