/* Verdicts, findings and statistics, on the example run and on changed copies of it. */
#include "platform/process.h"
#include "tests/support/scenario.h"
#include "tests/support/suite.h"

#include <string.h>

static struct verify_options example_options(void)
{
    const char *source = os_environment("SOURCE");
    return options_with_zones(
        arena_format(scenario_arena(), "%s/zones/bhop_example.yaml", source ? source : "."));
}

static const struct result *verified(const struct replay_copy *copy, enum verdict verdict)
{
    const struct verify_options options = example_options();
    const struct result *result = examined(written(copy), &options);
    assert_verdict(result, verdict);
    return result;
}

START_TEST(an_honest_run_draws_no_finding)
{
    const struct replay_copy copy = example_copy((uint64_t)_i + 1, 800);
    const struct result *result = verified(&copy, VERDICT_CONSISTENT);
    ck_assert_uint_eq(result->findings.count, 0);
    ck_assert_double_gt(result->flight.share, 0.99);
    ck_assert_double_eq_tol(result->flight.gravity, 800, 0.5);
}
END_TEST

START_TEST(low_gravity_fails_only_vertically_until_it_is_declared)
{
    const struct replay_copy copy = example_copy(1, 600);
    const struct result *result = verified(&copy, VERDICT_REVIEW);
    must_find(result, FINDING_PHYSICS, SEVERITY_WARNING, "--gravity 600 would fit");
    ck_assert_uint_eq(result->findings.count, 1);
    struct verify_options options = example_options();
    options.gravity = _i == 0 ? 600 : 0.75;
    assert_verdict(examined(written(&copy), &options), VERDICT_CONSISTENT);
}
END_TEST

START_TEST(a_timescale_slows_the_movement_and_not_the_clock)
{
    struct replay_copy copy = example_copy(1, 800);
    copy.header.tickrate = 50;
    mend_time(&copy);
    verified(&copy, VERDICT_REVIEW);
    struct verify_options options = example_options();
    options.timescale = 0.5;
    assert_verdict(examined(written(&copy), &options), VERDICT_CONSISTENT);
}
END_TEST

START_TEST(forged_inputs_fail_the_steering_and_absent_ones_skip_it)
{
    const struct replay_copy copy = example_copy(1, 800);
    for (size_t i = 0; i < copy.count; i++)
        copy.frames[i].yaw += 3;
    must_find(verified(&copy, VERDICT_REVIEW), FINDING_PHYSICS, SEVERITY_WARNING, "land where");
    for (size_t i = 0; i < copy.count; i++)
        copy.frames[i].forwardmove = copy.frames[i].sidemove = 0;
    const struct result *result = verified(&copy, VERDICT_CONSISTENT);
    ck_assert_ptr_nonnull(remark_of(&result->skipped, "steering"));
    ck_assert_int_gt(result->statistics->strafes, 10); /* from the buttons */
}
END_TEST

START_TEST(positions_may_be_a_frame_late_where_the_version_leaves_it_open)
{
    struct replay_copy copy = example_copy(1, 800);
    for (struct frame *at = copy.frames; at + 1 < copy.frames + copy.count; at++) {
        at->yaw = at[1].yaw;
        at->forwardmove = at[1].forwardmove;
        at->sidemove = at[1].sidemove;
    }
    must_find(verified(&copy, VERDICT_REVIEW), FINDING_PHYSICS, SEVERITY_WARNING, "land where");
    copy.header.version = 8;
    const struct result *result = verified(&copy, VERDICT_CONSISTENT);
    ck_assert_double_gt(result->flight.share, 0.99);
    ck_assert_ptr_nonnull(remark_of(&result->assumptions, "late-positions"));
    for (size_t i = 0; i < copy.count; i++)
        copy.frames[i].yaw += 3;
    must_find(verified(&copy, VERDICT_REVIEW), FINDING_PHYSICS, SEVERITY_WARNING, "land where");
}
END_TEST

START_TEST(rounded_positions_raise_no_alarm)
{
    static const float grids[] = {0.01F, 0.125F};
    struct replay_copy copy = example_copy(1, 800);
    struct buffer csv = {0};
    buffer_string(&csv, "# tickrate: 100\nx,y,z,yaw,flags,forwardmove,sidemove\n");
    for (const struct frame *at = copy.frames; at < copy.frames + copy.count; at++) {
        const float grid = grids[_i];
        buffer_format(&csv, "%.3f,%.3f,%.3f,%f,%u,%f,%f\n", truncf(at->x / grid) * (double)grid,
                      truncf(at->y / grid) * (double)grid, truncf(at->z / grid) * (double)grid,
                      at->yaw, at->flags, at->forwardmove, at->sidemove);
    }
    const struct verify_options options = example_options();
    const struct result *result = examined((struct input){"a.csv", csv.bytes, csv.size}, &options);
    buffer_free(&csv);
    ck_assert(result->is_timed);
    ck_assert_ptr_null(finding_of(result, FINDING_PHYSICS));
    ck_assert((remark_of(&result->skipped, "physics") != NULL) == (_i == 1));
}
END_TEST

