#include "base/limits.h"
#include "model/float_sum.h"
#include "model/recording.h"
#include "model/tickrate.h"
#include "tests/support/random.h"
#include "tests/support/suite.h"

START_TEST(tick_rates_are_read_as_people_write_them)
{
    double interval = 0;
    static const char *const source[] = {"66", "66.6", "66,67", "66.666667"};
    for (size_t i = 0; i < COUNT_OF(source); i++)
        ck_assert(parse_tickrate(source[i], &interval) && interval == 0.015);
    ck_assert(parse_tickrate("102.4", &interval) && interval == 1 / 102.4);
    ck_assert(parse_tick_interval("1/66", &interval) && interval == 1.0 / 66);
    ck_assert_double_eq(standard_interval(1 / 85.08, 0.005), 1.0 / 85);
    ck_assert_double_eq(standard_interval(1 / 85.27, 0.005), 6.0 / 512);
    ck_assert(parse_tick_interval("0.007812", &interval) && interval == 1.0 / 128);
    ck_assert(parse_tick_interval("0.011765", &interval) && interval == 1.0 / 85);
    ck_assert(parse_tick_interval("0.0078121", &interval) && interval == 0.0078121);
    ck_assert(parse_tick_interval("0.007811", &interval) && interval == 0.007811);
    ck_assert(parse_tick_interval("0,015", &interval) && interval == 0.015);
    static const char *const wrong[] = {"", "0", "-100", "nan", "1e9", "1/0", "1/", "/66", "1/2/3"};
    for (size_t i = 0; i < COUNT_OF(wrong); i++)
        ck_assert(!parse_tickrate(wrong[i], &interval) &&
                  !parse_tick_interval(wrong[i], &interval));
    ck_assert(!interval_is_plausible(NAN));
}
END_TEST

static const double intervals[] = {0.01, 0.015, 0.03, 1.0 / 64, 1.0 / 66, 1.0 / 85, 1.0 / 128, 1};

START_TEST(a_stored_interval_means_the_exact_one)
{
    ck_assert_double_eq(interval_from_float((float)intervals[_i]), intervals[_i]);
}
END_TEST

static void expect_plain_sums(double interval, int64_t last)
{
    float sum = 0;
    int64_t next = 0;
    for (int64_t ticks = 0; ticks <= last; ticks++) {
        if (ticks == next) {
            if (float_sum(interval, ticks) != sum)
                ck_abort_msg("%.17g, %lld times", interval, (long long)ticks);
            next += 1 + ticks / 500;
        }
        sum += (float)interval;
    }
}

START_TEST(the_float_sum_is_that_of_a_plain_loop)
{
    expect_plain_sums(intervals[_i], 3000000);
    uint64_t seed = (uint64_t)_i;
    for (size_t i = 0; i < 8; i++)
        expect_plain_sums(random_between(&seed, 1e-4, 0.1), 100000);
}
END_TEST

START_TEST(the_float_sum_stalls_for_good)
{
    ck_assert_float_eq(float_sum(1, INT64_MAX), 16777216);
    ck_assert_float_eq(float_sum(0.01, INT64_MAX), 262144);
}
END_TEST

START_TEST(every_form_of_steam_id_names_the_same_player)
{
    const struct player player = {"Hopper", steam_id_of_account(1001), 3};
    ck_assert_uint_eq(account_of_steam_id(player.steam_id), 1001);
    static const char *const same[] = {"76561197960266729",
                                       "[U:1:1001]",
                                       "STEAM_0:1:500",
                                       "steam_1:1:500",
                                       "1001",
                                       "hOPPER",
                                       "#3"};
    for (size_t i = 0; i < COUNT_OF(same); i++)
        ck_assert_msg(player_matches(&player, same[i]), "%s", same[i]);
    /* The last is 1001 plus 2 to the 32nd. */
    static const char *const other[] = {"",   "Hop",   "STEAM_0:0:500", "[U:1:1001",
                                        "#4", "1001x", "4294968297"};
    for (size_t i = 0; i < COUNT_OF(other); i++)
        ck_assert_msg(!player_matches(&player, other[i]), "%s", other[i]);
    ck_assert(!player_matches(&(struct player){0}, "0"));
    ck_assert(!player_matches(&(struct player){0}, "#0"));
}
END_TEST

