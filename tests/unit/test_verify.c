/* Verdicts, findings and statistics, on the example run and on changed copies of it. */
#include "base/os.h"
#include "model/tickrate.h"
#include "tests/support/scenario.h"
#include "tests/support/suite.h"
#include "tests/support/write_replays.h"
#include "verify/examine.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static struct terms example_terms(void)
{
    const char *source = os_environment("SOURCE");
    return verify_terms(
        arena_format(scenario_arena(), "%s/zones/bhop_example.yaml", source ? source : "."));
}

static struct terms worked_terms(void)
{
    static const char yaml[] =
        "{map: worked, zones: [{type: start, box: [[-512, -256, 0], [0, 256, 128]]},"
        "{type: end, box: [[1000, -256, 0], [1200, 256, 128]]}]}";
    char path[] = "zones-XXXXXX";
    FILE *file = fdopen(mkstemp(path), "w");
    ck_assert(file && fputs(yaml, file) >= 0 && fclose(file) == 0);
    const struct terms terms = verify_terms(path);
    remove(path);
    return terms;
}

static const struct result *verified(const struct replay_copy *copy, enum verdict verdict)
{
    const struct terms terms = example_terms();
    const struct result *result = examined(written(copy), &terms);
    assert_verdict(result, verdict);
    return result;
}

static const struct finding *must_find(const struct result *result, enum finding_code code,
                                       enum severity severity, const char *words)
{
    const struct finding *finding = finding_of(result, code);
    ck_assert_msg(finding != NULL, "there is no %s", finding_words()[code]);
    ck_assert_int_eq(finding->severity, severity);
    ck_assert_msg(strstr(finding->message, words) != NULL, "%s", finding->message);
    return finding;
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
    struct terms terms = example_terms();
    terms.gravity = _i == 0 ? 600 : 0.75;
    assert_verdict(examined(written(&copy), &terms), VERDICT_CONSISTENT);
}
END_TEST

START_TEST(a_timescale_slows_the_movement_and_not_the_clock)
{
    struct replay_copy copy = example_copy(1, 800);
    copy.header.tickrate = 50;
    mend_time(&copy);
    verified(&copy, VERDICT_REVIEW);
    struct terms terms = example_terms();
    terms.timescale = 0.5;
    assert_verdict(examined(written(&copy), &terms), VERDICT_CONSISTENT);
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
    const struct terms terms = example_terms();
    const struct result *result = examined((struct input){"a.csv", csv.bytes, csv.size}, &terms);
    buffer_free(&csv);
    ck_assert(result->is_timed);
    ck_assert_ptr_null(finding_of(result, FINDING_PHYSICS));
    ck_assert((remark_of(&result->skipped, "physics") != NULL) == (_i == 1));
}
END_TEST

static struct replay_copy with_repeats(size_t first, size_t repeats)
{
    struct replay_copy copy = example_copy(1, 800);
    struct frame *frames = arena_new(scenario_arena(), copy.count + repeats, sizeof *frames);
    for (size_t i = 0; i < copy.count + repeats; i++)
        frames[i] =
            copy.frames[i <= first ? i : (size_t)fmax((double)first, (double)(i - repeats))];
    copy.frames = frames;
    copy.count += repeats;
    copy.header.run_frames += (int32_t)repeats;
    return copy;
}

START_TEST(lag_explains_as_many_ticks_as_frames_repeat)
{
    struct replay_copy copy = with_repeats(700, 4);
    const struct result *result = verified(&copy, VERDICT_REVIEW);
    ck_assert_int_eq(
        must_find(result, FINDING_UNCOUNTED_FRAMES, SEVERITY_WARNING, "(4 ticks) less")->frame,
        701);
    must_find(result, FINDING_FROZEN, SEVERITY_NOTE, "4 frames");
    ck_assert_ptr_null(finding_of(result, FINDING_TIME_DIFFERS));
    copy.header.time -= 0.01F;
    must_find(verified(&copy, VERDICT_MISMATCH), FINDING_HEADER_ARITHMETIC, SEVERITY_ERROR,
              "(5 ticks) less");
}
END_TEST

START_TEST(checks_that_need_no_zones_run_without_them)
{
    struct replay_copy copy = example_copy(1, 800);
    const struct terms terms = verify_terms(NULL);
    ck_assert_int_eq(examined(written(&copy), &terms)->error, ERROR_NO_ZONES);
    assert_verdict(examined(written(&copy), &terms), VERDICT_UNVERIFIABLE);
    copy.frames[5].movetype = copy.frames[900].movetype = copy.frames[901].movetype =
        MOVETYPE_NOCLIP;
    const struct result *result = examined(written(&copy), &terms);
    ck_assert_int_eq(must_find(result, FINDING_NOCLIP, SEVERITY_WARNING, "2 frames")->frame, 900);
    copy.header.end_fraction = 1.5F;
    mend_time(&copy);
    must_find(examined(written(&copy), &terms), FINDING_HEADER_ARITHMETIC, SEVERITY_ERROR,
              "between 0 and 1");
}
END_TEST

