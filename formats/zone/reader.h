/* What the readers of zone formats share. */
#ifndef TICKTRACE_FORMATS_ZONE_READER_H
#define TICKTRACE_FORMATS_ZONE_READER_H

#include "formats/zone/zone_file.h"

enum { MAX_ZONE_NUMBER = 1000000 }; /* for tracks, stages and checkpoints */

/* How far a coordinate that MySQL printed to six digits can be from the stored one: from
 * 10,000 units on, only one decimal is left. */
#define DUMPED_PRECISION 0.05

extern const struct zone_format zone_yaml_format;
extern const struct zone_format bhoptimer_json_format;
extern const struct zone_format momentum_json_format;
extern const struct zone_format momentum_zon_format;
extern const struct zone_format influx_format;
extern const struct zone_format zone_dump_format;
extern const struct zone_format zone_sqlite_format;
extern const struct zone_format bsp_format;

/* The map of that name, or with NULL the one that the file is named after, added if it is new. The
 * address holds until the next call. */
struct zone_map *zone_file_map(struct zone_file *file, const char *name);

/* Another timer's zone, with the numbers as they were found. */
struct zone_row {
    struct zone_file *file;
    struct zone_map *map;
    const char *unit; /* with `position`, its place: "line" and 12 */
    size_t position;
    double track, number; /* NAN if unreadable */
    struct zone zone;
};

/* Adds the zone to its map, or else a note that says why not. */
void zone_row_add(const struct zone_row *row);
/* The same for a box. The corners stored for a map's own trigger are a unit too far out. */
void zone_row_add_box(struct zone_row *row, struct vec3 a, struct vec3 b, bool is_map_trigger);
/* The same by bhoptimer's `form`: 0 a box, 1 and 2 a map's trigger, 3 a button. */
void zone_row_add_form(struct zone_row *row, struct vec3 a, struct vec3 b, double form);
void zone_row_add_polygon(struct zone_row row, const struct point2 *points, size_t count,
                          double bottom, double height);
void zone_row_skip(const struct zone_row *row, const char *reason);

/* A format's own name or number for a zone type. A table of them ends in a NULL word. */
struct type_word {
    const char *word;
    enum zone_type type;
};
/* Sets the row's type. If the word is not in the table, counts the row and returns false. */
bool zone_row_type(struct zone_row *row, const struct type_word *table, const char *word);

/* `absent` for NULL, and NAN for anything else that is no number. */
double number_or(const char *text, double absent);
/* NAN unless `text`, which may be NULL, is three numbers, as split_numbers reads them. */
struct vec3 point_of_text(const char *text);

#endif
