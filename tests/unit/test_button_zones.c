/* Buttons and a draft's sources, as zone files and maps hold them. */
#include "match/route_mark.h"
#include "tests/support/scenario.h"
#include "tests/support/suite.h"
#include "tests/support/write_bsp.h"
#include "tests/support/zone_checks.h"

#include <string.h>

#define BUTTON "classname func_button origin \"100 0 0\" targetname "
#define BRUSH " 90,-20,0 130,20,50;"

static const char *const entities[][2] = {
    {"model *1 " BUTTON "climb_startbutton", "m: start@0" BRUSH},
    {"model *1 " BUTTON "CLIMB_ENDBUTTON", "m: end@0" BRUSH},
    {"model *1 " BUTTON "climb_bonus12_startbutton", "m: start@12" BRUSH},
    {"model *2 " BUTTON "climb_bonus1_endbutton", "m: end@1 90,-20,0 130,20,150;"},
    {BUTTON "climb_endbutton", "m: end@0 100,0,0 100,0,0;"},
    {"model *1 " BUTTON "climb_startbutton_bonus1", "m:"},
    {"model *1 " BUTTON "climb_bonus_endbutton", "m:"},
    {"model *1 " BUTTON "climb_startbuttonx", "m:"},
    {"model *1 classname func_door targetname climb_startbutton", "m:"},
};

START_TEST(a_maps_buttons_go_by_their_exact_names)
{
    struct buffer bytes = {0};
    write_bsp(&bytes, (struct bsp_options){
                          .entities = arena_format(scenario_arena(), "{ %s }", entities[_i][0])});
    const struct input in = {"m.bsp", bytes.bytes, bytes.size};
    ck_assert_str_eq(zones_described(in, scenario_arena()), entities[_i][1]);
    struct zone_file file = {0};
    struct error err;
    ck_assert(zone_file_read(&in, &file, &err));
    const struct course *course = &file.maps.items[0].course;
    for (size_t i = 0; i < course->zones.count; i++)
        ck_assert_int_eq(course->zones.items[i].shape, SHAPE_BUTTON);
    check_yaml_round_trip(&file);
    zone_file_free(&file);
    buffer_free(&bytes);
}
END_TEST

#define HASH "sha256: 0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef"
#define ROUTE "route: [0 0 0, 1 1 1, 2 2 2]"

static const char *const bad_sources[][2] = {
    {"[]", "one or more runs"},
    {"[{" HASH ", " ROUTE "}]", "steps"},
    {"[{" HASH "0, steps: 2, " ROUTE "}]", "64 hexadecimal digits"},
    {"[{" HASH ", steps: -1, " ROUTE "}]", "steps"},
    {"[{" HASH ", steps: 2, route: [0 0 0]}]", "three points"},
};

START_TEST(a_faulty_source_is_refused)
{
    const char *text =
        arena_format(scenario_arena(), "zones: []\ninferred_from: %s", bad_sources[_i][0]);
    const char *said = zones_described(
        (struct input){"m.yaml", (const uint8_t *)text, strlen(text)}, scenario_arena());
    ck_assert_msg(strstr(said, "m.yaml:2:") && strstr(said, bad_sources[_i][1]), "%s", said);
}
END_TEST

START_TEST(a_route_is_known_to_a_tenth_of_a_unit_and_within_eight_frames)
{
    const struct vec3 step = {2, 1, 0};
    const struct recording *rec =
        recording_of(walk((struct vec3){0, 0, 0}, step, 100), 100, 0.01, 0);
    const struct route_mark mark = route_mark_of(rec, 20, 99);
    ck_assert(follows_route(rec, 12, &mark) && follows_route(rec, 28, &mark));
    ck_assert(!follows_route(rec, 11, &mark) && !follows_route(rec, 29, &mark));
    for (size_t i = 0; i < ROUTE_MARK_POINTS; i++) {
        struct route_mark moved = mark;
        moved.points[i].z = 0.09;
        ck_assert(follows_route(rec, 20, &moved));
        moved.points[i].z = 0.11;
        ck_assert(!follows_route(rec, 20, &moved));
    }
}
END_TEST

void add_tests(TCase *tests)
{
    use_scenario_fixture(tests);
    tcase_add_loop_test(tests, a_maps_buttons_go_by_their_exact_names, 0, COUNT_OF(entities));
    tcase_add_loop_test(tests, a_faulty_source_is_refused, 0, COUNT_OF(bad_sources));
    tcase_add_test(tests, a_route_is_known_to_a_tenth_of_a_unit_and_within_eight_frames);
}
