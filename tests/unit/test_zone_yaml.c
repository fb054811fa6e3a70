#include "base/limits.h"
#include "formats/profile/profile.h"
#include "formats/zone/yaml_write.h"
#include "tests/support/suite.h"
#include "tests/support/zone_checks.h"
#include "tests/support/zone_samples.h"

#include <string.h>

static struct arena arena;
static struct buffer text;
static struct zone_file file;
static struct profile profile;
static struct error err;

static void tear_down(void)
{
    arena_free(&arena);
    buffer_free(&text);
    zone_file_free(&file);
    arena_free(&profile.arena);
    profile = (struct profile){0};
}

#define BOX "box: [[0, 0, 0], [1, 2, 3]]"
#define BOUNDS " 0,0,0 1,2,3;"

/* A file, and how its description or its error begins. */
static const char *const cases[][2] = {
    {"zones: [{type: start, box: [[1, 0, 3], [0, 2, 0]]}]", "m: start@0" BOUNDS},
    {"\xEF\xBB\xBFZONES:\r\n- Type: END # why\r\n  BOX: [\"0 0 0\", ['1', \"2\", +3.0]]\r\n",
     "m: end@0" BOUNDS},
    {"zones: [{type: stop, polygon: {points: [0 0 7, '1, 0', [1 2]], bottom: 0, height: 3}}]",
     "m: stop@0" BOUNDS},
    {"map: workshop/12/a\nzones: []\n---\nmap: b\nzones: []\n---\n", "a: | b:"},
    {"zones: [{type: stage, " BOX "}, {type: checkpoint, " BOX "}, {type: stage, " BOX "}]",
     "m: stage2@0" BOUNDS " stage3@0" BOUNDS " checkpoint1@0" BOUNDS},
    {"zones: [&a {type: end, track: 1, " BOX
     "}, &b {track: 2, <<: *a}, {<<: [*b, *a], type: stop}]",
     "m: end@1" BOUNDS " end@2" BOUNDS " stop@2" BOUNDS},
    {"", "m.yaml:1:1: the file is empty"},
    {"zonez: []", "m.yaml:1:1: unknown key 'zonez' in a zone file: did you mean 'zones'?"},
    {"map: a", "m.yaml:1:1: a zone file needs the key 'zones'"},
    {"version: 2\nshiny: 1", "m.yaml:1:10: version 2 needs a newer ticktrace"},
    {"trigger: centre\nzones: []", "m.yaml:1:10: unknown trigger 'centre': did you mean 'center'?"},
    {"precision: -1\nzones: []",
     "m.yaml:1:12: precision must be a number from 0 to 1000, not '-1'"},
    {"zones: []\nZones: []", "m.yaml:2:1: the key 'Zones' is given twice"},
    {"map: a\nzones: []\n---\nmap: A\nzones: []", "m.yaml:4:6: this is a second document"},
    {"zones:\n\t- type: end", "m.yaml:2:1: YAML is indented with spaces, not tabs"},
    {"zones: [\n", "m.yaml:2:1: invalid YAML"},
    {"zones:\r\n- \xC3\xA9\x01", "m.yaml:2:4: invalid YAML: control characters"},
    {"zones: &a [*a]", "m.yaml:1:12: the alias *a names no anchor"},
    {"map: \"a\\0b\"", "m.yaml:1:6: the text holds a zero character"},
    {"zones:\n- type: strat", "m.yaml:2:9: unknown type 'strat': did you mean 'start'?"},
    {"zones:\n- type: end", "m.yaml:2:3: a zone needs a shape"},
    {"zones:\n- {type: end, planes: [], " BOX "}", "m.yaml:2:27: a zone has one shape"},
    {"zones:\n- {type: end, track: 1.5}", "m.yaml:2:22: track must be a whole number from -1"},
    {"zones:\n- {type: end, max_speed: 9}", "m.yaml:2:26: only a start zone can have 'max_speed'"},
    {"zones:\n- {type: end, number: 9}", "m.yaml:2:23: only a stage or a checkpoint"},
    {"zones:\n- {type: stage, required: maybe}", "m.yaml:2:27: required must be true or false"},
    {"zones:\n- {type: stage, number: 2, " BOX "}\n- {type: stage}",
     "m.yaml:3:3: give a number to every stage"},
    {"zones:\n- {type: end, box: [[0, 0, 0], [1,5, 2, 3]]}",
     "m.yaml:2:32: a corner must be 3 numbers, as [x, y, z], not a list of 4 items"},
    {"zones:\n- {type: end, box: [[0, 0, .nan], [1, 2, 3]]}", "m.yaml:2:28: a coordinate must be"},
    {"zones:\n- {type: end, box: [[0, 0, 1e30], [1, 2, 3]]}", "m.yaml:2:20: a coordinate lies far"},
};

