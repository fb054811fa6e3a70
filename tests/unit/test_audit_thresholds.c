/* Each threshold that the manual gives for the audit, on both of its sides. In every test, an even
 * run is just on one side of the threshold, and the odd run after it just on the other. */
#include "drift/clock_audit.h"
#include "drift/clock_grid.h"
#include "drift/simulate.h"
#include "drift/timer_audit.h"
#include "formats/event/log.h"
#include "model/capture.h"
#include "tests/support/suite.h"
#include "tests/support/write_events.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static struct event_log events;
static struct capture capture;
static struct audits audits;
static struct buffer file;
static struct error err;

static void set_up(void)
{
    events = event_log_empty();
    events.tick_seconds = 0.01;
    audits = (struct audits){.arena = &capture.arena};
}

static void tear_down(void)
{
    event_log_free(&events);
    buffer_free(&file);
    capture_free(&capture);
    capture = (struct capture){0};
}

static void fire(double first, double gap, int32_t count, uint32_t session)
{
    for (int32_t i = 0; i < count; i++)
        event_log_add_firing(&events, (struct firing){first + gap * i, 0, session});
}

static const struct audit *audit_as(double interval)
{
    event_log_add_timer(&events, "t", interval);
    audit_timers(&events, &audits);
    return audits.all.items;
}

static void use_whole_seconds(void)
{
    events.wall_clock = true;
    events.resolution_seconds = 1;
    events.tick_seconds = 0;
}

static bool has_finding(const struct audit *audit, const char *code)
{
    for (size_t i = 0; i < audit->findings.count; i++)
        if (strcmp(audit->findings.items[i].code, code) == 0)
            return true;
    return false;
}

START_TEST(the_band_is_the_gate_a_tick_and_the_resolution)
{
    static const double cases[][3] = {{0.01, 0, 0.11}, {0, 0, 0.13}, {0.015, 0.05, 0.165}};
    events.tick_seconds = cases[_i / 2][0];
    events.resolution_seconds = cases[_i / 2][1];
    fire(0, 10, 20, 0);
    fire(200 + cases[_i / 2][2] + 1e-4 * (_i % 2), 10, 20, 0);
    ck_assert_int_eq(audit_as(10)->stalls, _i % 2);
}
END_TEST

START_TEST(a_firing_is_early_past_the_band)
{
    fire(0, 10, 20, 0);
    events.firings.items[10].time -= _i ? 0.111 : 0.11;
    ck_assert_int_eq(audit_as(10)->early, _i);
}
END_TEST

START_TEST(a_slope_is_drift_past_the_band)
{
    fire(0, 1.001, 111 + _i, 0);
    ck_assert_int_eq(audit_as(1)->verdict, _i ? DRIFT_DRIFTING : DRIFT_STEADY);
}
END_TEST

START_TEST(brief_stalls_add_up_to_three_bands)
{
    static const int32_t rows[] = {3, 4, 3, 4, 200};
    for (int32_t row = 0, done = 0; row < 5; done += rows[row++])
        fire(10 * done + row * (_i ? 0.083 : 0.082), 10, rows[row], 0);
    ck_assert_int_eq(audit_as(10)->verdict, _i ? DRIFT_DRIFTING : DRIFT_STEADY);
}
END_TEST

START_TEST(a_step_on_three_firings_in_four_is_a_slope)
{
    double time = 0;
    for (int32_t i = 0; i <= 40; i++) {
        fire(time, 0, 1, 0);
        time += i % 4 == 0 || (i == 1 && !_i) ? 30 : 32;
    }
    ck_assert_int_eq(audit_as(30)->verdict, _i ? DRIFT_DRIFTING : DRIFT_STEADY);
}
END_TEST

START_TEST(a_verdict_takes_three_intervals)
{
    fire(0, 10, 3 + _i, 0);
    ck_assert_int_eq(audit_as(10)->verdict, _i ? DRIFT_STEADY : DRIFT_UNDETERMINED);
}
END_TEST

START_TEST(a_verdict_takes_17_intervals_in_whole_seconds)
{
    use_whole_seconds();
    fire(0, 10, 17 + _i, 0);
    ck_assert_int_eq(audit_as(10)->verdict, _i ? DRIFT_STEADY : DRIFT_UNDETERMINED);
}
END_TEST

