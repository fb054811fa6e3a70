/* Every file that holds zones, read into courses. */
#ifndef TICKTRACE_FORMATS_ZONE_FILE_H
#define TICKTRACE_FORMATS_ZONE_FILE_H

#include "base/lookup.h"
#include "io/stored_file.h"
#include "model/course.h"

/* What a file says of one map. */
struct zone_map {
    struct course course;
    size_t other_types;       /* rows whose type does not bear on timing, such as spawns */
    LIST(const char *) notes; /* for each row that could not become a zone: its place, and why */
};

/* All zero is an empty file. */
struct zone_file {
    const char *name;
    const struct zone_format *format; /* NULL if the content was not recognised */
    LIST(struct zone_map) maps;       /* in the file's order */
    LIST(const char *) notes;         /* rows that name no map */
    struct lookup map_names;
    struct arena arena;
};

/* The start of a file. */
struct zone_head {
    struct input in;  /* no more than STREAM_HEAD_BYTES */
    const char *text; /* from text_preview; empty if the file is not text */
};

struct zone_format {
    const char *name;
    const char *const *extensions; /* a word list; they decide only when the content does not */
    bool names_maps;               /* otherwise the map is the file's name */
    bool is_large;                 /* a map or a database, which the zone file limit spares */
    bool is_compiled_map;          /* which has a world too */
    /* A person writes it, so that a map without zones is deliberate. */
    bool is_written_by_hand;
    bool (*detect)(const struct zone_head *head);
    /* Adds to `out` through formats/zone/reader.h. ERROR_UNKNOWN_FORMAT means that the file turned
     * out to be about something else. */
    bool (*read)(const struct input *in, struct zone_file *out, struct error *err);
};

/* Which files are worth reading. One that is not gives ERROR_UNKNOWN_FORMAT. */
enum zone_search {
    ZONES_EXPECTED, /* any: text that is not recognised is explained as faulty YAML */
    ZONES_POSSIBLE, /* those that the content or the extension shows to be zone files */
};

/* Each fills `out`, which must be empty, and which the caller frees whether or not it succeeds.
 * Errors name the file. The first takes a path, or "-", and undoes compression; `max_size` limits
 * maps and databases. The second expects zones, as ZONES_EXPECTED does. */
bool zone_file_load(const char *path, enum zone_search search, uint64_t max_size,
                    struct zone_file *out, struct error *err);
bool zone_file_read(const struct input *in, struct zone_file *out, struct error *err);
/* As zone_file_load, for a file that may be in an archive. */
bool zone_file_load_stored(const struct stored_file *file, enum zone_search search,
                           uint64_t max_size, struct zone_file *out, struct error *err);
void zone_file_free(struct zone_file *file);

/* NULL if the file does not mention the map. */
const struct zone_map *zone_file_find(const struct zone_file *file, const char *map);
/* Whether it has something to time a run by, or the file is written by hand. */
bool zone_file_covers(const struct zone_file *file, const struct zone_map *map);
/* The format that the start of a file shows, or NULL. If it cannot be opened, that of its name. */
const struct zone_format *zone_file_detect(const struct stored_file *file);
/* The map that a file is named after. */
const char *map_of_file_name(const char *path, struct arena *arena);
/* The format that a name's extension suggests, or NULL. */
const struct zone_format *zone_format_by_name(const char *path);
/* Of two files for one map, the one with the lower rank wins: YAML first, and the map
 * itself last. */
size_t zone_format_rank(const struct zone_format *format);

#endif
