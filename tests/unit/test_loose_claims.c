/* Verdicts where the timer counts loosely, or the recording does not hold the whole run. */
#include "model/float_sum.h"
#include "tests/support/scenario.h"
#include "tests/support/suite.h"
#include "tests/support/write_replays.h"
#include "ticktrace.h"

#include <string.h>

START_TEST(a_recording_that_stops_short_of_its_finish_is_no_mismatch)
{
    /* The worked case from a `center` server, which kept the frames of the run but the last one,
     * or two. */
    const int32_t count = 401 - _i;
    const struct replay_copy copy = {
        .header = {.version = 4, .map = "worked", .run_frames = count, .time = (float)count / 100},
        .frames = walk((struct vec3){-1.5, 0, 0}, (struct vec3){2.5, 0, 0}, (size_t)count),
        .count = (size_t)count};
    struct verify_options options = worked_options();
    options.interval_seconds = 0.01;
    const struct result *result = examined(written(&copy), &options);
    assert_verdict(result, _i == 0 ? VERDICT_CONSISTENT : VERDICT_UNVERIFIABLE);
    if (_i == 0)
        ck_assert(result->run.end.is_carried && remark_of(&result->assumptions, "end-step"));
    else
        ck_assert_ptr_nonnull(strstr(result->error_message, "stops before the timer's finish"));
    options.settings.value[SETTING_TRIGGER] = TRIGGER_EDGE;
    assert_verdict(examined(written(&copy), &options), VERDICT_MISMATCH);
}
END_TEST

START_TEST(no_setting_is_fitted_to_reach_a_finish_that_was_not_recorded)
{
    /* In the air from a jump, until two frames before the hull, or its centre, is in the
     * end zone. */
    const size_t count = _i == 2 ? 405 : 399;
    const struct replay_copy copy = {
        .header = {.version = 4,
                   .map = "worked",
                   .run_frames = (int32_t)count,
                   .time = (float)count / 100},
        .frames = walk((struct vec3){-14, 0, 0}, (struct vec3){2.5, 0, 0}, count),
        .count = count};
    for (size_t i = 1; i < count; i++)
        copy.frames[i].flags = 0;
    struct verify_options options = worked_options();
    options.interval_seconds = 0.01;
    options.settings.value[SETTING_GAME] = _i == 1 ? GAME_CSS : SETTING_UNSET;
    options.settings.value[SETTING_TRIGGER] = _i == 2 ? TRIGGER_CENTER : SETTING_UNSET;
    const struct result *result = examined(written(&copy), &options);
    assert_verdict(result, VERDICT_UNVERIFIABLE);
    ck_assert(!result->is_timed);
}
END_TEST

START_TEST(a_finish_that_only_another_hull_reaches_is_no_mismatch)
{
    /* A fall towards the top of the end zone, which `center` lowers to 97 in CS:S and 92
     * in CS:GO. */
    struct replay_copy copy = {.header = {.version = 9,
                                          .map = "worked",
                                          .pre_frames = 9,
                                          .run_frames = 442,
                                          .tickrate = 100,
                                          .start_fraction = 0.3875F},
                               .frames =
                                   walk((struct vec3){-24, 0, 0}, (struct vec3){2.5, 0, 0}, 451),
                               .count = 451};
    for (size_t i = 300; i < copy.count; i++)
        copy.frames[i].z = (float)(93 + 2 * (450 - i));
    mend_time(&copy);
    struct verify_options options = worked_options();
    options.settings.value[SETTING_TRIGGER] = TRIGGER_CENTER;
    assert_verdict(examined(written(&copy), &options), VERDICT_UNVERIFIABLE);
    options.settings.value[SETTING_GAME] = GAME_CSS;
    assert_verdict(examined(written(&copy), &options), VERDICT_MISMATCH);
}
END_TEST

START_TEST(a_stage_cannot_be_reached_after_the_finish)
{
    /* The worked case with 500 ticks cut from stage 1, and then with that count taken out. */
    const int32_t cut = _i == 0 ? 500 : 0;
    const struct bhoptimer_stage stages[] = {{cut, 2, 0, 0}, {cut, 1, 6.9F, 206}};
    const struct replay_copy copy = {
        .header = {.version = 11,
                   .map = "worked",
                   .pre_frames = 16,
                   .run_frames = 388,
                   .post_frames = 47,
                   .time = 3.88175F + (float)cut / 100,
                   .tickrate = 100,
                   .start_fraction = 0.9875F,
                   .end_fraction = 0.1875F,
                   .surf = true,
                   .stages = stages,
                   .stage_count = COUNT_OF(stages)},
        .frames = walk((struct vec3){-24, 0, 0}, (struct vec3){2.5, 0, 0}, 451),
        .count = 451};
    const struct verify_options options = worked_options();
    const struct result *result = examined(written(&copy), &options);
    assert_verdict(result, _i == 0 ? VERDICT_CONSISTENT : VERDICT_MISMATCH);
    if (_i == 1)
        must_find(result, FINDING_HEADER_ARITHMETIC, SEVERITY_ERROR,
                  "stage 2 was reached after 6.9");
}
END_TEST