static struct frame numbered_frame(int32_t i)
{
    const float f = (float)i;
    return (struct frame){f,
                          f + 1,
                          f + 2,
                          f + 3,
                          f + 4,
                          f + 5,
                          f + 6,
                          f + 7,
                          2 * i,
                          3 * i,
                          (uint32_t)i + 8,
                          (uint32_t)i,
                          (uint8_t)i,
                          i % 5 == 0,
                          f + 8,
                          f + 9,
                          f + 10,
                          f + 11,
                          {(int16_t)i, (int16_t)-i}};
}

START_TEST(frames_survive_growing)
{
    struct recording rec = {.columns = COLUMNS_ALL};
    struct error err = {0};
    for (int32_t i = 0; i < 1000; i++) {
        const struct frame frame = numbered_frame(i);
        ck_assert(recording_add(&rec, &frame, &err));
    }
    for (int32_t i = 0; i < 1000; i++) {
        const struct frame a = recording_frame(&rec, (size_t)i), b = numbered_frame(i);
        ck_assert(a.x == b.x && a.y == b.y && a.z == b.z && a.pitch == b.pitch && a.yaw == b.yaw);
        ck_assert(a.forwardmove == b.forwardmove && a.sidemove == b.sidemove);
        ck_assert(a.hull_height == b.hull_height && a.movetype == b.movetype);
        ck_assert(a.velocity_x == b.velocity_x && a.velocity_y == b.velocity_y);
        ck_assert(a.velocity_z == b.velocity_z && a.upmove == b.upmove);
        ck_assert(a.mouse.x == b.mouse.x && a.mouse.y == b.mouse.y);
        ck_assert(a.tick == b.tick && a.server_tick == b.server_tick);
        ck_assert(a.buttons == b.buttons && a.flags == b.flags && a.teleport == b.teleport);
    }
    ck_assert_int_eq(step_ticks(&rec, 7), 2);
    ck_assert(!recording_reserve(&rec, LIMIT_FRAMES + 1, &err) && err.code == ERROR_LIMIT);
    buffer_free(&rec.storage);
}
END_TEST

START_TEST(absent_columns_have_defaults_and_ground_is_inferred)
{
    static const float heights[] = {0, 0, 3, 5, 5};
    struct recording rec = {0};
    struct error err = {0};
    for (size_t i = 0; i < COUNT_OF(heights); i++)
        ck_assert(recording_add(&rec, &(struct frame){.z = heights[i], .yaw = 9}, &err));
    recording_infer_ground(&rec);
    ck_assert_mem_eq(rec.state, "\1\1\0\0\1", COUNT_OF(heights));
    const struct frame frame = recording_frame(&rec, 3);
    ck_assert(frame.tick == 3 && frame.yaw == 0 && frame.movetype == MOVETYPE_WALK);
    buffer_free(&rec.storage);
}
END_TEST

START_TEST(an_unusable_number_is_named)
{
    ck_assert_ptr_null(frame_fault(&(struct frame){.x = -1e7f}));
    ck_assert_str_eq(frame_fault(&(struct frame){.y = NAN}), "position y");
    ck_assert_str_eq(frame_fault(&(struct frame){.z = 2e7f}), "position z");
    ck_assert_str_eq(frame_fault(&(struct frame){.yaw = -INFINITY}), "yaw");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, tick_rates_are_read_as_people_write_them);
    tcase_add_loop_test(tests, a_stored_interval_means_the_exact_one, 0, COUNT_OF(intervals));
    tcase_add_loop_test(tests, the_float_sum_is_that_of_a_plain_loop, 0, COUNT_OF(intervals));
    tcase_add_test(tests, the_float_sum_stalls_for_good);
    tcase_add_test(tests, every_form_of_steam_id_names_the_same_player);
    tcase_add_test(tests, frames_survive_growing);
    tcase_add_test(tests, absent_columns_have_defaults_and_ground_is_inferred);
    tcase_add_test(tests, an_unusable_number_is_named);
}
