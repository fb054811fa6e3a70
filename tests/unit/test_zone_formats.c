#include "formats/zone/gaps.h"
#include "tests/support/random.h"
#include "tests/support/suite.h"
#include "tests/support/write_bsp.h"
#include "tests/support/zone_checks.h"
#include "tests/support/zone_samples.h"

#include <stdlib.h>
#include <string.h>

static struct arena arena;
static struct buffer bytes;
static struct zone_file file;
static struct error err;

static void tear_down(void)
{
    arena_free(&arena);
    buffer_free(&bytes);
    zone_file_free(&file);
}

#define SURF_ZONES "surf_sample: start@0 0,0,0.031 9,9,9; checkpoint1@0 12,0,0 14,9,9; +1"
#define MAP_ZONES                                                                                  \
    "m: destination@-1 -63,-62,-61 65,66,67; start@0 80,190,300 120,230,350 edge; "                \
    "end@0 -10,-20,0 30,20,50 edge; end@0 -10,-20,100 30,20,150 edge;"

static const struct {
    const char *name, *format;
    double precision;
    const char *zones;
} samples[] = {
    {"bhoptimer.json", "bhoptimer-json", 0.05,
     "m: start@0 0,0,0.5 64,32,16; end@0 100,0,0 200,32,16 edge; stage3@0 70,0,0 80,9,9; "
     "stop@2 1,2,3 4,5,6; +1 !entry 5: skipped the end zone: it is a button"},
    {"momentum.json", "momentum-json", 0,
     "m: start@0 0,0,1 0.5,8,5; end@0 50,0,1 50.5,8,5; stage2@0 20,0,1 20.5,8,5; "
     "checkpoint1@0 10,0,1 10.5,8,5 required; checkpoint2@0 30,0,1 30.5,8,5; "
     "stop@0 40,0,1 40.5,8,5; start@2 60,0,1 60.5,8,5; end@2 70,0,1 70.5,8,5; "
     "!skipped bonus 1: it has no zones of its own"},
    {"momentum.zon", "momentum-zon", 0,
     "m: end@-1 40,0,2 49,9,10; start@0 0,0,2 9,9,10 ground; stage2@0 20,0,2 29,9,10; "
     "!line 8: skipped the checkpoint zone: a polygon needs at least 3 points, not 1"},
    {"influx.ini", "influx", 0,
     "m: start@0 0,0,0 9,9,9; end@0 20,0,0 29,9,9; checkpoint4@1 10,0,0 12,9,9; +1"},
    {"mysqldump.sql", "sql-dump", 0.05,
     "bhop_sample: start@0 0,0,-0.00001 9,9,9; end@0 20,0,0 29,9,9 edge; stage5@0 12,0,0 14,9,9; "
     "+1 "
     "!line 12: skipped the end zone: it is a trigger in the map, and no corners are stored "
     "!line 12: skipped the start zone: a coordinate is missing or not a number | "
     "surf_sample: start@2 1,2,3 4,5,6; stage2@2 1,2,3 4,5,6; checkpoint1@2 1,2,3 4,5,6;"},
    {"sqlite.sql", "sql-dump", 0.05, SURF_ZONES},
    {"zones.sq3", "sqlite", 0, SURF_ZONES},
    {"btimes.sql", "sql-dump", 0.05,
     "bhop_sample: stop@-1 1,1,1 2,2,2; start@0 0,0,0 9,9,9; end@0 50,0,0 59,9,9; "
     "start@1 0,20,0 9,29,9; stop@1 3,3,3 4,4,4; +1"},
    {"ciallo.sq3", "sqlite", 0, "surf_sample: start@0 1,1,1 8,8,8 edge; stage2@0 20,0,0 29,9,9;"},
    {"plain.bsp", "bsp", 0, MAP_ZONES},
    {"packed.bsp", "bsp", 0, MAP_ZONES},
};

