/* Each timer's own ways: start rules, triggers, clocks, frame counts and lag. */
#include "formats/replay/replay.h"
#include "model/float_sum.h"
#include "tests/support/scenario.h"
#include "tests/support/suite.h"
#include "tests/support/write_replays.h"

#include <string.h>

/* The player stands until frame 5, hops, lands on frame 10 with one step, goes on with another, and
 * jumps after frame `last` on the ground. Steps are in units per tick. */
static const struct {
    uint8_t rule;
    float landing, step;
    size_t last, start;
} starts[] = {
    {START_CAPPED, 2.9F, 2.9F, 20, 20},  {START_CAPPED, 2.91F, 2.91F, 20, 5},
    {START_CAPPED, 2.5F, 2.91F, 20, 10}, {START_WAITED, 0.49F, 2.5F, 20, 10},
    {START_WAITED, 0.51F, 2.5F, 20, 5},  {START_RESTED, 0.49F, 2.5F, 20, 20},
    {START_WAITED, 2.5F, 2.9F, 60, 60},  {START_WAITED, 2.5F, 2.9F, 59, 5},
    {START_WAITED, 2.5F, 2.91F, 60, 5},
};

START_TEST(each_period_has_its_start_rule)
{
    struct replay_copy copy = worked_copy(9);
    for (size_t i = 0; i < copy.count; i++) {
        const float before = i == 10 ? starts[_i].landing : starts[_i].step;
        copy.frames[i].x =
            i <= 5 ? -400 : copy.frames[i - 1].x + (i > starts[_i].last ? 5 : before);
        copy.frames[i].flags = i <= 5 || (i >= 10 && i <= starts[_i].last) ? STATE_GROUND : 0;
    }
    struct verify_options options = worked_options();
    options.stages = STAGES_OF_TIME;
    options.settings.value[SETTING_START] = starts[_i].rule;
    ck_assert_uint_eq(examined(written(&copy), &options)->run.start.frame, starts[_i].start);
}
END_TEST

START_TEST(the_height_trigger_shrinks_only_the_top_and_bottom)
{
    static const struct {
        uint8_t game;
        size_t end;
    } rows[] = {{GAME_CSS, 403}, {GAME_TF2, 403}, {GAME_CSGO, 408}};
    /* A fall of one unit a tick onto the end zone, whose top is at 128. */
    struct replay_copy copy = worked_copy(9);
    for (size_t i = 300; i < copy.count; i++)
        copy.frames[i] = (struct frame){.x = 990, .z = 500 - (float)i};
    struct verify_options options = worked_options();
    options.stages = STAGES_OF_TIME;
    options.settings = (struct settings){{rows[_i].game, TRIGGER_HEIGHT}};
    ck_assert_uint_eq(examined(written(&copy), &options)->run.end.frame, rows[_i].end);
}
END_TEST

START_TEST(version_8_has_two_formulas_and_version_9_one)
{
    struct replay_copy copy = worked_copy(8);
    const struct result *result = in_worked_zones(&copy);
    assert_verdict(result, VERDICT_CONSISTENT);
    ck_assert(strcmp(result->rules->name, "bhoptimer") == 0 &&
              remark_of(&result->assumptions, "rules"));
    copy.header.time += 0.01F;
    result = in_worked_zones(&copy);
    assert_verdict(result, VERDICT_CONSISTENT);
    ck_assert_str_eq(result->rules->name, "bhoptimer-2021");
    copy.header.version = 9;
    must_find(in_worked_zones(&copy), FINDING_HEADER_ARITHMETIC, SEVERITY_ERROR,
              "'bhoptimer-2021' would fit");
}
END_TEST

START_TEST(zero_fractions_are_offsets_off_only_with_the_whole_count)
{
    struct replay_copy copy = worked_copy(_i);
    copy.header.surf = _i >= 10;
    copy.header.start_fraction = copy.header.end_fraction = 0;
    copy.header.time = 3.88F;
    const struct result *result = in_worked_zones(&copy);
    assert_verdict(result, VERDICT_CONSISTENT);
    ck_assert(result->rules->has_offsets_off && remark_of(&result->assumptions, "rules"));
    copy.header.time = 3.87F;
    result = in_worked_zones(&copy);
    assert_verdict(result, VERDICT_REVIEW);
    must_find(result, FINDING_END_DIFFERS, SEVERITY_WARNING, "At stake are 0.001875 s");
    copy.header.time = 3.86F;
    assert_verdict(in_worked_zones(&copy), VERDICT_MISMATCH);
}
END_TEST