START_TEST(files_give_their_zones_or_a_precise_error)
{
    const char *described = zones_described(input_of_text("m.yaml", cases[_i][0]), &arena);
    ck_assert_msg(strncmp(described, cases[_i][1], strlen(cases[_i][1])) == 0, "%s", described);
}
END_TEST

START_TEST(every_key_is_read_and_written)
{
    const struct input in = zone_sample_named("zones.yaml", &arena);
    ck_assert(zone_file_read(&in, &file, &err));
    zone_yaml_write(&zone_file_find(&file, "workshop/1/BHOP_SAMPLE")->course, &text);
    ck_assert_str_eq(
        buffer_text(&text),
        "version: 1\nmap: bhop_sample\ngame: csgo\ntrigger: center\nstart: rested\n"
        "precision: 0.25\nteleports: listed\nzones:\n"
        "- type: start\n  max_speed: 300\n  box: [[0, 0, 0], [64, 32.5, 16]]\n"
        "- type: stage\n  number: 2\n  name: Ramp room\n  polygon:\n    points:\n"
        "    - [100, 0]\n    - [200, 0]\n    - [150, 10]\n    - [200, 50]\n    - [100, 50]\n"
        "    bottom: 0\n    height: 9\n"
        "- type: checkpoint\n  number: 1\n  trigger: edge\n  required: true\n"
        "  box: [[300, 0, 0], [310, 9, 0]]\n"
        "- type: start\n  track: 1\n  start: ground\n  max_speed: 300\n"
        "  box: [[0, 0, 0], [64, 32.5, 16]]\n"
        "- type: end\n  track: -1\n  planes:\n  - [1, 1, 1, 600]\n  - [-1, 0, 0, -500]\n"
        "  - [0, -1, 0, 0]\n  - [0, 0, -1, 0.1]\n");
}
END_TEST

START_TEST(awkward_names_and_numbers_read_back)
{
    const struct input in = input_of_text(
        "m.yaml", "map: 'null'\nzones: []\n---\nmap: \"a: b #\\n\\e\"\nzones: []\n---\nmap: '~'\n"
                  "zones: [{type: end, box: [[1e-12, 0.30000000000000004, -0], [1, 2, 3]]}]");
    ck_assert(zone_file_read(&in, &file, &err));
    ck_assert_uint_eq(file.maps.count, 3);
    check_yaml_round_trip(&file);
}
END_TEST

static const char *described_text(void)
{
    return zones_described((struct input){"m.yaml", text.bytes, text.size}, &arena);
}

START_TEST(utf16_is_read)
{
    buffer_string(&text, "\xFF\xFE");
    for (const char *at = cases[0][0]; *at; at++)
        buffer_add(&text, (char[]){*at, 0}, 2);
    ck_assert_str_eq(described_text(), cases[0][1]);
}
END_TEST

START_TEST(nesting_is_limited_through_aliases_too)
{
    buffer_repeat(&text, "[", 100000);
    ck_assert_str_eq(described_text(), "m.yaml:1:33: nesting is deeper than the limit of 32");
    text.size = 0;
    buffer_string(&text, "- &a0 []\n");
    for (int i = 1; i < 40; i++)
        buffer_format(&text, "- &a%d [*a%d]\n", i, i - 1);
    ck_assert_str_eq(described_text(), "m.yaml:32:9: nesting is deeper than the limit of 32");
}
END_TEST

START_TEST(expanded_nodes_are_limited)
{
    buffer_string(&text, "- &a0 x\n");
    for (int i = 1; i < 12; i++) {
        buffer_format(&text, "- &a%d [", i);
        buffer_repeat(&text, arena_format(&arena, "*a%d, ", i - 1), 10);
        buffer_string(&text, "]\n");
    }
    ck_assert_str_eq(described_text(), "m.yaml:8:23: there are more nodes than the limit of 5 "
                                       "million, with any aliases expanded");
}
END_TEST

