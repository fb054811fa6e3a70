#include "formats/replay/replay.h"
#include "tests/support/suite.h"
#include "tests/support/write_demo.h"

#include <string.h>

/* Each test runs once for each engine, which `_i` names. */
static struct demo_writer begin(int engine, bool is_sourcetv)
{
    return demo_begin(
        (struct demo_plan){.engine = (enum demo_engine)engine, .is_sourcetv = is_sourcetv});
}

static struct capture finish(struct demo_writer *demo, size_t recordings)
{
    struct capture capture = {0};
    struct error err;
    const struct input in = demo_end(demo);
    ck_assert_msg(replay_read(&in, &capture, &err), "%s", err.message);
    buffer_free(&demo->file);
    ck_assert_msg(!capture.damage, "%s", capture.damage);
    ck_assert_uint_eq(capture.recordings.count, recordings);
    return capture;
}

/* A snapshot of one entity, relative to the one before if there is one. */
static void put_one(struct demo_writer *demo, int32_t server_tick, struct written_entity entity)
{
    demo_put_snapshot(demo, &(struct written_snapshot){.server_tick = server_tick,
                                                       .relative_to = demo->server_tick,
                                                       .entities = {entity}});
}

static struct written_entity entering(uint32_t entity, float x)
{
    return (struct written_entity){.entity = entity, .action = WRITE_ENTER, .x = x};
}

static void expect_x(const struct recording *rec, const float *expected, size_t count)
{
    ck_assert_uint_eq(rec->count, count);
    for (size_t i = 0; i < count; i++)
        ck_assert_float_eq(rec->x[i], expected[i]);
}

START_TEST(a_player_is_described_and_others_are_left_out)
{
    struct demo_writer demo = begin(_i, true);
    demo_put_user(&demo, 1, "SourceTV", 0);
    demo_put_user(&demo, 2, "watcher", 5);
    demo_put_user(&demo, 3, "runner", 1001);
    demo_put_snapshot(
        &demo, &(struct written_snapshot){
                   .server_tick = 1001,
                   .entities = {
                       entering(1, 0),
                       {.entity = 2, .action = WRITE_ENTER, .spectating = true},
                       {3, 0, WRITE_ENTER, .lead = -3, .x = 1.3f, .y = -2, .z = 64, .flags = 0x301},
                       entering(700, 0),
                   }});
    struct capture capture = finish(&demo, 1);
    const struct recording *rec = capture.recordings.items;
    ck_assert_str_eq(capture.format, "demo");
    ck_assert_str_eq(rec->player.name, "runner");
    ck_assert_uint_eq(rec->player.steam_id, steam_id_of_account(1001));
    ck_assert_int_eq(rec->player.entity, 3);
    ck_assert_str_eq(rec->map, "worked");
    ck_assert_double_eq(rec->interval_seconds, 0.01);
    ck_assert_double_eq(rec->hull_width, 32);
    ck_assert(rec->is_session && !rec->truncated && !rec->buttons && !rec->forwardmove);
    const struct frame frame = recording_frame(rec, 0);
    ck_assert(frame.x == 1.3f && frame.y == -2 && frame.z == 64 && frame.hull_height == 62);
    ck_assert(frame.tick == 998 && frame.server_tick == 1001 && frame.flags == 0x301);
    ck_assert_float_eq_tol(frame.yaw, -90, 1e-3f);
    for (size_t i = 0; i < capture.facts.count; i++)
        ck_assert_ptr_null(strstr(capture.facts.items[i].value, "192.0"));
    capture_free(&capture);
}
END_TEST

START_TEST(a_snapshot_can_build_on_an_older_one)
{
    struct demo_writer demo = begin(_i, false);
    put_one(&demo, 100, entering(1, 10));
    put_one(&demo, 101, (struct written_entity){.entity = 1, .x = 11});
    demo_put_snapshot(
        &demo, &(struct written_snapshot){102, 100, .entities = {{1, .origin = WRITE_NO_ORIGIN}}});
    put_one(&demo, 103, (struct written_entity){.entity = 1, .action = WRITE_LEAVE});
    demo_put_snapshot(
        &demo, &(struct written_snapshot){104, 101, .entities = {{1, .origin = WRITE_NO_ORIGIN}}});
    /* The oldest that is held, whose place the new one takes. */
    for (int32_t tick = 105; tick < 228; tick++)
        put_one(&demo, tick, entering(500, 0));
    demo_put_snapshot(
        &demo, &(struct written_snapshot){228, 100, .entities = {{1, .origin = WRITE_NO_ORIGIN}}});
    struct capture capture = finish(&demo, 1);
    expect_x(capture.recordings.items, (const float[]){10, 11, 10, 11, 10}, 5);
    capture_free(&capture);
}
END_TEST

