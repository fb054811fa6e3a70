#include "drift/simulate.h"
#include "drift/timer_audit.h"
#include "tests/support/random.h"
#include "tests/support/suite.h"

#include <math.h>
#include <string.h>

static struct event_log events;
static struct arena arena;
static struct audits audits;

static void set_up(void)
{
    events = event_log_empty();
    events.tick_seconds = 0.01;
    audits = (struct audits){.arena = &arena};
}

static void tear_down(void)
{
    event_log_free(&events);
    arena_free(&arena);
}

static void fire(double first, double gap, int32_t count, uint32_t session)
{
    for (int32_t i = 0; i < count; i++)
        event_log_add_firing(&events, (struct firing){first + gap * i, 0, session});
}

static const struct audit *audit_as(double interval)
{
    events.timers.count = 0;
    event_log_add_timer(&events, "t", interval);
    audit_timers(&events, &audits);
    return &audits.all.items[audits.all.count - 1];
}

static const struct audit *audit_simulated(struct simulation plan)
{
    struct error err;
    ck_assert(simulate(&plan, &events, &err));
    audit_timers(&events, &audits);
    return audits.all.items;
}

static const struct audit *worked_example(enum scheduler_model model)
{
    static const struct simulated_timer timers[] = {{"hud", 1, false}, {"round", 30, true}};
    return audit_simulated((struct simulation){.model = model,
                                               .tick_seconds = 0.03,
                                               .duration_seconds = 33,
                                               .timers = timers,
                                               .timer_count = 2});
}

static void expect(const struct audit *audit, enum drift_verdict verdict, const char *first_finding)
{
    ck_assert_msg(audit->verdict == verdict, "%s", audit->explanation);
    ck_assert_pstr_eq(audit->findings.count ? audit->findings.items[0].code : NULL, first_finding);
}

START_TEST(the_naive_example_drifts_and_its_round_overtakes)
{
    const struct audit *hud = worked_example(MODEL_NAIVE);
    expect(hud, DRIFT_DRIFTING, NULL);
    ck_assert_int_eq(hud->firings, 30);
    ck_assert_double_eq_tol(hud->drift, 2.4, 1e-9);
    ck_assert_double_eq_tol(hud->drift_per_firing, 0.08, 1e-9);
    ck_assert_double_eq_tol(hud->max_error, 2.4, 1e-9);
    ck_assert_int_eq(hud->missed, 0);
    ck_assert_uint_eq(hud->models.count, 1);
    ck_assert_str_eq(hud->model, "naive");
    ck_assert(strstr(hud->remedy, "old deadline"));
    expect(&hud[1], DRIFT_STEADY, "order");
    ck_assert(strstr(hud[1].findings.items[0].message, "only 27 firings of hud, though 29"));
}
END_TEST

START_TEST(the_corrected_example_is_steady_under_two_models)
{
    const struct audit *hud = worked_example(MODEL_CORRECTED);
    expect(hud, DRIFT_STEADY, NULL);
    expect(&hud[1], DRIFT_STEADY, NULL);
    ck_assert_double_eq_tol(hud->max_error, 0.02, 1e-9);
    ck_assert(strstr(hud->explanation, "corrected and sourcemod schedulers"));
}
END_TEST

START_TEST(a_float_clock_after_long_uptime_is_named)
{
    const struct audit *audit =
        audit_simulated((struct simulation){.float32 = true,
                                            .tick_seconds = 0.01,
                                            .uptime_seconds = 1100000,
                                            .duration_seconds = 60,
                                            .timers = &(struct simulated_timer){"t", 0.3, false},
                                            .timer_count = 1});
    expect(audit, DRIFT_DRIFTING, NULL);
    ck_assert_double_eq_tol(audit->drift_per_firing, -0.05, 1e-3);
    ck_assert_str_eq(audit->model, "corrected");
    ck_assert(strstr(audit->remedy, "32-bit"));
}
END_TEST

START_TEST(a_very_slow_timer_leaves_the_others_their_model)
{
    static const struct simulated_timer timers[] = {{"slow", 1e7, false}, {"t", 1, false}};
    events.origin = 0;
    fire(5e6, 3e7, 2, 0);
    for (int32_t i = 1; i <= 10; i++)
        event_log_add_firing(&events, (struct firing){i, 1, 0});
    for (size_t i = 0; i < COUNT_OF(timers); i++)
        event_log_add_timer(&events, timers[i].name, timers[i].interval_seconds);
    audit_timers(&events, &audits);
    ck_assert_pstr_eq(audits.all.items[1].model, "corrected");
}
END_TEST