START_TEST(a_zero_fraction_on_another_frame_is_an_error)
{
    struct replay_copy copy = worked_copy(_i);
    copy.header.run_frames--;
    copy.header.post_frames++;
    copy.header.end_fraction = 0;
    mend_time(&copy);
    must_find(in_worked_zones(&copy), FINDING_END_DIFFERS, SEVERITY_ERROR, "outwards");
}
END_TEST

START_TEST(old_versions_may_hide_a_tick_of_fractions_in_their_sum)
{
    static const struct {
        int32_t version;
        float ticks;
        bool holds;
    } rows[] = {{4, 0.95F, true},
                {7, -0.95F, true},
                {7, 1.05F, false},
                {7, -1.05F, false},
                {3, 0.5F, false}};
    const struct replay_copy copy = {
        .header = {.version = rows[_i].version,
                   .map = "long",
                   .run_frames = 60000,
                   .tickrate = 100,
                   .time = float_sum(0.01, 60000) + rows[_i].ticks / 100},
        .frames = walk((struct vec3){0, 0, 0}, (struct vec3){0.125, 0, 0}, 60000),
        .count = 60000};
    struct verify_options options = options_with_zones(NULL);
    options.interval_seconds = 0.01;
    const struct result *result = examined(written(&copy), &options);
    assert_verdict(result, rows[_i].holds ? VERDICT_UNVERIFIABLE : VERDICT_MISMATCH);
    ck_assert((finding_of(result, FINDING_FLOAT_DRIFT) != NULL) == rows[_i].holds);
}
END_TEST

START_TEST(the_setting_that_reproduces_most_names_the_face)
{
    /* A `center` server whose end zone begins at x = 995, and one whose start ends at x = -5. */
    struct replay_copy copy = worked_copy(9);
    copy.header.pre_frames = _i == 0 ? 9 : 7;
    copy.header.run_frames = _i == 0 ? 399 : 403;
    copy.header.post_frames = 451 - copy.header.pre_frames - copy.header.run_frames;
    copy.header.start_fraction = 0.3875F;
    copy.header.end_fraction = 0.5875F;
    mend_time(&copy);
    const struct result *result = in_worked_zones(&copy);
    ck_assert_uint_eq(result->settings[SETTING_TRIGGER].value, TRIGGER_CENTER);
    ck_assert_ptr_nonnull(strstr(remark_of(&result->assumptions, "trigger"), "most of the claim"));
    ck_assert_uint_eq(result->findings.count, 1);
    must_find(result, _i == 0 ? FINDING_END_DIFFERS : FINDING_START_DIFFERS, SEVERITY_ERROR,
              _i == 0 ? "outwards: its side towards -x is at x = 1000, and would have to be at 995"
                      : "inwards: its side towards +x is at x = 0, and would have to be at -5");
}
END_TEST

/* The worked case, held up for `repeats` frames after frame 200, with the time as it was. */
static struct replay_copy lagged(int32_t version, size_t repeats)
{
    struct replay_copy copy = worked_copy(version);
    const struct frame *plain = copy.frames;
    copy.count += repeats;
    copy.frames = arena_new(scenario_arena(), copy.count, sizeof *copy.frames);
    for (size_t i = 0; i < copy.count; i++)
        copy.frames[i] = plain[i <= 200 ? i : (size_t)fmax(200, (double)i - (double)repeats)];
    copy.header.run_frames += (int32_t)repeats;
    if (version == 8)
        copy.header.time += 0.01F;
    if (version < 8)
        copy.header.time = float_sum(0.01, 388);
    return copy;
}

START_TEST(lag_excuses_the_header_but_not_the_zones)
{
    struct replay_copy copy = lagged(_i, 4);
    const struct result *result = in_worked_zones(&copy);
    assert_verdict(result, VERDICT_CONSISTENT);
    ck_assert_int_eq(
        must_find(result, FINDING_UNCOUNTED_FRAMES, SEVERITY_NOTE, "(4 ticks) less")->frame, 201);
    /* Thirty frames are moved out of the run too. */
    copy.header.run_frames -= 30;
    copy.header.post_frames += 30;
    copy.header.time -= 0.3F;
    assert_verdict(in_worked_zones(&copy), VERDICT_MISMATCH);
}
END_TEST