START_TEST(short_sessions_must_add_up_to_twice_that)
{
    use_whole_seconds();
    for (uint32_t session = 0; session < 3; session++)
        fire(0, 10, 12 + (session == 0 && _i), session);
    ck_assert_int_eq(audit_as(10)->verdict, _i ? DRIFT_STEADY : DRIFT_UNDETERMINED);
}
END_TEST

START_TEST(lost_seconds_are_drift_from_the_third)
{
    use_whole_seconds();
    for (int32_t row = 0; row < 3 + _i; row++)
        fire(row * (40 * 60 + 1), 60, 40, 0);
    ck_assert_int_eq(audit_as(60)->verdict, _i ? DRIFT_DRIFTING : DRIFT_UNDETERMINED);
}
END_TEST

START_TEST(a_clock_change_is_within_the_band_of_an_hour)
{
    use_whole_seconds();
    fire(0, 70, 30, 0);
    fire(30 * 70 + 3601 + _i, 70, 30, 0);
    ck_assert(has_finding(audit_as(70), "clock-change") == !_i);
}
END_TEST

START_TEST(no_model_has_over_a_tenth_of_its_firings_doubled)
{
    for (int32_t i = 0; i < 90; i++)
        fire(30 * i, 7, 1 + (i % 8 == 4 && i / 8 < 10 + _i), 0);
    const struct audit *audit = audit_as(30);
    ck_assert_int_eq(audit->doubled, 10 + _i);
    ck_assert_pstr_eq(audit->model, _i ? NULL : "corrected");
}
END_TEST

START_TEST(one_firing_in_eight_may_be_put_down_to_lag)
{
    fire(0, 1, 80, 0);
    for (int32_t i = 0; i < 10 + _i; i++)
        events.firings.items[5 + 7 * i].time += 0.05;
    ck_assert_pstr_eq(audit_as(1)->model, _i ? NULL : "corrected");
}
END_TEST

START_TEST(floats_are_tried_for_intervals_of_up_to_ten_minutes)
{
    const struct simulated_timer timer = {"t", _i ? 600.05 : 599.93, false};
    ck_assert(simulate(&(struct simulation){.float32 = true,
                                            .tick_seconds = 0.01,
                                            .uptime_seconds = 1100000,
                                            .duration_seconds = 12000,
                                            .timers = &timer,
                                            .timer_count = 1},
                       &events, &err));
    audit_timers(&events, &audits);
    ck_assert((strstr(audits.all.items->explanation, "32-bit") != NULL) == !_i);
}
END_TEST

START_TEST(five_findings_of_a_kind_are_listed)
{
    for (int32_t row = 0; row <= 5 + _i; row++)
        fire(row * 25.5, 1, 20, 0);
    const struct audit *audit = audit_as(1);
    ck_assert_int_eq((int64_t)audit->findings.count, 5 + _i);
    ck_assert((strstr(audit->findings.items[4 + _i].message, "and 1 more") != NULL) == _i);
}
END_TEST

START_TEST(timers_are_out_of_order_when_due_more_than_the_band_apart)
{
    events.origin = 0;
    event_log_add_timer(&events, "late", 10);
    event_log_add_timer(&events, "punctual", _i ? 10.111 : 10.11);
    event_log_add_firing(&events, (struct firing){11, 0, 0});
    event_log_add_firing(&events, (struct firing){10.2, 1, 0});
    audit_timers(&events, &audits);
    ck_assert(has_finding(&audits.all.items[1], "order") == _i);
}
END_TEST

static size_t timers_found(void)
{
    struct stream *stream = stream_over(file.bytes, file.size);
    ck_assert(log_read(stream, &(struct event_patterns){0}, &events, &err));
    stream_close(stream);
    return events.timers.count;
}

START_TEST(a_message_is_found_from_five_firings_or_16_quick_ones)
{
    const bool is_quick = _i >= 2;
    for (int32_t i = 0; i < (is_quick ? 15 : 4) + _i % 2; i++)
        write_log_line(&file, i * (is_quick ? 4 : 5), false, "[a.smx] tick");
    ck_assert_int_eq((int64_t)timers_found(), _i % 2);
}
END_TEST