START_TEST(missed_firings_are_a_stall_and_no_drift)
{
    fire(1, 1, 10, 0);
    fire(15.5, 1, 10, 0);
    fire(26.5, 1, 10, 0);
    const struct audit *audit = audit_as(1);
    expect(audit, DRIFT_STEADY, "stall");
    ck_assert_int_eq(audit->stalls, 2);
    ck_assert_int_eq(audit->missed, 5);
    ck_assert_double_eq_tol(audit->drift, 0, 1e-9);
}
END_TEST

START_TEST(a_stall_neither_hides_nor_adds_to_drift)
{
    fire(0, 1.08, 11, 0);
    fire(11 * 1.08 + 20, 1.08, 10, 0);
    const struct audit *audit = audit_as(1);
    expect(audit, DRIFT_DRIFTING, "stall");
    ck_assert_double_eq_tol(audit->drift, 1.6, 1e-9);
    ck_assert_double_eq_tol(audit->drift_per_firing, 0.08, 1e-9);
}
END_TEST

START_TEST(brief_lag_does_not_hide_the_naive_model)
{
    events.tick_seconds = 0.015;
    fire(0, 1.05, 20, 0);
    fire(20 * 1.05 + 0.045, 1.05, 20, 0);
    const struct audit *audit = audit_as(1);
    expect(audit, DRIFT_DRIFTING, NULL);
    ck_assert_pstr_eq(audit->model, "naive");
}
END_TEST

START_TEST(no_timer_is_faster_than_the_gate_or_the_tick)
{
    events.tick_seconds = _i == 0 ? 0.01 : 0.25;
    fire(0, fmax(0.1, events.tick_seconds), 20, 0);
    const struct audit *audit = audit_as(_i == 0 ? 0.05 : 0.2);
    expect(audit, DRIFT_DRIFTING, NULL);
    ck_assert(strstr(audit->remedy, _i == 0 ? "every 0.1 s" : "than the server ticks"));
}
END_TEST

START_TEST(steps_past_the_band_on_every_firing_are_a_slope)
{
    static const double gaps[] = {32.4, 60, 25, 15};
    fire(0, gaps[_i], 20, 0);
    const struct audit *audit = audit_as(30);
    expect(audit, DRIFT_DRIFTING, NULL);
    ck_assert_double_eq_tol(audit->drift, 19 * (gaps[_i] - 30), 1e-9);
    ck_assert_ptr_null(audit->model);
}
END_TEST

START_TEST(doubled_and_early_firings)
{
    fire(1, 1, 10, 0);
    fire(10, 0.3, 2, 0);
    fire(11, 1, 5, 0);
    fire(15.6, 1, 1, 0);
    fire(17, 1, 10, 0);
    const struct audit *audit = audit_as(1);
    expect(audit, DRIFT_STEADY, "doubled");
    ck_assert_int_eq(audit->doubled, 2);
    ck_assert_int_eq(audit->early, 1);
    ck_assert_int_eq(audit->stalls + audit->missed, 0);
    ck_assert_double_eq_tol(audit->drift, 0, 1e-9);
}
END_TEST

START_TEST(a_timer_that_was_created_twice_is_doubled_and_no_drift)
{
    static const double offsets[] = {0.1, 3, 7, 9};
    for (int32_t i = 0; i < 50; i++)
        fire(10 * i, offsets[_i], 2, 0);
    const struct audit *audit = audit_as(10);
    expect(audit, DRIFT_STEADY, "doubled");
    ck_assert_int_eq(audit->doubled, 50);
    ck_assert_int_eq(audit->stalls + audit->missed, 0);
    ck_assert_double_eq_tol(audit->drift, 0, 1e-9);
}
END_TEST

START_TEST(copies_of_a_timer_neither_hide_nor_add_to_drift)
{
    const double gap = _i == 0 ? 1 : 1.05;
    for (int32_t i = 0; i <= 100; i++)
        fire(gap * i, 0.3, i < 30 || i == 100 ? 1 : 2 + (i >= 60), 0);
    const struct audit *audit = audit_as(1);
    expect(audit, _i == 0 ? DRIFT_STEADY : DRIFT_DRIFTING, "doubled");
    ck_assert_int_eq(audit->doubled, 110);
    ck_assert_double_eq_tol(audit->drift, 100 * (gap - 1), 1e-9);
}
END_TEST

