/* The timers other than bhoptimer, each read from its writer's output. */
#include "base/cursor.h"
#include "tests/support/put.h"
#include "tests/support/replay_checks.h"
#include "tests/support/replay_samples.h"
#include "tests/support/suite.h"

enum {
    VIEW = COLUMN_PITCH | COLUMN_YAW,
    INPUTS = VIEW | COLUMN_BUTTONS,
    STATE = COLUMN_GROUND | COLUMN_DUCKED,
};

static const struct layout {
    const char *name, *format, *rules;
    uint32_t columns;
    double interval, time;
    int32_t start, end, style;
    uint8_t game;
    bool marks_teleports;
} layouts[] = {
    {"bhop_sample_1_2_0.txt", "btimes", "bhoptimer-legacy", INPUTS, 0, 0.14, 3, 17, 2, 0, false},
    {"little.mrf", "momentum", "momentum", INPUTS | COLUMN_DUCKED, 0.01, 0.13, 3, 17, UNKNOWN,
     GAME_CSS, true},
    {"big.mrf", "momentum", "momentum", INPUTS | COLUMN_DUCKED, 0.01, 0.13, 3, 17, UNKNOWN,
     GAME_CSS, true},
    {"little.momrec", "momentum", "momentum-2018", INPUTS | COLUMN_DUCKED, 0.01, 0.125, 3, UNKNOWN,
     UNKNOWN, GAME_CSS, true},
    {"big.momrec", "momentum", "momentum-2018", INPUTS | COLUMN_DUCKED, 0.01, 0.125, 3, UNKNOWN,
     UNKNOWN, GAME_CSS, true},
    {"gokz-1.replay", "gokz", "ticks", INPUTS | STATE | COLUMN_FLAGS, 1 / 128.0, 21 / 128.0, 0, 22,
     2, GAME_CSGO, false},
    {"gokz-2.replay", "gokz", "ticks",
     INPUTS | STATE | COLUMN_MOVES | COLUMN_MOVETYPE | COLUMN_VELOCITY | COLUMN_MOUSE |
         COLUMN_UPMOVE,
     0.5, 6.5, 3, 17, 2, GAME_CSGO, true},
    {"bhop_sample_bonus_1_style_2.rec", "surftimer", "ticks",
     INPUTS | STATE | COLUMN_FLAGS | COLUMN_MOVETYPE, 0, 0.13, UNKNOWN, 20, 2, GAME_CSGO, false},
    {"influx.rec", "influx", "influx", VIEW | COLUMN_DUCKED, 0.01, 0.22, 0, 22, 2, 0, false},
};

static const struct recording *read_sample(const char *name)
{
    return must_read(replay_sample_named(name, &replay.arena));
}

static struct input written(const char *name, replay_writer *write, struct replay_header header)
{
    struct buffer out = {0};
    write(&out, &header, sample_frames(SAMPLE_FRAMES, &replay.arena), SAMPLE_FRAMES);
    return input_of(name, &out, &replay.arena);
}

START_TEST(every_layout_is_read)
{
    const struct layout *layout = &layouts[_i];
    const struct recording *rec = read_sample(layout->name);
    ck_assert_str_eq(replay.capture.format, layout->format);
    ck_assert_str_eq(rec->rules, layout->rules);
    ck_assert_str_eq(rec->map, "bhop_sample");
    ck_assert(rec->track == 1 && rec->stage == UNKNOWN && rec->style == layout->style);
    ck_assert(rec->interval_seconds == layout->interval && !rec->truncated);
    ck_assert_uint_eq(rec->settings.value[SETTING_GAME], layout->game);
    ck_assert_uint_eq(rec->columns, layout->columns);
    ck_assert_uint_eq(rec->count, SAMPLE_FRAMES);
    for (size_t i = 0; i < rec->count; i++) {
        struct frame frame = recording_frame(rec, i);
        frame.buttons &= ~(UINT32_C(1) << 22); /* bTimes' mark */
        assert_same_frame(frame, sample_frame(i), layout->columns);
        ck_assert(frame.teleport == (layout->marks_teleports && sample_frame(i).teleport));
    }
    const struct claim *claim = &rec->claims.items[0];
    ck_assert_double_eq_tol(claim->time, layout->time, 1e-8);
    ck_assert(claim->start_frame == layout->start && claim->end_frame == layout->end);
    if (layout->start != UNKNOWN && layout->end != UNKNOWN)
        ck_assert_double_eq_tol(
            time_from_claim(rec, layout->interval > 0 ? layout->interval : 0.01), layout->time,
            1e-8);
}
END_TEST

START_TEST(momentum_passes_on_splits_and_statistics)
{
    static const char *const names[] = {"big.mrf", "little.momrec", "header.mtv"};
    const struct recording *rec = read_sample(names[_i]);
    const struct claim *claim = &rec->claims.items[0];
    ck_assert_str_eq(rec->player.name, "runner");
    ck_assert_uint_eq(account_of_steam_id(rec->player.steam_id), SAMPLE_ACCOUNT);
    ck_assert_str_eq(replay.capture.map_sha1, "0123456789abcdef0123456789abcdef01234567");
    ck_assert_int_eq(replay.capture.recorded_at, sample_header().recorded_at);
    ck_assert(claim->statistics.jumps == 1 && claim->statistics.strafes == 4);
    ck_assert(_i == 2 ? isnan(claim->statistics.sync) : claim->statistics.sync == 0.75);
    ck_assert_uint_eq(claim->splits.count, 1);
    const struct claim_split split = claim->splits.items[0];
    ck_assert(split.type == ZONE_STAGE && split.number == 2);
    ck_assert_int_eq(split.frame, _i == 0 ? 10 : UNKNOWN);
    ck_assert_double_eq_tol(split.time, 0.06, 1e-8);
}
END_TEST