START_TEST(checks_that_need_no_zones_run_without_them)
{
    struct replay_copy copy = example_copy(1, 800);
    const struct verify_options options = options_with_zones(NULL);
    ck_assert_int_eq(examined(written(&copy), &options)->error, ERROR_NO_ZONES);
    assert_verdict(examined(written(&copy), &options), VERDICT_UNVERIFIABLE);
    copy.frames[5].movetype = copy.frames[900].movetype = copy.frames[901].movetype =
        MOVETYPE_NOCLIP;
    const struct result *result = examined(written(&copy), &options);
    ck_assert_int_eq(must_find(result, FINDING_NOCLIP, SEVERITY_WARNING, "2 frames")->frame, 900);
    copy.header.end_fraction = 1.5F;
    mend_time(&copy);
    must_find(examined(written(&copy), &options), FINDING_HEADER_ARITHMETIC, SEVERITY_ERROR,
              "between 0 and 1");
}
END_TEST

START_TEST(a_moved_zone_is_measured)
{
    /* The worked case, on a server whose end zone begins 5 units further on or nearer. */
    const int32_t frames_later = _i == 0 ? 2 : -2;
    struct replay_copy copy = worked_copy(9);
    copy.header.run_frames += frames_later;
    copy.header.post_frames -= frames_later;
    mend_time(&copy);
    const struct result *result = in_worked_zones(&copy);
    assert_verdict(result, VERDICT_MISMATCH);
    ck_assert_uint_eq(result->findings.count, 1);
    must_find(result, FINDING_END_DIFFERS, SEVERITY_ERROR, "the start does reproduce");
    must_find(result, FINDING_END_DIFFERS, SEVERITY_ERROR,
              _i == 0 ? "5 units inwards" : "5 units outwards");
}
END_TEST

START_TEST(a_zone_that_was_passed_cannot_be_mended_by_its_face)
{
    /* The timer stopped at x = 1301, and the end zone reaches to 1200. */
    struct replay_copy copy = worked_copy(9);
    copy.header.run_frames = 514;
    copy.header.post_frames = 20;
    copy.header.end_fraction = 1;
    copy.count = 550;
    copy.frames = walk((struct vec3){-24, 0, 0}, (struct vec3){2.5, 0, 0}, copy.count);
    mend_time(&copy);
    must_find(in_worked_zones(&copy), FINDING_END_DIFFERS, SEVERITY_ERROR,
              "already past the end zone, 84.97 units from it");
}
END_TEST

START_TEST(frames_cut_across_a_landing_are_found)
{
    struct replay_copy copy = example_copy((uint64_t)_i + 1, 800);
    size_t landing = 900;
    while (!(copy.frames[landing].flags & STATE_GROUND))
        landing++;
    remove_frames(&copy, landing - 1, 3);
    const struct result *result = verified(&copy, VERDICT_REVIEW);
    ck_assert_int_eq(must_find(result, FINDING_FRAMES_CUT, SEVERITY_WARNING, "as long as ")->frame,
                     (int64_t)landing - 1);
}
END_TEST

START_TEST(a_missing_tick_rate_is_measured_or_taken_from_the_header)
{
    struct replay_copy copy = example_copy(1, _i == 0 ? 800 : 650);
    copy.header.version = 4;
    copy.frames += copy.header.pre_frames;
    copy.count = (size_t)copy.header.run_frames;
    copy.header.pre_frames = copy.header.post_frames = 0;
    copy.header.time = (float)copy.count / 100;
    const struct verify_options options = options_with_zones(NULL);
    const struct result *result = examined(written(&copy), &options);
    ck_assert_double_eq(result->interval_seconds, 0.01);
    ck_assert_ptr_nonnull(
        strstr(remark_of(&result->assumptions, "tickrate"), _i == 0 ? "fall" : "header"));
}
END_TEST

START_TEST(many_findings_of_a_kind_are_summed_up)
{
    const struct replay_copy copy = example_copy(1, 800);
    for (size_t i = 0; i < 100; i++)
        copy.frames[600 + 4 * i].z += 5000;
    const struct verify_options options = example_options();
    const struct result *result = examined(written(&copy), &options);
    size_t teleports = 0;
    for (size_t i = 0; i < result->findings.count; i++)
        teleports += result->findings.items[i].code == FINDING_TELEPORT
                         ? result->findings.items[i].count
                         : 0;
    ck_assert_uint_eq(teleports, 200);
    ck_assert_uint_le(result->findings.count, 4 * 16);
}
END_TEST

