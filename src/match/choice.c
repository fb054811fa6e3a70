#include "match/choice.h"

#include "base/text.h"

static double first_given(double option, double in_profile, double otherwise)
{
    if (option > 0)
        return option;
    return in_profile > 0 ? in_profile : otherwise;
}

struct style style_of(const struct verify_options *options, const struct recording *rec)
{
    const int32_t number = rec->style == UNKNOWN ? 0 : rec->style;
    const struct style *own = style_numbered(&options->profile->styles, number);
    struct style style = own ? *own : (struct style){.number = number};
    style.gravity = first_given(gravity_as_written(options->gravity), style.gravity,
                                usual_movement_vars()->gravity);
    style.speed = first_given(options->timescale, style.speed, 1);
    style.clock_scale = 1;
    style.air_acceleration = first_given(options->air_acceleration, style.air_acceleration, 0);
    return style;
}

struct style_physics physics_of(const struct verify_options *options, const struct recording *rec)
{
    const struct style style = style_of(options, rec);
    return (struct style_physics){style.gravity,
                                  rec->interval_seconds * style.speed * style.clock_scale,
                                  style.air_acceleration};
}

void choose_settings(const struct verify_options *options, const struct recording *rec,
                     const struct course *course, struct choice choices[SETTING_COUNT])
{
    const struct settings none = {{0}};
    const uint8_t rule_start = (uint8_t)rules_for(options, rec)->start;
    const bool is_timers_rule = rec->rules && !options->rules;
    const struct {
        struct settings settings;
        enum setting_source source;
    } layers[] = {
        {options->settings, SOURCE_OPTION},
        {course ? course->settings : none, SOURCE_ZONE_FILE},
        {{{[SETTING_START] = style_of(options, rec).start}}, SOURCE_PROFILE},
        {options->profile->settings, SOURCE_PROFILE},
        {rec->settings, SOURCE_FORMAT},
        {{{[SETTING_START] = rule_start}}, is_timers_rule ? SOURCE_FORMAT : SOURCE_DEFAULT},
        {{{[SETTING_GAME] = GAME_CSS, [SETTING_TRIGGER] = TRIGGER_EDGE}}, SOURCE_DEFAULT},
    };
    for (size_t setting = 0; setting < SETTING_COUNT; setting++) {
        size_t layer = 0;
        while (layer + 1 < COUNT_OF(layers) &&
               layers[layer].settings.value[setting] == SETTING_UNSET)
            layer++;
        choices[setting] =
            (struct choice){layers[layer].settings.value[setting], layers[layer].source};
    }
}

const struct course *find_course(struct course_lookup zones, const struct profile *profile,
                                 const char *map, struct error *err)
{
    for (size_t i = 0; map && i < profile->aliases.count; i++) {
        const struct alias *alias = &profile->aliases.items[i];
        if (equal_nocase(map_short_name(alias->map), map_short_name(map)))
            return zones.find(zones.context, alias->zones_of, err);
    }
    return zones.find(zones.context, map, err);
}