START_TEST(each_format_is_known_by_content_and_converts_to_yaml)
{
    struct input in = zone_sample_named(samples[_i].name, &arena);
    in.name = "folder/m";
    ck_assert_str_eq(zones_described(in, &arena), samples[_i].zones);
    ck_assert(zone_file_read(&in, &file, &err));
    ck_assert_str_eq(file.format->name, samples[_i].format);
    ck_assert(file.maps.items[0].course.precision == samples[_i].precision);
    check_yaml_round_trip(&file);
}
END_TEST

#define COLUMNS "(map, type, corner1_x, corner1_y, corner1_z, corner2_x, corner2_y, corner2_z)"
#define INSERT(table) "INSERT INTO " table " " COLUMNS " VALUES\n"

/* Rows of the types 0, 3 and 4, in a table with further columns. */
#define FORK(columns, values)                                                                      \
    "INSERT INTO mapzones (map, type, corner1_x, corner1_y, corner1_z, corner2_x, corner2_y, "     \
    "corner2_z, " columns ") VALUES ('a',0,1,1,1,5,5,5," values "), ('a',3,1,1,1,5,5,5," values    \
    "), ('a',4,1,1,1,5,5,5," values ");"
#define UNKNOWN_FORK                                                                               \
    "a: start@0 1,1,1 5,5,5; +2 !took only the starts and ends: the table mapzones, "
#define TRIANGLE "{\"points\": [[0, 0], [1, 0], [0, 1]], \"bottom\": 0, \"height\": 1}"
#define END_AT(x, z)                                                                               \
    "zones: [{type: start, box: [[-9, 0, 0], [0, 9, 9]]}, {type: end, box: [[" x ", 0, " z "], "   \
    "[99, 9, 99]]}]"