START_TEST(points_are_limited)
{
    buffer_string(&text, "zones: [{type: end, polygon: {bottom: 0, height: 1, points: [");
    buffer_repeat(&text, "[0, 0], ", LIMIT_SHAPE_PARTS + 1);
    buffer_string(&text, "]}}]");
    ck_assert_str_eq(described_text(),
                     "m.yaml:1:61: there are 1025 points, more than the limit of 1,024");
}
END_TEST

START_TEST(a_profile_is_read_beside_its_folder)
{
    struct input in = zone_sample_named("profile.yaml", &arena);
    in.name = "server/profile.yaml";
    ck_assert_msg(profile_parse(&in, &profile, &err), "%s", err.message);
    ck_assert_uint_eq(profile.zones.count, 2);
    ck_assert_str_eq(profile.zones.items[0], "server/zones");
    ck_assert_str_eq(profile.zones.items[1], "/srv/zones.sql");
    ck_assert_str_eq(profile.records, "server/../times.csv");
    ck_assert_int_eq(profile.settings.value[SETTING_TRIGGER], TRIGGER_CENTER);
    const struct style style = profile.styles.items[0];
    ck_assert(style.number == 3 && style.gravity == 400 && style.speed == 2 &&
              style.air_acceleration == 100 && style.start == START_GROUND);
    ck_assert_str_eq(style.name, "Low gravity");
    ck_assert_str_eq(profile.aliases.items[0].map, "bhop_a_fix");
    ck_assert_str_eq(profile.aliases.items[0].zones_of, "bhop_a");
    const struct acceptance accepted = profile.accepted.items[0];
    ck_assert_mem_eq(accepted.sha256, "0123456789abcdef0", 17);
    ck_assert_str_eq(accepted.code, "teleport");
    ck_assert_str_eq(accepted.reason, "a map portal");
    ck_assert(accepted.line == 9 && accepted.column == 14);
}
END_TEST

static const char *const bad_profiles[][2] = {
    {"zone: a", "p:1:1: unknown key 'zone' in a profile: did you mean 'zones'?"},
    {"zones: [[a]]", "p:1:9: zones must be a path"},
    {"styles: {normal: {}}", "p:1:10: a style's key must be its number"},
    {"styles: {1: {}, 01: {}}", "p:1:17: style 1 is given twice"},
    {"styles: {1: {gravity: 0}}", "p:1:23: gravity must be a number"},
    {"aliases: [a]", "p:1:10: aliases must be a map"},
    {"aliases: {a: }", "p:1:14: an alias must be the map whose zones are used"},
    {"accept: [{hash: ab, code: x}]", "p:1:10: an accepted finding needs the key 'reason'"},
    {"accept: [{hash: ab, code: x, reason: y}]", "p:1:17: sha256 must be the 64 digits"},
    {"accept: [{sha256: a, hash: b}]", "p:1:28: 'hash' gives the sha256 a second time"},
    {"accept:\n---\ngame: css", "p:3:1: a profile has only one document"},
};

START_TEST(a_bad_profile_gives_its_place)
{
    const struct input in = input_of_text("p", bad_profiles[_i][0]);
    ck_assert(!profile_parse(&in, &profile, &err));
    ck_assert_msg(strstr(err.message, bad_profiles[_i][1]) == err.message, "%s", err.message);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, NULL, tear_down);
    tcase_add_loop_test(tests, files_give_their_zones_or_a_precise_error, 0, COUNT_OF(cases));
    tcase_add_test(tests, every_key_is_read_and_written);
    tcase_add_test(tests, awkward_names_and_numbers_read_back);
    tcase_add_test(tests, utf16_is_read);
    tcase_add_test(tests, nesting_is_limited_through_aliases_too);
    tcase_add_test(tests, expanded_nodes_are_limited);
    tcase_add_test(tests, points_are_limited);
    tcase_add_test(tests, a_profile_is_read_beside_its_folder);
    tcase_add_loop_test(tests, a_bad_profile_gives_its_place, 0, COUNT_OF(bad_profiles));
}