START_TEST(a_clock_that_starts_again_begins_a_session)
{
    fire(1, 1, 50, 0);
    fire(1.4, 1, 70, 0);
    const struct audit *audit = audit_as(1);
    expect(audit, DRIFT_STEADY, "clock-change");
    ck_assert_int_eq(audit->sessions, 2);
    ck_assert_int_eq(audit->doubled + audit->early + audit->stalls, 0);
}
END_TEST

START_TEST(a_misplaced_row_begins_no_session)
{
    fire(1, 1, 10, 0);
    fire(_i == 0 ? 31 : 0, 1, 1, 0);
    fire(11, 1, 20, 0);
    const struct audit *audit = audit_as(1);
    expect(audit, DRIFT_STEADY, "order");
    ck_assert_int_eq(audit->sessions, 1);
}
END_TEST

START_TEST(bounded_jitter_of_any_width_is_no_drift_and_hides_none)
{
    uint64_t seed = 8;
    for (int32_t trial = 0; trial < 200; trial++) {
        const double width = random_between(&seed, 0.01, 1);
        const double slope = trial % 2 ? 0.03 : 0;
        events.firings.count = 0;
        for (int32_t i = 0; i < 200; i++)
            fire((5 + slope) * i + random_between(&seed, 0, width), 0, 1, 0);
        const struct audit *audit = audit_as(5);
        ck_assert_msg(audit->verdict == (slope > 0 ? DRIFT_DRIFTING : DRIFT_STEADY), "%d, %g: %s",
                      trial, width, audit->explanation);
    }
}
END_TEST

START_TEST(sessions_and_clock_changes_start_afresh)
{
    events.wall_clock = true;
    events.resolution_seconds = 1;
    fire(0, 60, 30, 0);
    fire(30 * 60 + 3600, 60, 30, 0);
    fire(17, 60, 30, 1);
    const struct audit *audit = audit_as(60);
    expect(audit, DRIFT_STEADY, "clock-change");
    ck_assert_int_eq(audit->sessions, 2);
    ck_assert_int_eq(audit->missed + audit->stalls + audit->doubled, 0);
    for (size_t i = 1; i < audit->series.count; i++)
        ck_assert_double_ge(audit->series.items[i].time, audit->series.items[i - 1].time);
}
END_TEST

START_TEST(the_firings_that_are_asked_for_settle_it)
{
    events.tick_seconds = 0.015;
    fire(0, 30.03, 3, 0);
    const struct audit *audit = audit_as(30);
    expect(audit, DRIFT_UNDETERMINED, NULL);
    ck_assert_int_eq(audit->firings_needed, 2);
    fire(3 * 30.03, 30.03, 2, 0);
    expect(audit_as(30), DRIFT_DRIFTING, NULL);
}
END_TEST

START_TEST(intervals_are_inferred)
{
    static const double cases[][2] = {{1.08, 1},   {1.05, 1},  {0.12, 0.1}, {0.25, 0.25},
                                      {30.03, 30}, {1.1, 1.1}, {2.52, 2.5}, {45, 45}};
    fire(3, cases[_i][0], 50, 0);
    const struct audit *audit = audit_as(NAN);
    expect(audit, cases[_i][0] == cases[_i][1] ? DRIFT_STEADY : DRIFT_DRIFTING,
           "inferred-interval");
    ck_assert_double_eq_tol(audit->interval_seconds, cases[_i][1], 1e-9);
}
END_TEST

START_TEST(the_thinned_series_keeps_its_peak_and_ends)
{
    fire(0, 1, 5000, 0);
    events.firings.items[1234].time += 0.09;
    const struct audit *audit = audit_as(1);
    ck_assert_uint_le(audit->series.count, AUDIT_MAX_POINTS);
    ck_assert_double_eq_tol(audit->max_error, 0.09, 1e-9);
    ck_assert_double_eq(audit->series.items[0].time, 0);
    ck_assert_double_eq(audit->series.items[audit->series.count - 1].time, 4999);
}
END_TEST

