#include "drift/simulate.h"
#include "tests/support/random.h"
#include "tests/support/suite.h"

#include <math.h>

static struct event_log run(struct simulation plan, double interval)
{
    const struct simulated_timer timer = {"t", interval, false};
    if (!plan.timers) {
        plan.timers = &timer;
        plan.timer_count = 1;
    }
    struct event_log log = event_log_empty();
    struct error err;
    ck_assert_msg(simulate(&plan, &log, &err), "%s", err.message);
    return log;
}

static void expect_times(struct simulation plan, double interval, const double *times, size_t count)
{
    struct event_log log = run(plan, interval);
    ck_assert_uint_eq(log.firings.count, count);
    for (size_t i = 0; i < count; i++)
        ck_assert_double_eq_tol(log.firings.items[i].time, times[i], 1e-9);
    event_log_free(&log);
}

#define EXPECT_TIMES(plan, interval, ...)                                                          \
    expect_times(plan, interval, (const double[]){__VA_ARGS__},                                    \
                 sizeof((const double[]){__VA_ARGS__}) / sizeof(double))

START_TEST(a_tenth_of_a_second_at_33_ticks)
{
    struct simulation plan = {.model = MODEL_NAIVE, .tick_seconds = 0.03, .duration_seconds = 0.6};
    EXPECT_TIMES(plan, 0.1, 0.12, 0.24, 0.36, 0.48, 0.60);
    plan.model = MODEL_AMXX;
    EXPECT_TIMES(plan, 0.01, 0.12, 0.24, 0.36, 0.48, 0.60);
    plan.model = MODEL_CORRECTED;
    EXPECT_TIMES(plan, 0.1, 0.12, 0.21, 0.30, 0.42, 0.51, 0.60);
    plan.model = MODEL_SOURCEMOD;
    EXPECT_TIMES(plan, 0.1, 0.12, 0.21, 0.30, 0.42, 0.51, 0.60);
}
END_TEST

static struct event_log worked_example(enum scheduler_model model)
{
    static const struct simulated_timer timers[] = {{"hud", 1, false}, {"round", 30, true}};
    return run((struct simulation){.model = model,
                                   .tick_seconds = 0.03,
                                   .duration_seconds = 33,
                                   .timers = timers,
                                   .timer_count = 2},
               0);
}

START_TEST(the_naive_round_ends_after_27_firings)
{
    struct event_log log = worked_example(MODEL_NAIVE);
    ck_assert_uint_eq(log.firings.count, 31);
    for (size_t i = 0; i < 31; i++) {
        const double hud = 1.08 * (double)(i < 27 ? i + 1 : i);
        ck_assert_uint_eq(log.firings.items[i].timer, i == 27);
        ck_assert_double_eq_tol(log.firings.items[i].time, i == 27 ? 30 : hud, 1e-9);
    }
    ck_assert_double_eq_tol(log.firings.items[30].time, 32.4, 1e-9);
    event_log_free(&log);
}
END_TEST

START_TEST(the_corrected_round_shares_a_pass_and_goes_first)
{
    struct event_log log = worked_example(MODEL_CORRECTED);
    ck_assert_uint_eq(log.firings.items[29].timer, 1);
    ck_assert_double_eq_tol(log.firings.items[29].time, 30, 1e-9);
    ck_assert_double_eq(log.firings.items[30].time, log.firings.items[29].time);
    double latest = 0;
    for (size_t i = 0; i < log.firings.count; i++)
        latest = fmax(latest, log.firings.items[i].time - (double)(i < 30 ? i + 1 : i));
    ck_assert_double_eq_tol(latest, 0.02, 1e-9);
    event_log_free(&log);
}
END_TEST

START_TEST(the_600th_firing)
{
    static const struct {
        enum scheduler_model model;
        double tick, time;
    } cases[] = {{MODEL_NAIVE, 0.015, 630},
                 {MODEL_CORRECTED, 0.015, 600},
                 {MODEL_CORRECTED, 1.0 / 66, 600},
                 {MODEL_NAIVE, 1.0 / 66, 600 * 70.0 / 66},
                 {MODEL_NAIVE, 0.01, 600}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct event_log log = run((struct simulation){.model = cases[i].model,
                                                       .tick_seconds = cases[i].tick,
                                                       .duration_seconds = 700},
                                   1);
        ck_assert_double_eq_tol(log.firings.items[599].time, cases[i].time, 1e-9);
        event_log_free(&log);
    }
}
END_TEST