START_TEST(a_repeat_interrupts_in_the_air_or_between_steps_of_over_a_fifth)
{
    static const struct {
        float step;
        bool in_air;
        uint8_t movetype;
        enum verdict verdict;
    } rows[] = {{0.21F, false, MOVETYPE_WALK, VERDICT_CONSISTENT},
                {0.19F, false, MOVETYPE_WALK, VERDICT_MISMATCH},
                {0.19F, true, MOVETYPE_WALK, VERDICT_CONSISTENT},
                {0.19F, true, MOVETYPE_LADDER, VERDICT_MISMATCH}};
    struct replay_copy copy = lagged(9, 4);
    for (size_t i = 200; i <= 204; i++) {
        copy.frames[i].x = copy.frames[199].x + rows[_i].step;
        copy.frames[i].flags = rows[_i].in_air ? 0 : STATE_GROUND;
        copy.frames[i].movetype = rows[_i].movetype;
    }
    assert_verdict(in_worked_zones(&copy), rows[_i].verdict);
}
END_TEST

START_TEST(repeats_that_the_player_makes_up_for_excuse_nothing)
{
    /* Three frames are held, and the step after them, or before them, covers some more ticks. */
    static const struct {
        float after, before;
        int32_t short_by;
        enum severity severity;
    } rows[] = {{3, 0, 3, SEVERITY_WARNING},
                {0, 3, 1, SEVERITY_WARNING},
                {0.45F, 0, 4, SEVERITY_NOTE},
                {0.55F, 0, 4, SEVERITY_WARNING},
                {0.55F, 0, 3, SEVERITY_NOTE}};
    struct replay_copy copy = lagged(9, 3);
    for (size_t i = 200; i < copy.count; i++)
        copy.frames[i].x += 2.5F * (rows[_i].before + (i > 203 ? rows[_i].after : 0));
    copy.header.time += (float)(3 - rows[_i].short_by) / 100;
    const struct verify_options options = options_with_zones(NULL);
    must_find(examined(written(&copy), &options), FINDING_UNCOUNTED_FRAMES, rows[_i].severity,
              "held up");
}
END_TEST

static struct input written_by(replay_writer *write, const char *name, struct replay_header header,
                               const struct frame *frames, size_t count)
{
    struct buffer out = {0};
    header.player = "";
    write(&out, &header, frames, count);
    const struct input file = {name, arena_copy(scenario_arena(), out.bytes, out.size, 1),
                               out.size};
    buffer_free(&out);
    return file;
}

static const struct result *without_zones(replay_writer *write, const char *name,
                                          struct replay_header header, size_t count)
{
    const struct verify_options options = options_with_zones(NULL);
    const struct frame *frames = walk((struct vec3){0, 0, 0}, (struct vec3){1, 0, 0}, count);
    return examined(written_by(write, name, header, frames, count), &options);
}

START_TEST(gokz_may_have_any_tail_up_to_two_and_a_half_seconds)
{
    static const int32_t tails[] = {-2, 0, 90, 269, 320, 321};
    const struct replay_header header = {.map = "kz", .time = 4, .tickrate = 128};
    assert_verdict(
        without_zones(write_gokz_2, "a", header, (size_t)((int64_t)tails[_i] + 256 + 512)),
        tails[_i] >= 0 && tails[_i] <= 320 ? VERDICT_UNVERIFIABLE : VERDICT_MISMATCH);
}
END_TEST

START_TEST(influx_rounds_its_tick_rate)
{
    static const double rows[][2] = {{67, 0.015},    {66, 1.0 / 66},  {102, 1 / 102.4},
                                     {85, 1.0 / 85}, {85, 6.0 / 512}, {100, 0.01}};
    const struct replay_header header = {
        .map = "a", .time = float_sum(rows[_i][1], 301), .tickrate = rows[_i][0]};
    const struct result *result = without_zones(write_influx, "a", header, 300);
    ck_assert_double_eq_tol(result->interval_seconds, rows[_i][1], 1e-12);
    ck_assert_ptr_null(finding_of(result, FINDING_HEADER_ARITHMETIC));
}
END_TEST

START_TEST(an_influx_run_is_carried_into_both_zones_by_one_tick_only)
{
    /* The worked case from frame 17 to 403, and with one frame less at either end. */
    const size_t count = _i == 0 ? 387 : 386;
    const struct frame *frames =
        walk((struct vec3){_i == 1 ? 21 : 18.5, 0, 0}, (struct vec3){2.5, 0, 0}, count);
    const struct replay_header header = {
        .map = "worked", .time = float_sum(0.01, (int64_t)count + 1), .tickrate = 100};
    const struct verify_options options = worked_options();
    const struct result *result =
        examined(written_by(write_influx, "a", header, frames, count), &options);
    assert_verdict(result, _i == 0 ? VERDICT_CONSISTENT : VERDICT_UNVERIFIABLE);
    if (_i == 0) {
        ck_assert_double_eq_tol(result->run.time, 3.88, 1e-9);
        ck_assert_double_eq_tol(result->run.exact_time, 3.872, 1e-6);
    }
}
END_TEST