START_TEST(a_moved_zone_is_measured)
{
    /* The worked case, on a server whose end zone begins 5 units further on or nearer. */
    const int32_t frames_later = _i == 0 ? 2 : -2;
    struct replay_copy copy = {.header = {.version = 9,
                                          .map = "worked",
                                          .pre_frames = 16,
                                          .run_frames = 388 + frames_later,
                                          .post_frames = 47 - frames_later,
                                          .tickrate = 100,
                                          .start_fraction = 0.9875F,
                                          .end_fraction = 0.1875F},
                               .frames =
                                   walk((struct vec3){-24, 0, 0}, (struct vec3){2.5, 0, 0}, 451),
                               .count = 451};
    mend_time(&copy);
    const struct terms terms = worked_terms();
    const struct result *result = examined(written(&copy), &terms);
    assert_verdict(result, VERDICT_MISMATCH);
    ck_assert_uint_eq(result->findings.count, 1);
    must_find(result, FINDING_END_DIFFERS, SEVERITY_ERROR, "the start does reproduce");
    must_find(result, FINDING_END_DIFFERS, SEVERITY_ERROR,
              _i == 0 ? "5 units inwards" : "5 units outwards");
}
END_TEST

START_TEST(a_recording_that_stops_short_of_its_finish_is_no_mismatch)
{
    /* The worked case from a `center` server, which kept only the frames of the run. */
    const struct replay_copy copy = {
        .header = {.version = 4, .map = "worked", .run_frames = 401, .time = 4.01F},
        .frames = walk((struct vec3){-1.5, 0, 0}, (struct vec3){2.5, 0, 0}, 401),
        .count = 401};
    struct terms terms = worked_terms();
    terms.interval_seconds = 0.01;
    const struct result *result = examined(written(&copy), &terms);
    assert_verdict(result, VERDICT_UNVERIFIABLE);
    ck_assert_ptr_nonnull(strstr(result->error_message, "stops before the timer's finish"));
    terms.settings.value[SETTING_TRIGGER] = TRIGGER_EDGE;
    assert_verdict(examined(written(&copy), &terms), VERDICT_MISMATCH);
}
END_TEST

START_TEST(no_setting_is_fitted_to_reach_a_finish_that_was_not_recorded)
{
    /* In the air from a jump, until one frame before the hull, or its centre, is in the end zone.
     */
    const size_t count = _i == 2 ? 406 : 400;
    const struct replay_copy copy = {
        .header = {.version = 4,
                   .map = "worked",
                   .run_frames = (int32_t)count,
                   .time = (float)count / 100},
        .frames = walk((struct vec3){-14, 0, 0}, (struct vec3){2.5, 0, 0}, count),
        .count = count};
    for (size_t i = 1; i < count; i++)
        copy.frames[i].flags = 0;
    struct terms terms = worked_terms();
    terms.interval_seconds = 0.01;
    terms.settings.value[SETTING_GAME] = _i == 1 ? GAME_CSS : SETTING_UNSET;
    terms.settings.value[SETTING_TRIGGER] = _i == 2 ? TRIGGER_CENTER : SETTING_UNSET;
    const struct result *result = examined(written(&copy), &terms);
    assert_verdict(result, VERDICT_UNVERIFIABLE);
    ck_assert(!result->is_timed);
}
END_TEST

START_TEST(a_finish_that_only_another_hull_reaches_is_no_mismatch)
{
    /* A fall towards the top of the end zone, which `center` lowers to 97 in CS:S and 92 in CS:GO.
     */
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
    struct terms terms = worked_terms();
    terms.settings.value[SETTING_TRIGGER] = TRIGGER_CENTER;
    assert_verdict(examined(written(&copy), &terms), VERDICT_UNVERIFIABLE);
    terms.settings.value[SETTING_GAME] = GAME_CSS;
    assert_verdict(examined(written(&copy), &terms), VERDICT_MISMATCH);
}
END_TEST