START_TEST(each_model_after_a_stall)
{
    const struct stall stall = {1.5, 3};
    struct simulation plan = {
        .tick_seconds = 0.01, .duration_seconds = 6, .stalls = &stall, .stall_count = 1};
    plan.model = MODEL_CORRECTED;
    EXPECT_TIMES(plan, 1, 1, 4.5, 4.51, 4.52, 5, 6);
    plan.model = MODEL_AMXX;
    EXPECT_TIMES(plan, 1, 1, 4.5, 4.6, 4.7, 5, 6);
    plan.model = MODEL_SOURCEMOD;
    EXPECT_TIMES(plan, 1, 1, 4.5, 5.5);
    plan.model = MODEL_NAIVE;
    EXPECT_TIMES(plan, 1, 1, 4.5, 5.5);
}
END_TEST

START_TEST(uptime_matters_only_to_floats)
{
    struct simulation plan = {.model = MODEL_CORRECTED,
                              .tick_seconds = 0.01,
                              .uptime_seconds = 1100000,
                              .duration_seconds = 0.3};
    EXPECT_TIMES(plan, 0.1, 1100000.1, 1100000.2, 1100000.3);
    /* There a float counts in eighths, so that adding 0.1 adds 0.125. */
    plan.float32 = true;
    plan.duration_seconds = 100;
    struct event_log log = run(plan, 0.1);
    ck_assert_uint_eq(log.firings.count, 800);
    event_log_free(&log);
}
END_TEST

/* The table of models, a tick at a time, in milliseconds. */
static void expect_tick_by_tick(const struct event_log *log, enum scheduler_model model,
                                int64_t tick, int64_t interval, int64_t stall_from,
                                int64_t stall_to)
{
    interval = model == MODEL_AMXX && interval < 100 ? 100 : interval;
    int64_t gate = 100;
    int64_t deadline = interval;
    size_t count = 0;
    for (int64_t now = 0; now <= 60000; now += tick) {
        if (now < gate || (now >= stall_from && now < stall_to))
            continue;
        const bool resets = model == MODEL_SOURCEMOD && now - gate - 100 > 100;
        gate = (model == MODEL_NAIVE || model == MODEL_AMXX || resets ? now : gate) + 100;
        if (now < deadline)
            continue;
        ck_assert(count < log->firings.count &&
                  llround(log->firings.items[count++].time * 1000) == now);
        const bool drops = model == MODEL_SOURCEMOD && now - deadline - interval > 100;
        deadline = (model == MODEL_NAIVE || drops ? now : deadline) + interval;
    }
    ck_assert_uint_eq(count, log->firings.count);
}

START_TEST(leaping_over_idle_passes_changes_nothing)
{
    uint64_t seed = 1;
    for (int32_t trial = 0; trial < 400; trial++) {
        const int64_t tick = 1 + (int64_t)random_below(&seed, trial % 5 ? 50 : 300);
        const int64_t interval = 1 + (int64_t)random_below(&seed, 6000);
        const int64_t from = (int64_t)random_below(&seed, 50000);
        const int64_t length = (int64_t)random_below(&seed, 9000);
        const struct stall stall = {(double)from / 1000, (double)length / 1000};
        const struct simulation plan = {.model = (enum scheduler_model)(trial % MODEL_COUNT),
                                        .tick_seconds = (double)tick / 1000,
                                        .duration_seconds = 60,
                                        .stalls = &stall,
                                        .stall_count = 1};
        struct event_log log = run(plan, (double)interval / 1000);
        expect_tick_by_tick(&log, plan.model, tick, interval, from, from + length);
        event_log_free(&log);
    }
}
END_TEST

START_TEST(years_of_a_slow_timer_are_little_work_and_more_are_refused)
{
    struct simulation plan = {.tick_seconds = 1e-4, .duration_seconds = 1e8, .uptime_seconds = 1e8};
    EXPECT_TIMES(plan, 5e7, 1.5e8, 2e8);
    plan.duration_seconds = 1e300;
    struct event_log log = event_log_empty();
    struct error err;
    ck_assert(!simulate(&plan, &log, &err));
    ck_assert_int_eq(err.code, ERROR_LIMIT);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_tenth_of_a_second_at_33_ticks);
    tcase_add_test(tests, the_naive_round_ends_after_27_firings);
    tcase_add_test(tests, the_corrected_round_shares_a_pass_and_goes_first);
    tcase_add_test(tests, the_600th_firing);
    tcase_add_test(tests, each_model_after_a_stall);
    tcase_add_test(tests, uptime_matters_only_to_floats);
    tcase_add_test(tests, leaping_over_idle_passes_changes_nothing);
    tcase_add_test(tests, years_of_a_slow_timer_are_little_work_and_more_are_refused);
}