START_TEST(a_carried_fraction_may_be_off_by_a_tick_of_strafing)
{
    /* 30 units per second are 0.3 units in this step of 2.5, which is 0.12 of it. */
    struct replay_copy copy = worked_copy(9);
    copy.count = 404;
    copy.header.post_frames = 0;
    copy.header.end_fraction += _i == 0 ? 0.12F : 0.125F;
    mend_time(&copy);
    assert_verdict(in_worked_zones(&copy), _i == 0 ? VERDICT_CONSISTENT : VERDICT_UNVERIFIABLE);
}
END_TEST

START_TEST(cksurf_records_three_seconds_more)
{
    static const size_t counts[] = {825, 826, 844, 845};
    const struct result *result = without_zones(write_cksurf, "surf_a_Bonus.rec.bak",
                                                (struct replay_header){.time = 10}, counts[_i]);
    assert_verdict(result, VERDICT_UNVERIFIABLE);
    ck_assert(strcmp(result->map, "surf_a") == 0 && result->track == 1);
    ck_assert((finding_of(result, FINDING_HEADER_ARITHMETIC) != NULL) == (_i == 0 || _i == 3));
}
END_TEST

START_TEST(momentums_modes_have_their_own_hulls)
{
    static const struct {
        const char *map;
        uint8_t game;
        float hull; /* that is recorded */
    } rows[] = {{"ahop_a", GAME_HL2, 0},
                {"conc_a", GAME_HL2, 0},
                {"pk_a", GAME_HL2, 72},
                {"rj_a", GAME_TF2, 0},
                {"bhop_a", GAME_CSS, 0}};
    /* The writer's ducked eyes are at 47, which in the first three is on the way down. */
    struct frame *frames = walk((struct vec3){0, 0, 0}, (struct vec3){1, 0, 0}, 3);
    frames[1].flags = STATE_DUCKED;
    const struct replay_header header = {
        .map = rows[_i].map, .map_sha1 = "", .tickrate = 100, .end_frame = 2};
    const struct input file = written_by(write_mrf, "a", header, frames, 3);
    struct capture capture = {.wanted_columns = COLUMNS_FOR_TIMING};
    struct error err = {0};
    ck_assert_msg(replay_read(&file, &capture, &err), "%s", err.message);
    const struct recording *rec = capture.recordings.items;
    ck_assert_uint_eq(rec->settings.value[SETTING_GAME], rows[_i].game);
    ck_assert(((rec->state[1] & STATE_DUCKED) != 0) == (rows[_i].game != GAME_HL2));
    ck_assert_float_eq(recording_frame(rec, 1).hull_height, rows[_i].hull);
    capture_free(&capture);
}
END_TEST

void add_tests(TCase *tests)
{
    use_scenario_fixture(tests);
    tcase_add_loop_test(tests, each_period_has_its_start_rule, 0, COUNT_OF(starts));
    tcase_add_loop_test(tests, the_height_trigger_shrinks_only_the_top_and_bottom, 0, 3);
    tcase_add_test(tests, version_8_has_two_formulas_and_version_9_one);
    tcase_add_loop_test(tests, zero_fractions_are_offsets_off_only_with_the_whole_count, 8, 12);
    tcase_add_loop_test(tests, a_zero_fraction_on_another_frame_is_an_error, 8, 10);
    tcase_add_loop_test(tests, old_versions_may_hide_a_tick_of_fractions_in_their_sum, 0, 5);
    tcase_add_loop_test(tests, the_setting_that_reproduces_most_names_the_face, 0, 2);
    tcase_add_loop_test(tests, lag_excuses_the_header_but_not_the_zones, 7, 10);
    tcase_add_loop_test(tests, a_repeat_interrupts_in_the_air_or_between_steps_of_over_a_fifth, 0,
                        4);
    tcase_add_loop_test(tests, repeats_that_the_player_makes_up_for_excuse_nothing, 0, 5);
    tcase_add_loop_test(tests, gokz_may_have_any_tail_up_to_two_and_a_half_seconds, 0, 6);
    tcase_add_loop_test(tests, influx_rounds_its_tick_rate, 0, 6);
    tcase_add_loop_test(tests, an_influx_run_is_carried_into_both_zones_by_one_tick_only, 0, 3);
    tcase_add_loop_test(tests, a_carried_fraction_may_be_off_by_a_tick_of_strafing, 0, 2);
    tcase_add_loop_test(tests, cksurf_records_three_seconds_more, 0, 4);
    tcase_add_loop_test(tests, momentums_modes_have_their_own_hulls, 0, 5);
}
