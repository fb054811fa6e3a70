/* The zone tables of bhoptimer and its forks, SurfTimer, ckSurf and bTimes, in a dump or a
 * database. */
#include "base/text.h"
#include "formats/sql/sql.h"
#include "formats/zone/reader.h"
#include "io/sqlite_file.h"

#include <string.h>

/* Every table of zones is asked for its columns in this order. */
enum { MAP, TYPE, CORNER_A, CORNER_B = CORNER_A + 3, TRACK = CORNER_B + 3, NUMBER, HOOK };
/* Only `mapzones` has these. */
enum { FORM = HOOK + 1, SPEEDLIMIT, LIMITSPEED, HAMMERID, MAPZONES_COLUMNS };

#define BIT(column) (UINT32_C(1) << (column))

/* The forks of bhoptimer all call their table `mapzones`, but number its types differently. They
 * are told apart by the columns from HOOK on. */
struct fork {
    uint32_t needed, optional; /* bit N for column N */
    struct type_word types[7];
};

static const struct fork forks[] = {
    /* bhoptimer itself. Type 4 kills the player, which stops the clock too. */
    {0,
     BIT(FORM),
     {{"0", ZONE_START}, {"1", ZONE_END}, {"3", ZONE_STOP}, {"4", ZONE_STOP}, {"12", ZONE_STAGE}}},
    /* The surf fork. */
    {BIT(SPEEDLIMIT),
     BIT(FORM),
     {{"0", ZONE_START},
      {"1", ZONE_END},
      {"2", ZONE_STAGE},
      {"3", ZONE_CHECKPOINT},
      {"7", ZONE_STOP},
      {"8", ZONE_STOP}}},
    /* Ciallo-Ani's SurfTimer. */
    {BIT(HOOK) | BIT(LIMITSPEED),
     BIT(HAMMERID),
     {{"0", ZONE_START},
      {"1", ZONE_END},
      {"2", ZONE_STAGE},
      {"3", ZONE_CHECKPOINT},
      {"4", ZONE_STOP}}},
};

/* All that the known forks agree on. */
static const struct type_word types_of_any_fork[] = {{"0", ZONE_START}, {"1", ZONE_END}, {0}};

/* bTimes keeps the names of maps in another table, which a dump may have before or after. */
struct waiting_row {
    struct sql_row row;
    const char *prefix; /* of its table's name */
};

struct zone_tables {
    struct zone_file *file;
    double precision;
    LIST(const char *) owners; /* for each of the file's maps, the table that its zones are from */
    LIST(struct waiting_row) waiting;
    struct lookup map_ids; /* by map_id_key */
    LIST(const char *) map_names;
    struct arena arena;
};

/* Adds a note that every row of a table would give, once. */
static void note_once(struct zone_file *file, struct zone_map *map, const char *note)
{
    enum { MAX_NOTES_SEARCHED = 64 }; /* a damaged table may give a note on every row */
    for (size_t i = 0; i < map->notes.count && i < MAX_NOTES_SEARCHED; i++)
        if (strcmp(map->notes.items[i], note) == 0)
            return;
    *LIST_ADD(&file->arena, &map->notes) = arena_string(&file->arena, note);
}

/* A database may hold a backup of the table, or a second server's under a prefix. Their zones must
 * not mix, so a map takes those of the table with the shortest name, or else the first. */
static bool claim_map(struct zone_tables *tables, struct zone_map *map, const char *table)
{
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
    note_once(tables->file, map, note);
    return wins;
}

/* Tools that copy tables often write '' for NULL. */
static double number_or_zero(const char *text)
{
    return number_or(text && *text ? text : NULL, 0);
}

/* Returns false if the row is of no map, or of one that another table holds. */
static bool begin_row(struct zone_tables *tables, const struct sql_row *in, struct zone_row *row)
{
    struct zone_file *file = tables->file;
    *row = (struct zone_row){.file = file,
                             .unit = in->line > 0 ? "line" : "row",
                             .position = in->line > 0 ? in->line : in->number,
                             .track = number_or_zero(in->values[TRACK]),
                             .number = number_or_zero(in->values[NUMBER])};
    if (!in->values[MAP] || !map_short_name(in->values[MAP])[0]) {
        *LIST_ADD(&file->arena, &file->notes) = arena_format(
            &file->arena, "%s %zu: skipped a row that names no map", row->unit, row->position);
        return false;
    }
    row->map = zone_file_map(file, in->values[MAP]);
    if (!claim_map(tables, row->map, in->table))
        return false;
    row->map->course.precision = tables->precision;
    return true;
}

