/* The rules, the style and the settings that apply to a recording before any claim is looked at. */
#ifndef TICKTRACE_MATCH_CHOICE_H
#define TICKTRACE_MATCH_CHOICE_H

#include "model/verify_options.h"
#include "movement/movement_pass.h"

/* Where a setting came from. The first three fix it, so that it is never fitted. */
enum setting_source {
    SOURCE_ZONE,
    SOURCE_OPTION,
    SOURCE_ZONE_FILE,
    SOURCE_PROFILE,
    SOURCE_FORMAT,
    SOURCE_DEFAULT,
    SOURCE_FITTED,
};

struct choice {
    uint8_t value; /* SETTING_UNSET if the file could not be read */
    enum setting_source source;
};

static inline bool is_fixed(struct choice choice)
{
    return choice.source <= SOURCE_ZONE_FILE;
}

/* Each setting from the first source that gives it, zones' own keys aside. `course` may be NULL. */
void choose_settings(const struct verify_options *options, const struct recording *rec,
                     const struct course *course, struct choice choices[SETTING_COUNT]);

static inline const struct rule_set *rules_for(const struct verify_options *options,
                                               const struct recording *rec)
{
    return options->rules ? options->rules : rule_set_named(rec->rules);
}

/* The recording's style as it was settled, or for one that could not be prepared, as it is given.
 * Gravity, speed and the clock's scale are always set. */
struct style style_of(const struct verify_options *options, const struct recording *rec);
struct style_physics physics_of(const struct verify_options *options, const struct recording *rec);

/* The map's course in `zones`, by way of the profile's aliases. Fails as the lookup does. */
const struct course *find_course(struct course_lookup zones, const struct profile *profile,
                                 const char *map, struct error *err);

#endif