START_TEST(a_message_is_found_if_three_gaps_in_four_are_regular)
{
    for (int32_t i = 0, time = 0; i <= 20; time += i < 6 - _i ? 100 + 17 * i : 60, i++)
        write_log_line(&file, time, false, "[a.smx] tick");
    ck_assert_int_eq((int64_t)timers_found(), _i);
}
END_TEST

START_TEST(a_log_begins_a_session_when_it_goes_back_over_two_seconds)
{
    for (int32_t i = 0; i < 20; i++) {
        write_log_line(&file, 60 * i, false, "[a.smx] tick");
        for (int32_t second = -2 - _i; i == 10 && second < 5; second++)
            write_log_line(&file, 60 * i + second, false, "[b.smx] set back");
    }
    ck_assert_int_eq((int64_t)timers_found(), 1);
    ck_assert_int_eq((int64_t)events.firings.items[19].session, _i);
}
END_TEST

static struct grid grid_among(int32_t count, double step)
{
    struct grid_search search = {0};
    for (int32_t i = 0; i < count; i++)
        grid_search_add(&search, (1001 + 2 * i) * step, 0);
    const struct grid grid = grid_search_finish(&search);
    free(search.times.items);
    return grid;
}

/* Half of a 64-tick server's times are on 1/32 s, so 13 in a row are 8,192 to 1. */
START_TEST(a_grid_takes_odds_of_ten_thousand_to_one)
{
    ck_assert_double_eq(grid_among(13 + _i, 1.0 / 32).step_seconds, _i / 32.0);
}
END_TEST

START_TEST(a_grid_is_a_32nd_of_a_second_or_coarser)
{
    ck_assert_double_eq(grid_among(500, _i ? 1.0 / 32 : 1.0 / 64).step_seconds, _i / 32.0);
}
END_TEST

/* A snapshot every fourth tick of 0.01 s, which makes a band of 0.15 s. The player's clock loses
 * `ticks` at every `every`th snapshot. */
static const struct audit *audit_snapshots(int32_t count, int32_t every, int32_t ticks)
{
    struct recording *rec = capture_add_recording(&capture);
    rec->columns = COLUMN_TICK | COLUMN_SERVER_TICK;
    for (int32_t i = 0; i < count; i++) {
        const struct frame frame = {.tick = 4 * i, .server_tick = 4 * i + i / every * ticks};
        ck_assert(recording_add(rec, &frame, &err));
    }
    struct audit *audit = audits_add(&audits, AUDIT_PLAYER_CLOCK, "player-clock");
    audit_player_clock(&(struct clocked_run){.rec = rec, .tick_seconds = 0.01}, audit,
                       audits.arena);
    return audit;
}

START_TEST(a_players_clock_takes_30_snapshots)
{
    ck_assert_int_eq(audit_snapshots(29 + _i, 1, 0)->verdict,
                     _i ? DRIFT_STEADY : DRIFT_UNDETERMINED);
}
END_TEST

START_TEST(a_players_clock_drifts_and_jumps_past_its_band)
{
    ck_assert_int_eq(audit_snapshots(1450 + 200 * _i, 100, 1)->verdict,
                     _i ? DRIFT_DRIFTING : DRIFT_STEADY);
    ck_assert_int_eq(audit_snapshots(150, 100, 14 + 2 * _i)->stalls, _i);
}
END_TEST

START_TEST(eight_jumps_one_way_are_drift)
{
    ck_assert_int_eq(audit_snapshots(750 + 100 * _i, 100, 30)->verdict,
                     _i ? DRIFT_DRIFTING : DRIFT_STEADY);
}
END_TEST

START_TEST(jumps_are_drift_only_at_one_in_20_seconds)
{
    const int32_t every = _i ? 495 : 505;
    ck_assert_int_eq(audit_snapshots(10 * every + 20, every, 30)->verdict,
                     _i ? DRIFT_DRIFTING : DRIFT_STEADY);
}
END_TEST

static const struct splits no_splits;