START_TEST(an_influx_replay_may_hold_frames_around_its_run)
{
    static const struct {
        double time;
        enum verdict with_zones, without;
    } cases[] = {{3.88, VERDICT_CONSISTENT, VERDICT_UNVERIFIABLE},
                 {3.86, VERDICT_MISMATCH, VERDICT_UNVERIFIABLE},
                 {4.54, VERDICT_MISMATCH, VERDICT_MISMATCH}};
    struct buffer out = {0};
    write_influx(&out,
                 &(struct replay_header){
                     .map = "worked", .player = "", .time = cases[_i].time, .tickrate = 100},
                 walk((struct vec3){-24, 0, 0}, (struct vec3){2.5, 0, 0}, 451), 451);
    const struct input file = {"a.rec", out.bytes, out.size};
    const struct verify_options zones = worked_options();
    const struct verify_options none = options_with_zones(NULL);
    assert_verdict(examined(file, &zones), cases[_i].with_zones);
    assert_verdict(examined(file, &none), cases[_i].without);
    buffer_free(&out);
}
END_TEST

START_TEST(a_whole_tick_timer_may_notice_a_teleport_one_tick_late)
{
    struct frame *frames = walk((struct vec3){-24, 0, 0}, (struct vec3){2.5, 0, 0}, 310);
    for (size_t i = 300; i < 310; i++)
        frames[i].x += 300;
    struct claim claim = claim_of((300 + _i - 17) * 0.01);
    claim.start_frame = 16;
    claim.end_frame = 300 + _i;
    claim.frames = FRAMES_EXACT;
    struct capture capture = {0};
    capture_reset(&capture);
    struct recording *rec = LIST_ADD(scenario_arena(), &capture.recordings);
    *rec = *recording_of(frames, 310, 0.01, 0);
    rec->rules = "momentum";
    *LIST_ADD(scenario_arena(), &rec->claims) = claim;
    const struct verify_options options = worked_options();
    const struct input_file file = {.input.name = "late", .capture = &capture};
    const struct result *result =
        ticktrace_examine(&options, &file, scenario_arena(), scenario_arena()).items->result;
    assert_verdict(result, _i == 0 || _i == 1 ? VERDICT_CONSISTENT : VERDICT_MISMATCH);
    ck_assert_double_eq_tol(result->run.time, 2.83, 1e-9);
}
END_TEST

START_TEST(a_float_clock_is_explained)
{
    /* Ten minutes at a crawl. */
    struct replay_copy copy = {.header = {.version = 7,
                                          .map = "long",
                                          .run_frames = 60000,
                                          .tickrate = 100,
                                          .time = float_sum(0.01, 60000)},
                               .frames =
                                   walk((struct vec3){0, 0, 0}, (struct vec3){0.1, 0, 0}, 60000),
                               .count = 60000};
    const struct verify_options options = options_with_zones(NULL);
    const struct result *result = examined(written(&copy), &options);
    assert_verdict(result, VERDICT_UNVERIFIABLE);
    must_find(result, FINDING_FLOAT_DRIFT, SEVERITY_NOTE, "true time is 600.000000 s");
    copy.header.time = 599.99F;
    must_find(examined(written(&copy), &options), FINDING_HEADER_ARITHMETIC, SEVERITY_NOTE,
              "a tick out");
    copy.header.time = 599.98F;
    assert_verdict(examined(written(&copy), &options), VERDICT_MISMATCH);
}
END_TEST

START_TEST(a_float_sum_says_when_it_needed_the_extra_tick)
{
    const struct replay_copy copy = {
        .header = {.version = 7,
                   .map = "worked",
                   .pre_frames = 16,
                   .run_frames = 388 + _i,
                   .post_frames = 47 - _i,
                   .tickrate = 100,
                   .time = float_sum(0.01, 388 + _i)},
        .frames = walk((struct vec3){-24, 0, 0}, (struct vec3){2.5, 0, 0}, 451),
        .count = 451};
    const struct verify_options options = worked_options();
    const struct result *result = examined(written(&copy), &options);
    assert_verdict(result, VERDICT_CONSISTENT);
    ck_assert((remark_of(&result->assumptions, "tick") != NULL) == (_i != 0));
}
END_TEST

void add_tests(TCase *tests)
{
    use_scenario_fixture(tests);
    tcase_add_loop_test(tests, a_recording_that_stops_short_of_its_finish_is_no_mismatch, 0, 2);
    tcase_add_loop_test(tests, no_setting_is_fitted_to_reach_a_finish_that_was_not_recorded, 0, 3);
    tcase_add_test(tests, a_finish_that_only_another_hull_reaches_is_no_mismatch);
    tcase_add_loop_test(tests, a_stage_cannot_be_reached_after_the_finish, 0, 2);
    tcase_add_loop_test(tests, an_influx_replay_may_hold_frames_around_its_run, 0, 3);
    tcase_add_loop_test(tests, a_whole_tick_timer_may_notice_a_teleport_one_tick_late, -1, 3);
    tcase_add_test(tests, a_float_clock_is_explained);
    tcase_add_loop_test(tests, a_float_sum_says_when_it_needed_the_extra_tick, -1, 2);
}
