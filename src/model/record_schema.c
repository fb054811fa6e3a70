#include "model/record_schema.h"

#include "base/text.h"
#include "model/category.h"

#define HAS(field) (UINT32_C(1) << RECORD_##field)

#define BHOPTIMER_TIMES                                                                            \
    [RECORD_MAP] = "map", [RECORD_TRACK] = "track", [RECORD_STYLE] = "style",                      \
    [RECORD_STEAM_ID] = "auth", [RECORD_TIME_BITS] = "exact_time_int", [RECORD_TIME] = "time",     \
    [RECORD_DATE] = "date", [RECORD_JUMPS] = "jumps", [RECORD_STRAFES] = "strafes"

/* Before May 2019, `auth` is the text [U:1:n]. Only the surf fork has `stagetimes`. */
static const struct timer_schema bhoptimer = {
    .name = "bhoptimer",
    .has_prefix = true,
    .tables = {{.name = "playertimes",
                .columns = {BHOPTIMER_TIMES},
                .required = HAS(MAP) | HAS(STEAM_ID) | HAS(TIME)},
               {.name = "stagetimes",
                .columns = {BHOPTIMER_TIMES, [RECORD_STAGE] = "stage"},
                .required = HAS(MAP) | HAS(STEAM_ID) | HAS(TIME) | HAS(STAGE)},
               {.name = "users",
                .columns = {[RECORD_STEAM_ID] = "auth", [RECORD_NAME] = "name"},
                .required = HAS(STEAM_ID) | HAS(NAME),
                .key = RECORD_STEAM_ID}}};

#define SURFTIMER_TIMES(time)                                                                      \
    [RECORD_MAP] = "mapname", [RECORD_STYLE] = "style", [RECORD_STEAM_ID] = "steamid",             \
    [RECORD_NAME] = "name", [RECORD_TIME] = (time)

/* ckSurf, from which SurfTimer grew, has no `style`, and one bonus with no `zonegroup`. */
static const struct timer_schema surftimer = {
    .name = "SurfTimer",
    .tables = {{.name = "ck_playertimes",
                .columns = {SURFTIMER_TIMES("runtimepro")},
                .required = HAS(MAP) | HAS(STEAM_ID) | HAS(TIME)},
               {.name = "ck_bonus",
                .columns = {SURFTIMER_TIMES("runtime"), [RECORD_TRACK] = "zonegroup"},
                .required = HAS(MAP) | HAS(STEAM_ID) | HAS(TIME),
                .default_track = 1},
               {.name = "ck_wrcps",
                .columns = {SURFTIMER_TIMES("runtimepro"), [RECORD_STAGE] = "stage"},
                .required = HAS(MAP) | HAS(STEAM_ID) | HAS(TIME) | HAS(STAGE)}}};

/* `Times` has every run that was finished, and not only each player's best. */
static const struct timer_schema gokz = {
    .name = "GOKZ",
    .counts_milliseconds = true,
    .has_text_dates = true,
    .modes = gokz_modes,
    .tables = {{.name = "Times",
                .columns = {[RECORD_COURSE_ID] = "MapCourseID",
                            [RECORD_STYLE] = "Style",
                            [RECORD_MODE] = "Mode",
                            [RECORD_TELEPORTS] = "Teleports",
                            [RECORD_STEAM_ID] = "SteamID32",
                            [RECORD_ROW_ID] = "TimeID",
                            [RECORD_TIME] = "RunTime",
                            [RECORD_DATE] = "Created"},
                .required = HAS(COURSE_ID) | HAS(STEAM_ID) | HAS(TIME)},
               {.name = "MapCourses",
                .columns = {[RECORD_COURSE_ID] = "MapCourseID",
                            [RECORD_MAP_ID] = "MapID",
                            [RECORD_TRACK] = "Course"},
                .required = HAS(COURSE_ID) | HAS(MAP_ID) | HAS(TRACK),
                .key = RECORD_COURSE_ID},
               {.name = "Maps",
                .columns = {[RECORD_MAP_ID] = "MapID", [RECORD_MAP] = "Name"},
                .required = HAS(MAP_ID) | HAS(MAP),
                .key = RECORD_MAP_ID},
               {.name = "Players",
                .columns = {[RECORD_STEAM_ID] = "SteamID32", [RECORD_NAME] = "Alias"},
                .required = HAS(STEAM_ID) | HAS(NAME),
                .key = RECORD_STEAM_ID}}};

static const struct timer_schema influx = {
    .name = "Influx",
    .has_text_dates = true,
    .first_track = 1,
    .modes = influx_modes,
    .tables = {
        {.name = "inf_times",
         .columns = {[RECORD_MAP_ID] = "mapid",
                     [RECORD_TRACK] = "runid",
                     [RECORD_STYLE] = "style",
                     [RECORD_MODE] = "mode",
                     [RECORD_USER_ID] = "uid",
                     [RECORD_TIME] = "rectime",
                     [RECORD_DATE] = "recdate"},
         .required = HAS(MAP_ID) | HAS(USER_ID) | HAS(TIME)},
        {.name = "inf_maps",
         .columns = {[RECORD_MAP_ID] = "mapid", [RECORD_MAP] = "mapname"},
         .required = HAS(MAP_ID) | HAS(MAP),
         .key = RECORD_MAP_ID},
        {.name = "inf_users",
         .columns =
             {[RECORD_USER_ID] = "uid", [RECORD_STEAM_ID] = "steamid", [RECORD_NAME] = "name"},
         .required = HAS(USER_ID),
         .key = RECORD_USER_ID}}};

const struct timer_schema *timer_schema_at(size_t index)
{
    static const struct timer_schema *const schemas[] = {&bhoptimer, &surftimer, &gokz, &influx};
    return index < COUNT_OF(schemas) ? schemas[index] : NULL;
}

const struct timer_schema *assumed_schema(const char *format, const char *rules)
{
    /* Patterns for a format and a rule set. A frames CSV or a demo may come from any timer, and
     * only its rules can show that this was another. */
    static const char *const bhoptimers[][2] = {
        {"bhoptimer*", "*"},    {"frames-csv", "bhoptimer*"}, {"frames-csv", "corners"},
        {"frames-csv", "hull"}, {"demo", "bhoptimer*"},       {"demo", "corners"},
        {"demo", "hull"}};
    for (size_t i = 0; format && rules && i < COUNT_OF(bhoptimers); i++)
        if (glob_matches(bhoptimers[i][0], format) && glob_matches(bhoptimers[i][1], rules))
            return &bhoptimer;
    return NULL;
}
