#include "drift/clock_audit.h"
#include "drift/clock_grid.h"
#include "formats/replay/replay.h"
#include "match/agreement.h"
#include "model/float_sum.h"
#include "tests/support/random.h"
#include "tests/support/suite.h"
#include "tests/support/write_bhoptimer.h"

#include <math.h>
#include <stdlib.h>

static struct capture capture;
static struct audits audits;

static void set_up(void)
{
    audits = (struct audits){.arena = &capture.arena};
}

static void tear_down(void)
{
    capture_free(&capture);
    capture = (struct capture){0};
}

static struct claim counted(double time, int64_t ticks)
{
    struct claim claim = claim_of(time);
    claim.start_frame = 0;
    claim.end_frame = ticks;
    claim.frames = FRAMES_COUNTED;
    claim.slack_ticks = 1;
    return claim;
}

static const struct audit *audit_claim(struct claim claim, double tick)
{
    struct recording *rec = capture_add_recording(&capture);
    rec->interval_seconds = tick;
    const struct clocked_run run = {.rec = rec,
                                    .tick_seconds = tick,
                                    .rules = rule_set_named("bhoptimer-legacy"),
                                    .claim = &claim,
                                    .precision = time_precision(claim.time, claim.last_digit)};
    struct audit *audit = audits_add(&audits, AUDIT_RUN_CLOCK, "run");
    audit_run_clock(&run, audit, audits.arena);
    return audit;
}

static void expect(const struct audit *audit, enum drift_verdict verdict, const char *model)
{
    ck_assert_msg(audit->verdict == verdict, "%s", audit->explanation);
    ck_assert_pstr_eq(audit->model, model);
}

START_TEST(a_float_sum_at_100_ticks)
{
    static const double cases[][3] = {
        {600, 0.274, 5e-4}, {3600, 3.204, 5e-4}, {7200, -69.15, 5e-3}};
    const int64_t ticks = (int64_t)cases[_i][0] * 100;
    struct claim claim = counted(float_sum(0.01, ticks), ticks);
    const struct audit *audit = audit_claim(claim, 0.01);
    expect(audit, DRIFT_DRIFTING, "float-sum");
    ck_assert_double_eq_tol(audit->drift, cases[_i][1], cases[_i][2]);
    ck_assert_double_eq_tol(audit->true_time, cases[_i][0], 1e-9);

    claim = claim_of(claim.time);
    claim.may_be_float_sum = true;
    if (_i == 0)
        ck_assert_int_eq(audit_claim(claim, 0.01)->firings, ticks);
}
END_TEST

START_TEST(a_ten_minute_replay_on_a_float_clock)
{
    enum { TICKS = 60000 };
    struct frame *frames = arena_new(&capture.arena, TICKS, sizeof *frames);
    const struct bhoptimer_header header = {.version = 7,
                                            .map = "m",
                                            .run_frames = TICKS,
                                            .time = float_sum(0.01, TICKS),
                                            .tickrate = 100};
    struct buffer file = {0};
    struct error err;
    write_bhoptimer(&file, &header, frames, TICKS);
    ck_assert(replay_read(&(struct input){"m.replay", file.bytes, file.size}, &capture, &err));
    buffer_free(&file);
    const struct audit *audit = audit_claim(capture.recordings.items[0].claims.items[0], 0.01);
    expect(audit, DRIFT_DRIFTING, "float-sum");
    ck_assert_double_eq_tol(audit->drift, 0.274, 5e-4);
}
END_TEST

START_TEST(a_float_sum_is_exact_at_128_and_102_4_ticks)
{
    const double tick = _i == 0 ? 1.0 / 128 : 1 / 102.4;
    const int64_t ticks = llround(7200 / tick);
    struct claim claim = counted(float_sum(tick, ticks), ticks);
    claim.may_be_float_sum = true;
    const struct audit *audit = audit_claim(claim, tick);
    expect(audit, DRIFT_STEADY, "exact");
    ck_assert_double_eq_tol(audit->drift, 0, 1e-9);
}
END_TEST

START_TEST(a_counted_claim_is_steady_at_any_length)
{
    uint64_t seed = 6;
    for (int32_t trial = 0; trial < 2000; trial++) {
        const double tick = trial % 2 ? 0.01 : 0.015;
        const int64_t ticks = 1 + (int64_t)random_below(&seed, 400000);
        struct claim claim = counted((float)ticks * (float)tick, ticks + trial % 3 - 1);
        claim.may_be_float_sum = trial % 4 < 2;
        expect(audit_claim(claim, tick), DRIFT_STEADY, "exact");
    }
}
END_TEST

static double by_readings(int64_t first_tick, int64_t ticks)
{
    return (float)(first_tick + ticks) * 0.01F - (float)first_tick * 0.01F;
}

START_TEST(two_readings_of_a_coarse_clock)
{
    ck_assert_double_eq(by_readings(110000000, 1234), 12.25);
    const struct audit *audit = audit_claim(counted(12.25, 1234), 0.01);
    expect(audit, DRIFT_DRIFTING, "coarse-clock");
    ck_assert_double_eq_tol(audit->drift, -0.09, 1e-9);
    expect(audit_claim(counted(12.26, 1234), 0.01), DRIFT_DRIFTING, NULL);
    expect(audit_claim(claim_of(12.3437), 0.01), DRIFT_UNDETERMINED, NULL);
}
END_TEST