static struct vec3 corner(const struct sql_row *in, size_t first)
{
    return (struct vec3){number_or(in->values[first], NAN), number_or(in->values[first + 1], NAN),
                         number_or(in->values[first + 2], NAN)};
}

/* Whether the zone stands for one of the map's own triggers, whose name the row then has. */
static bool is_hooked(const struct sql_row *in)
{
    const char *hook = in->values[HOOK];
    return hook && hook[0] && !equal_nocase(hook, "none");
}

/* NULL if the table's columns are those of no known fork. */
static const struct fork *fork_of(const struct sql_row *in)
{
    uint32_t columns = 0;
    for (size_t i = HOOK; i < MAPZONES_COLUMNS; i++)
        columns |= in->has[i] ? BIT(i) : 0;
    for (size_t i = 0; !in->unknown_column && i < COUNT_OF(forks); i++)
        if ((columns & ~forks[i].optional) == forks[i].needed)
            return &forks[i];
    return NULL;
}

static void note_unknown_fork(struct zone_tables *tables, const struct sql_row *in,
                              struct zone_map *map)
{
    const char *column = in->unknown_column;
    for (size_t i = HOOK; !column && i < MAPZONES_COLUMNS; i++)
        column = in->has[i] && i != FORM ? in->query->columns[i] : NULL;
    struct buffer note = {0};
    buffer_format(&note,
                  "took only the starts and ends: the table %s, with its column %s, is of an "
                  "unknown fork, and forks number their other types differently",
                  in->table, column);
    note_once(tables->file, map, buffer_text(&note));
    if (!map->course.omission)
        map->course.omission = arena_string(&tables->file->arena, buffer_text(&note));
    buffer_free(&note);
}

static bool take_mapzone(void *context, const struct sql_row *in, struct error *err)
{
    (void)err;
    const struct fork *fork = fork_of(in);
    struct zone_row row;
    if (!begin_row(context, in, &row))
        return true;
    if (!fork)
        note_unknown_fork(context, in, row.map);
    if (zone_row_type(&row, fork ? fork->types : types_of_any_fork, in->values[TYPE]))
        zone_row_add_form(&row, corner(in, CORNER_A), corner(in, CORNER_B),
                          is_hooked(in) ? 1 : number_or_zero(in->values[FORM]));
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
    if (!begin_row(context, in, &row) || !zone_row_type(&row, types, in->values[TYPE]))
        return true;
    row.number += row.zone.type == ZONE_STAGE ? 2 : 1;
    zone_row_add_box(&row, corner(in, CORNER_A), corner(in, CORNER_B), is_hooked(in));
    return true;
}

static const char *table_prefix(const struct sql_row *in, struct arena *arena)
{
    return arena_text(arena, in->table, strlen(in->table) - strlen(in->query->table));
}

static const char *map_id_key(const char *prefix, const char *id, struct arena *arena)
{
    return arena_format(arena, "%s %s", id ? id : "", prefix);
}

static bool take_btimes_map(void *context, const struct sql_row *in, struct error *err)
{
    (void)err;
    enum { ID, NAME };
    struct zone_tables *tables = context;
    struct arena *arena = &tables->arena;
    size_t number = 0;
    if (lookup_add(&tables->map_ids, map_id_key(table_prefix(in, arena), in->values[ID], arena),
                   &number))
        *LIST_ADD(arena, &tables->map_names) = arena_string(arena, in->values[NAME]);
    return true;
}

static bool keep_btimes_zone(void *context, const struct sql_row *in, struct error *err)
{
    (void)err;
    struct zone_tables *tables = context;
    struct arena *arena = &tables->arena;
    struct waiting_row *kept = LIST_ADD(arena, &tables->waiting);
    *kept = (struct waiting_row){*in, table_prefix(in, arena)};
    kept->row.table = arena_string(arena, in->table);
    for (size_t i = 0; i < SQL_MAX_COLUMNS; i++)
        kept->row.values[i] = arena_string(arena, in->values[i]);
    return true;
}