START_TEST(the_origin_is_the_copy_that_was_sent)
{
    struct demo_writer demo = begin(_i, false);
    demo_put_snapshot(&demo,
                      &(struct written_snapshot){
                          100, .entities = {{1, 0, WRITE_ENTER, .origin = WRITE_NO_ORIGIN},
                                            {2, 0, WRITE_ENTER, .origin = WRITE_NO_ORIGIN}}});
    put_one(&demo, 101, (struct written_entity){2, .origin = WRITE_SHARED_ORIGIN, .x = 20.3f});
    put_one(&demo, 102, (struct written_entity){2, .origin = WRITE_LOCAL_ORIGIN, .x = 21.3f});
    put_one(&demo, 103, (struct written_entity){2, .origin = WRITE_BOTH_ORIGINS, .x = 22.3f});
    put_one(&demo, 104, (struct written_entity){2, 0, WRITE_ENTER, WRITE_SHARED_ORIGIN, .x = 23});
    struct capture capture = finish(&demo, 2);
    expect_x(&capture.recordings.items[0], (const float[]){7}, 1);
    expect_x(&capture.recordings.items[1], (const float[]){9, 20.28125f, 21.3f, 22.3f, 23}, 5);
    capture_free(&capture);
}
END_TEST

START_TEST(a_player_enters_from_the_baseline_set_in_use)
{
    struct demo_writer demo = begin(_i, true);
    const struct written_entity unchanged = {2, 0, WRITE_ENTER, .origin = WRITE_NO_ORIGIN};
    demo_put_snapshot(&demo, &(struct written_snapshot){100, 0, 0, true, 0, {entering(2, 40)}});
    demo_put_snapshot(&demo, &(struct written_snapshot){101, 100, 0, false, 0, {unchanged}});
    demo_put_snapshot(&demo, &(struct written_snapshot){102, 101, 1, false, 0, {unchanged}});
    demo_put_snapshot(&demo, &(struct written_snapshot){103, 102, 1, true, 0, {entering(9, 0)}});
    demo_put_snapshot(&demo, &(struct written_snapshot){104, 103, 0, false, 0, {unchanged}});
    demo_put_snapshot(&demo, &(struct written_snapshot){105, 0, 0, false, 0, {unchanged}});
    struct capture capture = finish(&demo, 1);
    expect_x(capture.recordings.items, (const float[]){40, 7, 40, 40, 7}, 5);
    capture_free(&capture);
}
END_TEST

START_TEST(people_and_levels_are_kept_apart)
{
    struct demo_writer demo = begin(_i, true);
    demo_put_user(&demo, 3, "first", 1);
    put_one(&demo, 100, entering(3, 1));
    demo_put_user(&demo, 3, "renamed", 1);
    put_one(&demo, 101, (struct written_entity){.entity = 3, .x = 2});
    demo_put_user(&demo, 3, NULL, 1);
    put_one(&demo, 102, (struct written_entity){.entity = 3, .action = WRITE_DELETE});
    demo_put_user(&demo, 3, "second", 2);
    put_one(&demo, 200, entering(3, 3));
    demo_put_level(&demo, "next");
    demo_put_user(&demo, 2, "second", 2);
    put_one(&demo, 300, entering(2, 4));
    put_one(&demo, 350, (struct written_entity){.entity = 2, .x = 5});
    struct capture capture = finish(&demo, 3);
    const struct recording *rec = capture.recordings.items;
    expect_x(&rec[0], (const float[]){4, 5}, 2);
    expect_x(&rec[1], (const float[]){1, 2}, 2);
    expect_x(&rec[2], (const float[]){3}, 1);
    ck_assert_str_eq(rec[0].map, "next");
    ck_assert_str_eq(rec[1].player.name, "renamed");
    ck_assert_uint_eq(rec[1].former_names.count, 1);
    ck_assert_str_eq(rec[2].player.name, "second");
    ck_assert_str_eq(rec[2].map, "worked");
    ck_assert_double_eq_tol(capture.length_seconds, 1.5, 1e-9);
    capture_free(&capture);
}
END_TEST

/* Snapshots at server ticks 1000, 1004 and so on. */
static const struct {
    int32_t leads[5], ticks[5];
} clocks[] = {
    {{2, 3, 1, 2, 2}, {1002, 1007, 1009, 1014, 1018}},   /* jitter */
    {{2, -2, 2, 2, 2}, {1002, 1010, 1014, 1018}},        /* no command ran */
    {{-90, 2, 2, 2, 2}, {1002, 1006, 1010, 1014, 1018}}, /* wrong after a load */
    {{90, 2, 2, 2, 2}, {1002, 1006, 1010, 1014, 1018}},  /* likewise */
    {{2, 2, 90, 2, 2}, {1002, 1006, 1010, 1014, 1018}},  /* one stray reading */
    {{2, 2, -90, 2, 2}, {1002, 1006, 1010, 1014, 1018}}, /* likewise */
    {{6, 6, 0, 0, 0}, {1006, 1010, 1012, 1016}},         /* a routine correction */
    {{60, 60, 0, 1, 0}, {1060, 1064, 1068, 1073, 1076}}, /* a reset */
    {{-60, -60, 0, 0, 0}, {940, 944, 1008, 1012, 1016}}, /* catching up after lag */
};