START_TEST(a_grid_is_found_among_honest_times_and_never_in_them)
{
    static const double ticks[] = {0.01, 0.015, 1.0 / 64, 1.0 / 128};
    uint64_t seed = 7;
    for (int32_t trial = 0; trial < 200; trial++) {
        struct grid_search search = {0};
        for (int32_t i = 0; i < 60; i++) {
            const int64_t length = 500 + (int64_t)random_below(&seed, 20000);
            grid_search_add(&search, (float)((double)length * ticks[trial / 2 % 4]), 0);
            if (trial % 2)
                grid_search_add(&search, by_readings(110000000 + 977 * i, length), 0);
        }
        ck_assert_double_eq(grid_search_finish(&search).step_seconds, trial % 2 ? 0.125 : 0);
        free(search.times.items);
    }
}
END_TEST

START_TEST(a_players_clock_against_the_servers)
{
    static const double speeds[] = {1, 0.98, 1.01, 1};
    struct recording *rec = capture_add_recording(&capture);
    rec->columns = COLUMN_TICK | COLUMN_SERVER_TICK;
    uint64_t seed = 9;
    struct error err;
    for (int32_t server = 0; server <= 4000; server += 4) {
        const int32_t wander = (int32_t)random_below(&seed, 3);
        /* In the last case the clock makes up for its lag, a tick at a time. */
        const int32_t lag =
            500 - (_i == 3 && server > 2000 ? (server < 3500 ? (server - 2000) / 3 : 500) : 0);
        const struct frame frame = {.tick = (int32_t)(server * speeds[_i]) + wander,
                                    .server_tick = server + (server > 1000 ? lag : 0)};
        ck_assert(recording_add(rec, &frame, &err));
    }
    struct audit *audit = audits_add(&audits, AUDIT_PLAYER_CLOCK, "player-clock");
    audit_player_clock(&(struct clocked_run){.rec = rec, .tick_seconds = 0.015}, audit,
                       audits.arena);
    expect(audit, speeds[_i] == 1 ? DRIFT_STEADY : DRIFT_DRIFTING, NULL);
    ck_assert_double_eq_tol(audit->drift, 60 * (speeds[_i] - 1), 0.06);
    ck_assert_int_eq(audit->stalls, 1);
}
END_TEST

START_TEST(steps_that_keep_coming_one_way_are_drift)
{
    static const struct {
        int32_t every, ticks;
        bool alternates;
        double drift;
        int64_t stalls;
    } cases[] = {{100, 15, false, -18, 1},
                 {100, -15, false, 18, 1},
                 {100, 15, true, 0, 81},
                 {2000, 15, false, 0, 5}};
    struct recording *rec = capture_add_recording(&capture);
    rec->columns = COLUMN_TICK | COLUMN_SERVER_TICK;
    struct error err;
    for (int32_t tick = 0; tick < 8100; tick += 4) {
        const int32_t steps = tick / cases[_i].every;
        const int32_t load = tick > 4050 ? 60 : 0;
        const int32_t lost = ((cases[_i].alternates ? steps % 2 : steps) + load) * cases[_i].ticks;
        const struct frame frame = {.tick = tick + (lost < 0 ? -lost : 0),
                                    .server_tick = tick + (lost > 0 ? lost : 0)};
        ck_assert(recording_add(rec, &frame, &err));
    }
    struct audit *audit = audits_add(&audits, AUDIT_PLAYER_CLOCK, "player-clock");
    audit_player_clock(&(struct clocked_run){.rec = rec, .tick_seconds = 0.015}, audit,
                       audits.arena);
    expect(audit, cases[_i].drift == 0 ? DRIFT_STEADY : DRIFT_DRIFTING, NULL);
    ck_assert_double_eq_tol(audit->drift, cases[_i].drift, 1e-6);
    ck_assert_int_eq(audit->stalls, cases[_i].stalls);
}
END_TEST

START_TEST(a_rough_count_does_not_hide_a_coarse_clock)
{
    struct claim claim = counted(by_readings(110000000, 1238), 1238);
    claim.last_digit = _i == 0 ? 0 : 0.001;
    const struct audit *audit = audit_claim(claim, 0.01);
    expect(audit, DRIFT_DRIFTING, "coarse-clock");
    ck_assert_double_eq_tol(audit->drift, -0.005, 1e-9);
}
END_TEST

START_TEST(honest_fractions_of_a_tick_are_not_coarse)
{
    static const double ticks[] = {0.01, 0.015, 1.0 / 64, 1.0 / 128};
    uint64_t seed = 12;
    for (int32_t trial = 0; trial < 1000; trial++) {
        const double tick = ticks[trial % 4];
        const int64_t count = 500 + (int64_t)random_below(&seed, 5000);
        const double fraction = trial % 4 >= 2 ? 0.5 : random_between(&seed, 0.2, 0.8);
        const struct audit *audit =
            audit_claim(counted((float)(((double)count + fraction) * tick), count), tick);
        expect(audit, DRIFT_STEADY, "exact");
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_loop_test(tests, a_float_sum_at_100_ticks, 0, 3);
    tcase_add_loop_test(tests, a_float_sum_is_exact_at_128_and_102_4_ticks, 0, 2);
    tcase_add_test(tests, a_ten_minute_replay_on_a_float_clock);
    tcase_add_test(tests, a_counted_claim_is_steady_at_any_length);
    tcase_add_test(tests, two_readings_of_a_coarse_clock);
    tcase_add_test(tests, a_grid_is_found_among_honest_times_and_never_in_them);
    tcase_add_loop_test(tests, a_players_clock_against_the_servers, 0, 4);
    tcase_add_loop_test(tests, steps_that_keep_coming_one_way_are_drift, 0, 4);
    tcase_add_loop_test(tests, a_rough_count_does_not_hide_a_coarse_clock, 0, 2);
    tcase_add_test(tests, honest_fractions_of_a_tick_are_not_coarse);
}
