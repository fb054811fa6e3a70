/* Reading a server's styles, and holding a run's movement and clock to its style. */
#include "formats/profile/styles_file.h"
#include "tests/support/scenario.h"
#include "tests/support/suite.h"

#include <string.h>

static bool parse(const char *text, struct styles *out, struct error *err)
{
    const struct input in = {"s.cfg", (const uint8_t *)text, strlen(text)};
    return styles_parse(&in, scenario_arena(), out, err);
}

/* A profile whose styles file has these keys for style 0. */
static const struct profile *profile_with(const char *keys)
{
    struct profile *profile = arena_new(scenario_arena(), 1, sizeof *profile);
    struct error err = {0};
    const char *text = arena_format(scenario_arena(), "Styles { 0 { %s } }", keys);
    ck_assert_msg(parse(text, &profile->server_styles, &err), "%s", err.message);
    return profile;
}

static struct style style_with(const char *keys)
{
    return profile_with(keys)->server_styles.items[0];
}

START_TEST(the_keys_are_read_as_the_timer_reads_them)
{
    struct style style =
        style_with("name Odd GRAVITY 12 speed 2 timescale 0.25 airaccelerate 100.0 "
                   "runspeed 250 kzcheckpoints 1 block_w 1 block_d 1 force_hsw 2 "
                   "htmlcolor 797FD4 a_or_d_only \"\"");
    ck_assert_str_eq(style.name, "Odd");
    ck_assert(style.gravity == 9600 && style.speed == 2 && style.clock_scale == 0.25);
    ck_assert(style.air_acceleration == 100 && style.run_speed == 250);
    ck_assert(style.allows_teleports && !style.allows_saved_states && !style.is_tool_assisted);
    ck_assert(style.keys.blocks_forward && !style.keys.blocks_back && !style.keys.blocks_left &&
              style.keys.blocks_right && !style.keys.one_side_only);
    ck_assert_uint_eq(style.keys.half_sideways, 2);
    style = style_with("gravity 0 timescale 0.5 tas_timescale -1 tas 1");
    ck_assert(style.gravity == 800 && style.clock_scale == 1 && style.is_tool_assisted);
    ck_assert(style_with("specialstring \"bash_bypass; segments\"").allows_saved_states);
    ck_assert_uint_eq(style_with("startinair 1").start, SETTING_UNSET);
    ck_assert_uint_eq(style_with("prespeed 1").start, START_LEAVE);
    ck_assert_uint_eq(style_with("prespeed 2").start, START_GROUND);
    ck_assert_uint_eq(style_with("nozaxisspeed 0").start, START_GROUND);
    ck_assert_uint_eq(style_with("nozaxisspeed 0 startinair 1").start, START_LEAVE);
}
END_TEST

static const char *const faults[][2] = {
    {"", "s.cfg: it is not a shavit-styles.cfg"},
    {"Zones { 0 { } }", "s.cfg: it is not a shavit-styles.cfg"},
    {"Styles {\n0 { gravity low } }", "s.cfg:2:1: style 0: 'gravity' should be a number"},
    {"Styles { 0 { speed 1001 } }", "of at most 1000"},
    {"Styles { 0 { speed { } } }", "'speed' should be a number"},
    {"Styles { 256 { } }", "from 0 to 255"},
    {"Styles { 1 { }\n\n01 { } }", "s.cfg:3:1: style 1 is given twice"},
    {"Styles { 1 {", "cut short"},
};

START_TEST(a_faulty_file_is_refused_with_its_place)
{
    struct styles styles = {0};
    struct error err = {0};
    ck_assert(!parse(faults[_i][0], &styles, &err));
    ck_assert_msg(strstr(err.message, faults[_i][1]), "%s", err.message);
}
END_TEST

/* The worked case's 388 ticks on a scaled clock. The last two come to 32.0100 and 10.0104. */
static const struct {
    const char *keys;
    double ticks;
} clocks[] = {{"speed 0.5", 388},
              {"timescale 0.5", 194},
              {"timescale 2", 776},
              {"timescale 0.0825", 32},
              {"timescale 0.0258", 11}};

static struct replay_copy scaled_copy(double step, double ticks)
{
    const int32_t stretch = (int32_t)rint(2.5 / step);
    struct replay_copy copy = worked_copy(9);
    copy.header.pre_frames *= stretch;
    copy.header.run_frames *= stretch;
    copy.header.post_frames *= stretch;
    copy.header.time = (float)((ticks + 0.175) / 100);
    copy.count *= (size_t)stretch;
    copy.frames = walk((struct vec3){-24, 0, 0}, (struct vec3){step, 0, 0}, copy.count);
    return copy;
}

START_TEST(a_scaled_clock_rounds_up_what_is_over_a_hundredth)
{
    const struct replay_copy copy = scaled_copy(2.5, clocks[_i].ticks);
    struct verify_options options = worked_options();
    options.profile = profile_with(clocks[_i].keys);
    const struct result *result = examined(written(&copy), &options);
    ck_assert_double_eq_tol(result->run.time, (clocks[_i].ticks + 0.175) / 100, 1e-6);
    ck_assert_double_eq_tol(result->run.exact_time, 3.872, 1e-6);
    ck_assert_ptr_null(finding_of(result, FINDING_HEADER_ARITHMETIC));
}
END_TEST

static const struct course *given_course(void *context, const char *map, struct error *err)
{
    (void)map;
    (void)err;
    return *(const struct course **)context;
}

