#include "formats/replay/mtv_zones.h"

/* A map has at most 255 stages and as many bonuses, each with a few regions. */
enum { MAX_REGIONS = 4096 };

/* As masks. Modes 1, 4 and 5 were seen in a real file. */
enum {
    MODES_START = 1 << 1 | 1 << 2,
    MODE_END = 1 << 4,
    MODE_STAGE = 1 << 5,
    MODE_CANCEL = 1 << 7,
};

bool mtv_regions_add(struct mtv_regions *regions, const struct mtv_values *values,
                     struct arena *arena, struct error *err)
{
    const size_t fixed_bytes = (MTV_MODES - MTV_BOTTOM) * sizeof values->words[0];
    size_t found = 0;
    while (found < regions->count && memcmp(&regions->items[found].words[MTV_BOTTOM],
                                            &values->words[MTV_BOTTOM], fixed_bytes) != 0)
        found++;
    if (found == MAX_REGIONS)
        return error_set(err, ERROR_LIMIT, "it holds more than the limit of 4,096 zone regions");
    if (found == regions->count)
        memcpy(&LIST_ADD(arena, regions)->words[MTV_BOTTOM], &values->words[MTV_BOTTOM],
               fixed_bytes);
    for (size_t i = 1; i <= values->words[MTV_MODES]; i++)
        if (values->words[MTV_MODES + i] < 32)
            regions->items[found].words[MTV_MODES + i] |= 1U << values->words[MTV_MODES + i];
    return true;
}

/* What one region is to the tracks that it belongs to. */
struct region_roles {
    bool is_on_track;    /* it belongs to the track, or the stage, that was run */
    uint32_t own_modes;  /* on that track */
    uint32_t main_modes; /* on the main track */
    int32_t stage_begun; /* the stage that starts here, or 0 */
};

static struct region_roles roles_of(const struct mtv_values *region, const struct recording *rec)
{
    struct region_roles roles = {0};
    int32_t last_stage = 0;
    for (size_t i = 1; i <= region->words[MTV_TRACKS]; i++) {
        const uint32_t type = region->words[MTV_TRACKS + i] % 256;
        const int32_t number = (int32_t)(region->words[MTV_TRACKS + i] / 256);
        const uint32_t modes = region->words[MTV_MODES + i];
        if (type == MTV_TRACK_MAIN)
            roles.main_modes |= modes;
        if (type == MTV_TRACK_STAGE && (modes & MODES_START))
            roles.stage_begun = number;
        if (type == MTV_TRACK_STAGE && number > last_stage)
            last_stage = number;
        if (type == MTV_TRACK_MAIN
                ? rec->track == 0 && rec->stage == UNKNOWN
                : number == (type == MTV_TRACK_BONUS ? rec->track : rec->stage)) {
            roles.is_on_track = true;
            roles.own_modes |= modes;
        }
    }
    /* Between two stages a region belongs to both, and it is the start of the later one. */
    if (roles.stage_begun == 0 && (roles.main_modes & MODE_STAGE))
        roles.stage_begun = last_stage;
    return roles;
}

static bool add_zone(struct course *course, const struct mtv_values *region, struct zone zone,
                     struct arena *arena, struct error *err)
{
    struct point2 points[MTV_POINT_ELEMENTS];
    zone.shape = SHAPE_POLYGON;
    zone.points = points;
    zone.point_count = region->words[MTV_POINTS];
    zone.bottom = mtv_float(region, MTV_BOTTOM);
    zone.height = mtv_float(region, MTV_HEIGHT);
    for (uint32_t i = 0; i < zone.point_count; i++)
        points[i] = (struct point2){mtv_float(region, MTV_POINTS + 2 * (i + 1)),
                                    mtv_float(region, MTV_POINTS + 2 * (i + 1) + 1)};
    return course_add_zone(course, &zone, arena, err);
}

/* The replay of one stage may lack the map's own start and end. So its course has the stage's start
 * both as the start and as that stage's zone, and wherever the stage ends as the end. Checkpoints
 * are left out, because nothing in a region gives their numbers. */
static bool add_region(struct course *course, const struct mtv_values *region,
                       const struct recording *rec, struct arena *arena, struct error *err)
{
    const struct region_roles roles = roles_of(region, rec);
    if (!roles.is_on_track)
        return true;
    const bool is_stage_run = rec->stage != UNKNOWN;
    const bool is_start = (roles.own_modes & MODES_START) || roles.stage_begun == rec->stage;
    const bool ends_stage =
        is_stage_run && (roles.stage_begun == rec->stage + 1 || (roles.main_modes & MODE_END));
    const bool is_stage = rec->track == 0 && roles.stage_begun > 1 && is_start == is_stage_run;
    const struct {
        bool applies;
        enum zone_type type;
        int32_t number;
    } kinds[] = {{is_start, ZONE_START, 0},
                 {(roles.own_modes & MODE_END) || ends_stage, ZONE_END, 0},
                 {is_stage, ZONE_STAGE, roles.stage_begun},
                 {roles.own_modes & MODE_CANCEL, ZONE_STOP, 0}};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        const struct zone zone = {
            .type = kinds[i].type, .track = rec->track, .number = kinds[i].number};
        if (kinds[i].applies && !add_zone(course, region, zone, arena, err))
            return false;
    }
    return true;
}

const struct course *mtv_course(const struct mtv_regions *regions, const struct recording *rec,
                                struct arena *arena, struct error *err)
{
    struct course *course = arena_new(arena, 1, sizeof *course);
    course->map = rec->map ? rec->map : "";
    course->file = "the replay itself";
    for (size_t i = 0; i < regions->count; i++)
        if (!add_region(course, &regions->items[i], rec, arena, err))
            return NULL;
    course_finish(course, arena);
    const struct track *track = course_track(course, rec->track);
    if (track && !track->fault)
        return course;
    error_set(err, ERROR_NO_ZONES, "the run's track %s", track ? track->fault : "has no zones");
    return NULL;
}
