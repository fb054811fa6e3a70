/* Which claims are allowed an extra tick. claims.sh tests both sides of that tick, and
 * tests/unit/test_bhoptimer.c which versions of bhoptimer get it. */
#include "formats/demo/finish_line.h"
#include "tests/support/replay_checks.h"
#include "tests/support/replay_samples.h"
#include "tests/support/suite.h"

static const struct {
    const char *sample;
    int32_t slack_ticks;
} timers[] = {
    {"bhop_sample_1_2_0.txt", 1},
    {"bhop_sample_bonus_1_style_2.rec", 1},
    {"gokz-1.replay", 1},
    {"gokz-2.replay", 1},
    {"influx.rec", 1},
    {"little.mrf", 0},
};

START_TEST(a_timer_that_counts_loosely_gets_one_tick)
{
    const struct recording *rec = must_read(replay_sample_named(timers[_i].sample, &replay.arena));
    ck_assert_int_eq(rec->claims.items[0].slack_ticks, timers[_i].slack_ticks);
}
END_TEST

START_TEST(a_finish_line_gets_one_tick)
{
    int32_t ticks[] = {100, 101, 102};
    struct capture capture = {0};
    capture_reset(&capture);
    struct recording *rec = capture_add_recording(&capture);
    rec->player.name = "ann";
    rec->interval_seconds = 0.01;
    rec->count = COUNT_OF(ticks);
    rec->tick = rec->server_tick = ticks;
    *LIST_ADD(&capture.arena, &capture.messages) =
        (struct message){.server_tick = 102, .text = "[Timer] ann finished (Normal) in 0.02"};
    struct finish_lines lines = {0};
    struct error err = {0};
    ck_assert(finish_lines_compile(&lines, NULL, &err));
    claim_finish_lines(&lines, &capture, NULL);
    ck_assert_uint_eq(rec->claims.count, 1);
    ck_assert_int_eq(rec->claims.items[0].slack_ticks, 1);
    finish_lines_free(&lines);
    capture_free(&capture);
}
END_TEST

void add_tests(TCase *tests)
{
    use_replay_fixture(tests);
    tcase_add_loop_test(tests, a_timer_that_counts_loosely_gets_one_tick, 0, COUNT_OF(timers));
    tcase_add_test(tests, a_finish_line_gets_one_tick);
}