START_TEST(the_clock_rises_strictly)
{
    struct demo_writer demo = begin(ENGINE_ORANGE_BOX, true);
    for (int32_t i = 0; i < 5; i++)
        put_one(&demo, 1000 + 4 * i,
                (struct written_entity){2, 0, WRITE_ENTER, .lead = clocks[_i].leads[i]});
    struct capture capture = finish(&demo, 1);
    const struct recording *rec = capture.recordings.items;
    for (size_t i = 0; i < 5; i++)
        ck_assert_int_eq(i < rec->count ? rec->tick[i] : 0, clocks[_i].ticks[i]);
    capture_free(&capture);
}
END_TEST

START_TEST(teleports_need_evidence)
{
    static const struct written_entity steps[] = {
        {2, .action = WRITE_ENTER},
        {2, .x = 10},
        {2, .x = 20, .teleport_counter = 1},
        {2, .x = 150, .teleport_counter = 2}, /* counted, and too far */
        {2, .x = 160, .teleport_counter = 2},
        {2, .x = 290, .teleport_counter = 2, .dead = true},
        {2, .x = 400, .teleport_counter = 2}, /* respawned */
        {2, .action = WRITE_LEAVE},
        {2, .action = WRITE_ENTER, .x = 410},
        {2, .x = 450, .spectating = true},
        {2, .x = 500}, /* back from spectating */
    };
    struct demo_writer demo = begin(_i, true);
    for (size_t i = 0; i < COUNT_OF(steps); i++)
        put_one(&demo, 1000 + 4 * (int32_t)i, steps[i]);
    struct capture capture = finish(&demo, 1);
    const struct recording *rec = capture.recordings.items;
    ck_assert_uint_eq(rec->count, 9);
    for (size_t i = 0; i < rec->count; i++)
        ck_assert_int_eq(recording_frame(rec, i).teleport, i == 3 || i == 6 || i == 8);
    capture_free(&capture);
}
END_TEST

/* Commands are recorded five ticks before the server acknowledges them. */
static struct capture record_inputs(int engine, uint32_t acknowledged_per_tick)
{
    struct demo_writer demo = begin(engine, false);
    for (uint32_t number = 1; number <= 25; number++) {
        demo_put_user_command(&demo, number, 0.25f * (float)number, -400, number);
        if (number <= 5)
            continue;
        demo.acknowledged += acknowledged_per_tick;
        put_one(&demo, 1000 + (int32_t)number, entering(1, 0));
    }
    return finish(&demo, 1);
}

START_TEST(inputs_are_those_that_the_server_had_run)
{
    struct capture capture = record_inputs(_i, 1);
    const struct recording *rec = capture.recordings.items;
    ck_assert_uint_eq(rec->columns, COLUMNS_FOR_EXPORT);
    ck_assert_uint_eq(rec->count, 20);
    for (size_t i = 0; i < rec->count; i++) {
        ck_assert_uint_eq(rec->buttons[i], i + 1);
        ck_assert_float_eq(rec->yaw[i], 0.25f * (float)(i + 1));
        ck_assert_float_eq(rec->sidemove[i], -400);
    }
    capture_free(&capture);

    capture = record_inputs(_i, 0);
    ck_assert_uint_eq(capture.recordings.items->columns,
                      COLUMNS_FOR_EXPORT & ~(uint32_t)COLUMN_MOVES);
    ck_assert_ptr_null(capture.recordings.items->sidemove);
    capture_free(&capture);
}
END_TEST

void add_tests(TCase *tests)
{
    const TTest *const for_each_engine[] = {
        a_player_is_described_and_others_are_left_out,
        a_snapshot_can_build_on_an_older_one,
        the_origin_is_the_copy_that_was_sent,
        a_player_enters_from_the_baseline_set_in_use,
        people_and_levels_are_kept_apart,
        teleports_need_evidence,
        inputs_are_those_that_the_server_had_run,
    };
    for (size_t i = 0; i < COUNT_OF(for_each_engine); i++)
        tcase_add_loop_test(tests, for_each_engine[i], ENGINE_ORANGE_BOX, ENGINE_CSGO + 1);
    tcase_add_loop_test(tests, the_clock_rises_strictly, 0, COUNT_OF(clocks));
}
