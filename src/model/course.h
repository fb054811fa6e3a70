/* One map's zones. */
#ifndef TICKTRACE_MODEL_COURSE_H
#define TICKTRACE_MODEL_COURSE_H

#include "base/digest.h"
#include "geometry/volume.h"
#include "model/settings.h"
#include "model/zone_type.h"

/* A zone on this track belongs to every track. */
enum { EVERY_TRACK = -1 };

/* A button is pressed rather than touched. Its `box` is its brush, or just its middle. */
enum shape { SHAPE_BOX, SHAPE_POLYGON, SHAPE_PLANES, SHAPE_BUTTON };

/* A word list, indexed by shape. */
static inline const char *const *shape_words(void)
{
    static const char *const words[] = {"box", "polygon", "planes", "button", NULL};
    return words;
}

/* Zones of one type, track and number act as one. */
struct zone {
    enum zone_type type;
    int32_t track;            /* 0 is the main track, 1 and up are bonuses */
    int32_t number;           /* of a stage or checkpoint; otherwise 0 */
    const char *name;         /* or NULL */
    struct settings settings; /* its own trigger and start rule, if any */
    double max_speed;         /* of a start zone; 0 for none */
    bool required;

    /* The shape as it was written. */
    enum shape shape;
    struct box box;
    const struct point2 *points;
    size_t point_count;
    double bottom, height;
    const struct plane *planes;
    size_t plane_count;

    /* Filled by course_add_zone. */
    struct volumes volumes;
    struct box bounds;
};

/* The zones that bear on one track, those of EVERY_TRACK aside. */
struct track {
    int32_t number;
    size_t first_zone, zone_count; /* in the course's `zones` */
    const char *fault; /* why it cannot be timed, such as "has no end zone"; NULL if it can */
};

enum { ROUTE_MARK_POINTS = 3 };

/* Just enough of a run's route to know the run again; see match/route_mark.h. */
struct route_mark {
    int32_t steps;                         /* from the run's first frame to its last */
    struct vec3 points[ROUTE_MARK_POINTS]; /* on the first frame, halfway, and on the last */
};

/* A run that zones were inferred from. */
struct zone_source {
    struct digest sha256; /* of its file */
    struct route_mark route;
};

struct course {
    const char *map;
    const char *file;
    struct settings settings;
    double precision;      /* how far a coordinate may be from the server's */
    bool listed_teleports; /* every teleport must land in a destination */
    const char *map_sha1;  /* if the zones come from the map itself; otherwise NULL */
    bool is_published;     /* the zones may not be those that the server has */
    const char *omission;  /* which of the file's zones were not read, and why; or NULL */
    LIST(struct zone_source) sources; /* if they were inferred, which makes them published ones */

    LIST(struct zone) zones;   /* after course_finish, in order of track, type and number */
    LIST(struct track) tracks; /* filled by course_finish, in order */
    size_t shared_zone_count;  /* the zones of EVERY_TRACK, which come first */
};

/* A way to get a map's course, wherever the zones are kept. Any thread may call `find`. Its course
 * outlives every result. It gives NULL with ERROR_NO_ZONES if it has none for the map, and with
 * ERROR_BAD_ZONE_FILE if they cannot be read. `map` is NULL for a recording that names none. */
struct course_lookup {
    const struct course *(*find)(void *context, const char *map, struct error *err);
    void *context;
    /* Every set of zones that holds the map, in turn; index 0 is that of `find`. Past the last it
     * gives NULL, with ERROR_BAD_ZONE_FILE if a file that may hold one more cannot be read. The
     * member itself is NULL where no map has more than one set. */
    const struct course *(*set_at)(void *context, const char *map, size_t index, struct error *err);
};

/* Checks the shape, copies the zone and its points or planes into `arena`, and builds its volumes.
 * On failure `err` gives the cause, and leaves the place to the caller. */
bool course_add_zone(struct course *course, const struct zone *zone, struct arena *arena,
                     struct error *err);
/* Call once, after the last zone. The course is read-only from then on. */
void course_finish(struct course *course, struct arena *arena);
/* NULL if the track has no zones. */
const struct track *course_track(const struct course *course, int32_t number);

/* A track's zones together with those of EVERY_TRACK. */
static inline size_t track_zone_count(const struct course *course, const struct track *track)
{
    return course->shared_zone_count + track->zone_count;
}

static inline const struct zone *track_zone(const struct course *course, const struct track *track,
                                            size_t index)
{
    const size_t shared = course->shared_zone_count;
    return &course->zones.items[index < shared ? index : track->first_zone + index - shared];
}

/* A SHA-256 of everything in the course that can change a result, whatever file it came from. */
struct digest course_fingerprint(const struct course *course);

/* A map's name without a "workshop/123/" prefix. Names match in any letter case. */
const char *map_short_name(const char *map);

#endif
