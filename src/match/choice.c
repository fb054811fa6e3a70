#include "match/choice.h"

#include "base/text.h"
#include "match/play_style.h"

struct style style_of(const struct verify_options *options, const struct recording *rec)
{
    return rec->play_style.gravity > 0 ? rec->play_style : given_style(options, rec);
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
    const struct rule_set *rules = rules_for(options, rec);
    const struct settings of_rules = {
        {[SETTING_TRIGGER] = (uint8_t)rules->trigger, [SETTING_START] = (uint8_t)rules->start}};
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
        {of_rules, is_timers_rule ? SOURCE_FORMAT : SOURCE_DEFAULT},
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