/* A name, the content, and how its description or its error begins. */
static const char *const cases[][3] = {
    {"m", INSERT("mapzones") "('a',0,1,2,3,4,5,6),", "m:2:21: the dump is cut short: expected '('"},
    {"m", INSERT("mapzones") "('a',0,1,2", "m:2:11: the dump is cut short: expected ')'"},
    {"m", INSERT("mapzones") "('a", "m:2:2: the dump is cut short: this quoted text is never"},
    {"m", INSERT("mapzones") "('a',0,1);", "m:2:1: the row has 3 values for 8 columns"},
    {"m", INSERT("mapzones") "('a',0,1,2,3,4,5,6)\nINSERT", "m:3:1: expected ',' or ';'"},
    {"m", "INSERT INTO mapzones VALUES (1);", "m:1:22: expected the columns' names"},
    {"m", "INSERT INTO users VALUES (1); /* cut", "m:1:31: the dump is cut short: this comment"},
    {"m", "INSERT INTO users VALUES (1);", "m: it has no table mapzones or ck_zones"},
    {"m",
     INSERT("old_mapzones") "('a',0,1,1,1,2,2,2),('b',0,1,1,1,2,2,2);" INSERT(
         "mapzones") "('a',1,3,3,3,4,4,4);",
     "a: end@0 3,3,3 4,4,4; !skipped its rows in the table old_mapzones, since mapzones has the "
     "map "
     "too | b: start@0 1,1,1 2,2,2;"},
    {"m",
     "# note\nCREATE TABLE mapzones (map, track int DEFAULT '3');" INSERT(
         "mapzones") "('a',0,1,2,3,4,5,6) ON DUPLICATE KEY UPDATE type = 1",
     "a: start@3 1,2,3 4,5,6;"},
    {"m",
     "CREATE OR REPLACE TABLE mapzones " COLUMNS
     "; INSERT INTO mapzones VALUES ('a',0,1,2,3,4,5,6);",
     "a: start@0 1,2,3 4,5,6;"},
    {"m",
     "USE `a`;" INSERT("mapzones") "('a',0,1,2,3,4,5,6); USE `b`;" INSERT(
         "mapzones") "('a',0,1,1,1,2,2,2);",
     "a: start@0 1,2,3 4,5,6; !skipped its rows in the table b.mapzones, since mapzones has the "
     "map too"},
    {"m.json", "[{\"type\": \"end\",\n \"point_a\": [1, 2", "m.json:2:17: invalid JSON"},
    {"m", FORK("form, track, prebuilt", "'','',1"),
     "a: start@0 1,1,1 5,5,5; stop@0 1,1,1 5,5,5; stop@0"},
    {"m", FORK("data, hookname, limitspeed", "2,'NONE',500"),
     "a: start@0 1,1,1 5,5,5; checkpoint2@0 1,1,1 5,5,5; stop@0"},
    {"m", FORK("hookname, limitspeed", "'trigger',500"), "a: start@0 2,2,2 4,4,4 edge;"},
    {"m", FORK("colour", "1"), UNKNOWN_FORK "with its column colour"},
    {"m", FORK("hookname", "''"), UNKNOWN_FORK "with its column hookname"},
    {"m", FORK("speedlimit, limitspeed", "1,1"), UNKNOWN_FORK "with its column speedlimit"},
    {"m",
     "INSERT INTO zones (MapID, Type, point00, point01, point02, point10, point11, point12) "
     "VALUES (1,0,1,1,1,2,2,2);",
     "m: bTimes' table zones refers to maps, which is missing"},
    {"m.json",
     "[{\"type\": \"end\", \"form\": \"\", \"point_a\": [1, 1, 1], \"point_b\": [2, 2, 2]}]",
     "m: end@0 1,1,1 2,2,2;"},
    {"m.json", "{\"tracks\": {\"bonuses\": []}, \"globalRegions\": {\"cancel\": [" TRIANGLE "]}}",
     "m: stop@-1 0,0,0 1,1,1;"},
    {"m.json",
     "{\"tracks\": {\"main\": {\"zones\": {\"segments\": [{\"checkpoints\": [{\"regions\": "
     "[" TRIANGLE "]}], \"cancel\": [{\"filtername\": \"f\", \"regions\": [" TRIANGLE "]}]}]}}}}",
     "m: start@0 0,0,0 1,1,1; !zone 2: skipped the stop zone: it cancels only those"},
    {"m.json", "{\"a\": 1}", "m.json: the JSON is neither"},
    {"m.json", "[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[", "m.json:1:33: nesting is deeper"},
    {"m.json", "[{\"type\": \"end\", \"track\": 1e99, \"point_a\": [1, 1, 1]}]",
     "m: !entry 1: skipped the end zone: its track is not a valid number"},
    {"m.json", "{\"zones\": [{\"type\": \"end\", \"box\": [[1, 1, 1], [2, 2, 2]]}]}", "m: end@0"},
    {"m", "Zones {\n a { type end", "m:2:14: the file is cut short: a } is missing"},
    {"m", "Zones { a { type \"end } }", "m:1:18: this quotation mark is never closed"},
    {"m", "Zones { a { type } }", "m:1:18: the key before this has no value"},
    {"m", "Zones { } }", "m:1:11: this } closes nothing"},
    {"m", "tracks {{{{{{{{{{{{{{{{{{{{{{{{{{{{{{{{{{", "m:1:40: nesting is deeper"},
    {"m", "VBSP", "m: byte 4: the map's header is cut short"},
};

START_TEST(odd_files_give_their_zones_or_a_precise_error)
{
    const char *described = zones_described(input_of_text(cases[_i][0], cases[_i][1]), &arena);
    ck_assert_msg(strstr(described, cases[_i][2]) == described, "%s", described);
}
END_TEST

START_TEST(an_empty_export_is_a_map_with_no_zones)
{
    static const char *const files[][2] = {
        {"m.json", ""}, {"m.json", "\xEF\xBB\xBF\r\n"}, {"m.zon", " "}, {"m.ini", "\n"}};
    for (size_t i = 0; i < COUNT_OF(files); i++)
        ck_assert_str_eq(zones_described(input_of_text(files[i][0], files[i][1]), &arena), "m:");
}
END_TEST