/* The definitions, frame by frame and in doubles. */
static struct statistics plain_statistics(const struct frame *frames, size_t first, size_t last)
{
    struct statistics sums = {0};
    for (const struct frame *at = frames + first; at <= frames + last; at++) {
        const double speed = 100 * hypot((double)at[0].x - at[-1].x, (double)at[0].y - at[-1].y);
        sums.mean_speed += speed / (double)(last - first + 1);
        sums.highest_speed = fmax(sums.highest_speed, speed);
        if (at->flags & STATE_GROUND)
            continue;
        sums.jumps += (at[-1].flags & STATE_GROUND) && at->z > at[-1].z;
        sums.perfect_hops += (at[-1].flags & STATE_GROUND) && !(at[-2].flags & STATE_GROUND);
        sums.strafes += at->sidemove != 0 && at->sidemove * at[-1].sidemove <= 0;
        const double turn = remainder(at->yaw - at[-1].yaw, 360);
        sums.turning_frames += turn != 0;
        sums.synced_frames += turn * at->sidemove < 0;
        if (at->sidemove == 0 && at->forwardmove == 0)
            continue;
        const double wish =
            at->yaw * M_PI / 180 - atan2((double)at->sidemove, (double)at->forwardmove);
        const double along =
            100 * ((at[-1].x - at[-2].x) * cos(wish) + (at[-1].y - at[-2].y) * sin(wish));
        sums.gain += fmax(30 - fabs(along), 0) / 30;
        sums.gain_samples++;
    }
    return sums;
}

static void assert_statistics(const struct statistics *got, const struct frame *frames)
{
    const struct statistics expected = plain_statistics(frames, got->first_frame, got->last_frame);
    ck_assert_int_eq(got->jumps, expected.jumps);
    ck_assert_int_eq(got->perfect_hops, expected.perfect_hops);
    ck_assert_int_eq(got->strafes, expected.strafes);
    ck_assert_int_eq(got->turning_frames, expected.turning_frames);
    ck_assert_int_eq(got->synced_frames, expected.synced_frames);
    ck_assert_int_eq(got->gain_samples, expected.gain_samples);
    ck_assert_double_eq_tol(got->gain, expected.gain / (double)expected.gain_samples, 1e-4);
    ck_assert_double_eq_tol(got->mean_speed, expected.mean_speed, 1e-2);
    ck_assert_double_eq_tol(got->highest_speed, expected.highest_speed, 1e-2);
}

START_TEST(statistics_follow_their_definitions_for_the_run_and_each_split)
{
    const struct replay_copy copy = example_copy((uint64_t)_i + 1, 800);
    const struct result *result = verified(&copy, VERDICT_CONSISTENT);
    ck_assert_uint_eq(result->statistics->first_frame, result->run.start.frame + 1);
    ck_assert_int_gt(result->statistics->jumps, 15);
    assert_statistics(result->statistics, copy.frames);
    ck_assert_uint_eq(result->sections.count, result->splits.count + 1);
    ck_assert_uint_gt(result->sections.count, 2);
    for (size_t i = 0; i < result->sections.count; i++)
        assert_statistics(&result->sections.items[i].statistics, copy.frames);
}
END_TEST

START_TEST(the_route_hash_follows_the_positions_of_the_run_alone)
{
    struct replay_copy copy = example_copy(1, 800);
    const uint64_t hash = verified(&copy, VERDICT_CONSISTENT)->route_hash;
    copy.header.account = 77;
    copy.frames += 3;
    copy.count -= 3;
    copy.header.pre_frames -= 3;
    ck_assert_uint_eq(verified(&copy, VERDICT_CONSISTENT)->route_hash, hash);
    copy.frames[800].y += 0.001F;
    ck_assert_uint_ne(verified(&copy, VERDICT_CONSISTENT)->route_hash, hash);
}
END_TEST

void add_tests(TCase *tests)
{
    use_scenario_fixture(tests);
    tcase_add_loop_test(tests, an_honest_run_draws_no_finding, 0, 10);
    tcase_add_loop_test(tests, low_gravity_fails_only_vertically_until_it_is_declared, 0, 2);
    tcase_add_test(tests, a_timescale_slows_the_movement_and_not_the_clock);
    tcase_add_test(tests, forged_inputs_fail_the_steering_and_absent_ones_skip_it);
    tcase_add_test(tests, positions_may_be_a_frame_late_where_the_version_leaves_it_open);
    tcase_add_loop_test(tests, rounded_positions_raise_no_alarm, 0, 2);
    tcase_add_test(tests, checks_that_need_no_zones_run_without_them);
    tcase_add_loop_test(tests, a_moved_zone_is_measured, 0, 2);
    tcase_add_test(tests, a_zone_that_was_passed_cannot_be_mended_by_its_face);
    tcase_add_loop_test(tests, frames_cut_across_a_landing_are_found, 0, 5);
    tcase_add_loop_test(tests, a_missing_tick_rate_is_measured_or_taken_from_the_header, 0, 2);
    tcase_add_test(tests, many_findings_of_a_kind_are_summed_up);
    tcase_add_loop_test(tests, statistics_follow_their_definitions_for_the_run_and_each_split, 0,
                        3);
    tcase_add_test(tests, the_route_hash_follows_the_positions_of_the_run_alone);
}
