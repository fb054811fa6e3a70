/* Honest flight under other physics, which verification must recognise rather than report. */
#include "tests/support/movement.h"
#include "tests/support/scenario.h"
#include "tests/support/suite.h"

#include <string.h>

enum { LEG_FRAMES = 300 };

struct leg {
    float gravity, air_acceleration;
};

/* Hops on the spot under each physics in turn, reversing the strafe so that acceleration limits it.
 * The run is all of the frames but the first and the last. */
static struct replay_copy hops(const struct leg *legs, size_t leg_count)
{
    const size_t count = leg_count * LEG_FRAMES;
    struct replay_copy copy = {.header = {.version = 9,
                                          .map = "m",
                                          .pre_frames = 1,
                                          .run_frames = (int32_t)count - 2,
                                          .post_frames = 1,
                                          .tickrate = 100},
                               .frames = arena_new(scenario_arena(), count, sizeof(struct frame)),
                               .count = count};
    struct player_state body = player_standing_at(0, 0);
    for (size_t i = 0; i < count; i++) {
        const struct user_command command = {.sidemove = i % 2 ? 100 : -100,
                                             .buttons = BUTTON_JUMP};
        struct movement_rules rules = bhop_rules(0.01f, legs[i / LEG_FRAMES].gravity);
        rules.vars.air_acceleration = legs[i / LEG_FRAMES].air_acceleration;
        copy.frames[i] = movement_tick(&body, command, &rules);
    }
    mend_time(&copy);
    return copy;
}

static void assert_assumed(const struct result *result, const char *code, const char *words)
{
    const char *message = remark_of(&result->assumptions, code);
    ck_assert_msg(message && strstr(message, words), "%s: %s", code, message ? message : "none");
    ck_assert_ptr_null(finding_of(result, FINDING_PHYSICS));
}

START_TEST(a_low_air_acceleration_is_fitted_unless_it_is_given)
{
    const struct replay_copy copy = hops(&(struct leg){800, 10}, 1);
    struct verify_options options = options_with_zones(NULL);
    assert_assumed(examined(written(&copy), &options), "air-acceleration", "of 10 is assumed");
    options.air_acceleration = 1000;
    must_find(examined(written(&copy), &options), FINDING_PHYSICS, SEVERITY_WARNING, "land where");
}
END_TEST

START_TEST(half_life_has_its_own_gravity)
{
    const struct replay_copy copy = hops(&(struct leg){600, 1000}, 1);
    struct verify_options options = options_with_zones(NULL);
    must_find(examined(written(&copy), &options), FINDING_PHYSICS, SEVERITY_WARNING,
              "gravity of 600");
    options.settings.value[SETTING_GAME] = GAME_HL2;
    const struct result *result = examined(written(&copy), &options);
    ck_assert_ptr_null(finding_of(result, FINDING_PHYSICS));
    ck_assert_double_eq(result->flight.expected_gravity, 600);
}
END_TEST

START_TEST(a_gentler_fall_in_part_of_a_run_is_put_down_to_the_map)
{
    const struct leg legs[] = {{400, 1000}, {800, 1000}, {400, 1000}, {800, 1000}, {400, 1000}};
    const struct replay_copy copy = hops(legs, COUNT_OF(legs));
    const struct verify_options options = options_with_zones(NULL);
    assert_assumed(examined(written(&copy), &options), "gravity", "as if gravity were 400");
}
END_TEST

void add_tests(TCase *tests)
{
    use_scenario_fixture(tests);
    tcase_add_test(tests, a_low_air_acceleration_is_fitted_unless_it_is_given);
    tcase_add_test(tests, half_life_has_its_own_gravity);
    tcase_add_test(tests, a_gentler_fall_in_part_of_a_run_is_put_down_to_the_map);
}