/* The hull is 32 wide and 62 high, and in TF2 48 wide. */
START_TEST(a_gap_that_the_hull_spans_is_noted)
{
    static const struct {
        const char *yaml;
        size_t notes;
    } gaps[] = {{END_AT("32", "0"), 1},
                {END_AT("32.1", "0"), 0},
                {END_AT("0", "71"), 1},
                {END_AT("0", "71.1"), 0},
                {END_AT("-1", "0"), 0}, /* they overlap, which is a fault */
                {"game: tf2\n" END_AT("48", "0"), 1}};
    for (size_t i = 0; i < COUNT_OF(gaps); i++) {
        const struct input in = input_of_text("m.yaml", gaps[i].yaml);
        ck_assert(zone_file_read(&in, &file, &err));
        zone_map_note_gaps(file.maps.items, &file.arena);
        ck_assert_uint_eq(file.maps.items[0].notes.count, gaps[i].notes);
        zone_file_free(&file);
    }
}
END_TEST

START_TEST(a_database_runs_none_of_its_own_code)
{
    const struct input view = input_of_database(
        "m",
        "CREATE VIEW mapzones " COLUMNS " AS WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL "
        "SELECT i + 1 FROM n) SELECT 'a', 0, i, i, i, i, i, i FROM n",
        &arena);
    ck_assert_ptr_nonnull(strstr(zones_described(view, &arena), "it has no table mapzones"));
    const struct input generated = input_of_database(
        "m",
        "CREATE TABLE mapzones " COLUMNS
        "; ALTER TABLE mapzones ADD track AS (7);" INSERT("mapzones") "('a',0,1,2,3,4,5,6)",
        &arena);
    ck_assert_str_eq(zones_described(generated, &arena), "a: start@0 1,2,3 4,5,6;");
}
END_TEST

START_TEST(a_cut_database_is_refused)
{
    struct input in = zone_sample_named("zones.sq3", &arena);
    in.size = 700;
    ck_assert_ptr_nonnull(strstr(zones_described(in, &arena), "cut or damaged"));
}
END_TEST

static const char *map_described(const char *keys, bool cyclic)
{
    bytes.size = 0;
    write_bsp(&bytes, (struct bsp_options){.entities = arena_format(&arena, "{ %s }", keys),
                                           .cyclic = cyclic});
    return zones_described((struct input){"m.bsp", bytes.bytes, bytes.size}, &arena);
}

#define NAMED "model *1 classname trigger_multiple targetname "
#define MOMENTUM "model *1 classname trigger_momentum_timer_"
#define MODEL_BOUNDS " -10,-20,0 30,20,50 edge;"

static const char *const entities[][2] = {
    {NAMED "MOD_ZONE_END", "m: end@0" MODEL_BOUNDS},
    {NAMED "mod_zone_checkpoint_4", "m: stage4@0" MODEL_BOUNDS},
    {NAMED "mod_zone_bonus_12_start", "m: start@12" MODEL_BOUNDS},
    {NAMED "mod_zone_bonus_2_checkpoint_3", "m: stage3@2" MODEL_BOUNDS},
    {NAMED "climb_startzone", "m: start@0" MODEL_BOUNDS},
    {NAMED "climb_bonus3_endzone", "m: end@3" MODEL_BOUNDS},
    {NAMED "mod_zone_start_left", "m: start@0" MODEL_BOUNDS},
    {NAMED "mod_zone_bonus_end", "m: end@1" MODEL_BOUNDS},
    {NAMED "mod_zone_end_bonus2", "m: end@2" MODEL_BOUNDS},
    {NAMED "climb_bonus_startzone", "m: start@1" MODEL_BOUNDS},
    {NAMED "climb_checkpoint7", "m: stage7@0" MODEL_BOUNDS},
    {NAMED "mod_zone_music", "m:"},
    {NAMED "zone_start", "m:"},
    {MOMENTUM "stage zone_number 5 track_number 1", "m: stage5@1" MODEL_BOUNDS},
    {MOMENTUM "checkpoint checkpoint 2 track_number -1", "m: checkpoint2@-1" MODEL_BOUNDS},
    /* Pitch turns forwards to down, roll turns left to up, and roll comes before yaw. */
    {MOMENTUM "stop angles \"90 0 0\"", "m: end@0 0,-20,-30 50,20,10 edge;"},
    {MOMENTUM "stop angles \"0 90 90\"", "m: end@0 0,-10,-20 50,30,20 edge;"},
    {"model *9 classname trigger_momentum_timer_stop",
     "m: !entity 1: skipped the end zone: it refers to number 9 of the map's 3 models"},
};