/* Stage 2 is reached 194 ticks into the frames, after 100 more that the timer cut. */
START_TEST(a_split_counts_cut_ticks_on_the_styles_clock)
{
    const struct zone zones[] = {
        {.type = ZONE_START, .box = {{-512, -256, 0}, {0, 256, 128}}},
        {.type = ZONE_STAGE, .number = 2, .box = {{516, -256, 0}, {600, 256, 128}}},
        {.type = ZONE_END, .box = {{1000, -256, 0}, {1200, 256, 128}}}};
    const struct course *course = course_of(zones, COUNT_OF(zones));
    const struct bhoptimer_stage stages[] = {{100, 2, 0, 0}, {100, 1, 1.47F, 210}};
    struct replay_copy copy = worked_copy(11);
    copy.header.surf = true;
    copy.header.stages = stages;
    copy.header.stage_count = COUNT_OF(stages);
    struct verify_options options = options_with_zones(NULL);
    options.stages = STAGES_OF_TIME;
    options.zones = (struct course_lookup){.find = given_course, .context = &course};
    options.profile = profile_with("timescale 0.5");
    const struct result *result = examined(written(&copy), &options);
    ck_assert_uint_eq(result->splits.count, 1);
    ck_assert_double_eq_tol(result->splits.items[0].time, (194 + 100) * 0.005, 0.011);
}
END_TEST

START_TEST(without_flight_a_slow_clock_needs_a_slow_walk)
{
    /* At half speed these steps stand for 288 and 292 units per second. */
    const struct replay_copy copy = scaled_copy(_i == 0 ? 1.44 : 1.46, 388);
    struct verify_options options = options_with_zones(NULL);
    options.profile = profile_with("timescale 0.5");
    const struct result *result = examined(written(&copy), &options);
    if (_i == 0)
        assert_verdict(result, VERDICT_UNVERIFIABLE);
    else
        must_find(result, FINDING_PHYSICS, SEVERITY_WARNING, "nothing shows that it slowed");
}
END_TEST

START_TEST(a_stock_style_is_assumed_only_if_the_fall_is_within_one_percent)
{
    static const double gravities[] = {400, 403.5, 404.5, 800};
    struct replay_copy copy = example_copy(1, gravities[_i]);
    copy.header.style = 8;
    const struct verify_options options = options_with_zones(NULL);
    const struct result *result = examined(written(&copy), &options);
    ck_assert((remark_of(&result->assumptions, "style") != NULL) == (_i < 2));
    ck_assert_pstr_eq(result->style_name, _i < 2 ? "Low Gravity" : NULL);
    ck_assert((finding_of(result, FINDING_PHYSICS) != NULL) == (_i == 2));
}
END_TEST

/* The example's frames on a clock at half rate. At 50 ticks per second they are slow motion. */
static struct replay_copy slow_motion(float tickrate)
{
    struct replay_copy copy = example_copy(1, 800);
    struct bhoptimer_header *header = &copy.header;
    header->style = 9;
    header->tickrate = tickrate;
    header->time = (float)((ceil(header->run_frames / 2.0) - 1 + header->start_fraction +
                            header->end_fraction) /
                           tickrate);
    return copy;
}

START_TEST(slow_motion_must_slow_the_player_and_the_clock)
{
    struct verify_options options = options_with_zones(NULL);
    struct replay_copy copy = slow_motion(50);
    const struct result *result = examined(written(&copy), &options);
    assert_verdict(result, VERDICT_UNVERIFIABLE);
    ck_assert_ptr_nonnull(remark_of(&result->assumptions, "style"));

    mend_time(&copy); /* a server's own style, which leaves the clock alone */
    result = examined(written(&copy), &options);
    assert_verdict(result, VERDICT_REVIEW);
    ck_assert_ptr_null(remark_of(&result->assumptions, "style"));

    copy = slow_motion(100); /* a normal run, relabelled */
    must_find(examined(written(&copy), &options), FINDING_HEADER_ARITHMETIC, SEVERITY_ERROR,
              "does not move that slowly");
    copy.header.style = 0;
    options.profile = profile_with("timescale 0.5");
    must_find(examined(written(&copy), &options), FINDING_PHYSICS, SEVERITY_WARNING, "");
}
END_TEST

START_TEST(a_style_may_skip_the_start_fraction_of_a_player_who_is_not_level)
{
    struct replay_copy copy = scaled_copy(2.5, 388);
    copy.frames[17].z = _i == 1 ? 0 : 1;
    copy.header.start_fraction = 0;
    mend_time(&copy);
    struct verify_options options = worked_options();
    options.profile = profile_with(_i == 2 ? "" : "nozaxisspeed 0");
    assert_verdict(examined(written(&copy), &options),
                   _i == 0 ? VERDICT_CONSISTENT : VERDICT_REVIEW);
}
END_TEST

void add_tests(TCase *tests)
{
    use_scenario_fixture(tests);
    tcase_add_test(tests, the_keys_are_read_as_the_timer_reads_them);
    tcase_add_loop_test(tests, a_faulty_file_is_refused_with_its_place, 0, COUNT_OF(faults));
    tcase_add_loop_test(tests, a_scaled_clock_rounds_up_what_is_over_a_hundredth, 0,
                        COUNT_OF(clocks));
    tcase_add_test(tests, a_split_counts_cut_ticks_on_the_styles_clock);
    tcase_add_loop_test(tests, without_flight_a_slow_clock_needs_a_slow_walk, 0, 2);
    tcase_add_loop_test(tests, a_stock_style_is_assumed_only_if_the_fall_is_within_one_percent, 0,
                        4);
    tcase_add_test(tests, slow_motion_must_slow_the_player_and_the_clock);
    tcase_add_loop_test(tests, a_style_may_skip_the_start_fraction_of_a_player_who_is_not_level, 0,
                        3);
}