static const struct audit *audit_claim(const struct claim *claim, const struct run *run)
{
    struct recording *rec = capture_add_recording(&capture);
    rec->interval_seconds = 0.01;
    struct audit *audit = audits_add(&audits, AUDIT_RUN_CLOCK, "run");
    audit_run_clock(&(struct clocked_run){.rec = rec,
                                          .tick_seconds = 0.01,
                                          .rules = rule_set_named("bhoptimer-legacy"),
                                          .claim = claim,
                                          .precision = fmax(claim->last_digit, 1e-6),
                                          .run = run,
                                          .splits = &no_splits},
                    audit, audits.arena);
    return audit;
}

/* 12.375 s is between ticks and on a grid of 0.125 s, which is 100 times 0.00125 s. */
START_TEST(a_rough_count_gives_way_to_a_grid_of_one_chance_in_100)
{
    struct claim claim = claim_of(12.375);
    claim.start_frame = 0;
    claim.end_frame = 1238;
    claim.frames = FRAMES_COUNTED;
    claim.slack_ticks = 1;
    claim.last_digit = _i ? 0.0012 : 0.0013;
    ck_assert_pstr_eq(audit_claim(&claim, NULL)->model, _i ? "coarse-clock" : "exact");
}
END_TEST

START_TEST(the_timers_own_event_may_be_a_tick_out)
{
    struct claim claim = claim_of(NAN);
    claim.start_frame = 10;
    claim.end_frame = 1011 + _i;
    struct run run = {.start.frame = 10, .end.frame = 1010, .time = 10};
    ck_assert(has_finding(audit_claim(&claim, &run), "event-differs") == _i);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_loop_test(tests, the_band_is_the_gate_a_tick_and_the_resolution, 0, 6);
    tcase_add_loop_test(tests, a_firing_is_early_past_the_band, 0, 2);
    tcase_add_loop_test(tests, a_slope_is_drift_past_the_band, 0, 2);
    tcase_add_loop_test(tests, brief_stalls_add_up_to_three_bands, 0, 2);
    tcase_add_loop_test(tests, a_step_on_three_firings_in_four_is_a_slope, 0, 2);
    tcase_add_loop_test(tests, a_verdict_takes_three_intervals, 0, 2);
    tcase_add_loop_test(tests, a_verdict_takes_17_intervals_in_whole_seconds, 0, 2);
    tcase_add_loop_test(tests, short_sessions_must_add_up_to_twice_that, 0, 2);
    tcase_add_loop_test(tests, lost_seconds_are_drift_from_the_third, 0, 2);
    tcase_add_loop_test(tests, a_clock_change_is_within_the_band_of_an_hour, 0, 2);
    tcase_add_loop_test(tests, no_model_has_over_a_tenth_of_its_firings_doubled, 0, 2);
    tcase_add_loop_test(tests, one_firing_in_eight_may_be_put_down_to_lag, 0, 2);
    tcase_add_loop_test(tests, floats_are_tried_for_intervals_of_up_to_ten_minutes, 0, 2);
    tcase_add_loop_test(tests, five_findings_of_a_kind_are_listed, 0, 2);
    tcase_add_loop_test(tests, timers_are_out_of_order_when_due_more_than_the_band_apart, 0, 2);
    tcase_add_loop_test(tests, a_message_is_found_from_five_firings_or_16_quick_ones, 0, 4);
    tcase_add_loop_test(tests, a_message_is_found_if_three_gaps_in_four_are_regular, 0, 2);
    tcase_add_loop_test(tests, a_log_begins_a_session_when_it_goes_back_over_two_seconds, 0, 2);
    tcase_add_loop_test(tests, a_grid_takes_odds_of_ten_thousand_to_one, 0, 2);
    tcase_add_loop_test(tests, a_grid_is_a_32nd_of_a_second_or_coarser, 0, 2);
    tcase_add_loop_test(tests, a_players_clock_takes_30_snapshots, 0, 2);
    tcase_add_loop_test(tests, a_players_clock_drifts_and_jumps_past_its_band, 0, 2);
    tcase_add_loop_test(tests, eight_jumps_one_way_are_drift, 0, 2);
    tcase_add_loop_test(tests, jumps_are_drift_only_at_one_in_20_seconds, 0, 2);
    tcase_add_loop_test(tests, a_rough_count_gives_way_to_a_grid_of_one_chance_in_100, 0, 2);
    tcase_add_loop_test(tests, the_timers_own_event_may_be_a_tick_out, 0, 2);
}