START_TEST(a_zon_start_has_a_rule_only_if_it_states_one)
{
    static const char *const rows[][2] = {{"start_on_jump 0", " leave"}, {"speed_limit 350", ""}};
    const char *text = arena_format(
        &arena,
        "tracks { 0 { 1 { triggers { 1 { type 1 zoneProps { properties { %s } } pointsZPos 0 "
        "pointsHeight 8 points { p \"0 0\" p \"9 0\" p \"9 9\" } } } } } }",
        rows[_i][0]);
    ck_assert_str_eq(
        zones_described((struct input){"m.zon", (const uint8_t *)text, strlen(text)}, &arena),
        arena_format(&arena, "m: start@0 0,0,0 9,9,8%s;", rows[_i][1]));
}
END_TEST

START_TEST(entities_become_zones)
{
    ck_assert_str_eq(map_described(entities[_i][0], false), entities[_i][1]);
}
END_TEST

START_TEST(a_cycle_in_a_map_costs_only_its_trigger)
{
    ck_assert_str_eq(
        map_described("model *2 classname trigger_momentum_timer_stop } {" MOMENTUM "start", true),
        "m: start@0" MODEL_BOUNDS
        " !entity 1: skipped the end zone: its tree reaches node 2 twice");
}
END_TEST

/* Whatever is still read must also be written faithfully. The sanitizers judge the rest. */
START_TEST(damaged_samples_are_read_or_refused)
{
    uint64_t seed = 1;
    struct input whole_file;
    for (size_t index = 0; zone_sample(SAMPLE_ZONES, index, &arena, &whole_file); index++) {
        for (size_t round = 0; round < 150; round++) {
            const size_t size = round % 3 ? whole_file.size : random_below(&seed, whole_file.size);
            uint8_t *copy = memcpy(memory_new(size, 1), whole_file.bytes, size);
            for (size_t i = 0; size > 0 && i < round % 3; i++)
                copy[random_below(&seed, size)] ^= (uint8_t)(1U << random_below(&seed, 8));
            if (zone_file_read(&(struct input){whole_file.name, copy, size}, &file, &err))
                check_yaml_round_trip(&file);
            else
                ck_assert_ptr_eq(strstr(err.message, whole_file.name), err.message);
            zone_file_free(&file);
            free(copy);
        }
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, NULL, tear_down);
    tcase_add_loop_test(tests, each_format_is_known_by_content_and_converts_to_yaml, 0,
                        COUNT_OF(samples));
    tcase_add_loop_test(tests, odd_files_give_their_zones_or_a_precise_error, 0, COUNT_OF(cases));
    tcase_add_test(tests, a_database_runs_none_of_its_own_code);
    tcase_add_test(tests, an_empty_export_is_a_map_with_no_zones);
    tcase_add_test(tests, a_gap_that_the_hull_spans_is_noted);
    tcase_add_test(tests, a_cut_database_is_refused);
    tcase_add_loop_test(tests, a_zon_start_has_a_rule_only_if_it_states_one, 0, 2);
    tcase_add_loop_test(tests, entities_become_zones, 0, COUNT_OF(entities));
    tcase_add_test(tests, a_cycle_in_a_map_costs_only_its_trigger);
    tcase_add_test(tests, damaged_samples_are_read_or_refused);
}