/* bTimes has one bonus, whose start and end are types of their own. In the place of a track, its
 * anti-cheat zones have `actype`: 1 stops the main track's clock, 2 the bonus's, and 3 both. */
static void add_btimes_zone(struct zone_tables *tables, struct waiting_row *kept)
{
    static const struct type_word types[] = {{"0", ZONE_START}, {"1", ZONE_END},  {"2", ZONE_START},
                                             {"3", ZONE_END},   {"4", ZONE_STOP}, {0}};
    struct sql_row *in = &kept->row;
    size_t number = 0;
    const bool is_named = lookup_find(
        &tables->map_ids, map_id_key(kept->prefix, in->values[MAP], &tables->arena), &number);
    in->values[MAP] = is_named ? tables->map_names.items[number] : NULL;
    struct zone_row row;
    if (!begin_row(tables, in, &row) || !zone_row_type(&row, types, in->values[TYPE]))
        return;
    if (row.zone.type != ZONE_STOP)
        row.track = number_or_zero(in->values[TYPE]) >= 2;
    else
        row.track = row.track == 1 || row.track == 2 ? row.track - 1 : EVERY_TRACK;
    zone_row_add_box(&row, corner(in, CORNER_A), corner(in, CORNER_B), false);
}

static const char *const mapzones_columns[] = {
    "map",   "type", "corner1_x", "corner1_y", "corner1_z",  "corner2_x",  "corner2_y", "corner2_z",
    "track", "data", "hookname",  "form",      "speedlimit", "limitspeed", "hammerid",  NULL};
/* The further columns of the known forks. Those from `prebuilt` on are of older releases. */
static const char *const mapzones_unread[] = {
    "id",      "destination_x", "destination_y", "destination_z", "flags",  "target", "prebuilt",
    "rot_ang", "fix1_x",        "fix1_y",        "fix2_x",        "fix2_y", NULL};
static const char *const ck_zones_columns[] = {"mapname",   "zonetype",   "pointa_x", "pointa_y",
                                               "pointa_z",  "pointb_x",   "pointb_y", "pointb_z",
                                               "zonegroup", "zonetypeid", "hookname", NULL};
static const char *const btimes_zones_columns[] = {"MapID",   "Type",    "point00", "point01",
                                                   "point02", "point10", "point11", "point12",
                                                   "actype",  NULL};
static const char *const btimes_maps_columns[] = {"MapID", "MapName", NULL};

/* The last holds no zones. */
static const struct sql_query queries[] = {
    {"mapzones", mapzones_columns, TRACK, take_mapzone, false, mapzones_unread},
    {"ck_zones", ck_zones_columns, TRACK, take_ck_zone, false, NULL},
    {"zones", btimes_zones_columns, TRACK, keep_btimes_zone, true, NULL},
    {"maps", btimes_maps_columns, 2, take_btimes_map, true, NULL}};

static bool finish_tables(struct zone_tables *tables, uint32_t matched, struct error *err)
{
    if ((matched & ~BIT(COUNT_OF(queries) - 1)) == 0)
        return error_set(err, ERROR_UNKNOWN_FORMAT,
                         "it has no table mapzones or ck_zones, or bTimes' zones, with a map, a "
                         "type and corners");
    if (tables->waiting.count > 0 && tables->map_names.count + tables->file->maps.count == 0)
        return error_set(err, ERROR_DAMAGED,
                         "bTimes' table zones refers to maps, which is missing or empty: dump that "
                         "too");
    for (size_t i = 0; i < tables->waiting.count; i++)
        add_btimes_zone(tables, &tables->waiting.items[i]);
    return true;
}

static bool read_tables(const struct input *in, bool is_dump, struct zone_file *out,
                        struct error *err)
{
    struct zone_tables tables = {.file = out, .precision = is_dump ? DUMPED_PRECISION : 0};
    struct sql_request request = {queries, COUNT_OF(queries), &tables, 0};
    const bool read =
        (is_dump ? sql_read_dump(in, &request, err) : sql_read_database(in, &request, err)) &&
        finish_tables(&tables, request.matched, err);
    lookup_free(&tables.map_ids);
    arena_free(&tables.arena);
    return read;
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