START_TEST(momentum_names_give_a_hash_and_a_game)
{
    struct replay_header header = sample_header();
    header.map = "RJ_sample";
    header.stage = 3;
    const struct recording *rec = must_read(
        written("rj_sample-FFFF456789abcdef0123456789abcdef01234567.mrf.gz", write_mrf, header));
    ck_assert_str_eq(replay.capture.stated_sha1, "ffff456789abcdef0123456789abcdef01234567");
    ck_assert(rec->settings.value[SETTING_GAME] == GAME_TF2 && rec->stage == 3);
    must_read(written("rj_sample-this_is_forty_characters_but_not_a_hash_.mrf", write_mrf, header));
    ck_assert_ptr_null(replay.capture.stated_sha1);
}
END_TEST

START_TEST(the_hull_changes_when_the_eyes_arrive)
{
    static const float eyes[SAMPLE_FRAMES] = {64, 57.8F, 64,    50,     47, 38.7F, 45.2F,
                                              47, 60,    64,    68,     63, 46.9F, 45.04F,
                                              45, 46.4F, 64.4F, 67.96F, 68, 45,    68};
    static const char ducked[] = "000011111000001111010";
    const struct input sample = replay_sample_named("little.mrf", &replay.arena);
    struct buffer out = {0};
    buffer_add(&out, sample.bytes, sample.size - SAMPLE_FRAMES * 32);
    for (size_t i = 0; i < SAMPLE_FRAMES; i++) {
        put_padded(&out, NULL, 24);
        put_f32(&out, eyes[i]);
        put_integer(&out, 0, 4);
    }
    const struct recording *rec = must_read(input_of("a.mrf", &out, &replay.arena));
    for (size_t i = 0; i < SAMPLE_FRAMES; i++)
        ck_assert_msg(!(rec->state[i] & STATE_DUCKED) == (ducked[i] == '0'), "frame %zu", i);
}
END_TEST

START_TEST(some_files_give_only_a_header)
{
    static const char *const cases[][2] = {{"header.mtv", "ends after its statistics"},
                                           {"gokz-cheater.replay", "cheater"},
                                           {"gokz-jump.replay", "jump"},
                                           {"cksurf.rec", "ckSurf"},
                                           {"kztimer.rec", "KZTimer"}};
    const struct recording *rec = read_sample(cases[_i][0]);
    ck_assert_ptr_nonnull(strstr(rec->why_no_frames, cases[_i][1]));
    ck_assert(rec->count == 0 && rec->header_frame_count == SAMPLE_FRAMES);
    ck_assert_str_eq(rec->player.name, "runner");
    if (_i >= 3)
        ck_assert(rec->claims.items[0].time == 61.5 && rec->claims.items[0].last_digit == 0.01);
}
END_TEST

START_TEST(surftimer_names_give_the_course)
{
    const struct recording *rec =
        must_read(written("x/surf_a_2_stage_12_style_3.rec", write_surftimer, sample_header()));
    ck_assert_str_eq(rec->map, "surf_a_2");
    ck_assert(rec->track == 0 && rec->stage == 12 && rec->style == 3 && rec->named_by_path);
    rec = must_read(written("-", write_surftimer, sample_header()));
    ck_assert(!rec->map && rec->track == UNKNOWN && rec->style == UNKNOWN);
}
END_TEST

START_TEST(btimes_is_not_guessed_lightly)
{
    struct buffer out = {0};
    put_integer(&out, 1, 4);
    put_f32(&out, 10);
    put_padded(&out, NULL, 240);
    must_refuse(input_of("zeros", &out, &replay.arena), ERROR_UNKNOWN_FORMAT, "not a known kind");
    must_refuse(text_input("This line is eight bytes and two frames long, precisely."),
                ERROR_UNKNOWN_FORMAT, "not a known kind");

    const struct replay_header header = sample_header();
    write_btimes(&out, &header, sample_frames(400, &replay.arena), 400);
    struct input in = input_of("a.txt", &out, &replay.arena);
    ck_assert_str_eq(must_read(in)->map, "a");
    in.size--;
    must_refuse(in, ERROR_DAMAGED, "byte 9584: the file begins like a bTimes replay, but ends");
}
END_TEST

START_TEST(extensions_promise_a_replay)
{
    ck_assert(replay_has_extension("a/b.REPLAY.gz") && replay_has_extension("b.momrec"));
    ck_assert(!replay_has_extension("README.txt") && !replay_has_extension("records.csv"));
}
END_TEST

void add_tests(TCase *tests)
{
    use_replay_fixture(tests);
    tcase_add_loop_test(tests, every_layout_is_read, 0, COUNT_OF(layouts));
    tcase_add_loop_test(tests, momentum_passes_on_splits_and_statistics, 0, 3);
    tcase_add_test(tests, momentum_names_give_a_hash_and_a_game);
    tcase_add_test(tests, the_hull_changes_when_the_eyes_arrive);
    tcase_add_loop_test(tests, some_files_give_only_a_header, 0, 5);
    tcase_add_test(tests, surftimer_names_give_the_course);
    tcase_add_test(tests, btimes_is_not_guessed_lightly);
    tcase_add_test(tests, extensions_promise_a_replay);
}