START_TEST(a_second_stall_while_catching_up_loses_nothing)
{
    static const struct stall stalls[][2] = {{{2.56, 5}, {8.23, 5}}, {{5, 60}, {68, 2}}};
    const struct audit *audit = audit_simulated(
        (struct simulation){.model = _i == 0 ? MODEL_CORRECTED : MODEL_AMXX,
                            .tick_seconds = 1.0 / 64,
                            .duration_seconds = 300,
                            .timers = &(struct simulated_timer){"t", _i == 0 ? 0.1 : 1, false},
                            .timer_count = 1,
                            .stalls = stalls[_i],
                            .stall_count = 2});
    expect(audit, DRIFT_STEADY, "stall");
    ck_assert_int_eq(audit->stalls, 2);
    ck_assert_int_eq(audit->missed + audit->doubled + audit->early, 0);
}
END_TEST

START_TEST(any_number_of_copies_is_doubled_and_no_drift)
{
    static const double offsets[][6] = {
        {0, 0, 0, 0, 0, 0}, {0, 3, 11, 19, 23, 27}, {0, 2, 4, 6, 8, 10}};
    const int32_t copies = 3 + _i % 4;
    events.wall_clock = true;
    events.resolution_seconds = 1;
    for (int32_t i = 0; i < 60; i++)
        for (int32_t copy = 0; copy < copies; copy++)
            fire(30 * i + offsets[_i / 4][copy], 0, 1, 0);
    const struct audit *audit = audit_as(30);
    expect(audit, DRIFT_STEADY, "doubled");
    ck_assert_int_eq(audit->doubled, (int64_t)60 * (copies - 1));
    ck_assert_int_eq(audit->stalls + audit->missed + audit->early, 0);
    ck_assert_double_eq(audit->drift, 0);
}
END_TEST

START_TEST(a_whole_multiple_of_the_rate_gets_both_readings)
{
    fire(0, _i == 0 ? 15 : 90, 20, 0);
    ck_assert(
        strstr(audit_as(30)->explanation, _i == 0 ? "2 evenly spaced copies" : "one firing in 3"));
}
END_TEST

START_TEST(a_timer_that_prints_only_sometimes_misses_firings_and_keeps_its_drift)
{
    static const uint32_t percentages[] = {10, 20, 40, 60, 80};
    const double gap = _i % 2 ? 30.03 : 30;
    uint64_t seed = 10;
    for (int32_t i = 0; i <= 600; i++)
        fire(gap * i, 0, i % 600 == 0 || random_below(&seed, 100) < percentages[_i / 2], 0);
    const struct audit *audit = audit_as(30);
    expect(audit, _i % 2 ? DRIFT_DRIFTING : DRIFT_STEADY, "stall");
    ck_assert(strstr(audit->findings.items[0].message, "may not print every time"));
    ck_assert_int_eq(audit->missed, 601 - audit->firings);
    ck_assert_double_eq_tol(audit->drift, 600 * (gap - 30), 1e-6);
}
END_TEST

static void round_to_seconds(void)
{
    events.wall_clock = true;
    events.resolution_seconds = 1;
    for (size_t i = 0; i < events.firings.count; i++)
        events.firings.items[i].time = floor(events.firings.items[i].time);
}

START_TEST(a_few_hitches_are_no_slope)
{
    static const struct {
        int32_t first, second;
        enum drift_verdict verdict;
    } cases[] = {{10, 20, DRIFT_STEADY}, {90, 110, DRIFT_STEADY}, {30, 80, DRIFT_UNDETERMINED}};
    for (int32_t i = 0; i < 120; i++)
        fire(60 * i + 0.5 + 0.8 * ((i >= cases[_i].first) + (i >= cases[_i].second)), 0, 1, 0);
    round_to_seconds();
    const struct audit *audit = audit_as(60);
    const bool is_steady = cases[_i].verdict == DRIFT_STEADY;
    expect(audit, cases[_i].verdict, is_steady ? "stall" : NULL);
    ck_assert_int_eq(audit->missed, 0);
    ck_assert_double_eq(audit->drift, is_steady ? 0 : 2);
}
END_TEST

START_TEST(even_steps_of_a_second_are_a_slope)
{
    fire(0.5, _i == 0 ? 1.08 : 1.011, _i == 0 ? 30 : 300, 0);
    events.tick_seconds = 0.03;
    round_to_seconds();
    const struct audit *audit = audit_as(1);
    expect(audit, DRIFT_DRIFTING, NULL);
    ck_assert_double_eq(audit->drift, 2 + _i);
}
END_TEST

START_TEST(drift_in_short_rounds_is_not_laid_to_a_sound_model)
{
    for (int32_t round = 0; round < 20; round++)
        fire(100.37 * round, 1.08, 15, 0);
    events.tick_seconds = 0;
    round_to_seconds();
    const struct audit *audit = audit_as(1);
    expect(audit, DRIFT_DRIFTING, "stall");
    ck_assert_uint_eq(audit->models.count, 1);
    ck_assert_str_eq(audit->model, "naive");
}
END_TEST

