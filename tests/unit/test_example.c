/* The example's numbers come from arithmetic of its own, so the two sides check each other. */
#include "base/limits.h"
#include "formats/replay/replay.h"
#include "formats/zone/library.h"
#include "io/unpack.h"
#include "platform/process.h"
#include "tests/support/example.h"
#include "tests/support/suite.h"
#include "timing/runs.h"

#include <stdlib.h>

static struct arena arena;
static struct error err;
static struct capture capture;
static struct zone_library *library;

static const char *path_from(const char *variable, const char *relative)
{
    ck_assert_msg(os_environment(variable), "run this with `make check`, which sets %s", variable);
    return arena_format(&arena, "%s/%s", os_environment(variable), relative);
}

static void set_up(void)
{
    const char *path = path_from("SOURCE", "zones/" EXAMPLE_MAP ".yaml");
    library = zone_library_open(&path, 1, MIB, &err);
    ck_assert_msg(library, "%s", err.message);
}

static void tear_down(void)
{
    zone_library_close(library);
    capture_free(&capture);
    arena_free(&arena);
}

static void expect_run(const struct recording *rec, const struct example *expected)
{
    const struct timing_request request = {
        .course = zone_library_find(library, EXAMPLE_MAP, &err),
        .rules = rule_set_named("bhoptimer"),
        .settings = {{GAME_CSS, TRIGGER_EDGE, START_RESTED}},
    };
    const struct frame_index frames = frame_index_build(rec, &arena);
    struct track_zones zones;
    ck_assert_msg(request.course && track_zones_build(&zones, &frames, &request, &arena, &err),
                  "%s", err.message);
    const struct runs runs = find_runs(&zones, &arena);
    ck_assert_uint_eq(runs.count, 1);
    const struct run *run = &runs.items[0];
    ck_assert_uint_eq(run->stop_frame, 0);
    ck_assert_uint_eq(run->start.frame, expected->start_frame);
    ck_assert_uint_eq(run->end.frame, expected->end_frame);
    ck_assert_double_eq_tol(run->start.fraction, expected->start_fraction, 1e-9);
    ck_assert_double_eq_tol(run->end.fraction, expected->end_fraction, 1e-9);
    ck_assert_double_eq_tol(run->time, expected->seconds, 1e-9);
    const struct splits splits = find_splits(&zones, run, &arena);
    ck_assert_uint_eq(splits.reached.count, 2);
    ck_assert_uint_eq(splits.skipped.count, 0);
}

START_TEST(timing_agrees_with_the_simulated_server)
{
    static const double intervals[] = {0.01, 0.015, 1.0 / 64, 1.0 / 128};
    const size_t seed = (size_t)_i;
    const struct example_plan plan = {.seed = seed,
                                      .interval_seconds = intervals[seed % COUNT_OF(intervals)],
                                      .gravity = 800,
                                      .laps = seed % 3};
    struct example example;
    ck_assert_msg(example_run(&plan, &example, &err), "%s", err.message);
    struct recording *rec = capture_add_recording(&capture);
    rec->columns = COLUMN_GROUND | COLUMN_DUCKED;
    rec->interval_seconds = plan.interval_seconds;
    for (size_t i = 0; i < example.frames.count; i++)
        if (!recording_add(rec, &example.frames.items[i], &err))
            ck_abort_msg("%s", err.message);
    expect_run(rec, &example);
    free(example.frames.items);
}
END_TEST

START_TEST(the_built_replay_holds_the_default_run)
{
    const struct example_plan plan = EXAMPLE_DEFAULTS;
    struct example example;
    ck_assert(example_run(&plan, &example, &err));
    const char *path = path_from("TOOLS", "../../examples/" EXAMPLE_MAP ".replay");
    const struct size_limit limit = {.bytes = MIB, .name = "for a test"};
    struct buffer file = {0};
    capture.wanted_columns = COLUMNS_FOR_TIMING;
    ck_assert_msg(read_file(path, &limit, &file, &err) &&
                      replay_read(&(struct input){path, file.bytes, file.size}, &capture, &err),
                  "%s", err.message);
    const struct recording *rec = &capture.recordings.items[0];
    ck_assert(!rec->truncated && rec->claims.count == 1);
    ck_assert_double_eq(rec->claims.items[0].time, (float)example.seconds);
    expect_run(rec, &example);
    buffer_free(&file);
    free(example.frames.items);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_loop_test(tests, timing_agrees_with_the_simulated_server, 0, 60);
    tcase_add_test(tests, the_built_replay_holds_the_default_run);
}
