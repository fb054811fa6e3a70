/* The core by itself: bytes, a course and options in, results out. This program is linked without
 * libarchive and SQLite, and fails to link if anything in it would start a thread. */
#include "tests/support/suite.h"
#include "tests/support/write_bhoptimer.h"
#include "ticktrace.h"

enum { FRAMES = 451, START_FRAME = 16, END_FRAME = 404 };

static struct arena arena;
static struct workspace workspace;
static struct buffer bytes;
static const struct profile no_profile;

static void release(void)
{
    arena_free(&arena);
    workspace_free(&workspace);
    buffer_free(&bytes);
}

static const struct course *find_worked_course(void *context, const char *map, struct error *err)
{
    static const struct zone zones[] = {
        {.type = ZONE_START, .box = {{-512, -256, 0}, {0, 256, 128}}},
        {.type = ZONE_END, .box = {{1000, -256, 0}, {1200, 256, 128}}}};
    struct course *course = arena_new(context, 1, sizeof *course);
    *course = (struct course){.map = map, .file = "memory"};
    for (size_t i = 0; i < COUNT_OF(zones); i++)
        ck_assert(course_add_zone(course, &zones[i], context, err));
    course_finish(course, context);
    return course;
}

static struct verify_options options_for(struct stages stages)
{
    return (struct verify_options){.stages = stages,
                                   .zones = {.find = find_worked_course, .context = &arena},
                                   .profile = &no_profile,
                                   .track = UNKNOWN,
                                   .stage = UNKNOWN};
}

/* The worked case of ticktrace-timing(7): a walk at 250 units per second. */
static void write_walk(const struct bhoptimer_header *header)
{
    struct frame frames[FRAMES];
    for (size_t i = 0; i < FRAMES; i++)
        frames[i] = (struct frame){
            .x = -24 + 2.5F * (float)i, .flags = STATE_GROUND, .movetype = MOVETYPE_WALK};
    write_bhoptimer(&bytes, header, frames, FRAMES);
}

static void ignore_growth(void *context, uint64_t size)
{
    (void)context;
    (void)size;
}

static const struct result *result_under(struct verify_options options)
{
    struct error err;
    const struct size_limit limit = {1 << 20, "for a test", ignore_growth, NULL};
    const struct item item = {.name = "walk.replay",
                              .stream = stream_over(bytes.bytes, bytes.size),
                              .error = &err,
                              .limit = &limit,
                              .workspace = &workspace};
    ck_assert(stream_peek(item.stream, &err));
    const struct input_file file = ticktrace_read(&options, &item);
    const struct examined_runs runs =
        ticktrace_examine(&options, &file, &workspace.scratch, &arena);
    stream_close(item.stream);
    ck_assert_uint_eq(runs.count, 1);
    return runs.items->result;
}

START_TEST(each_choice_of_stages_fills_its_own_parts)
{
    write_walk(&(struct bhoptimer_header){.version = 9,
                                          .map = "worked",
                                          .pre_frames = START_FRAME,
                                          .run_frames = END_FRAME - START_FRAME,
                                          .post_frames = FRAMES - END_FRAME,
                                          .time = 3.88175F,
                                          .tickrate = 100,
                                          .start_fraction = 0.9875F,
                                          .end_fraction = 0.1875F});
    const struct result *verified = result_under(options_for(STAGES_OF_VERIFY));
    ck_assert_int_eq(verified->verdict, VERDICT_CONSISTENT);
    ck_assert_double_eq_tol(verified->run.time, 3.88175, 1e-6);
    ck_assert_double_eq_tol(verified->statistics->mean_speed, 250, 1e-3);

    const struct result *timed = result_under(options_for(STAGES_OF_TIME));
    ck_assert_double_eq(timed->run.time, verified->run.time);
    ck_assert_ptr_null(timed->statistics);

    const struct result *listed = result_under(options_for(STAGES_OF_INFO));
    ck_assert_uint_eq(listed->route_hash, 0);
    ck_assert_double_eq(listed->statistics->mean_speed, verified->statistics->mean_speed);
}
END_TEST

START_TEST(bytes_of_no_format_give_a_result_too)
{
    buffer_string(&bytes, "\1\2\3");
    const struct result *result = result_under(options_for(STAGES_OF_VERIFY));
    ck_assert_int_eq(result->verdict, VERDICT_UNREADABLE);
    ck_assert_int_eq(result->error, ERROR_UNKNOWN_FORMAT);
}
END_TEST

/* Version 4 states no tick rate, and a walk shows none. The claims would give 100, 128 and 64. */
START_TEST(a_given_claim_never_changes_the_time)
{
    static const double claims[] = {4.51, FRAMES / 128.0, FRAMES / 64.0};
    write_walk(&(struct bhoptimer_header){
        .version = 4, .map = "worked", .run_frames = FRAMES, .time = 4.51F});
    struct verify_options options = options_for(STAGES_OF_TIME);
    options.claimed_time = claims[_i];
    options.claim_last_digit = 1e-6;
    const struct result *result = result_under(options);
    ck_assert_double_eq(result->interval_seconds, 0.01);
    ck_assert_double_eq_tol(result->run.exact_time, 3.872, 1e-6);
    ck_assert_double_eq(result->claimed_time, claims[_i]);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, NULL, release);
    tcase_add_test(tests, each_choice_of_stages_fills_its_own_parts);
    tcase_add_test(tests, bytes_of_no_format_give_a_result_too);
    tcase_add_loop_test(tests, a_given_claim_never_changes_the_time, 0, 3);
}