START_TEST(no_scheduler_reproduces_a_timer_that_is_mostly_doubled)
{
    fire(0, 30, 20, 0);
    for (int32_t i = 20; i < 60; i++)
        fire(30 * i, 7, _i == 0 && i != 40 ? 1 : 2, 0);
    const struct audit *audit = audit_as(30);
    expect(audit, DRIFT_STEADY, "doubled");
    ck_assert_pstr_eq(audit->model, _i == 0 ? "corrected" : NULL);
    ck_assert(_i > 0 || strstr(audit->explanation, "the regular firings"));
}
END_TEST

START_TEST(a_stall_between_firings_leaves_sourcemod_alone_to_fit)
{
    const struct audit *audit =
        audit_simulated((struct simulation){.model = MODEL_SOURCEMOD,
                                            .tick_seconds = 0.015,
                                            .duration_seconds = 300,
                                            .timers = &(struct simulated_timer){"t", 1, false},
                                            .timer_count = 1,
                                            .stalls = &(struct stall){50.5, 0.3},
                                            .stall_count = 1});
    expect(audit, DRIFT_STEADY, NULL);
    ck_assert_uint_eq(audit->models.count, 1);
    ck_assert_str_eq(audit->model, "sourcemod");
}
END_TEST

START_TEST(chance_jitter_is_not_put_down_to_lag)
{
    uint64_t seed = 11;
    for (int32_t trial = 0; trial < 50; trial++) {
        events.firings.count = 0;
        for (int32_t i = 0; i < 40; i++)
            fire(i + 0.01 * (double)random_below(&seed, 10), 0, 1, 0);
        ck_assert_ptr_null(audit_as(1)->model);
    }
}
END_TEST

START_TEST(many_short_sessions_are_evidence_together)
{
    static const struct {
        uint32_t maps;
        double gap;
        enum drift_verdict verdict;
    } cases[] = {
        {30, 120, DRIFT_STEADY}, {2, 120, DRIFT_UNDETERMINED}, {30, 120.06, DRIFT_UNDETERMINED}};
    for (uint32_t map = 0; map < cases[_i].maps; map++)
        fire(1850.37 * map, cases[_i].gap, 15, map);
    round_to_seconds();
    expect(audit_as(120), cases[_i].verdict, NULL);
}
END_TEST

START_TEST(a_firing_out_of_turn_is_reported_without_any_drift)
{
    const double a_late = _i == 1 ? 2 : 0;
    const double b_early = _i == 0 ? 3 : 0;
    events.origin = 0;
    event_log_add_timer(&events, "a", 5);
    event_log_add_timer(&events, "b", 7);
    for (int32_t i = 1; i <= 12; i++) {
        event_log_add_firing(&events, (struct firing){5 * i + (i == 4 ? a_late : 0), 0, 0});
        event_log_add_firing(&events, (struct firing){7 * i - (i == 3 ? b_early : 0), 1, 0});
    }
    audit_timers(&events, &audits);
    const struct audit *b = &audits.all.items[1];
    expect(audits.all.items, DRIFT_STEADY, _i == 0 ? NULL : "stall");
    expect(b, DRIFT_STEADY, _i == 0 ? "early" : "order");
    ck_assert(strstr(b->findings.items[b->findings.count - 1].message,
                     "only 3 firings of a, though 4 were due"));
}
END_TEST

START_TEST(a_hitch_does_not_hide_a_slope_of_three_steps)
{
    static const int32_t rows[] = {17, 23, 25, 14};
    for (int32_t row = 0, done = 0; row < 4; done += rows[row++])
        fire(5 * done + row, 5, rows[row], 0);
    round_to_seconds();
    const struct audit *audit = audit_as(5);
    expect(audit, DRIFT_DRIFTING, NULL);
    ck_assert_double_eq(audit->drift, 3);
    ck_assert(strstr(audit->explanation, "stalls of under 2 s"));
}
END_TEST