START_TEST(an_influx_replay_may_hold_frames_around_its_run)
{
    static const struct {
        double time;
        enum verdict with_zones, without;
    } cases[] = {{3.87, VERDICT_CONSISTENT, VERDICT_UNVERIFIABLE},
                 {3.85, VERDICT_MISMATCH, VERDICT_UNVERIFIABLE},
                 {4.53, VERDICT_MISMATCH, VERDICT_MISMATCH}};
    struct buffer out = {0};
    write_influx(&out,
                 &(struct replay_header){
                     .map = "worked", .player = "", .time = cases[_i].time, .tickrate = 100},
                 walk((struct vec3){-24, 0, 0}, (struct vec3){2.5, 0, 0}, 451), 451);
    const struct input file = {"a.rec", out.bytes, out.size};
    const struct terms zones = worked_terms();
    const struct terms none = verify_terms(NULL);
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
    const struct terms terms = worked_terms();
    struct submission submission = {.terms = &terms,
                                    .input.name = "late",
                                    .capture = &capture,
                                    .scratch = scenario_arena(),
                                    .keep = scenario_arena()};
    const struct result *result = examine(&submission, NULL).items->result;
    assert_verdict(result, _i == 0 || _i == 1 ? VERDICT_CONSISTENT : VERDICT_MISMATCH);
    ck_assert_double_eq_tol(result->run.time, 2.83, 1e-9);
}
END_TEST

START_TEST(version_8_may_use_the_older_formula)
{
    struct replay_copy copy = example_copy(1, 800);
    copy.header.time += 0.01F;
    must_find(verified(&copy, VERDICT_MISMATCH), FINDING_HEADER_ARITHMETIC, SEVERITY_ERROR,
              "'bhoptimer-2021' would fit");
    copy.header.version = 8;
    const struct result *result = verified(&copy, VERDICT_CONSISTENT);
    ck_assert_str_eq(result->rules->name, "bhoptimer-2021");
    ck_assert_ptr_nonnull(remark_of(&result->assumptions, "rules"));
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
    const struct terms terms = verify_terms(NULL);
    const struct result *result = examined(written(&copy), &terms);
    assert_verdict(result, VERDICT_UNVERIFIABLE);
    must_find(result, FINDING_FLOAT_DRIFT, SEVERITY_NOTE, "true time is 600.000000 s");
    copy.header.time = 599.99F;
    must_find(examined(written(&copy), &terms), FINDING_HEADER_ARITHMETIC, SEVERITY_NOTE,
              "a tick out");
    copy.header.time = 599.98F;
    assert_verdict(examined(written(&copy), &terms), VERDICT_MISMATCH);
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
    const struct terms terms = worked_terms();
    const struct result *result = examined(written(&copy), &terms);
    assert_verdict(result, VERDICT_CONSISTENT);
    ck_assert((remark_of(&result->assumptions, "tick") != NULL) == (_i != 0));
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
    const struct terms terms = verify_terms(NULL);
    const struct result *result = examined(written(&copy), &terms);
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
    const struct result *result = verified(&copy, VERDICT_CONSISTENT);
    size_t teleports = 0;
    for (size_t i = 0; i < result->findings.count; i++)
        teleports += result->findings.items[i].code == FINDING_TELEPORT
                         ? result->findings.items[i].count
                         : 0;
    ck_assert_uint_eq(teleports, 200);
    ck_assert_uint_le(result->findings.count, 20);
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
    tcase_add_test(tests, lag_explains_as_many_ticks_as_frames_repeat);
    tcase_add_test(tests, checks_that_need_no_zones_run_without_them);
    tcase_add_loop_test(tests, a_moved_zone_is_measured, 0, 2);
    tcase_add_test(tests, a_recording_that_stops_short_of_its_finish_is_no_mismatch);
    tcase_add_loop_test(tests, no_setting_is_fitted_to_reach_a_finish_that_was_not_recorded, 0, 3);
    tcase_add_test(tests, a_finish_that_only_another_hull_reaches_is_no_mismatch);
    tcase_add_loop_test(tests, an_influx_replay_may_hold_frames_around_its_run, 0, 3);
    tcase_add_loop_test(tests, a_whole_tick_timer_may_notice_a_teleport_one_tick_late, -1, 3);
    tcase_add_test(tests, version_8_may_use_the_older_formula);
    tcase_add_test(tests, a_float_clock_is_explained);
    tcase_add_loop_test(tests, a_float_sum_says_when_it_needed_the_extra_tick, -1, 2);
    tcase_add_loop_test(tests, a_missing_tick_rate_is_measured_or_taken_from_the_header, 0, 2);
    tcase_add_test(tests, many_findings_of_a_kind_are_summed_up);
    tcase_add_loop_test(tests, statistics_follow_their_definitions_for_the_run_and_each_split, 0,
                        3);
    tcase_add_test(tests, the_route_hash_follows_the_positions_of_the_run_alone);
}
