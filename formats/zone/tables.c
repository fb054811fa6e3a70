/* The zone tables of bhoptimer, its surf fork, SurfTimer and ckSurf, in a dump or a database. */
#include "base/text.h"
#include "formats/sql/sql.h"
#include "formats/zone/reader.h"

#include <string.h>

/* Both tables are asked for their columns in this order. */
enum { MAP, TYPE, CORNER_A, CORNER_B = CORNER_A + 3, TRACK = CORNER_B + 3, NUMBER, FORM, SPEED };
enum { HOOK = FORM };

struct zone_tables {
    struct zone_file *file;
    double precision;
    LIST(const char *) owners; /* for each of the file's maps, the table that its zones are from */
    struct arena arena;
};

/* A database may hold a backup of the table, or a second server's under a prefix. Their zones must
 * not mix, so a map takes those of the table with the shortest name, or else the first. */
static bool claim_map(struct zone_tables *tables, struct zone_map *map, const char *table)
{
    struct arena *arena = &tables->file->arena;
    const size_t index = (size_t)(map - tables->file->maps.items);
    if (index >= tables->owners.count)
        *LIST_ADD(&tables->arena, &tables->owners) = arena_string(&tables->arena, table);
    const char **owner = &tables->owners.items[index];
    if (equal_nocase(*owner, table))
        return true;
    const bool wins = strlen(table) < strlen(*owner);
    const char *loser = wins ? *owner : table;
    if (wins) {
        *map = (struct zone_map){.course = {.map = map->course.map, .file = map->course.file}};
        *owner = arena_string(&tables->arena, table);
    }
    const char *note = arena_format(&tables->arena,
                                    "skipped its rows in the table %s, since %s has "
                                    "the map too",
                                    loser, *owner);
    if (map->notes.count == 0 || strcmp(map->notes.items[map->notes.count - 1], note) != 0)
        *LIST_ADD(arena, &map->notes) = arena_string(arena, note);
    return wins;
}

/* Returns false if the row is not to become a zone. */
static bool begin_row(struct zone_tables *tables, const struct sql_row *in,
                      const struct type_word *types, struct zone_row *row)
{
    struct zone_file *file = tables->file;
    *row = (struct zone_row){.file = file,
                             .unit = in->line > 0 ? "line" : "row",
                             .position = in->line > 0 ? in->line : in->number,
                             .track = number_or(in->values[TRACK], 0),
                             .number = number_or(in->values[NUMBER], 0)};
    if (!in->values[MAP] || !map_short_name(in->values[MAP])[0]) {
        *LIST_ADD(&file->arena, &file->notes) = arena_format(
            &file->arena, "%s %zu: skipped a row that names no map", row->unit, row->position);
        return false;
    }
    row->map = zone_file_map(file, in->values[MAP]);
    if (!claim_map(tables, row->map, in->table))
        return false;
    row->map->course.precision = tables->precision;
    return zone_row_type(row, types, in->values[TYPE]);
}

static struct vec3 corner(const struct sql_row *in, size_t first)
{
    return (struct vec3){number_or(in->values[first], NAN), number_or(in->values[first + 1], NAN),
                         number_or(in->values[first + 2], NAN)};
}

static bool take_mapzone(void *context, const struct sql_row *in, struct error *err)
{
    (void)err;
    static const struct type_word bhop_types[] = {{"0", ZONE_START},  {"1", ZONE_END},
                                                  {"3", ZONE_STOP},   {"4", ZONE_STOP},
                                                  {"12", ZONE_STAGE}, {0}};
    static const struct type_word surf_types[] = {{"0", ZONE_START},
                                                  {"1", ZONE_END},
                                                  {"2", ZONE_STAGE},
                                                  {"3", ZONE_CHECKPOINT},
                                                  {"7", ZONE_STOP},
                                                  {"8", ZONE_STOP},
                                                  {0}};
    struct zone_row row;
    if (begin_row(context, in, in->has[SPEED] ? surf_types : bhop_types, &row))
        zone_row_add_form(&row, corner(in, CORNER_A), corner(in, CORNER_B),
                          number_or(in->values[FORM], 0));
    return true;
}

static bool take_ck_zone(void *context, const struct sql_row *in, struct error *err)
{
    (void)err;
    static const struct type_word types[] = {{"0", ZONE_STOP},
                                             {"1", ZONE_START},
                                             {"5", ZONE_START},
                                             {"2", ZONE_END},
                                             {"3", ZONE_STAGE},
                                             {"4", ZONE_CHECKPOINT},
                                             {0}};
    struct zone_row row;
    if (!begin_row(context, in, types, &row))
        return true;
    row.number += row.zone.type == ZONE_STAGE ? 2 : 1;
    const char *hook = in->values[HOOK];
    zone_row_add_box(&row, corner(in, CORNER_A), corner(in, CORNER_B),
                     hook && hook[0] && !equal_nocase(hook, "None"));
    return true;
}

static bool read_tables(const struct input *in, bool is_dump, struct zone_file *out,
                        struct error *err)
{
    static const char *const mapzones[] = {
        "map",       "type",  "corner1_x", "corner1_y", "corner1_z",  "corner2_x", "corner2_y",
        "corner2_z", "track", "data",      "form",      "speedlimit", NULL};
    static const char *const ck_zones[] = {"mapname",   "zonetype",   "pointa_x", "pointa_y",
                                           "pointa_z",  "pointb_x",   "pointb_y", "pointb_z",
                                           "zonegroup", "zonetypeid", "hookname", NULL};
    static const struct sql_query queries[] = {{"mapzones", mapzones, TRACK, take_mapzone},
                                               {"ck_zones", ck_zones, TRACK, take_ck_zone}};
    struct zone_tables tables = {.file = out, .precision = is_dump ? DUMPED_PRECISION : 0};
    struct sql_request request = {queries, COUNT_OF(queries), &tables, 0};
    const bool read =
        is_dump ? sql_read_dump(in, &request, err) : sql_read_database(in, &request, err);
    arena_free(&tables.arena);
    return read &&
           (request.matched != 0 ||
            error_set(err, ERROR_UNKNOWN_FORMAT,
                      "it has no table mapzones or ck_zones with a map, a type and corners"));
}

static bool detect_dump(const struct zone_head *head)
{
    return sql_is_dump(head->text);
}

static bool read_dump(const struct input *in, struct zone_file *out, struct error *err)
{
    return read_tables(in, true, out, err);
}

static bool detect_database(const struct zone_head *head)
{
    return sql_is_database(head->in.bytes, head->in.size);
}

static bool read_database(const struct input *in, struct zone_file *out, struct error *err)
{
    return read_tables(in, false, out, err);
}

const struct zone_format zone_dump_format = {.name = "sql-dump",
                                             .extensions = (const char *const[]){"sql", NULL},
                                             .names_maps = true,
                                             .is_large = true,
                                             .detect = detect_dump,
                                             .read = read_dump};

const struct zone_format zone_sqlite_format = {
    .name = "sqlite",
    .extensions = (const char *const[]){"sq3", "sqlite", "sqlite3", NULL},
    .names_maps = true,
    .is_large = true,
    .detect = detect_database,
    .read = read_database};