START_TEST(stalls_of_whole_intervals_are_not_unprinted_firings)
{
    struct stall stalls[10];
    for (size_t i = 0; i < COUNT_OF(stalls); i++)
        stalls[i] = (struct stall){4.5 + 8 * (double)i, 3.5};
    const bool drops = _i % 2;
    const size_t count = _i < 2 ? 3 : COUNT_OF(stalls);
    const struct audit *audit =
        audit_simulated((struct simulation){.model = drops ? MODEL_SOURCEMOD : MODEL_CORRECTED,
                                            .tick_seconds = 0.01,
                                            .duration_seconds = 8 * (double)count + 5,
                                            .timers = &(struct simulated_timer){"t", 1, false},
                                            .timer_count = 1,
                                            .stalls = stalls,
                                            .stall_count = count});
    expect(audit, DRIFT_STEADY, "stall");
    ck_assert_int_eq(audit->missed, drops ? 3 * (int64_t)count : 0);
    ck_assert_int_eq(audit->doubled + audit->early, 0);
    ck_assert_pstr_eq(audit->model, drops ? "sourcemod" : "corrected");
}
END_TEST

START_TEST(a_quarter_second_is_inferred_from_rough_times)
{
    fire(0, 15.75, 38, 0);
    round_to_seconds();
    const struct audit *audit = audit_as(NAN);
    expect(audit, DRIFT_STEADY, "inferred-interval");
    ck_assert_double_eq(audit->interval_seconds, 15.75);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_test(tests, the_naive_example_drifts_and_its_round_overtakes);
    tcase_add_test(tests, the_corrected_example_is_steady_under_two_models);
    tcase_add_test(tests, a_float_clock_after_long_uptime_is_named);
    tcase_add_test(tests, a_very_slow_timer_leaves_the_others_their_model);
    tcase_add_test(tests, missed_firings_are_a_stall_and_no_drift);
    tcase_add_test(tests, a_stall_neither_hides_nor_adds_to_drift);
    tcase_add_loop_test(tests, steps_past_the_band_on_every_firing_are_a_slope, 0, 4);
    tcase_add_test(tests, brief_lag_does_not_hide_the_naive_model);
    tcase_add_loop_test(tests, no_timer_is_faster_than_the_gate_or_the_tick, 0, 2);
    tcase_add_test(tests, doubled_and_early_firings);
    tcase_add_loop_test(tests, a_timer_that_was_created_twice_is_doubled_and_no_drift, 0, 4);
    tcase_add_loop_test(tests, copies_of_a_timer_neither_hide_nor_add_to_drift, 0, 2);
    tcase_add_test(tests, a_clock_that_starts_again_begins_a_session);
    tcase_add_loop_test(tests, a_misplaced_row_begins_no_session, 0, 2);
    tcase_add_test(tests, bounded_jitter_of_any_width_is_no_drift_and_hides_none);
    tcase_add_test(tests, sessions_and_clock_changes_start_afresh);
    tcase_add_test(tests, the_firings_that_are_asked_for_settle_it);
    tcase_add_loop_test(tests, intervals_are_inferred, 0, 8);
    tcase_add_test(tests, the_thinned_series_keeps_its_peak_and_ends);
    tcase_add_loop_test(tests, a_second_stall_while_catching_up_loses_nothing, 0, 2);
    tcase_add_loop_test(tests, any_number_of_copies_is_doubled_and_no_drift, 0, 12);
    tcase_add_loop_test(tests, a_whole_multiple_of_the_rate_gets_both_readings, 0, 2);
    tcase_add_loop_test(
        tests, a_timer_that_prints_only_sometimes_misses_firings_and_keeps_its_drift, 0, 10);
    tcase_add_loop_test(tests, a_few_hitches_are_no_slope, 0, 3);
    tcase_add_loop_test(tests, even_steps_of_a_second_are_a_slope, 0, 2);
    tcase_add_test(tests, drift_in_short_rounds_is_not_laid_to_a_sound_model);
    tcase_add_loop_test(tests, no_scheduler_reproduces_a_timer_that_is_mostly_doubled, 0, 2);
    tcase_add_test(tests, a_stall_between_firings_leaves_sourcemod_alone_to_fit);
    tcase_add_test(tests, chance_jitter_is_not_put_down_to_lag);
    tcase_add_loop_test(tests, many_short_sessions_are_evidence_together, 0, 3);
    tcase_add_loop_test(tests, a_firing_out_of_turn_is_reported_without_any_drift, 0, 2);
    tcase_add_test(tests, a_hitch_does_not_hide_a_slope_of_three_steps);
    tcase_add_loop_test(tests, stalls_of_whole_intervals_are_not_unprinted_firings, 0, 4);
    tcase_add_test(tests, a_quarter_second_is_inferred_from_rough_times);
}
